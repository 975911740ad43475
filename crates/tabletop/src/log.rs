//! A game's history.

use crate::record::header::Header;
use crate::{Audience, Game, Move, Outcome, Seat, Step, Table, Viewer, Watcher};
use crate::{chunks::Chunks, recordable::Recordable};
use serde::Serialize;

/// How a game began, its moves, and their events. Every front end reads a game's past from this.
///
/// It holds every secret, so show it to people only through [`seen_by`](Self::seen_by). A clone
/// shares nearly all of its memory with the original, so cloning a long game is cheap.
///
/// ```
/// use marble_core::{Log, MarbleMaster, SEATS, Table, Viewer, record::Header};
///
/// let mut table = Table::new(MarbleMaster::default(), 42);
/// let mut log = Log::new(Header::of(&table));
/// log.push(&table.roll()?);
///
/// // Everyone hears that the round has begun, and each seat is told its own role too.
/// assert_eq!(log.seen_by(Viewer::Spectator).count(), 1);
/// assert_eq!(log.seen_by(SEATS[0]).count(), 2);
/// assert_eq!(log.record().lines().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Log<G: Game> {
    header: Header<G>,
    moves: Chunks<LoggedMove<G>>,
    events: Chunks<(Audience, G::Event)>,
    /// How many of the events were for each seat alone, and last, how many were for all.
    counts: Vec<usize>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
struct LoggedMove<G: Game> {
    played: Move<G>,
    /// How many events there have been, and how many rounds are complete, after the move.
    events: usize,
    rounds: u32,
}

impl<G: Game> Log<G> {
    /// The log of a game that has not begun.
    pub fn new(header: Header<G>) -> Self {
        Self {
            header,
            moves: Chunks::new(),
            events: Chunks::new(),
            counts: vec![0; G::SEATS + 1],
            outcome: None,
        }
    }

    /// Begins the log of another game between the same players, and keeps the memory for it.
    pub fn restart(&mut self, game: &G, game_number: u64) {
        self.header.game.clone_from(game);
        self.header.game_number = game_number;
        self.moves.clear();
        self.events.clear();
        self.counts.fill(0);
        self.outcome = None;
    }

    /// For changing what is told of the players, or of the seed. Its `game` must stay as it is.
    pub fn header_mut(&mut self) -> &mut Header<G> {
        &mut self.header
    }

    /// Adds the game's next move.
    pub fn push(&mut self, step: &Step<G>) {
        step.events.iter().for_each(|(audience, event)| self.event(*audience, event));
        self.end_move(step.played, step.rounds, step.outcome);
    }

