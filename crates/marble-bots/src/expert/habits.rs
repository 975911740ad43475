//! The ways in which an opponent might order, swap, target and pick.

use crate::greedy;
use crate::greedy::{SCALE, expected_rewards};
use crate::policy::MOST_MOVES;
use marble_core::{Action, Card, Decision, Game, MarbleMaster, Role, SEATS, Seat, Slot, View};

/// The most habits for one [`Topic`].
pub(super) const MOST_HABITS: usize = 12;
/// Where playing by the learned policy stands among the habits of every topic.
pub(super) const LEARNED: usize = 0;

/// A number for each of a topic's habits.
pub(super) type ByHabit = [f32; MOST_HABITS];

/// A kind of decision, for which each opponent is taken to have one habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Place,
    Order,
    Swap,
    Target,
    /// By a seat that has seen no unpicked card.
    BlindPick,
    SightedPick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    /// Plays by the policy that self-play learned.
    Learned,
    Random,
    Greedy,
    FirstListed,
    LastListed,
    GoesFirst,
    /// Swaps the lowest open slot with the highest.
    SwapsEnds,
    /// Always takes the best card so far.
    Steals,
    /// Never targets itself.
    KeepsRole,
    /// Hands the best card of the others to the one with the worst.
    GivesBestAway,
    /// Exchanges with the leader.
    TargetsLeader,
    /// Picks the best expected reward, even to give it away.
    PicksBest,
    /// Picks as `greedy` does, but expects most of this slot and less the further a slot is from it.
    Favours(u8),
    /// The same, but expects most of slots 2 and 3, where a wary Master hides the best card.
    FavoursMiddle,
    /// Picks the best good card that it has seen, or else any.
    PicksSeen,
    /// Finds the best card, as one who had read the Master's habits would.
    FindsBestCard,
}

impl Topic {
    pub(super) const COUNT: usize = 6;

    pub(super) fn of(decision: Decision, role: Option<Role>) -> Self {
        match (decision, role) {
            (Decision::Place, _) => Self::Place,
            (Decision::Order, _) => Self::Order,
            (Decision::Swap, _) => Self::Swap,
            (Decision::Target, _) => Self::Target,
            (Decision::Pick, Some(Role::Master | Role::Seer)) => Self::SightedPick,
            (Decision::Pick, _) => Self::BlindPick,
        }
    }

    /// Each habit, with how common it is taken to be among players of habit. Placements have `layouts` instead.
    pub(super) fn habits(self) -> &'static [(Habit, f32)] {
        use Habit::*;
        match self {
            Self::Place => &[],
            Self::Order => &[
                (Learned, 10.),
                (Random, 32.),
                (Greedy, 38.),
                (GoesFirst, 22.),
                (FirstListed, 6.),
                (LastListed, 2.),
            ],
            Self::Swap => {
                &[(Learned, 10.), (Random, 35.), (Greedy, 50.), (FirstListed, 7.), (SwapsEnds, 8.)]
            }
            Self::Target => &[
                (Learned, 10.),
                (Random, 28.),
                (Greedy, 28.),
                (Steals, 14.),
                (KeepsRole, 15.),
                (GivesBestAway, 4.),
                (TargetsLeader, 5.),
                (FirstListed, 4.),
                (LastListed, 2.),
            ],
            Self::BlindPick => &[
                (Learned, 10.),
                (Random, 28.),
                (Greedy, 28.),
                (LastListed, 16.),
                (FirstListed, 3.),
                (Favours(5), 4.),
                (Favours(4), 6.),
                (Favours(3), 5.),
                (Favours(2), 2.),
                (FindsBestCard, 8.),
                (FavoursMiddle, 8.),
            ],
            Self::SightedPick => &[
                (Learned, 10.),
                (Random, 24.),
                (PicksBest, 48.),
                (LastListed, 9.),
                (FirstListed, 3.),
                (Favours(4), 5.),
                (Favours(3), 3.),
                (PicksSeen, 8.),
                (FavoursMiddle, 8.),
            ],
        }
    }
}

/// A seat about to move, in a game whose secrets have been guessed.
pub(super) struct DecisionPoint<'a> {
    game: &'a MarbleMaster,
    pub(super) view: View,
    seat: Seat,
    /// By slot, what the seat expects of an unseen card, if it knows better than the mean.
    pub(super) estimates: Option<[i32; 7]>,
}

impl<'a> DecisionPoint<'a> {
    pub(super) fn new(game: &'a MarbleMaster, seat: Seat) -> Self {
        Self { game, view: game.view(seat), seat, estimates: None }
    }

    pub(super) fn all_moves(&self) -> u32 {
        (1 << MarbleMaster::legal_count(&self.view).min(MOST_MOVES as u32)) - 1
    }

