//! One thread's copy of an entry's bot.

use crate::failure::{Failure, FaultKind};
use crate::stderr::{Stderr, gist, without_greeting};
use crate::{entry_folder::EntryFolder, forfeit::Forfeit, lock::lock, machine::Machine};
use crate::{program::Program, sandbox::cell::Cell};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tabletop::record::Recordable;
use tabletop::{Bot, Decider, Outcome, PlayError, Random, Seat, Stop};
use tabletop_arena::{BotError, Limits, Notes, OutsideBot, what_it_did};

pub(crate) enum Competitor<G> {
    BuiltIn {
        bot: Bot<G>,
        moves: u64,
        time: Duration,
    },
    Outside {
        bot: Box<OutsideBot>,
        exited_after_a_game: Option<String>,
        words: Stderr,
        cell: Arc<Cell>,
    },
}

impl<G: Recordable> Competitor<G> {
    /// Its standard error goes to its `folder`.
    pub(crate) fn outside(
        program: &Program,
        machine: &Machine,
        limits: Limits,
        folder: Option<&EntryFolder>,
    ) -> Self {
        let words = Stderr::default();
        let (mut listen, mut to_file) = (words.listener(), folder.map(EntryFolder::notes));
        let notes = Notes::new(move |bytes| {
            listen(bytes);
            to_file.iter_mut().for_each(|write| write(without_greeting(bytes)));
        });
        let (bot, cell) = program.bot(machine, limits, notes);
        Self::Outside { bot: Box::new(bot), exited_after_a_game: None, words, cell }
    }

    pub(crate) fn built_in(bot: Bot<G>) -> Self {
        Self::BuiltIn { bot, moves: 0, time: Duration::ZERO }
    }

    /// How its program last ended between two games, if it has.
    pub(crate) fn exit_between_games(&self) -> Option<&str> {
        match self {
            Self::Outside { exited_after_a_game, .. } => exited_after_a_game.as_deref(),
            Self::BuiltIn { .. } => None,
        }
    }

    /// The end of what it has written to standard error since this was last called.
    pub(crate) fn last_words(&self) -> String {
        match self {
            Self::Outside { words, cell, .. } => words.take_last(&cell.scratch),
            Self::BuiltIn { .. } => String::new(),
        }
    }

    pub(crate) fn cell(&self) -> Option<&Arc<Cell>> {
        if let Self::Outside { cell, .. } = self { Some(cell) } else { None }
    }

    /// The latest games that its program was sent.
    pub(crate) fn input(&self) -> &[u8] {
        if let Self::Outside { bot, .. } = self { bot.input() } else { &[] }
    }

    pub(crate) fn failure(&self, forfeit: &Forfeit<G>, machine: &Machine) -> Failure {
        let error = match &forfeit.cause {
            PlayError::Stopped { stop, .. } => BotError::of(stop),
            _ => None,
        };
        let kind = error.map_or(FaultKind::Mistake, |error| machine.kind_of(error));
        let (mut cause, words) = (what_it_did(&forfeit.cause), self.last_words());
        if let Some(BotError::Exited { .. }) = error {
            cause += &gist("; its standard error says: ", words.lines().rev());
        }
        match self.cell().and_then(|cell| cell.take_excess()) {
            Some(cause) => Failure { kind: FaultKind::Limit, cause, words },
            None => Failure { kind, cause, words },
        }
    }

    /// How many moves have been timed, and their microseconds.
    pub(crate) fn timed(&self) -> [u64; 2] {
        match self {
            Self::BuiltIn { moves, time, .. } => [*moves, time.as_micros() as u64],
            Self::Outside { bot, .. } => {
                [bot.answer_times().answers, bot.answer_times().total.as_micros() as u64]
            }
        }
    }

    fn decider(&mut self) -> &mut dyn Decider<G> {
        match self {
            Self::BuiltIn { bot, .. } => bot,
            Self::Outside { bot, .. } => &mut **bot,
        }
    }

    /// Whether `stop` is only that the program ended once a game was over. That spoiled no game,
    /// and to charge it to the next would make results depend on the order of the games.
    fn excuses(&mut self, stop: &Stop) -> bool {
        match (self, BotError::of(stop)) {
            (
                Self::Outside { exited_after_a_game, cell, .. },
                Some(error @ BotError::AfterGame(cause)),
            ) if matches!(**cause, BotError::Exited { .. }) && lock(&cell.excess).is_none() => {
                *exited_after_a_game = Some(error.to_string());
                true
            }
            _ => false,
        }
    }
}

impl<G: Recordable> Decider<G> for Competitor<G> {
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
        let began = Instant::now();
        let decided = self.decider().decide(view, random);
        if let Self::BuiltIn { moves, time, .. } = self {
            (*moves, *time) = (*moves + 1, *time + began.elapsed());
        }
        match decided {
            // A new process is told the game so far.
            Err(stop) if self.excuses(&stop) => self.decider().decide(view, random),
            decided => decided,
        }
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.decider()
            .start(seat, rules, random)
            .or_else(|stop| if self.excuses(&stop) { Ok(()) } else { Err(stop) })
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        self.decider().observe(event)
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.decider().end(outcome)
    }

    fn close(&mut self) -> Result<(), Stop> {
        self.decider().close()
    }
}