    /// How the game began. Its seed gives every secret away.
    pub fn header(&self) -> &Header<G> {
        &self.header
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many rounds are complete.
    pub fn rounds(&self) -> u32 {
        self.moves.range(0..self.move_count()).next_back().map_or(0, |last| last.rounds)
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The moves, chance's included.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move<G>> + ExactSizeIterator {
        self.moves.range(0..self.move_count()).map(|logged| logged.played)
    }

    /// Each move with its events, without the first `skipped` moves.
    pub fn steps(&self, skipped: usize) -> impl Iterator<Item = Step<G>> {
        (skipped..self.move_count()).map(|at| {
            let LoggedMove { played, events, rounds } = *self.moves.get(at);
            let events = self.events.range(self.events_before(at)..events).cloned().collect();
            Step {
                played,
                events,
                rounds,
                outcome: self.outcome.filter(|_| at + 1 == self.move_count()),
            }
        })
    }

    /// Every event, with who may see it.
    pub fn events(
        &self,
    ) -> impl DoubleEndedIterator<Item = &(Audience, G::Event)> + ExactSizeIterator {
        self.events.range(0..self.events.len())
    }

    /// How many events the first `moves` moves had.
    pub fn events_before(&self, moves: usize) -> usize {
        moves.min(self.move_count()).checked_sub(1).map_or(0, |last| self.moves.get(last).events)
    }

    /// The events that a seat or other [`Viewer`] may see.
    pub fn seen_by(&self, viewer: impl Into<Viewer>) -> impl DoubleEndedIterator<Item = &G::Event> {
        self.seen_since(viewer, 0)
    }

    /// The same, without the events of the first `moves` moves.
    pub fn seen_since(
        &self,
        viewer: impl Into<Viewer>,
        moves: usize,
    ) -> impl DoubleEndedIterator<Item = &G::Event> {
        viewer.into().filter(self.events.range(self.events_before(moves)..self.events.len()))
    }

    /// How many events the viewer has seen. It takes no longer in a long game.
    pub fn count_seen_by(&self, viewer: impl Into<Viewer>) -> usize {
        let (viewer, audiences) =
            (viewer.into(), Seat::all(G::SEATS).map(Audience::Only).chain([Audience::All]));
        audiences
            .zip(&self.counts)
            .filter(|&(audience, _)| viewer.sees(audience))
            .map(|(_, count)| count)
            .sum()
    }

    /// The log as it was after so many moves.
    pub fn up_to(&self, moves: usize) -> Self {
        let mut earlier = Self::new(self.header.clone());
        self.steps(0).take(moves).for_each(|step| earlier.push(&step));
        earlier
    }

    /// The game before each move, and then after the last. A log keeps no positions, so they are
    /// worked out from the moves.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let mut moves = self.moves();
        std::iter::successors(Some(self.header.game.clone()), move |before| {
            let mut after = before.clone();
            after.apply(moves.next()?, &mut |_, _| ()).ok().map(|()| after)
        })
    }

    /// The game where the log stops.
    pub fn last_position(&self) -> G {
        self.positions().last().expect("the first position is always there")
    }

    /// Whether the header has a seed that would not have given the logged deal and dice. This
    /// happens when a JSON tool rounds a seed above 2^53.
    pub fn contradicts_seed(&self) -> bool {
        let Some(seed) = self.header.seed else { return false };
        let mut table = Table::numbered(self.header.game.clone(), seed, self.header.game_number);
        !self.moves().all(|played| match played {
            Move::Seat(seat, action) => table.act(seat, action).is_ok(),
            Move::Chance(_) => table.roll().is_ok_and(|step| step.played == played),
        })
    }

    fn end_move(&mut self, played: Move<G>, rounds: u32, outcome: Option<Outcome>) {
        self.moves.push(LoggedMove { played, events: self.events.len(), rounds });
        self.outcome = outcome;
    }
}

impl<G: Recordable> Log<G> {
    /// The game so far as a record.
    pub fn record(&self) -> String {
        self.record_lines(0).chain(self.result_line()).collect()
    }

    /// The record's header and moves, each with its line end, without the first `stored` of them.
    pub fn record_lines(&self, stored: usize) -> impl Iterator<Item = String> {
        let header = (stored == 0).then(|| line(&self.header.keys()));
        let moves = self.moves.range(stored.saturating_sub(1)..self.move_count());
        header.into_iter().chain(moves.map(|logged| match logged.played {
            Move::Seat(_, action) => line(&action),
            Move::Chance(chance) => line(&chance),
        }))
    }

    /// The record's last line, once the game is over.
    pub fn result_line(&self) -> Option<String> {
        self.outcome.map(|outcome| line(&serde_json::json!({ "result": outcome })))
    }
}

impl<G: Game> Watcher<G> for Log<G> {
    #[inline]
    fn event(&mut self, audience: Audience, event: &G::Event) {
        self.events.push((audience, event.clone()));
        self.counts[match audience {
            Audience::Only(seat) => seat.index(),
            Audience::All => G::SEATS,
        }] += 1;
    }

    fn moved(&mut self, played: &Move<G>, game: &G) {
        self.end_move(*played, game.rounds(), game.turn().outcome());
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("headers and moves are always JSON") + "\n"
}
