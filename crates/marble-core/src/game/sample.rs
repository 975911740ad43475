//! Guessing the secrets, for bots that search.

use super::MarbleMaster;
use crate::{Action, Card, Decision, Pair, Role, Rules, SEATS, Slot, View};
use tabletop::{Game, Move, Random, Seat, Turn};

/// This is ample. The hardest real view to match is that of a Master who has seen evidence of the
/// swap, and about one guess in a hundred fits it.
const MOST_GUESSES: u32 = 10_000;

impl MarbleMaster {
    /// A game that gives `view` to its seat, with whatever that seat does not know drawn at
    /// random. `None` only if no game could give the view, which never happens to a real one.
    ///
    /// A view tells nothing of earlier rounds, so the other seats may get any of the other roles.
    /// [`moves_consistent_with`](Self::moves_consistent_with) goes by the events too.
    pub fn consistent_with(view: &View, random: &mut Random) -> Option<Self> {
        let undealt = Self::new(*view.rules());
        if view.seat().is_some() && view.role().is_none() {
            return undealt.gives(view).then_some(undealt);
        }
        (0..MOST_GUESSES).find_map(|_| guess(view, random))
    }

    pub(super) fn gives(&self, view: &View) -> bool {
        *view == view.seat().map_or_else(|| self.spectator_view(), |seat| self.view(seat))
    }
}

/// Draws every secret, and plays the round by the real rules as far as the view has got.
fn guess(view: &View, random: &mut Random) -> Option<MarbleMaster> {
    let roles = guess_roles(view, random);
    let order = guess_order(view.order(), random)?;
    let swap = match view.swapped() {
        Some(swap) => swap.slots,
        None => any_pair(&mut open_for_seer(view, roles, order), random),
    };
    let cards = view
        .placed()
        .or_else(|| guess_placement(view.rules(), view.multipliers(), swap, random))?;
    let targets = view.targets().unwrap_or_else(|| any_pair(&mut { SEATS }, random));

    let mut game =
        MarbleMaster::after_rounds(*view.rules(), view.board.rounds, view.marbles(), roles).ok()?;
    // Off its turn a seat cannot tell whether others have made their secret moves yet.
    let mut fits = Vec::new();
    while game.rounds() == view.board.rounds {
        fits.extend(game.gives(view).then(|| game.clone()));
        let Turn::Seat(seat) = game.turn() else { break };
        let action = match (game.asked?, view.picks()[seat]) {
            (Decision::Place, _) => Action::Place(cards),
            (Decision::Order, _) => Action::Order(order),
            (Decision::Swap, _) => Action::Swap(swap),
            (Decision::Target, _) => Action::Target(targets),
            (Decision::Pick, Some(pick)) => Action::Pick(pick.slot),
            (Decision::Pick, None) => break,
        };
        game.apply(Move::Seat(seat, action), &mut |_, _| ()).ok()?;
    }
    random.choose(&fits).cloned()
}

fn guess_roles(view: &View, random: &mut Random) -> [Role; 4] {
    let mut roles = Role::ALL;
    random.shuffle(&mut roles);
    let holder = roles.iter().position(|&role| Some(role) == view.role());
    if let Some((seat, holder)) = view.seat().zip(holder) {
        roles.swap(seat.index(), holder);
    }
    view.roles().unwrap_or(roles)
}

pub(super) fn guess_order(known: &[Seat], random: &mut Random) -> Option<[Seat; 4]> {
    let mut later: Vec<_> = SEATS.into_iter().filter(|seat| !known.contains(seat)).collect();
    random.shuffle(&mut later);
    [known, &later].concat().try_into().ok()
}

fn open_for_seer(view: &View, roles: [Role; 4], order: [Seat; 4]) -> Vec<Slot> {
    let earlier = order.iter().take_while(|&&seat| roles[seat] != Role::Seer);
    let taken: Vec<_> = earlier.filter_map(|&seat| Some(view.picks()[seat]?.slot)).collect();
    Slot::ALL.into_iter().filter(|slot| !taken.contains(slot)).collect()
}

/// Fills the unseen slots as they lie after the swap, then undoes the swap.
pub(super) fn guess_placement(
    rules: &Rules,
    seen: [Option<i16>; 7],
    swap: Pair<Slot>,
    random: &mut Random,
) -> Option<[Card; 7]> {
    let mut cards = rules.cards_for(seen)?;
    let unseen: Vec<_> = (0..seen.len()).filter(|&slot| seen[slot].is_none()).collect();
    let mut shuffled: Vec<_> = unseen.iter().map(|&slot| cards[slot]).collect();
    random.shuffle(&mut shuffled);
    unseen.into_iter().zip(shuffled).for_each(|(slot, card)| cards[slot] = card);
    Some(Slot::ALL.map(|slot| cards[swap.counterpart(slot)]))
}

pub(super) fn any_pair<T: Copy + Ord>(items: &mut [T], random: &mut Random) -> Pair<T> {
    random.shuffle(items);
    Pair::new(items[0], items[1])
}
