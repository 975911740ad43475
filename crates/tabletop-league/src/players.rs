//! One thread's bots, and a game between them.

use crate::candidates::candidates;
use crate::entry::Source;
use crate::failure::{Failure, FaultKind};
use crate::forfeit::{Forfeit, has_forfeited, play_with_forfeits};
use crate::games_file::{Fault, GameLine};
use crate::machine::{Machine, lock};
use crate::stderr::{Stderr, gist, without_greeting};
use crate::{entry::Entry, entry_folder::EntryFolder, league::League};
use crate::{program::Program, sandbox::cell::Cell};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tabletop::record::{Header, Recordable};
use tabletop::{Bot, Decider, Game, Log, Outcome, PlayError, Random, Seat, Stop, Table};
use tabletop_arena::{BotError, Limits, Notes, OutsideBot, what_it_did};
use tabletop_text::Narrator;

/// An entry's bot, while a thread has it.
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

/// A game that has been played.
pub(crate) struct Played<G: Game> {
    pub(crate) line: GameLine,
    pub(crate) log: Log<G>,
    /// For each forfeit, how the bot failed, and whether it had made a move.
    pub(crate) failures: Vec<(Failure, bool)>,
}

impl<G: Recordable> Competitor<G> {
    /// The bot of an entry that has passed its trial. Its standard error goes to its `folder`. `None` if
    /// the league is stopping.
    pub(crate) fn new<N: Narrator<Game = G>>(
        league: &League<N>,
        entry: &Entry,
        folder: &EntryFolder,
    ) -> Option<Self> {
        let machine = &league.machine;
        Some(match league.roster.bot(entry.name()).filter(|_| entry.is_built_in()) {
            Some(bot) => Self::built_in(bot),
            None => Self::outside(
                chosen_program(entry, machine)?,
                machine,
                machine.limits.clone(),
                Some(folder),
            ),
        })
    }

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

    fn failure(&self, forfeit: &Forfeit<G>, machine: &Machine) -> Failure {
        let error = if let PlayError::Stopped { stop, .. } = &forfeit.cause {
            BotError::of(stop)
        } else {
            None
        };
        let (kind, words) =
            (error.map_or(FaultKind::Mistake, |error| machine.kind_of(error)), self.last_words());
        let error =
            if let Some(BotError::AfterGame(cause)) = error { Some(&**cause) } else { error };
        let mut cause = what_it_did(&forfeit.cause);
        if let Some(BotError::Exited { .. }) = error {
            cause += &gist("; its standard error says: ", words.lines().rev());
        }
        match self.cell().and_then(|cell| cell.take_excess()) {
            Some(cause) => Failure { kind: FaultKind::Limit, cause, words },
            None => Failure { kind, cause, words },
        }
    }

    /// How many moves have been timed, and their microseconds.
    fn timed(&self) -> [u64; 2] {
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

/// The program that played in the entry's trial. If that was in an earlier run, it is compiled again.
fn chosen_program<'a>(entry: &'a Entry, machine: &Machine) -> Option<&'a Program> {
    if let Source::InPlace(program) = &entry.source {
        return Some(program);
    }
    let find = || {
        let programs =
            candidates(entry.hand_in()?, machine)?.unwrap_or_default().into_iter().flatten();
        programs
            .filter(|program| program.failure.is_none())
            .find(|program| entry.tried.get() == Some(&[program.name.clone(), program.way()]))
    };
    let program = entry.chosen.get_or_init(find).as_ref();
    if program.is_none() && !machine.is_stopping() {
        _ = machine.breakdown.set(format!("the program of {} no longer compiles", entry.label()));
    }
    program
}

/// Plays one game of a deal. `players` and `names` go by seat. `None` if the league is stopping.
pub(crate) fn play<N: Narrator>(
    league: &League<N>,
    seed: u64,
    game: (u64, usize),
    players: &mut [&mut Competitor<N::Game>],
    names: &[String],
) -> Option<Played<N::Game>> {
    let may_be_innocent = |played: &Played<_>| {
        played.failures.iter().any(|(failure, _)| failure.kind != FaultKind::Limit)
    };
    league.machine.undisturbed(|| play_once(league, seed, game, players, names), may_be_innocent)
}

