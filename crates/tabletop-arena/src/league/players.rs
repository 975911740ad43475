//! One thread's bots, and a game between them.

use super::entry::Entry;
use super::folder::EntryFolder;
use super::log::{Fault, GameLine};
use super::settings::Settings;
use crate::forfeit::{Forfeit, play_with_forfeits, what_it_did};
use crate::outside::{BotError, OutsideBot};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tabletop::record::{Header, Recordable, to_text};
use tabletop::{Bot, Decider, Game, Move, Outcome, PlayError, Random, Seat, Step, Stop, Table};

/// An entry's bot, while a thread has it.
pub(super) enum Competitor<G> {
    BuiltIn { bot: Bot<G>, moves: u64, time: Duration },
    Outside { bot: Box<OutsideBot>, exited_after_a_game: Option<String> },
}

/// A game that has been played.
pub(super) struct Played<G: Game> {
    pub(super) line: GameLine,
    moves: Vec<Move<G>>,
    outcome: Outcome,
}

impl<G: Recordable> Competitor<G> {
    /// The entry's bot, whose standard error goes to `notes`.
    pub(super) fn new(
        settings: &Settings<G>,
        entry: &Entry,
        notes: impl FnMut(&[u8]) + Send + 'static,
    ) -> Self {
        let Some(program) = entry.program() else {
            return Self::built_in(
                settings.roster.bot(entry.name()).expect("the league has checked the name"),
            );
        };
        let mut bot =
            OutsideBot::new(program.command.clone()).current_dir(&program.folder).on_stderr(notes);
        if let Some(limit) = settings.start_timeout {
            bot = bot.start_timeout(limit);
        }
        let bot = bot.timeout(settings.timeout).interrupted_by(Arc::clone(&settings.interrupt));
        Self::Outside { bot: Box::new(bot), exited_after_a_game: None }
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
        forfeits: result.forfeits.iter().map(fault).collect(),
    };
    Some(Played { line, moves, outcome: result.outcome })
}

fn fault<G: Game>(forfeit: &Forfeit<G>) -> Fault {
    fn is_timeout(error: &BotError) -> bool {
        matches!(error, BotError::TimedOut { .. } | BotError::StartTimedOut { .. })
            || matches!(error, BotError::AfterGame(cause) if is_timeout(cause))
    }
    let timed_out = matches!(&forfeit.cause, PlayError::Stopped { stop, .. } if BotError::of(stop).is_some_and(is_timeout));
    Fault { seat: forfeit.seat.index(), cause: what_it_did(&forfeit.cause), timed_out }
}

impl<G: Recordable> Played<G> {
    /// Keeps a forfeit's cause and the game's record, if it is among the entry's first few.
    pub(super) fn keep_evidence(
        &self,
        settings: &Settings<G>,
        fault: &Fault,
        folder: &EntryFolder,
    ) {
        let mut header = Header::new(settings.game.clone());
        (header.seed, header.game_number) = (Some(settings.seed), self.line.deal);
        header.seats = Some(self.line.seats.clone());
        let (name, seat) = (&self.line.seats[fault.seat], fault.seat);
        let cause = format!(
            "In deal {}, at seat {seat}, {name} {}\nFrom then on, random played its seat.\n",
            self.line.deal, fault.cause
        );
        let record = to_text(Some(&header), &self.moves, Some(self.outcome));
        folder.keep_forfeit(&cause, record.as_bytes());
    }
}
