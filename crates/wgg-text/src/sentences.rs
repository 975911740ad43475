//! Events as sentences.

use crate::{KnownState, phrases::after_a_tie};
use tabletop_text::{Mark, Names, Text, join, text};
use wgg_core::{Card, Event, SEATS, Seat, opponent, round_winner};

pub(crate) struct Sentences<'a> {
    pub(crate) names: &'a Names,
    pub(crate) known: &'a KnownState,
}

impl Sentences<'_> {
    pub(crate) fn event(&self, event: &Event) -> Vec<Text> {
        let pillar = self.pillar();
        let sentence = match *event {
            Event::Dealt { .. } => return SEATS.map(|seat| self.hand(seat)).into(),
            Event::RoundBegan { round, host } => {
                text![format!("Round {round} begins, and "), self.name(host), " hosts it."]
            }
            Event::PillarChosen { seat, .. } => {
                text![self.name(seat), " chooses the ", pillar, " pillar."]
            }
            Event::Sent { seat, power, .. } => {
                let with = format!(", with {power} ");
                text![self.name(seat), " sends ", self.god(seat), with, pillar, "."]
            }
            Event::Rolled { dice } => {
                let result = match round_winner(dice) {
                    Some(seat) => text![self.name(seat), " wins the round"],
                    None => after_a_tie(self.known.rules()).into(),
                };
                text![join(dice, " against "), ": ", result, "."]
            }
            Event::Transferred { to, points, .. } => {
                let (from, to) = (self.god(opponent(to)), self.god(to));
                text![format!("{points} "), pillar, " moves from ", from, " to ", to, "."]
            }
            Event::Ended { winner: Some(seat) } => {
                let cause = text![self.god(opponent(seat)), " has no ", pillar, " left."];
                return vec![cause, text![self.name(seat), " wins the game!"]];
            }
            Event::Ended { winner: None } => {
                let last = self.known.rules().max_rounds();
                format!("The game is a draw: nobody has won by round {last}.").into()
            }
            _ => return Vec::new(),
        };
        vec![sentence]
    }

    fn hand(&self, seat: Seat) -> Text {
        let god = |card: &Card| {
            text![Text::marked(Mark::Strong, card.name()), format!(" ({})", card.powers())]
        };
        let gods = Text::join(self.known.hand(seat).iter().map(god), ", ");
        text![self.name(seat), " is dealt ", gods, "."]
    }

    fn name(&self, seat: Seat) -> Text {
        Text::marked(Mark::Name(seat), &self.names[seat])
    }

    fn god(&self, seat: Seat) -> Text {
        Text::marked(Mark::Strong, self.known.sent_name(seat))
    }

    fn pillar(&self) -> Text {
        let pillar = self.known.pillar;
        pillar
            .map(|pillar| Text::marked(Mark::Category(pillar.index()), pillar))
            .unwrap_or_default()
    }
}
