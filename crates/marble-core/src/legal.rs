//! The legal moves, counted and indexed. Seeds depend on this order, so it never changes.

use crate::{Action, Card, Decision, Pair, SEATS, View};
use tabletop::Seat;

static PLACEMENTS: [[Card; 7]; 5040] = arrangements(Card::ALL);
static ORDERS: [[Seat; 4]; 24] = arrangements(SEATS);

/// Positions (0,1), (0,2), (1,2), (0,3) and so on: the pairs among fewer things come first.
static PAIRS: [[u8; 2]; 21] = {
    let mut pairs = [[0, 1]; 21];
    let mut n = 1;
    while n < pairs.len() {
        let [low, high] = pairs[n - 1];
        pairs[n] = if low + 1 < high { [low + 1, high] } else { [0, high + 1] };
        n += 1;
    }
    pairs
};

/// All `COUNT` orderings of `items`, in dictionary order.
const fn arrangements<T: Copy, const N: usize, const COUNT: usize>(
    items: [T; N],
) -> [[T; N]; COUNT] {
    let mut all = [items; COUNT];
    let mut n = 0;
    while n < COUNT {
        let (mut place, mut orderings) = (0, COUNT);
        while place < N {
            let each = orderings / (N - place);
            let mut from = place + n % orderings / each;
            while from > place {
                all[n].swap(from, from - 1);
                from -= 1;
            }
            (place, orderings) = (place + 1, each);
        }
        n += 1;
    }
    all
}

#[inline]
fn pair_count(items: usize) -> usize {
    items * items.saturating_sub(1) / 2
}

#[inline]
fn nth_pair<T: Copy + Ord>(items: &[T], n: usize) -> Option<Pair<T>> {
    let [low, high] = PAIRS.get(n)?.map(usize::from);
    Some(Pair::new(*items.get(low)?, *items.get(high)?))
}

#[inline]
pub(crate) fn count(view: &View) -> u32 {
    let count = match view.asked() {
        None => 0,
        Some(Decision::Place) => PLACEMENTS.len(),
        Some(Decision::Order) => ORDERS.len(),
        Some(Decision::Swap) => pair_count(view.open_slots().len()),
        Some(Decision::Target) => pair_count(SEATS.len()),
        Some(Decision::Pick) => view.open_slots().len(),
    };
    count as u32
}

#[inline]
pub(crate) fn nth(view: &View, n: u32) -> Option<Action> {
    let n = n as usize;
    match view.asked()? {
        Decision::Place => PLACEMENTS.get(n).copied().map(Action::Place),
        Decision::Order => ORDERS.get(n).copied().map(Action::Order),
        Decision::Swap => nth_pair(view.open_slots(), n).map(Action::Swap),
        Decision::Target => nth_pair(&SEATS, n).map(Action::Target),
        Decision::Pick => view.open_slots().get(n).copied().map(Action::Pick),
    }
}
