//! Fixed ways to play the standard game. What a style leaves open, it plays as `greedy` does.

use marble_bots::Greedy;
use marble_core::{
    Action, Decider, Decision, Event, Game, MarbleMaster, Random, Slot, Stop, Table, View,
};

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    placing: Placing,
    /// As Gambler it goes first and never targets itself. Such players are the hardest table, as their
    /// placements hand their Gambler 42 marbles a round, and nobody can take the role from it.
    keeps_gambler: bool,
    /// By slot, the reward that it expects of a card that it has not seen.
    expects: Option<[i32; 7]>,
    /// The percentage of its moves that are random.
    slips: u32,
}

#[derive(Clone, Copy, Default)]
enum Placing {
    #[default]
    Ascending,
    Fixed([i16; 7]),
    Random,
    /// The negative cards on top, and the rest anywhere.
    Decoy,
    /// The three best cards on top, in any order.
    High,
}

impl Style {
    pub(crate) fn all() -> Vec<(&'static str, Self)> {
        let usual = Self::default();
        let middle = Some([0, 1, 5, 9, 12, 4, 2]);
        vec![
            ("keeper", Self::keeper()),
            ("shuffler", Self { placing: Placing::Random, ..usual }),
            ("shuffling keeper", Self { placing: Placing::Random, keeps_gambler: true, ..usual }),
            ("fixed decoy", Self { placing: Placing::Fixed([0, 1, 5, 7, 3, -1, -2]), ..usual }),
            ("wary decoy", Self { placing: Placing::Decoy, expects: middle, ..usual }),
            ("noisy greedy", Self { slips: 25, ..usual }),
        ]
    }

    /// Rules of thumb as people use them: hide the 7 high, go last, and take the best card.
    pub(crate) fn people() -> Vec<(&'static str, Self)> {
        let usual = Self::default();
        vec![
            ("steady", usual),
            ("hasty", Self { slips: 10, ..usual }),
            ("secretive", Self { placing: Placing::High, ..usual }),
            ("hasty and secretive", Self { placing: Placing::High, slips: 10, ..usual }),
        ]
    }

    pub(crate) fn keeper() -> Self {
        Self { keeps_gambler: true, ..Self::default() }
    }

    /// A shuffler that has studied where the bot `D` puts the cards.
    pub(crate) fn student<D: Decider<MarbleMaster> + Default>() -> Self {
        Self { placing: Placing::Random, expects: Some(study::<D>()), ..Self::default() }
    }

    fn place(self, view: &View, random: &mut Random) -> Option<Action> {
        let mut multipliers = [0, 1, 3, 5, 7, -1, -2];
        match self.placing {
            Placing::Ascending => return None,
            Placing::Fixed(fixed) => multipliers = fixed,
            Placing::Random => random.shuffle(&mut multipliers),
            Placing::High => {
                multipliers.sort_unstable();
                random.shuffle(&mut multipliers[4..]);
            }
            Placing::Decoy => random.shuffle(&mut multipliers[..5]),
        }
        view.rules().cards_for(multipliers).map(Action::Place)
    }

    fn own_choice(self, view: &View, random: &mut Random) -> Option<Action> {
        let (me, legal) = (view.seat()?, MarbleMaster::legal(view));
        match view.asked()? {
            Decision::Place => self.place(view, random),
            Decision::Order | Decision::Target if self.keeps_gambler => {
                random.best(legal, |action| match action {
                    Action::Order(order) => order[0] == me,
                    Action::Target(seats) => !seats.contains(me),
                    _ => false,
                })
            }
            Decision::Pick => {
                let (expects, seen) = (self.expects?, view.multipliers());
                let sign =
                    if view.targets().is_some_and(|seats| seats.contains(me)) { -1 } else { 1 };
                let worth =
                    |&&slot: &&Slot| sign * seen[slot].map_or(expects[slot], |m| slot.reward(m));
                random.best(view.open_slots(), worth).copied().map(Action::Pick)
            }
            _ => None,
        }
    }
}

impl Decider<MarbleMaster> for Style {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        if random.below(100) < self.slips {
            return MarbleMaster::random_legal(view, random).ok_or(Stop::NoMove);
        }
        self.own_choice(view, random).map_or_else(|| Greedy.decide(view, random), Ok)
    }
}

/// The mean reward of each slot as `D` places it, learnt from the secrets of many games.
fn study<D: Decider<MarbleMaster> + Default>() -> [i32; 7] {
    let (mut sums, mut placements) = ([0; 7], 0);
    let shuffler = Style { placing: Placing::Random, ..Style::default() };
    for game in 1..=200 {
        let mut table = Table::numbered(MarbleMaster::default(), 2, game);
        let mut seats: [&mut dyn Decider<_>; 4] =
            [&mut D::default(), &mut { shuffler }, &mut { shuffler }, &mut { shuffler }];
        table.start(&mut seats).expect("there are four seats");
        while let Ok(step) = table.step(&mut seats) {
            step.tell(&mut seats).expect("the bots do not fail");
            if let Some(Event::Placed { multipliers, .. }) =
                step.seen_by(marble_core::SEATS[0]).next()
            {
                sums = Slot::ALL.map(|slot| sums[slot] + slot.reward(multipliers[slot]));
                placements += 1;
            }
        }
    }
    sums.map(|sum| sum / placements)
}