    /// The legal moves that `habit` likes best, a bit for each. The learned policy may make any.
    pub(super) fn favoured(&self, habit: Habit) -> u32 {
        let (all, view, me) = (self.all_moves(), &self.view, self.seat);
        match (habit, view.asked()) {
            (Habit::Random | Habit::Learned, _) => all,
            (Habit::FirstListed, _) => 1,
            (Habit::LastListed, _) => all ^ all >> 1,
            // Most decisions are picks, so they are spared the general way.
            (_, Some(Decision::Pick)) => {
                let worths = self.worths(habit);
                let slots = view.open_slots().iter();
                match habit {
                    Habit::PicksBest | Habit::PicksSeen | Habit::FindsBestCard => {
                        highest(slots.map(|&slot| worths[slot]))
                    }
                    _ => highest(
                        slots.map(|&slot| greedy::score(view, me, &worths, Action::Pick(slot))),
                    ),
                }
            }
            _ => {
                let worths = self.worths(habit);
                let moves = MarbleMaster::legal(view).take(MOST_MOVES);
                highest(moves.map(|action| self.score(habit, &worths, action)))
            }
        }
    }

    /// One of the moves in `moves`, chosen by `word`.
    pub(super) fn one_of(&self, mut moves: u32, word: u32) -> Option<Action> {
        for _ in 0..(u64::from(word) * u64::from(moves.count_ones())) >> 32 {
            moves &= moves - 1;
        }
        MarbleMaster::legal_nth(&self.view, moves.trailing_zeros())
    }

    /// By slot, what `habit` thinks that a pick is worth, times [`SCALE`].
    fn worths(&self, habit: Habit) -> [i32; 7] {
        if !matches!(self.view.asked(), Some(Decision::Pick | Decision::Target)) {
            return [0; 7];
        }
        let by_sight = |unseen: &dyn Fn(Slot) -> i32, least: i32| {
            let seen = self.view.multipliers();
            let gain = |slot: Slot| {
                seen[slot].map(|m| SCALE * slot.reward(m)).filter(|&gain| gain >= least)
            };
            Slot::ALL.map(|slot| gain(slot).unwrap_or_else(|| unseen(slot)))
        };
        let by_hunch = |quarters_of_best: &dyn Fn(Slot) -> i32| {
            let best = self.view.rules().multipliers().into_iter().max().map_or(0, i32::from);
            by_sight(&|slot| SCALE / 4 * best * quarters_of_best(slot), i32::MIN)
        };
        match (habit, self.estimates) {
            (Habit::Greedy | Habit::PicksBest, None) => expected_rewards(&self.view),
            (Habit::Greedy, Some(estimates)) => by_sight(&|slot| estimates[slot], i32::MIN),
            (Habit::PicksSeen, _) => by_sight(&|_| 0, 1),
            (Habit::Favours(favourite), _) => {
                by_hunch(&|slot| 6 - 2 * i32::from(slot.number().abs_diff(favourite)))
            }
            (Habit::FavoursMiddle, _) => by_hunch(&|slot| [0, 1, 4, 4, 3, 2, 1][slot]),
            (Habit::FindsBestCard, _) => {
                let cards = self.game.cards().unwrap_or(Card::ALL);
                Slot::ALL.map(|slot| slot.reward(self.view.rules().multiplier(cards[slot])))
            }
            _ => [0; 7],
        }
    }

    #[inline(always)]
    fn score(&self, habit: Habit, worths: &[i32; 7], action: Action) -> i32 {
        let me = self.seat;
        let held = |seat: Seat| self.view.picks()[seat].map_or(0, |pick| pick.reward());
        match (habit, action) {
            (Habit::GoesFirst, Action::Order(order)) => (order[0] == me).into(),
            (Habit::SwapsEnds, Action::Swap(slots)) => {
                i32::from(slots.both()[1].number() - slots.both()[0].number())
            }
            (Habit::KeepsRole, Action::Target(seats)) => (!seats.contains(me)).into(),
            (Habit::Steals | Habit::TargetsLeader, Action::Target(seats))
                if !seats.contains(me) =>
            {
                i32::MIN
            }
            (Habit::Steals, Action::Target(seats)) => held(seats.counterpart(me)),
            (Habit::TargetsLeader, Action::Target(seats)) => {
                self.view.marbles()[seats.counterpart(me)] as i32
            }
            (Habit::GivesBestAway, Action::Target(seats)) if seats.contains(me) => i32::MIN,
            (Habit::GivesBestAway, Action::Target(seats)) => {
                (held(seats.both()[0]) - held(seats.both()[1])).abs()
            }

            _ => greedy::score(&self.view, me, worths, action),
        }
    }
}

/// The positions of the highest scores, a bit for each.
#[inline]
fn highest(scores: impl Iterator<Item = i32>) -> u32 {
    let (mut positions, mut top) = (0, i32::MIN);
    for (n, score) in scores.enumerate() {
        positions = if score > top { 0 } else { positions } | u32::from(score >= top) << n;
        top = top.max(score);
    }
    positions
}

impl Habit {
    /// How often a seat with this habit plays at random instead.
    pub(super) fn slip(self) -> f32 {
        match self {
            Self::FindsBestCard => 0.45,
            Self::Learned => 0.1,
            _ => 0.08,
        }
    }
}

/// The seat that has `role`.
pub(super) fn holder(roles: [Role; 4], role: Role) -> Seat {
    SEATS[roles.iter().position(|&held| held == role).unwrap_or(0)]
}
