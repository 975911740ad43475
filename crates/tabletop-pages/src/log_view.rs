//! A game's log as one viewer may read it.

use std::sync::Arc;
use tabletop::{Game, Interactive, Log, Outcome, Seat, Viewer, record::Header};

/// A move that a bot made in a person's place.
#[derive(Clone, Copy)]
pub(crate) struct StandIn {
    /// How many moves came before it.
    pub(crate) position: usize,
    pub(crate) seat: Seat,
    /// Before a round, even that the seat had a move to make is a secret.
    pub(crate) is_secret: bool,
}

impl StandIn {
    /// The stand-ins of a stored game, which keeps only their `positions`, in order.
    pub(crate) fn at<G: Interactive>(positions: &[usize], log: &Log<G>) -> Vec<Self> {
        let moves = log.moves().zip(log.positions()).enumerate();
        let stand_in = |(position, (played, before)): (usize, (tabletop::Move<G>, G))| {
            let seat = played.seat().filter(|_| positions.binary_search(&position).is_ok())?;
            Some(Self { position, seat, is_secret: before.simultaneous_view(seat).is_some() })
        };
        moves.take(positions.last().map_or(0, |last| last + 1)).filter_map(stand_in).collect()
    }
}

/// It gives out nothing that its viewer may not see.
pub(crate) struct LogView<G: Game> {
    pub(crate) game_number: u32,
    pub(crate) viewer: Viewer,
    log: Arc<Log<G>>,
    /// For each stand-in that the viewer may know of, its first event's position and its seat.
    stand_ins: Vec<(usize, Seat)>,
}

pub(crate) struct Entry<'a, G: Game> {
    pub(crate) event: &'a G::Event,
    /// Whether spectators do not see it.
    pub(crate) is_secret: bool,
    /// On a move's first event, the person in whose place a bot made the move.
    pub(crate) stood_in_for: Option<Seat>,
}

impl<G: Game> LogView<G> {
    pub(crate) fn new(game_number: u32, log: Arc<Log<G>>, all: &[StandIn], viewer: Viewer) -> Self {
        let shown = |&StandIn { position, seat, is_secret }: &StandIn| {
            let events = log.events_before(position)..log.events_before(position + 1);
            let may_know = !is_secret || [seat.into(), Viewer::Referee].contains(&viewer);
            (may_know && !events.is_empty()).then_some((events.start, seat))
        };
        Self { game_number, viewer, stand_ins: all.iter().filter_map(shown).collect(), log }
    }

    /// How the game began, without the seed.
    pub(crate) fn header(&self) -> Header<G> {
        let mut header = self.log.header().clone();
        header.seed = None;
        header
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.log.outcome()
    }

    /// How many entries there are.
    pub(crate) fn len(&self) -> usize {
        self.log.count_seen_by(self.viewer)
    }

    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = Entry<'_, G>> {
        let events = self.log.events().enumerate();
        let seen = events.filter(|(_, (audience, _))| self.viewer.sees(*audience));
        seen.map(|(position, (audience, event))| {
            let found = self.stand_ins.binary_search_by_key(&position, |&(first, _)| first);
            let stood_in_for = found.ok().map(|at| self.stand_ins[at].1);
            Entry { event, is_secret: !Viewer::Spectator.sees(*audience), stood_in_for }
        })
    }
}

/// A game's events are only ever added to, so their number stands for them.
impl<G: Game> PartialEq for LogView<G> {
    fn eq(&self, other: &Self) -> bool {
        let key = |view: &Self| (view.game_number, view.len(), view.outcome());
        key(self) == key(other)
    }
}
