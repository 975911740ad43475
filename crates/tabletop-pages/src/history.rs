//! A game's events, with the moves that a bot made in a person's place.

use tabletop::record::Header;
use tabletop::{Audience, Game, Interactive, Move, Outcome, Seat, Viewer};

/// A game with all its secrets.
pub(crate) struct History<G: Game> {
    story: Story<G>,
    game: G,
    /// By move, whether a bot made it for a person.
    pub(crate) by_stand_in: Vec<bool>,
}

/// What a viewer has been told of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Story<G: Game> {
    pub(crate) game_number: u32,
    /// Before its first move: its rules and its deck.
    pub(crate) start: G,
    /// As in its record.
    pub(crate) names: Option<Vec<String>>,
    pub(crate) entries: Vec<Entry<G>>,
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<G: Game> {
    pub(crate) audience: Audience,
    pub(crate) event: G::Event,
    /// Only the first event of a move has this.
    pub(crate) stand_in: Option<StandIn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StandIn {
    pub(crate) seat: Seat,
    /// Before a round, even that the seat had a move to make is a secret.
    is_secret: bool,
}

impl<G: Interactive> History<G> {
    /// The game after these legal `moves`, of which `stand_ins` has the positions of the bots'.
    pub(crate) fn new(
        game_number: u32,
        header: &Header<G>,
        moves: &[Move<G>],
        stand_ins: &[usize],
    ) -> Self {
        let story = Story {
            game_number,
            start: header.game.clone(),
            names: header.names.clone(),
            entries: Vec::new(),
            outcome: None,
        };
        let mut history = Self { story, game: header.game.clone(), by_stand_in: Vec::new() };
        for (at, &played) in moves.iter().enumerate() {
            history.add(played, stand_ins.binary_search(&at).is_ok());
        }
        history
    }

    pub(crate) fn add(&mut self, played: Move<G>, by_stand_in: bool) {
        let mut stand_in = match played {
            Move::Seat(seat, _) if by_stand_in => {
                Some(StandIn { seat, is_secret: self.game.simultaneous_view(seat).is_some() })
            }
            _ => None,
        };
        self.by_stand_in.push(stand_in.is_some());
        let entries = &mut self.story.entries;
        let note = &mut |audience, event| {
            entries.push(Entry { audience, event, stand_in: stand_in.take() });
        };
        self.game.apply(played, note).expect("the move was legal the first time");
        self.story.outcome = self.game.turn().outcome();
    }

    pub(crate) fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &G::Event> {
        let seen = self.story.entries.iter().filter(move |entry| viewer.sees(entry.audience));
        seen.map(|entry| &entry.event)
    }

    pub(crate) fn told_to(&self, viewer: Viewer) -> Story<G> {
        let may_know = |stand_in: &StandIn| {
            !stand_in.is_secret || [stand_in.seat.into(), Viewer::Referee].contains(&viewer)
        };
        let Story { game_number, start, names, entries, outcome } = &self.story;
        let entries = (entries.iter().filter(|entry| viewer.sees(entry.audience)))
            .map(|entry| Entry { stand_in: entry.stand_in.filter(may_know), ..entry.clone() });
        Story {
            game_number: *game_number,
            start: start.clone(),
            names: names.clone(),
            entries: entries.collect(),
            outcome: *outcome,
        }
    }
}
