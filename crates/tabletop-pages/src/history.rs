//! A game's events, with the moves that a bot made in a person's place.

use std::sync::Arc;
use tabletop::record::Header;
use tabletop::{Audience, Game, Interactive, Move, Outcome, Seat, Viewer};

/// Events are kept in chunks of this many, which stories share. So telling a long game costs little.
const CHUNK: usize = 256;

/// A game with all its secrets.
pub(crate) struct History<G: Game> {
    story: Story<G>,
    game: G,
    /// By move, whether a bot made it for a person.
    pub(crate) by_stand_in: Vec<bool>,
    /// How many events each viewer has seen, with the spectators' count first.
    seen: Vec<usize>,
}

/// What a viewer has been told of a game.
#[derive(Clone)]
pub(crate) struct Story<G: Game> {
    pub(crate) game_number: u32,
    /// Before its first move: its rules and its deck.
    pub(crate) start: G,
    /// As in its record.
    pub(crate) names: Option<Vec<String>>,
    pub(crate) outcome: Option<Outcome>,
    /// How many entries there are.
    pub(crate) len: usize,
    viewer: Viewer,
    /// Everyone's events. Only [`entries`](Self::entries) may read them.
    chunks: Vec<Arc<Vec<Entry<G>>>>,
}

#[derive(Clone)]
pub(crate) struct Entry<G: Game> {
    pub(crate) audience: Audience,
    pub(crate) event: G::Event,
    /// Only the first event of a move has this.
    stand_in: Option<StandIn>,
}

#[derive(Clone, Copy)]
struct StandIn {
    seat: Seat,
    /// Before a round, even that the seat had a move to make is a secret.
    is_secret: bool,
}

impl<G: Game> Story<G> {
    /// The events that the viewer may see.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry<G>> {
        entries_for(self.viewer, &self.chunks)
    }

    /// The person in whose place a bot made this entry's move, if the viewer may know of it.
    pub(crate) fn stood_in_for(&self, entry: &Entry<G>) -> Option<Seat> {
        let StandIn { seat, is_secret } = entry.stand_in?;
        (!is_secret || [seat.into(), Viewer::Referee].contains(&self.viewer)).then_some(seat)
    }
}

/// A game's events are only ever added to, so their number stands for them.
impl<G: Game> PartialEq for Story<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.game_number, self.len, self.outcome) == (other.game_number, other.len, other.outcome)
    }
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
            outcome: None,
            len: 0,
            viewer: Viewer::Referee,
            chunks: Vec::new(),
        };
        let (game, seen) = (header.game.clone(), vec![0; 1 + G::SEATS]);
        let mut history = Self { story, game, by_stand_in: Vec::new(), seen };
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
        let Story { len, chunks, .. } = &mut self.story;
        let note = &mut |audience, event| {
            if len.is_multiple_of(CHUNK) {
                chunks.push(Arc::default());
            }
            let entry = Entry { audience, event, stand_in: stand_in.take() };
            Arc::make_mut(&mut chunks[*len / CHUNK]).push(entry);
            *len += 1;
            for (viewer, seen) in viewers(G::SEATS).zip(&mut self.seen) {
                *seen += usize::from(viewer.sees(audience));
            }
        };
        self.game.apply(played, note).expect("the move was legal the first time");
        self.story.outcome = self.game.turn().outcome();
    }

    pub(crate) fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &G::Event> {
        entries_for(viewer, &self.story.chunks).map(|entry| &entry.event)
    }

    /// How many events the viewer has seen.
    pub(crate) fn count(&self, viewer: Viewer) -> usize {
        let position = viewers(G::SEATS).position(|other| other == viewer);
        position.map_or(self.story.len, |position| self.seen[position])
    }

    pub(crate) fn told_to(&self, viewer: Viewer) -> Story<G> {
        Story { viewer, len: self.count(viewer), ..self.story.clone() }
    }
}

/// The spectators, and then each seat.
pub fn viewers(seats: usize) -> impl Iterator<Item = Viewer> {
    [Viewer::Spectator].into_iter().chain(Seat::all(seats).map(Viewer::Seat))
}

fn entries_for<G: Game>(
    viewer: Viewer,
    chunks: &[Arc<Vec<Entry<G>>>],
) -> impl DoubleEndedIterator<Item = &Entry<G>> {
    chunks.iter().flat_map(|chunk| chunk.iter()).filter(move |entry| viewer.sees(entry.audience))
}
