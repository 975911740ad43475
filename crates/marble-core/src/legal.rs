//! The legal moves, as lists made at compile time. Seeds depend on their order, so it never changes.

use crate::pieces::Slots;
use crate::{Action, Card, Decision, Pair, SEATS, Slot};

/// An array of `$count` items, each worked out from its index. Closures cannot do this in a `static`.
macro_rules! list {
    ($count:expr, |$n:ident| $item:expr) => {{
        let mut $n: usize = 0;
        let mut list = [$item; $count];
        while $n < list.len() {
            list[$n] = $item;
            $n += 1;
        }
        list
    }};
}

static PLACEMENTS: [Action; 5040] = list!(5040, |n| Action::Place(arrangement(Card::ALL, 5040, n)));
static ORDERS: [Action; 24] = list!(24, |n| Action::Order(arrangement(SEATS, 24, n)));
static TARGETS: [Action; 6] = list!(6, |n| Action::Target(pair(SEATS, n)));

// These have a list for each set of open slots. Every list is padded to the same length, and
// `SIZES` gives the number of slots in each set.
static OPEN: [[Slot; 7]; Slots::SETS] = list!(Slots::SETS, |set| Slots::members(set));
static PICKS: [[Action; 7]; Slots::SETS] =
    list!(Slots::SETS, |set| list!(7, |n| Action::Pick(OPEN[set][n])));
static SWAPS: [[Action; 21]; Slots::SETS] =
    list!(Slots::SETS, |set| list!(21, |n| Action::Swap(pair(OPEN[set], n))));
static SIZES: [u8; Slots::SETS] = list!(Slots::SETS, |set| set.count_ones() as u8);

/// The `n`th of all `count` orderings of `items`, in dictionary order.
const fn arrangement<T: Copy, const N: usize>(
    mut items: [T; N],
    mut count: usize,
    n: usize,
) -> [T; N] {
    let mut place = 0;
    while place < N {
        let each = count / (N - place);
        let mut from = place + n % count / each;
        while from > place {
            items.swap(from, from - 1);
            from -= 1;
        }
        (place, count) = (place + 1, each);
    }
    items
}

/// The `n`th pair of items, in the order (0,1), (0,2), (1,2), (0,3) and so on. In this order, the
/// pairs that include padding come last.
const fn pair<T: Copy, const N: usize>(ascending: [T; N], mut n: usize) -> Pair<T> {
    let mut high = 1;
    while n >= high {
        (n, high) = (n - high, high + 1);
    }
    Pair::ascending(ascending[n], ascending[high])
}

#[inline]
pub(crate) fn open_slots(open: Slots) -> &'static [Slot] {
    &OPEN[open][..SIZES[open].into()]
}

#[inline]
pub(crate) fn moves(asked: Option<Decision>, open: Slots) -> &'static [Action] {
    let count = open_slots(open).len();
    match asked {
        None => &[],
        Some(Decision::Place) => &PLACEMENTS,
        Some(Decision::Order) => &ORDERS,
        Some(Decision::Swap) => &SWAPS[open][..count * count.saturating_sub(1) / 2],
        Some(Decision::Target) => &TARGETS,
        Some(Decision::Pick) => &PICKS[open][..count],
    }
}
