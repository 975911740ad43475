//! One game with all its secrets and its past, as Python's `Table` has it.

mod pickle;

use crate::{Error, Observer, PythonGame, Result};
use std::sync::Arc;
use tabletop::{Bot, Log, Move, Random, Seat, Table, Turn, Viewer, record::Header};
use tabletop_text::{Narrator, Transcript};

/// A game that rolls chance itself, so it is always a seat's turn until the end.
pub struct Referee<G: PythonGame> {
    table: Table<G>,
    log: Log<G>,
    /// By seat, the bot that was last asked there. A built-in bot knows only what the events have told it,
    /// so a copy of the table can do without these and make its own.
    bots: Vec<Option<Follower<NamedBot<G>>>>,
    /// By seat, once that seat has been observed.
    observers: Vec<Option<Follower<G::Observer>>>,
}

type NamedBot<G> = (Arc<str>, Bot<G>);

/// Something that is told a seat's events, but only when it is needed.
#[derive(Clone)]
struct Follower<T> {
    inner: T,
    /// How many moves it has heard of.
    told: usize,
}

impl<G: PythonGame> Referee<G> {
    /// The game of this seed and number, dealt.
    pub fn new(game: G, seed: u64, game_number: u64) -> Self {
        let table = Table::numbered(game, seed, game_number);
        let mut referee = Self::of(Log::new(Header::of(&table)), table);
        referee.roll();
        referee
    }

    /// Becomes what [`new`](Self::new) gives, and keeps its bots and its memory for that.
    pub(crate) fn restart(&mut self, game: &G, seed: u64, game_number: u64) {
        match seed == self.table.seed() {
            true => self.table.restart(game, game_number),
            false => self.table = Table::numbered(game.clone(), seed, game_number),
        }
        self.log.restart(game, game_number);
        self.log.header_mut().seed = Some(seed);
        self.bots.iter_mut().flatten().for_each(|bot| bot.told = 0);
        self.observers.fill_with(|| None);
        self.roll();
    }

    /// A game of a record. Its luck goes on from its own seed if that gave its moves, and else from `seed`.
    pub fn from_record(mut log: Log<G>, seed: u64) -> Result<Self> {
        let Some(seed) = log.header().seed.filter(|_| !log.contradicts_seed()) else {
            log.header_mut().seed = None;
            let mut referee = Self::of(log.clone(), Table::new(log.last_position(), seed));
            referee.roll();
            return Ok(referee);
        };
        // The moves are made again, so that the random streams are where the game left them.
        let mut referee = Self::new(log.header().game.clone(), seed, log.header().game_number);
        referee.log.header_mut().clone_from(log.header());
        for played in log.moves() {
            if let Move::Seat(_, action) = played {
                referee.act(action)?;
            }
        }
        Ok(referee)
    }

    fn of(log: Log<G>, table: Table<G>) -> Self {
        let (observers, bots) = Seat::all(G::SEATS).map(|_| (None, None)).unzip();
        Self { table, log, bots, observers }
    }

    /// The game after `moves`, with streams that start afresh from `seed`.
    fn replaying(header: Header<G>, moves: Vec<Move<G>>, seed: u64) -> Result<Self> {
        let (mut table, mut log) = (Table::new(header.game.clone(), seed), Log::new(header));
        moves
            .into_iter()
            .try_for_each(|played| table.apply(played, &mut log))
            .map_err(Error::value)?;
        Ok(Self::of(log, table))
    }

    /// The game so far, with its secrets.
    pub fn log(&self) -> &Log<G> {
        &self.log
    }

    /// The game, with its secrets.
    pub fn game(&self) -> &G {
        self.table.game()
    }

    /// Its number among the games of its seed.
    pub fn game_number(&self) -> u64 {
        self.log.header().game_number
    }

    /// What the seat to move may know, or the spectator's view once the game is over.
    pub fn movers_view(&self) -> G::View {
        match self.table.turn() {
            Turn::Seat(seat) => self.table.view(seat),
            _ => self.game().spectator_view(),
        }
    }

    /// Plays a move for the seat whose turn it is.
    pub fn act(&mut self, action: G::Action) -> Result<()> {
        self.table
            .apply(Move::Seat(self.mover()?, action), &mut self.log)
            .map_err(Error::illegal)?;
        self.roll();
        Ok(())
    }

