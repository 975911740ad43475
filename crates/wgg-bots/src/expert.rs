//! The player that looks ahead over the dice.

use crate::greedy;
use crate::lives::Lives;
use crate::pillar::{PillarGraph, War, Wars};
use crate::position::Position;
use wgg_core::{Action, Advice, Advisor, Decider, Element, Improvement, PLAYER, Random, Seat};
use wgg_core::{Stop, View, WarOfGods, opponent};

/// Rounds searched, the present one included. Each more costs about 30 times as much.
const DEPTH: u32 = 3;

/// The weight that the estimate gives to a side's share of the lives on a pillar. It accounts for
/// games that the pillar decides later than the next roll.
const LIVES_WEIGHT: f32 = 0.06;

/// A smaller difference between two moves' chances to win could be an error of the estimate.
const CLEAR_GAIN: f64 = 0.01;

/// Chooses the pillar by weighing every roll of the next three rounds, and sends its strongest
/// card. It is deterministic within a release, and may get stronger in a later one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expert {}

impl Decider<WarOfGods> for Expert {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        choose(view, &mut random.fork()).ok_or(Stop::NoMove)
    }

    /// A decision takes one fork from the seat's stream, so there is no need to search again.
    fn catch_up(&mut self, _: &View, random: &mut Random) -> Result<(), Stop> {
        random.fork();
        Ok(())
    }

    fn listens(&self) -> bool {
        false
    }
}

impl Advisor<WarOfGods> for Expert {
    fn advise(&self, view: &View, random: &mut Random) -> Option<Advice<Action>> {
        appraise(view, choose(view, &mut random.fork())?)
    }

    fn improve_on(
        &self,
        view: &View,
        played: Action,
        random: &mut Random,
    ) -> Option<Improvement<Action>> {
        let best = self.advise(view, random)?;
        let gain = best.win_chance - appraise(view, played)?.win_chance;
        (gain > CLEAR_GAIN).then(|| Improvement::new(best, gain))
    }
}

/// The chance to win after `action`, and what would speak for it if it were the best.
fn appraise(view: &View, action: Action) -> Option<Advice<Action>> {
    let (seat, position) = (view.seat()?, Position::of(view)?);
    let (_, after) = position.choices().into_iter().find(|(choice, _)| *choice == action)?;
    let reason = match action {
        Action::Pillar(pillar) => {
            let wins = position.lives(pillar).winning_rolls();
            let (win, lose) = (wins[seat], wins[opponent(seat)]);
            format!("best over {DEPTH} rounds; of 36 rolls, {win} win at once and {lose} lose")
        }
        Action::Send(_) => "your strongest card there is the hardest to bring to 0".into(),
    };
    Some(Advice::new(action, win_chance(&after, seat)?.into(), reason))
}

fn choose(view: &View, random: &mut Random) -> Option<Action> {
    view.asked()?;
    if view.pillar().is_some() {
        return greedy::choose(view, random);
    }
    let (seat, position) = (view.seat()?, Position::of(view)?);
    let best = random.best(position.choices(), |(_, after)| win_chance(after, seat));
    best.map(|(action, _)| action)
}

/// The chance that `seat` wins, in a position whose pillar has been chosen.
fn win_chance(position: &Position, seat: Seat) -> Option<f32> {
    let chosen = position.pillar?;
    let open: Vec<Element> = position.open_pillars().collect();
    let at = open.iter().position(|&pillar| pillar == chosen)?;
    let start = |&pillar: &Element| PillarGraph::new(position.lives(pillar), position.ties, false);
    let mut pillars: Vec<_> = open.iter().map(start).collect();
    let first = pillars[at].war(position.lives(chosen), position.ranks(chosen));
    for pillar in &mut pillars {
        for _ in 0..=DEPTH {
            let found = pillar.states.len();
            pillar.explore_while(|pillar| pillar.wars.len() < found);
        }
    }
    let search = Search { endings: pillars.iter().map(endings).collect(), pillars };
    let player_wins = search.after(&first, at, [0; 4], position.host.index(), DEPTH);
    Some(if seat == PLAYER { player_wins } else { 1.0 - player_wins })
}

/// For each state and seat, roughly the chance that a round there wins the game.
fn endings(pillar: &PillarGraph) -> Vec<[f32; 2]> {
    let rate = |(wars, lives): (&Wars, &Lives)| {
        let strongest = lives.0.map(|side| side[0] as f32);
        let share = strongest.map(|lives| lives / (strongest[0] + strongest[1]));
        [0, 1]
            .map(|seat| (1.0 - LIVES_WEIGHT) * wars.grid[0].wins[seat] + LIVES_WEIGHT * share[seat])
    };
    pillar.wars.iter().zip(&pillar.states).map(rate).collect()
}

/// Every value is the Player's chance to win. A position is a state of each open pillar.
struct Search {
    pillars: Vec<PillarGraph>,
    endings: Vec<Vec<[f32; 2]>>,
}

impl Search {
    /// The value of fighting `war` on pillar `at`.
    fn after(&self, war: &War, at: usize, mut states: [u32; 4], host: usize, depth: u32) -> f32 {
        let mut value = war.wins[0];
        for &(chance, next) in &war.next {
            states[at] = next;
            value += chance * self.value(states, 1 - host, depth - 1);
        }
        value
    }

    fn value(&self, states: [u32; 4], host: usize, depth: u32) -> f32 {
        if depth == 0 {
            return self.estimate(states, host);
        }
        let values = self.pillars.iter().enumerate().map(|(at, pillar)| {
            self.after(&pillar.wars[states[at] as usize].grid[0], at, states, host, depth)
        });
        if host == 0 { values.fold(0.0, f32::max) } else { values.fold(1.0, f32::min) }
    }

    /// The value if each side kept to one pillar, and the odds there never changed.
    fn estimate(&self, states: [u32; 4], host: usize) -> f32 {
        // With fewer than four open pillars the last is repeated, which does not change the result.
        let rates: [_; 4] = std::array::from_fn(|at| {
            let at = at.min(self.endings.len() - 1);
            self.endings[at][states[at] as usize]
        });
        let (wins, goes_on) = (rates.map(|r| r[host]), rates.map(|r| 1.0 - r[0] - r[1]));
        let mut host_wins = 0.0f32;
        for own in 0..4 {
            let against = |other: usize| {
                (wins[own] + goes_on[own] * wins[other]) / (1.0 - goes_on[own] * goes_on[other])
            };
            host_wins = host_wins.max((0..4).map(against).fold(1.0, f32::min));
        }
        if host == 0 { host_wins } else { 1.0 - host_wins }
    }
}
