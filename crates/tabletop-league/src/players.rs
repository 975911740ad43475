//! One thread's bots, and a game between them.

use crate::forfeit::{Forfeit, has_forfeited, play_with_forfeits};
use crate::games_file::{Fault, GameLine};
use crate::stderr::{Stderr, gist};
use crate::{entry::Entry, entry_folder::EntryFolder, league::League};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tabletop::record::{Header, Recordable};
use tabletop::{Bot, Decider, Game, Log, Outcome, PlayError, Random, Seat, Stop, Table};
use tabletop_arena::{BotError, Notes, OutsideBot, what_it_did};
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
        folder: PathBuf,
    },
}

/// A game that has been played.
pub(crate) struct Played<G: Game> {
    pub(crate) line: GameLine,
    pub(crate) log: Log<G>,
    /// For each forfeit, the end of the bot's standard error.
    pub(crate) last_words: Vec<String>,
}

impl<G: Recordable> Competitor<G> {
    /// The entry's bot, whose standard error goes to its `folder`.
    pub(crate) fn new<N: Narrator<Game = G>>(
        league: &League<N>,
        entry: &Entry,
        folder: Option<&EntryFolder>,
    ) -> Self {
        let Some(program) = entry.program() else {
            return Self::built_in(
                league.roster.bot(entry.name()).expect("the league has checked the name"),
            );
        };
        // It has compiled before, in its trial.
        if let Err(unready) = program.prepare(&league.machine)
            && !league.machine.is_stopping()
        {
            _ = league.machine.breakdown.set(format!("{} {}", entry.label(), unready.fault));
        }
        let words = Stderr::default();
        let (mut listen, mut to_file) = (words.listener(), folder.map(EntryFolder::notes));
        let notes = Notes::new(move |bytes| {
            listen(bytes);
            to_file.iter_mut().for_each(|write| write(bytes));
        });
        let bot = program.bot(&league.machine, notes);
        Self::Outside {
            bot: Box::new(bot),
            exited_after_a_game: None,
            words,
            folder: program.folder.clone(),
        }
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
            Self::Outside { words, folder, .. } => words.take_last(folder),
            Self::BuiltIn { .. } => String::new(),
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
                Self::Outside { exited_after_a_game, .. },
                Some(error @ BotError::AfterGame(cause)),
            ) if matches!(**cause, BotError::Exited { .. }) => {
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

/// Plays one game of a deal. `players` and `names` go by seat. `None` if it was interrupted.
pub(crate) fn play<N: Narrator>(
    league: &League<N>,
    (deal, rotation): (u64, usize),
    players: &mut [&mut Competitor<N::Game>],
    names: Vec<String>,
) -> Option<Played<N::Game>> {
    let before: Vec<_> = players.iter().map(|player| player.timed()).collect();
    let mut table = Table::numbered(league.game.clone(), league.seed, deal);
    let mut log = Log::new(Header::of(&table));
    let forfeits =
        play_with_forfeits(&mut table, players, &league.machine.limits.interrupt, &mut log).ok()?;
    forfeits.iter().filter_map(bot_error).for_each(|error| league.machine.note_if_ours(error));
    if league.machine.breakdown.get().is_some() {
        return None;
    }
    let last_words: Vec<_> =
        forfeits.iter().map(|forfeit| players[forfeit.seat.index()].last_words()).collect();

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
        seats: names,
        winner: last_standing.or(log.outcome()?.winner.filter(is_standing)).map(Seat::index),
        rounds: table.game().rounds(),
        decisions: log.moves().filter_map(|played| played.seat()).count() as u64,
        timed: timed.collect(),
        forfeits: forfeits.iter().zip(&last_words).map(fault).collect(),
    };
    Some(Played { line, log, last_words })
}

/// Plays a game in which `player` meets only copies of a built-in bot. Consecutive numbers give it
/// each seat of a deal in turn.
pub(crate) fn play_alone<N: Narrator>(
    league: &League<N>,
    number: usize,
    (entry, player): (&Entry, &mut Competitor<N::Game>),
    (name, bot): (&str, &dyn Fn() -> Bot<N::Game>),
) -> Option<Played<N::Game>> {
    let (deal, seat) = (1 + (number / N::Game::SEATS) as u64, number % N::Game::SEATS);
    let mut others: Vec<_> = (1..N::Game::SEATS).map(|_| Competitor::built_in(bot())).collect();
    let (mut players, mut names): (Vec<_>, Vec<_>) =
        others.iter_mut().map(|other| (other, name.into())).unzip();
    players.insert(seat, player);
    names.insert(seat, entry.name().into());
    play(league, (deal, seat), &mut players, names)
}

fn bot_error<G: Game>(forfeit: &Forfeit<G>) -> Option<&BotError> {
    match &forfeit.cause {
        PlayError::Stopped { stop, .. } => BotError::of(stop),
        _ => None,
    }
}

fn fault<G: Game>((forfeit, last_words): (&Forfeit<G>, &String)) -> Fault {
    let error = bot_error(forfeit);
    let error = if let Some(BotError::AfterGame(cause)) = error { Some(&**cause) } else { error };
    let mut cause = what_it_did(&forfeit.cause);
    if let Some(BotError::Exited { .. }) = error {
        cause += &gist("; its standard error says: ", last_words.lines().rev());
    }
    let timed_out =
        matches!(error, Some(BotError::TimedOut { .. } | BotError::StartTimedOut { .. }));
    Fault { seat: forfeit.seat.index(), cause, timed_out }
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
        for (Fault { seat, cause, .. }, words) in self.line.forfeits.iter().zip(&self.last_words) {
            let record = self.log_for(league, *seat, Some(league.seed)).record();
            let cause = format!(
                "In deal {}, at seat {seat}, the bot {cause}\n\
                 From then on, random played its seat.\n\n{words}",
                self.line.deal
            );
            folder(*seat).keep_forfeit(&cause, Some(record));
        }
    }
}
