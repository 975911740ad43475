//! Random settings, decks and moves for the property tests.

pub use tabletop_testing::check;

use crate::deck_of;
use marble_core::MarbleMaster;
use proptest::prelude::*;
use std::array::from_fn;
use tabletop::{Random, Seat, record::Recordable};
use wgg_core::{Element, HandSlot, Powers, Ties, WarOfGods};

/// A game that the generic properties can be checked on.
pub trait Arbitrary: Recordable {
    /// Games that have not begun, with any settings.
    fn games() -> impl Strategy<Value = Self>;

    /// Well-formed actions, legal or not, written down apart from the engine's own list.
    fn attempts(random: &mut Random) -> Vec<Self::Action>;
}

/// A game and a seed.
pub fn tables<G: Arbitrary>() -> impl Strategy<Value = (G, u64)> {
    (G::games(), any::<u64>())
}

impl Arbitrary for MarbleMaster {
    fn games() -> impl Strategy<Value = Self> {
        let multipliers = prop_oneof![
            Just(marble_core::Rules::default().multipliers()),
            prop::array::uniform7(-2..=3_i16),
            prop::array::uniform7(-1000..=1000_i16),
        ];
        let goal = prop_oneof![4 => 1..150_u32, 1 => 1..=1_000_000_u32];
        (multipliers, goal, any::<u32>(), 1..12_u32).prop_filter_map(
            "no multiplier is above 0",
            |(multipliers, goal, start, rounds)| {
                let rules = marble_core::Rules::builder()
                    .multipliers(multipliers)
                    .goal(goal)
                    .start(start % goal);
                rules.max_rounds(rounds).build().ok().map(Self::new)
            },
        )
    }

    fn attempts(random: &mut Random) -> Vec<marble_core::Action> {
        use marble_core::{Action, Card, Pair, Slot};
        let seats = [0, 1, 2, 3, 4, 255].map(Seat::new);
        let mut all = Slot::ALL.map(Action::Pick).to_vec();
        all.extend(
            Slot::ALL.into_iter().flat_map(|a| Slot::ALL.map(|b| Action::Swap(Pair::new(a, b)))),
        );
        all.extend(seats.into_iter().flat_map(|a| seats.map(|b| Action::Target(Pair::new(a, b)))));
        for spoiled in [false, true].repeat(8) {
            let (mut cards, mut order) = (Card::ALL, marble_core::SEATS);
            random.shuffle(&mut cards);
            random.shuffle(&mut order);
            if spoiled {
                cards[random.below(7) as usize] = Card::ALL[random.below(7) as usize];
                order[random.below(4) as usize] = seats[random.below(6) as usize];
            }
            all.extend([Action::Place(cards), Action::Order(order)]);
        }
        all
    }
}

impl Arbitrary for WarOfGods {
    fn games() -> impl Strategy<Value = Self> {
        let power = prop_oneof![4 => Just(0), 5 => 1..70_u32, 1 => 0..50_000_000_u32];
        let cards = prop::collection::vec(prop::array::uniform4(power).prop_map(Powers), 6..12);
        (cards, any::<bool>(), 1..25_u32).prop_filter_map(
            "the deck is exhausted",
            |(cards, reroll, rounds)| {
                let rules =
                    wgg_core::Rules::builder().ties(if reroll { Ties::Reroll } else { Ties::Draw });
                Self::new(deck_of(&cards), rules.max_rounds(rounds).build().ok()?).ok()
            },
        )
    }

    fn attempts(_: &mut Random) -> Vec<wgg_core::Action> {
        use wgg_core::Action;
        [&Element::ALL.map(Action::Pillar)[..], &HandSlot::ALL.map(Action::Send)].concat()
    }
}

/// `bytes` with a few of them changed, moved, repeated or dropped, as a damaged file has.
pub fn damaged(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=random.below(3) {
        let [at, from] = from_fn(|_| random.below(bytes.len() as u32 + 1) as usize);
        let likely = b"0123456789\"\n\r|,;\t#-.[]{}:\0\xff\xc3";
        let new = match random.below(4) {
            0 => vec![],
            1 => vec![random.word() as u8],
            2 => bytes[from..bytes.len().min(from + 12)].to_vec(),
            _ => vec![likely[random.below(likely.len() as u32) as usize]],
        };
        bytes.splice(at..bytes.len().min(at + random.below(3) as usize), new);
    }
    bytes
}
