//! One thread's bots, and a game between them.

use super::entry::Entry;
use super::entry_folder::EntryFolder;
use super::log::{Fault, GameLine};
use super::settings::Settings;
use super::words::{Words, gist};
use crate::forfeit::{Forfeit, play_with_forfeits, what_it_did};
use crate::outside::{BotError, OutsideBot};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tabletop::record::{Header, Recordable, to_text};
use tabletop::{Bot, Decider, Game, Move, Outcome, PlayError, Random, Seat, Step, Stop, Table};

/// An entry's bot, while a thread has it.
pub(super) enum Competitor<G> {
    BuiltIn {
        bot: Bot<G>,
        moves: u64,
        time: Duration,
    },
    Outside {
        bot: Box<OutsideBot>,
        exited_after_a_game: Option<String>,
        words: Words,
        folder: PathBuf,
    },
}

/// A game that has been played.
pub(super) struct Played<G: Game> {
    pub(super) line: GameLine,
    pub(super) moves: Vec<Move<G>>,
    outcome: Outcome,
    /// For each forfeit, the end of the bot's standard error.
    pub(super) last_words: Vec<String>,
}

impl<G: Recordable> Competitor<G> {
    /// The entry's bot, whose standard error goes to its `folder`.
    pub(super) fn new(settings: &Settings<G>, entry: &Entry, folder: Option<&EntryFolder>) -> Self {
        let Some(program) = entry.program() else {
            return Self::built_in(
                settings.roster.bot(entry.name()).expect("the league has checked the name"),
            );
        };
        // It has compiled before, in its trial.
        if let Err(unready) = program.prepare(settings)
            && !settings.is_interrupted()
        {
            _ = settings.breakdown.set(format!("{} {}", entry.label(), unready.fault));
        }
        let words = Words::default();
        let (mut listen, mut to_file) = (words.listener(), folder.map(EntryFolder::notes));
        let bot = program.bot(settings).on_stderr(move |bytes| {
            listen(bytes);
            to_file.iter_mut().for_each(|write| write(bytes));
        });
        Self::Outside {
            bot: Box::new(bot),
            exited_after_a_game: None,
            words,
            folder: program.folder.clone(),
        }
    }

    pub(super) fn built_in(bot: Bot<G>) -> Self {
        Self::BuiltIn { bot, moves: 0, time: Duration::ZERO }
    }

    /// How its program last ended between two games, if it has.
    pub(super) fn exit_between_games(&self) -> Option<&str> {
        match self {
            Self::Outside { exited_after_a_game, .. } => exited_after_a_game.as_deref(),
            Self::BuiltIn { .. } => None,
        }
    }

    /// The end of what it has written to standard error since this was last called.
    pub(super) fn last_words(&self) -> String {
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
pub(super) fn play<G: Recordable>(
    settings: &Settings<G>,
    (deal, rotation): (u64, usize),
    players: &mut [&mut Competitor<G>],
    names: Vec<String>,
) -> Option<Played<G>> {
    let before: Vec<_> = players.iter().map(|player| player.timed()).collect();
    let mut table = Table::numbered(settings.game.clone(), settings.seed, deal);
    let mut moves = Vec::new();
    let watch = |step: &Step<G>| moves.push(step.played);
    let result = play_with_forfeits(&mut table, players, &settings.interrupt, watch).ok()?;

    for forfeit in &result.forfeits {
        if let PlayError::Stopped { stop, .. } = &forfeit.cause {
            settings.note_if_ours(stop);
        }
    }
    if settings.breakdown.get().is_some() {
        return None;
    }
    let last_words: Vec<_> =
        result.forfeits.iter().map(|it| players[it.seat.index()].last_words()).collect();

    let mut standing = Seat::all(G::SEATS)
        .filter(|&seat| result.forfeits.iter().all(|forfeit| forfeit.seat != seat));
    let last_standing = standing.next().filter(|_| standing.next().is_none());
    let timed = players
        .iter()
        .zip(before)
        .map(|(player, before)| [0, 1].map(|at| player.timed()[at] - before[at]));
    let line = GameLine {
        deal,
        rotation,
        seats: names,
        winner: last_standing.or(result.winner()).map(Seat::index),
        rounds: table.game().rounds(),
        decisions: moves.iter().filter(|played| matches!(played, Move::Seat(..))).count() as u64,
        timed: timed.collect(),
        forfeits: result.forfeits.iter().zip(&last_words).map(fault).collect(),
    };
    Some(Played { line, moves, outcome: result.outcome, last_words })
}

/// Plays a game in which `player` meets only copies of a built-in bot. Consecutive numbers give it
/// each seat of a deal in turn.
pub(super) fn play_alone<G: Recordable>(
    settings: &Settings<G>,
    number: usize,
    (entry, player): (&Entry, &mut Competitor<G>),
    (name, bot): (&str, &dyn Fn() -> Bot<G>),
) -> Option<Played<G>> {
    let (deal, seat) = (1 + (number / G::SEATS) as u64, number % G::SEATS);
    let mut others: Vec<_> = (1..G::SEATS).map(|_| Competitor::built_in(bot())).collect();
    let (mut players, mut names): (Vec<_>, Vec<_>) =
        others.iter_mut().map(|other| (other, name.into())).unzip();
    players.insert(seat, player);
    names.insert(seat, entry.name().into());
    play(settings, (deal, seat), &mut players, names)
}

fn fault<G: Game>((forfeit, last_words): (&Forfeit<G>, &String)) -> Fault {
    let error = match &forfeit.cause {
        PlayError::Stopped { stop, .. } => BotError::of(stop),
        _ => None,
    };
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
    pub(super) fn header_for(&self, settings: &Settings<G>, seat: usize) -> Header<G> {
        let name = |(at, name): (usize, &String)| match settings
            .entries
            .iter()
            .find(|it| it.name() == name)
        {
            Some(entry) if at == seat => entry.label().into(),
            Some(entry) if !entry.is_built_in() && settings.roster.find(name).is_err() => {
                "another entry".into()
            }
            _ => name.clone(),
        };
        let mut header = Header::new(settings.game.clone());
        header.game_number = self.line.deal;
        header.seats = Some(self.line.seats.iter().enumerate().map(name).collect());
        header
    }

    pub(super) fn record(&self, header: &Header<G>) -> String {
        to_text(Some(header), &self.moves, Some(self.outcome))
    }

    /// Keeps each forfeit's cause and the game's record, in the folder of its seat.
    pub(super) fn keep_evidence<'a>(
        &self,
        settings: &Settings<G>,
        folder: impl Fn(usize) -> &'a EntryFolder,
    ) {
        for (Fault { seat, cause, .. }, words) in self.line.forfeits.iter().zip(&self.last_words) {
            let mut header = self.header_for(settings, *seat);
            header.seed = Some(settings.seed);
            let cause = format!(
                "In deal {}, at seat {seat}, the bot {cause}\n\
                 From then on, random played its seat.\n\n{words}",
                self.line.deal
            );
            folder(*seat).keep_forfeit(&cause, Some(self.record(&header)));
        }
    }
}