fn play_once<N: Narrator>(
    league: &League<N>,
    seed: u64,
    (deal, rotation): (u64, usize),
    players: &mut [&mut Competitor<N::Game>],
    names: &[String],
) -> Option<Played<N::Game>> {
    let before: Vec<_> = players.iter().map(|player| player.timed()).collect();
    let mut table = Table::numbered(league.game.clone(), seed, deal);
    let mut log = Log::new(Header::of(&table));
    let forfeits =
        play_with_forfeits(&mut table, players, &league.machine.limits.interrupt, &mut log).ok()?;
    let failure = |forfeit: &Forfeit<_>| {
        let has_moved =
            log.moves().take(forfeit.moves).any(|played| played.seat() == Some(forfeit.seat));
        (players[forfeit.seat.index()].failure(forfeit, &league.machine), has_moved)
    };
    let failures: Vec<_> = forfeits.iter().map(failure).collect();
    let fault = |(forfeit, (failure, _)): (&Forfeit<_>, &(Failure, _))| Fault {
        seat: forfeit.seat.index(),
        cause: failure.cause.clone(),
        timed_out: failure.kind == FaultKind::Timeout,
    };

    let is_standing = |&seat: &Seat| !has_forfeited(&forfeits, seat);
    let mut standing = Seat::all(N::Game::SEATS).filter(is_standing);
    let last_standing = standing.next().filter(|_| standing.next().is_none());
    let timed = players
        .iter()
        .zip(before)
        .map(|(player, before)| [0, 1].map(|at| player.timed()[at] - before[at]));
    let line = GameLine {
        deal,
        rotation,
        seats: names.into(),
        winner: last_standing.or(log.outcome()?.winner.filter(is_standing)).map(Seat::index),
        rounds: table.game().rounds(),
        decisions: log.moves().filter_map(|played| played.seat()).count() as u64,
        timed: timed.collect(),
        forfeits: forfeits.iter().zip(&failures).map(fault).collect(),
    };
    Some(Played { line, log, failures })
}

/// Plays a game in which `player` meets only copies of a built-in bot. Consecutive numbers give it
/// each seat of a deal in turn.
pub(crate) fn play_alone<N: Narrator>(
    league: &League<N>,
    (seed, number): (u64, usize),
    (entry, player): (&Entry, &mut Competitor<N::Game>),
    (name, bot): (&str, &dyn Fn() -> Bot<N::Game>),
) -> Option<Played<N::Game>> {
    let (deal, seat) = (1 + (number / N::Game::SEATS) as u64, number % N::Game::SEATS);
    let mut others: Vec<_> = (1..N::Game::SEATS).map(|_| Competitor::built_in(bot())).collect();
    let (mut players, mut names): (Vec<_>, Vec<_>) =
        others.iter_mut().map(|other| (other, name.into())).unzip();
    players.insert(seat, player);
    names.insert(seat, entry.name().into());
    play(league, seed, (deal, seat), &mut players, &names)
}

impl<G: Recordable> Played<G> {
    /// For the author of the bot at `seat`, who is not told which of the others' were at the table.
    pub(crate) fn log_for<N: Narrator>(
        &self,
        league: &League<N>,
        seat: usize,
        seed: Option<u64>,
    ) -> Log<G> {
        let name = |(at, name): (usize, &String)| match league
            .entries
            .iter()
            .find(|entry| entry.name() == name)
        {
            Some(entry) if at == seat => entry.label().into(),
            Some(entry) if !entry.is_built_in() && league.roster.find(name).is_err() => {
                "another entry".into()
            }
            _ => name.clone(),
        };
        let mut log = self.log.clone();
        log.header_mut().seats = Some(self.line.seats.iter().enumerate().map(name).collect());
        log.header_mut().seed = seed;
        log
    }

    /// Keeps each forfeit's cause and the game's record, in the folder of its seat.
    pub(crate) fn keep_evidence<'a, N: Narrator>(
        &self,
        league: &League<N>,
        folder: impl Fn(usize) -> &'a EntryFolder,
    ) {
        for (Fault { seat, cause, .. }, (Failure { words, .. }, _)) in
            self.line.forfeits.iter().zip(&self.failures)
        {
            let record = self.log_for(league, *seat, self.log.header().seed).record();
            let cause = format!(
                "In deal {}, at seat {seat}, the bot {cause}\n\
                 From then on, random played its seat.\n\n{words}",
                self.line.deal
            );
            folder(*seat).keep_forfeit(&cause, Some(record));
        }
    }
}
