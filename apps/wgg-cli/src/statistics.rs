//! What `sim` adds for this game: how each card does, and which pillars decide games.

use serde_json::{Value, json};
use tabletop_arena::{Report, Statistic};
use tabletop_console::rate_table;
use wgg_core::{Card, Deck, Element, Game, Outcome, SEATS, WarOfGods};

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

    /// As keys for `--json`, and as tables.
    pub(crate) fn describe(self, report: &Report) -> (Value, String) {
        let cards = || self.deck.cards().iter().map(Card::name).zip(&self.cards);
        let held =
            cards().map(|(name, [held, wins])| json!({"name": name, "held": held, "wins": wins}));
        let [earth, water, air, fire] = self.decided_by;
        let decided_by = json!({"earth": earth, "water": water, "air": air, "fire": fire});
        let pillars =
            Element::ALL.map(|pillar| (pillar.to_string(), self.decided_by[pillar], report.games));
        let tables = rate_table(
            "Wins when a card is held",
            cards().map(|(name, &[held, wins])| (name.into(), wins, held)),
        ) + &rate_table("Games decided by each pillar", pillars);
        (json!({"cards": Vec::from_iter(held), "decided_by": decided_by}), tables)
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
