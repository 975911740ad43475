//! Seats, slots, cards and pairs of them.

use serde::{Deserialize, Serialize};
use tabletop::Seat;

/// The four seats, in order.
pub const SEATS: [Seat; 4] = [Seat::new(0), Seat::new(1), Seat::new(2), Seat::new(3)];

tabletop::numbered! {
    /// One of the seven places where a card lies, 0 to 6.
    Slot, "slot", 0..=6
}

tabletop::numbered! {
    /// One of the seven cards, 0 to 6. [`Rules::multiplier`](crate::Rules::multiplier) gives
    /// what it carries.
    Card, "card", 0..=6
}

impl Slot {
    /// The marbles that a card with this multiplier earns in this slot.
    pub const fn reward(self, multiplier: i16) -> i32 {
        self.0 as i32 * multiplier as i32
    }
}

/// Two seats or slots, always in ascending order. The order in which a player names two seats
/// could show who that player is, so it is not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[T; 2]", bound(deserialize = "T: Copy + Ord + Deserialize<'de>"))]
pub struct Pair<T>([T; 2]);

impl<T: Copy> Pair<T> {
    pub(crate) const fn ascending(low: T, high: T) -> Self {
        Self([low, high])
    }
}

impl<T: Copy + Ord> Pair<T> {
    /// The pair of `a` and `b`, given either way round.
    #[inline]
    pub fn new(a: T, b: T) -> Self {
        Self([a.min(b), a.max(b)])
    }

    /// The lower one, then the higher.
    pub fn both(self) -> [T; 2] {
        self.0
    }

    /// Whether `one` is in the pair.
    pub fn contains(self, one: T) -> bool {
        self.0.contains(&one)
    }

    /// What `one` changes places with: the other of the pair, or itself if it is not in it.
    #[inline]
    pub fn counterpart(self, one: T) -> T {
        let [low, high] = self.0;
        let unless_low = if one == high { low } else { one };
        if one == low { high } else { unless_low }
    }
}

impl<T: Copy + Ord> From<[T; 2]> for Pair<T> {
    fn from([a, b]: [T; 2]) -> Self {
        Self::new(a, b)
    }
}

/// A set of slots, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slots(u8);

impl Slots {
    pub(crate) const ALL: Self = Self(0x7f);
    pub(crate) const SETS: usize = 128;

    #[inline]
    pub(crate) fn contains(self, slot: Slot) -> bool {
        self.0 >> slot.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: Slot) {
        self.0 &= !(1 << slot.0);
    }

    /// Which of the [`SETS`](Self::SETS) this is.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::SETS
    }

    /// The members of the set with this index, ascending, and then padding.
    pub(crate) const fn members(mut index: usize) -> [Slot; 7] {
        let (mut members, mut found) = ([Slot(6); 7], 0);
        while index != 0 {
            members[found] = Slot(index.trailing_zeros() as u8);
            (index, found) = (index & (index - 1), found + 1);
        }
        members
    }
}

tabletop::index_by!(Slots);

/// Whether `indexes` holds each of 0 to `N - 1` once.
#[inline]
pub(crate) fn is_permutation<const N: usize>(indexes: [usize; N]) -> bool {
    indexes.iter().fold(0u32, |seen, &index| seen | 1 << index.min(N)) == (1 << N) - 1
}
