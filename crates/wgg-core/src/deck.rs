//! The cards that games are dealt from.

use crate::{Card, Element, Powers};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::{collections::BTreeMap, fmt};

/// Cards with different names, within the limits. It may be too small or too worn to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Deck(Vec<Card>);

/// Why cards do not make a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    #[error("there are more cards than the limit of 10,000")]
    TooManyCards,
    #[error("two cards are named \"{name}\"")]
    SameName { name: String, first: usize, second: usize },
    #[error("the deck's {element} powers add up to more than the limit of 1,000,000,000")]
    TooMuchPower {
        element: Element,
        /// The position of the card that takes it past the limit.
        card: usize,
    },
}

/// Why no game can be dealt from a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("the deck is too small: a game needs at least 6 cards, and it has {0}")]
    TooSmall(usize),
    #[error("the deck is exhausted: no element has two cards with power above 0")]
    Exhausted,
}

impl Deck {
    /// The most cards in a deck.
    pub const MAX_CARDS: usize = 10_000;
    /// The most that one element's powers may add up to. Play never changes the sum, so it never
    /// takes a deck past the limit.
    pub const MAX_TOTAL: u32 = 1_000_000_000;

    /// A deck of these cards.
    ///
    /// The error is the first of their [`problems`](Self::problems).
    pub fn new(cards: Vec<Card>) -> Result<Self, DeckError> {
        Self::problems(&cards).into_iter().next().map_or(Ok(Self(cards)), Err)
    }

    /// Everything that keeps `cards` from being a deck.
    pub fn problems(cards: &[Card]) -> Vec<DeckError> {
        if cards.len() > Self::MAX_CARDS {
            return vec![DeckError::TooManyCards];
        }
        let (mut problems, mut names, mut totals) = (Vec::new(), BTreeMap::new(), [0u64; 4]);
        for (at, card) in cards.iter().enumerate() {
            let first = *names.entry(Card::name_key(card.name())).or_insert(at);
            if first != at {
                problems.push(DeckError::SameName { name: card.name().into(), first, second: at });
            }
            for (element, total) in Element::ALL.into_iter().zip(&mut totals) {
                let was_within = *total <= Self::MAX_TOTAL.into();
                *total += u64::from(card.powers()[element]);
                if was_within && *total > Self::MAX_TOTAL.into() {
                    problems.push(DeckError::TooMuchPower { element, card: at });
                }
            }
        }
        problems
    }

    /// The 24 gods that come with the game.
    pub fn starter() -> Self {
        let card = |line: &str| {
            let mut fields = line.split('|');
            let (name, description) = (fields.next()?, fields.next()?);
            let powers: Vec<u32> = fields.map(|power| power.parse().ok()).collect::<Option<_>>()?;
            Card::new(name, description, <[u32; 4]>::try_from(powers).ok()?).ok()
        };
        // A copy of data/GameCards.dat, as a package cannot use a file outside its folder. A test compares them.
        Self(include_str!("starter.dat").lines().filter_map(card).collect())
    }

    /// The cards, in order.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// The position of the card with this name, ignoring case.
    pub fn position(&self, name: &str) -> Option<usize> {
        let key = Card::name_key(name);
        self.0.iter().position(|card| Card::name_key(card.name()) == key)
    }

    /// Each element's sum over the deck.
    pub fn totals(&self) -> Powers {
        Powers(Element::ALL.map(|element| self.0.iter().map(|card| card.powers()[element]).sum()))
    }

    /// Whether a game can be dealt.
    ///
    /// It fails if the deck is too small or exhausted.
    pub fn playable(&self) -> Result<(), Unplayable> {
        if self.0.len() < 6 {
            return Err(Unplayable::TooSmall(self.0.len()));
        }
        let contested =
            Element::ALL.into_iter().any(|element| self.with_power(element).nth(1).is_some());
        if contested { Ok(()) } else { Err(Unplayable::Exhausted) }
    }

    /// Whether a third or more of the powers are at 0. Games drag from then on.
    pub fn is_worn(&self) -> bool {
        let powers = self.0.iter().flat_map(|card| card.powers().0);
        let zeros = powers.filter(|&power| power == 0).count();
        zeros > 0 && zeros * 3 >= self.0.len() * Element::ALL.len()
    }

    /// The positions of the cards that have some of `element`.
    pub(crate) fn with_power(&self, element: Element) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&at| self.0[at].powers()[element] > 0)
    }

    /// The limits are not checked again, so the caller must keep each element's total as it was.
    pub(crate) fn set_powers(&mut self, at: usize, powers: Powers) {
        self.0[at] = self.0[at].with_powers(powers);
    }
}

impl TryFrom<Vec<Card>> for Deck {
    type Error = DeckError;

    fn try_from(cards: Vec<Card>) -> Result<Self, DeckError> {
        Self::new(cards)
    }
}

/// Stops at the first card past the limit, so that a huge list takes little memory.
impl<'de> Deserialize<'de> for Deck {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(DeckVisitor)
    }
}

struct DeckVisitor;

impl<'de> Visitor<'de> for DeckVisitor {
    type Value = Deck;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cards")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Deck, A::Error> {
        let cards = std::iter::from_fn(|| list.next_element().transpose());
        let cards = cards.take(Deck::MAX_CARDS + 1).collect::<Result<_, _>>()?;
        Deck::new(cards).map_err(A::Error::custom)
    }
}
