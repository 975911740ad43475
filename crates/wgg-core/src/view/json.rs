//! A view's serde form, which the bot protocol sends as JSON.

use super::View;
use crate::board::Board;
use crate::{Action, Decision, Deck, Element, Hand, HandSlot, Rules, SEATS, deal, opponent};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tabletop::{Outcome, Seat};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "View")]
struct Json {
    seat: Option<Seat>,
    round: u32,
    host: Seat,
    pillar: Option<Element>,
    sent: [Option<HandSlot>; 2],
    hands: [Hand; 2],
    asked: Option<Decision>,
    outcome: Option<Outcome>,
    rules: Rules,
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<View> for Json {
    fn from(view: View) -> Self {
        let Board { hands, rules, pillar, sent, .. } = view.board;
        let (seat, round, host) = (view.seat, view.round(), view.host());
        Self {
            seat,
            round,
            host,
            pillar,
            sent,
            hands,
            asked: view.asked(),
            outcome: view.outcome(),
            rules,
        }
    }
}

impl TryFrom<Json> for View {
    type Error = &'static str;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        let seat = json.seat.filter(|seat| SEATS.contains(seat));
        json.board()
            .map(|board| Self { board, seat })
            .filter(|view| Json::from(view.clone()) == json)
            .ok_or("no game of War of Greek Gods gives this view")
    }
}

impl Json {
    fn board(&self) -> Option<Board> {
        let mut board = Board::undealt(self.rules);
        if self.hands == board.hands {
            return Some(board);
        }
        let total =
            |e: Element| self.hands.as_flattened().iter().map(|c| u64::from(c[e])).sum::<u64>();
        if Element::ALL.into_iter().any(|element| total(element) > Deck::MAX_TOTAL.into()) {
            return None;
        }
        board.hands = self.hands;
        board.rounds = self.round.checked_sub(1).filter(|&done| done < self.rules.max_rounds())?;
        match self.outcome {
            Some(outcome) => self.ended(board, outcome),
            None => self.in_round(board),
        }
    }

    fn in_round(&self, mut board: Board) -> Option<Board> {
        let (host, guest) = (board.host(), opponent(board.host()));
        board.begin_round();
        let send = |seat: Seat| Some((seat, Action::Send(self.sent[seat]?)));
        let pillar = self.pillar.map(|pillar| (host, Action::Pillar(pillar)));
        for (seat, action) in [pillar, send(host), send(guest)].into_iter().flatten() {
            board.check(seat, action).ok()?;
            board.act(seat, action);
        }
        deal::has_open_pillar(&board.hands).then_some(board)
    }

    fn ended(&self, mut board: Board, outcome: Outcome) -> Option<Board> {
        let (pillar, sent) = (self.pillar?, [self.sent[0]?, self.sent[1]?]);
        let has_power = SEATS.map(|seat| board.hands[seat][sent[seat]][pillar] > 0);
        let fits = match outcome.winner {
            Some(winner) => {
                has_power == SEATS.map(|seat| seat == winner) && SEATS.contains(&winner)
            }
            None => has_power == [true; 2] && self.round == self.rules.max_rounds(),
        };
        (board.rounds, board.outcome) = (self.round, Some(outcome));
        (board.pillar, board.sent) = (self.pillar, self.sent);
        fits.then_some(board)
    }
}
