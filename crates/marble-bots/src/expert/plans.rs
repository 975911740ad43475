//! What the search chooses among.

use super::habits::Habit;
use crate::policy::{Policy, ascending};
use marble_core::{Action, Decision, Game, MarbleMaster, Random, Slot, View};

/// How many of the 5,040 placements are tried, drawn afresh each time: generous ones, and the policy's.
const GENEROUS_PLACEMENTS: usize = 48;
const LEARNED_PLACEMENTS: usize = 16;
/// Below this chance that the opponents are skilled, half of the generous placements are decoys. Those
/// do well against most habits, but are easy to read.
const SKILL_FOR_DECOYS: f32 = 0.25;

/// A move, and how the expert means to go on in the same round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) action: Action,
    /// Nothing is learnt between targeting and picking, so the two are chosen together.
    pub(super) pick: Option<Slot>,
    /// For its other decisions.
    pub(super) style: Habit,
}

/// The moves that are worth trying. `skill` is the chance that an opponent is skilled.
pub(super) fn moves(view: &View, skill: f32, random: &mut Random) -> Vec<Action> {
    let learned =
        Policy::learned().placements(view).filter(|_| view.asked() == Some(Decision::Place));
    let Some(learned) = learned else { return MarbleMaster::legal(view).collect() };
    let decoys = if skill < SKILL_FOR_DECOYS { GENEROUS_PLACEMENTS / 2 } else { 0 };
    let mut moves: Vec<_> = (0..decoys).map(|_| decoy_placement(view, random)).collect();
    moves.extend((decoys..GENEROUS_PLACEMENTS).map(|_| generous_placement(view, random)));
    moves.extend((0..LEARNED_PLACEMENTS).map(|_| Action::Place(learned.draw(random))));
    moves
}

/// The plans that begin with `action`. Against players of habit the expert will not go on as the
/// learned policy would, so rules of thumb stand in for it.
pub(super) fn beginning(view: &View, action: Action, against_skill: bool) -> Vec<Plan> {
    let style = if against_skill { Habit::Learned } else { Habit::Greedy };
    let plan = Plan { action, pick: None, style };
    match action {
        Action::Order(_) if !against_skill => vec![plan, Plan { style: Habit::KeepsRole, ..plan }],
        Action::Target(_) => {
            view.open_slots().iter().map(|&slot| Plan { pick: Some(slot), ..plan }).collect()
        }
        _ => vec![plan],
    }
}

/// A random placement whose best card is not wasted on one of the lowest slots.
fn generous_placement(view: &View, random: &mut Random) -> Action {
    let mut cards = ascending(view.rules());
    random.shuffle(&mut cards[..6]);
    cards.swap(6, 2 + random.below(5) as usize);
    Action::Place(cards)
}

/// A random placement with two of the three worst cards in the top slots, and the best below them.
fn decoy_placement(view: &View, random: &mut Random) -> Action {
    let mut cards = ascending(view.rules());
    random.shuffle(&mut cards[..3]);
    cards.rotate_left(2);
    random.shuffle(&mut cards[..4]);
    cards.swap(4, 2 + random.below(3) as usize);
    Action::Place(cards)
}
