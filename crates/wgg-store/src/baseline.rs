//! `FILE.orig`: each card's powers before play first changed them.
//!
//! Play keeps each element's total, so totals that differ from the baseline's show an edit by
//! hand. Editing or removing a card that has been played with moves them too; the file then has a
//! comment that says by how much, so that the two can be told apart.

use crate::error::{Refusal, StoreError};
use crate::file::Change;
use crate::parse::Totals;
use crate::quoting::clean_text;
use crate::{disk, migration};
use std::collections::BTreeMap;
use std::path::Path;
use wgg_core::{Card, Deck, Element};

const EXPLAINED: &str = "# Differences in the totals that cards edit and remove explain:";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Baseline {
    cards: Vec<Card>,
    /// By element, the [`drift`](Self::drift) that is not from editing by hand.
    explained: [i64; 4],
}

impl Baseline {
    pub(crate) fn of(deck: &Deck) -> Self {
        Self { cards: deck.cards().to_vec(), explained: [0; 4] }
    }

    /// The baseline at `path`, which is that of `deck`.
    pub(crate) fn load(path: &Path, deck: &Deck) -> Result<Option<Self>, StoreError> {
        if !disk::exists(path) {
            return Ok(None);
        }
        let file = disk::read_cards(path, Totals::Absent)?;
        let figures =
            file.text().lines().find_map(|line| line.split_once(EXPLAINED)).unwrap_or_default().1;
        // A damaged comment explains nothing, so at worst a reset needs to be forced.
        let figures = figures
            .split_whitespace()
            .filter_map(|figure| figure.parse::<i32>().ok().map(i64::from));
        let explained = figures.collect::<Vec<_>>().try_into().unwrap_or_default();
        Ok(Some(Self { cards: migration::with_todays_names(file.deck(), deck), explained }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut text = clean_text(&self.cards);
        if self.explained != [0; 4] {
            text += &format!("{EXPLAINED} {}\n", self.explained.map(|by| by.to_string()).join(" "));
        }
        text.into()
    }

    /// Each card of `deck`, with its original if there is one.
    fn originals<'a>(
        &'a self,
        deck: &'a Deck,
    ) -> impl Iterator<Item = (&'a Card, Option<&'a Card>)> {
        let by_name: BTreeMap<_, _> =
            self.cards.iter().map(|card| (Card::name_key(card.name()), card)).collect();
        deck.cards()
            .iter()
            .map(move |card| (card, by_name.get(&Card::name_key(card.name())).copied()))
    }

    /// Takes in the cards of `deck` that it lacks. Cards that have left the deck are kept, as
    /// they may only be commented out, unless the file would then be past a limit.
    pub(crate) fn cover(&mut self, deck: &Deck) -> Result<(), Refusal> {
        let new =
            self.originals(deck).filter(|(_, original)| original.is_none()).map(|(card, _)| card);
        let all: Vec<_> = self.cards.iter().chain(new).cloned().collect();
        self.cards = if Deck::problems(&all).is_empty() {
            all
        } else {
            self.restore(deck)?.cards().to_vec()
        };
        Ok(())
    }

    /// `deck` with its original powers.
    pub(crate) fn restore(&self, deck: &Deck) -> Result<Deck, Refusal> {
        let restored = self
            .originals(deck)
            .map(|(card, original)| card.with_powers(original.unwrap_or(card).powers()));
        Ok(Deck::new(restored.collect())?)
    }

    /// By element, how far the deck's total is above the original one.
    fn drift(&self, deck: &Deck) -> [i64; 4] {
        let mut drift = [0; 4];
        for (card, original) in self.originals(deck) {
            let (now, before) = (card.powers().0, original.unwrap_or(card).powers().0);
            drift =
                std::array::from_fn(|at| drift[at] + i64::from(now[at]) - i64::from(before[at]));
        }
        drift
    }

    /// The first total that neither play nor a command explains, and by how much it is off.
    pub(crate) fn hand_edit(&self, deck: &Deck) -> Option<(Element, i64)> {
        let drift = self.drift(deck);
        let unexplained =
            Element::ALL.map(|element| (element, drift[element] - self.explained[element]));
        unexplained.into_iter().find(|&(_, by)| by != 0)
    }

    /// Keeps in step with a command that made `after` of `before`. It added, edited or removed
    /// the card called `name`; an edit has a `change`.
    pub(crate) fn follow(
        &mut self,
        before: &Deck,
        after: &Deck,
        name: &str,
        change: Option<&Change>,
    ) -> Result<(), Refusal> {
        let drift_before = self.drift(before);
        let is_named =
            |card: &Card, name: &str| Card::name_key(card.name()) == Card::name_key(name);
        let at = self.cards.iter().position(|card| is_named(card, name));
        let original = at.map(|at| self.cards.remove(at));
        if let Some((change, edited)) = change.zip(before.position(name)) {
            let edited = change.applied_to(original.as_ref().unwrap_or(&before.cards()[edited]))?;
            self.cards.retain(|card| !is_named(card, edited.name()));
            self.cards.insert(at.unwrap_or(usize::MAX).min(self.cards.len()), edited);
        }
        self.cover(after)?;
        let drift = self.drift(after);
        self.explained =
            std::array::from_fn(|at| self.explained[at] + drift[at] - drift_before[at]);
        Ok(())
    }

    /// For after a reset, when there is no difference left to explain.
    pub(crate) fn clear_explained(&mut self) {
        self.explained = [0; 4];
    }
}