    /// Plays, and gives, the move of a built-in bot in the seat whose turn it is.
    pub fn ask(&mut self, name: &Arc<str>) -> Result<G::Action> {
        let seat = self.mover()?;
        let follower = match &mut self.bots[seat] {
            Some(follower) if follower.inner.0 == *name => follower,
            other => other.insert(Follower { inner: (Arc::clone(name), G::bot(name)?), told: 0 }),
        };
        let (bot, rules) = (&mut follower.inner.1, self.log.header().game.rules());
        if follower.told == 0 {
            // No built-in bot draws a number as it starts.
            bot.start(seat, rules, &mut Random::new(0)).map_err(Error::value)?;
        }
        let told = std::mem::replace(&mut follower.told, self.log.move_count());
        if bot.listens() {
            let mut events = self.log.seen_since(seat, told);
            events.try_for_each(|event| bot.observe(event)).map_err(Error::value)?;
        }
        let played = self.table.decide(seat, bot).map_err(Error::value)?;
        let Move::Seat(_, action) = played else { unreachable!("a seat was asked") };
        self.act(action).map(|()| action)
    }

    /// Writes the observation of `seat`, which has taken the `chosen` actions towards its move.
    pub fn observe(
        &mut self,
        seat: Seat,
        chosen: &[i64],
        observation: &mut [f32],
        mask: &mut [i8],
    ) -> Result<()> {
        let chosen = G::Observer::check_all(&self.table.view(seat), chosen)?;
        self.fill(seat, &chosen, observation, mask);
        Ok(())
    }

    pub(crate) fn fill(
        &mut self,
        seat: Seat,
        chosen: &[u8],
        observation: &mut [f32],
        mask: &mut [i8],
    ) -> u128 {
        let view = self.table.view(seat);

        let rules = self.log.header().game.rules();
        if !G::Observer::LISTENS {
            return G::Observer::new(seat, rules).fill(&view, chosen, observation, mask);
        }
        let new = || Follower { inner: G::Observer::new(seat, rules), told: 0 };
        let Follower { inner: observer, told } = self.observers[seat].get_or_insert_with(new);
        self.log.seen_since(seat, *told).for_each(|event| observer.observe(event));
        *told = self.log.move_count();
        observer.fill(&view, chosen, observation, mask)
    }

    /// The move that `actions` make for the seat whose turn it is, or `None` if it needs more.
    pub fn move_for(&self, actions: &[i64]) -> Result<Option<G::Action>> {
        let view = self.table.view(self.mover()?);
        Ok(G::Observer::decode(&view, &G::Observer::check_all(&view, actions)?))
    }

    /// A game that fits all that `seat` knows. `seed` decides the rest, and all luck to come.
    pub fn resample(&self, seat: Seat, seed: u64) -> Result<Self> {
        let events: Vec<_> = self.log.seen_by(seat).cloned().collect();
        Self::fitting(self.log.header().game.clone(), &self.table.view(seat), &events, seed)
    }

    /// A game from `start` that gives a seat these events and then this view.
    pub(crate) fn fitting(
        start: G,
        view: &G::View,
        events: &[G::Event],
        seed: u64,
    ) -> Result<Self> {
        // A fork, as `Random::new(seed)` itself is the new table's chance.
        let moves = G::resample(view, events, &mut Random::new(seed).fork());
        let moves = moves.ok_or_else(|| Error::value("no game fits what this seat knows"))?;
        // The seed did not give these moves, so the record has none.
        Self::replaying(Header::new(start), moves, seed)
    }

    /// The game so far in words, as `viewer` has seen it.
    pub fn transcript(&self, viewer: Viewer) -> Result<String> {
        let narrator = G::Narrator::new(self.log.header(), viewer).map_err(Error::value)?;
        let lines = narrator.history_lines(self.log.seen_by(viewer));
        Ok(lines.iter().map(|line| format!("{line}\n")).collect())
    }

    fn mover(&self) -> Result<Seat> {
        match self.table.turn() {
            Turn::Seat(seat) => Ok(seat),
            _ => Err(Error::illegal("the game is over")),
        }
    }

    fn roll(&mut self) {
        while self.table.draw().is_ok_and(|chance| self.table.apply(chance, &mut self.log).is_ok())
        {
        }
    }
}

impl<G: PythonGame> Clone for Referee<G> {
    fn clone(&self) -> Self {
        Self {
            table: self.table.clone(),
            log: self.log.clone(),
            bots: self.bots.iter().map(|_| None).collect(),
            observers: self.observers.clone(),
        }
    }
}
