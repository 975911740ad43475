//! What the networks are shown. Changing anything here means fitting them again.

use super::memory::Memory;
use super::network::Inputs;
use super::race::Race;
use marble_core::{Pair, Role, Rules, SEATS, Seat, Slot, View};

/// How many numbers [`of_view`] and [`of_standing`] give.
pub(crate) const VIEW_INPUTS: usize = 289;
pub(crate) const STANDING_INPUTS: usize = 147;

/// The seats as the networks number them: the one to move, and then the others from the richest.
pub(crate) struct Ranking {
    seats: [Seat; 4],
    /// By seat.
    pub(crate) ranks: [usize; 4],
}

impl Ranking {
    #[inline]
    pub(crate) fn new(me: Seat, marbles: [u32; 4]) -> Self {
        let mut seats = SEATS.map(|step| SEATS[(me.index() + step.index()) % SEATS.len()]);
        seats[1..].sort_by_key(|&seat| std::cmp::Reverse(marbles[seat]));
        let mut ranks = [0; 4];
        seats.into_iter().enumerate().for_each(|(rank, seat)| ranks[seat] = rank);
        Self { seats, ranks }
    }

    /// The number of a pair of seats, from 0 to 5.
    #[inline]
    pub(crate) fn pair(&self, seats: Pair<Seat>) -> usize {
        pair_index(seats.both().map(|seat| self.ranks[seat]).into())
    }
}

/// Numbers the pairs (0,1), (0,2), (1,2), (0,3) and so on.
#[inline]
pub(crate) fn pair_index(pair: Pair<usize>) -> usize {
    let [low, high] = pair.both();
    high * (high - 1) / 2 + low
}

/// What a seat knows as it moves.
pub(crate) fn of_view(
    view: &View,
    role: Role,
    memory: &Memory,
    ranking: &Ranking,
    inputs: &mut Inputs,
) {
    let (rules, picks, me) = (view.rules(), view.picks(), ranking.seats[0]);
    let (race, roles) = (Race::new(rules, view.marbles()), memory.roles(me, role));
    let mut out = Encoder::new(rules, inputs);
    out.distance(14, Some(race.to_go[me]));
    out.one_of(5, Some(view.turns().len()));
    out.one_of(6, view.targets().map(|targets| ranking.pair(targets)));

    for &seat in &ranking.seats[1..] {
        let reward = picks[seat].map(|pick| race.scale(pick.reward()));
        out.distance(14, Some(race.to_go[seat]));
        out.number(race.to_go[me] - race.to_go[seat]);
        out.one_of(4, roles[seat].map(Role::index));
        out.one_of(4, view.order().iter().position(|&moves| moves == seat));
        out.number(2.0 * reward.unwrap_or(0.0));
        out.distance(14, reward.map(|reward| race.to_go[seat] - reward));
        out.flag(reward.is_some_and(|reward| reaches_goal(race.to_go[me] - reward)));
        let last = memory.last_turns[seat];
        out.one_of(8, last.map(|turn| turn.position + 4 * usize::from(turn.exchanged)));
        out.number(last.map_or(0.0, |turn| race.scale(turn.reward)));
    }

    let (seen, swap_deduced) = multipliers(view);
    out.flag(swap_deduced);
    for slot in Slot::ALL {
        let open = view.open_slots().contains(&slot);
        let rank = |seen: i16| rules.multipliers().iter().filter(|&&other| other < seen).count();
        let reward = seen[slot].filter(|_| open).map(|seen| race.scale(slot.reward(seen)));
        out.one_of(14, seen[slot].map(|seen| rank(seen) + 7 * usize::from(open)));
        out.number(2.0 * reward.unwrap_or(0.0));
        out.flag(reward.is_some_and(|reward| reaches_goal(race.to_go[me] - reward)));
    }
    out.finish(VIEW_INPUTS);
}

/// How the race stands between two rounds. `to_go` is by role, and `odd_one` is the role of a player that
/// is unlike the other three.
pub(crate) fn of_standing(
    rules: &Rules,
    to_go: [f32; 4],
    odd_one: Option<Role>,
    inputs: &mut Inputs,
) {
    let least = to_go.into_iter().fold(f32::MAX, f32::min);
    let mut out = Encoder::new(rules, inputs);
    for to_go in to_go {
        out.distance(32, Some(to_go));
        out.number(to_go);
        out.number(to_go - least);
    }
    out.one_of(4, odd_one.map(Role::index));
    out.finish(STANDING_INPUTS);
}

/// Whether nothing is left to go, allowing for rounding.
fn reaches_goal(to_go: f32) -> bool {
    to_go < 1e-5
}

/// By slot, what the seat has seen there, and whether it is a Master who has worked out the swap.
/// One slot that shows the wrong card gives both slots away.
fn multipliers(view: &View) -> ([Option<i16>; 7], bool) {
    let mut seen = view.multipliers();
    let Some(cards) = view.placed() else { return (seen, false) };
    let placed = cards.map(|card| Some(view.rules().multiplier(card)));
    let Some(wrong) = Slot::ALL.into_iter().find(|&slot| seen[slot] != placed[slot]) else {
        return (seen, false);
    };
    if let Some(&source) = view.open_slots().iter().find(|&&slot| placed[slot] == seen[wrong]) {
        seen[source] = placed[wrong];
    }
    (seen, true)
}

/// Writes features one after another.
struct Encoder<'a> {
    inputs: &'a mut Inputs,
    next: usize,
}

impl<'a> Encoder<'a> {
    /// Begins with how the multipliers differ from the standard ones.
    #[inline]
    fn new(rules: &Rules, inputs: &'a mut Inputs) -> Self {
        inputs.clear();
        let (mut multipliers, standard) = (rules.multipliers(), Rules::default().multipliers());
        if multipliers == standard {
            return Self { inputs, next: standard.len() };
        }
        multipliers.sort_unstable();
        let mut out = Self { inputs, next: 0 };
        let share = |all: [i16; 7], at: usize| f32::from(all[at]) / f32::from(all[6]);
        (0..7).for_each(|at| out.number(share(multipliers, at) - share(standard, at)));
        out
    }

    #[inline]
    fn number(&mut self, value: f32) {
        // Far outside what it was fitted on, a network's answers mean nothing.
        self.inputs.set(self.next, value.clamp(-4.0, 4.0));
        self.next += 1;
    }

    #[inline]
    fn flag(&mut self, holds: bool) {
        self.one_of(1, holds.then_some(0));
    }

    #[inline]
    fn one_of(&mut self, count: usize, which: Option<usize>) {
        self.inputs.set(self.next + which.unwrap_or(0), f32::from(which.is_some()));
        self.next += count;
    }

    /// A distance to the goal, shared between the two nearest of `count` marks. The marks are closer
    /// together near the goal, where each marble matters more.
    #[inline]
    fn distance(&mut self, count: usize, to_go: Option<f32>) {
        const FARTHEST: f32 = 3.6;
        if let Some(to_go) = to_go {
            let at = (to_go / FARTHEST).clamp(0.0, 0.999).sqrt() * (count - 1) as f32;
            let mark = at as usize;
            self.inputs.set(self.next + mark, 1.0 - (at - mark as f32));
            self.inputs.set(self.next + mark + 1, at - mark as f32);
        }
        self.next += count;
    }

    #[inline]
    fn finish(self, count: usize) {
        assert_eq!(self.next, count, "the number of features has changed");
    }
}
