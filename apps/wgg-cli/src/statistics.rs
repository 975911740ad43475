//! What `sim` adds for this game: how each card does, and which pillars decide games.

use serde_json::{Value, json};
use tabletop_arena::{Report, Statistic};
use tabletop_console::{GameStatistics, rate_table};
use wgg_core::{Deck, Element, Game, Outcome, SEATS, WarOfGods};

#[derive(Clone, Debug)]
pub(crate) struct Wins<'a> {
    deck: &'a Deck,
    /// By card: the games in which it was held, and those that its side won.
    cards: Vec<[u64; 2]>,
    decided_by: [u64; 4],
}

impl<'a> Wins<'a> {
    pub(crate) fn new(deck: &'a Deck) -> Self {
        Self { deck, cards: vec![[0; 2]; deck.cards().len()], decided_by: [0; 4] }
    }

    fn rows(&self) -> impl Iterator<Item = (String, u64, u64)> {
        self.deck
            .cards()
            .iter()
            .zip(&self.cards)
            .map(|(card, &[held, wins])| (card.name().into(), wins, held))
    }
}

impl Statistic<WarOfGods> for Wins<'_> {
    fn ended(&mut self, game: &WarOfGods, outcome: Outcome) {
        for (seat, hand) in SEATS.into_iter().zip(game.dealt().into_iter().flatten()) {
            for card in hand {
                let [held, wins] = &mut self.cards[usize::from(card)];
                *held += 1;
                *wins += u64::from(outcome.winner == Some(seat));
            }
        }
        if let Some(pillar) = outcome.winner.and(game.spectator_view().pillar()) {
            self.decided_by[pillar] += 1;
        }
    }

    fn merge(&mut self, other: Self) {
        let sums = self.cards.as_flattened_mut().iter_mut().chain(&mut self.decided_by);
        sums.zip(other.cards.as_flattened().iter().chain(&other.decided_by))
            .for_each(|(sum, count)| *sum += count);
    }
}

impl GameStatistics<WarOfGods> for Wins<'_> {
    fn json(&self) -> Value {
        let cards: Vec<_> = self
            .rows()
            .map(|(name, wins, held)| json!({"name": name, "held": held, "wins": wins}))
            .collect();
        let [earth, water, air, fire] = self.decided_by;
        json!({"cards": cards, "decided_by": {"earth": earth, "water": water, "air": air, "fire": fire}})
    }

    fn draw(&self, out: &mut String, report: &Report) {
        rate_table(out, "Wins when a card is held", self.rows());
        let pillars =
            Element::ALL.map(|pillar| (pillar.to_string(), self.decided_by[pillar], report.games));
        rate_table(out, "Games decided by each pillar", pillars);
    }
}
