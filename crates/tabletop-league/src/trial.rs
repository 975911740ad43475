//! Trying each entry alone, against `random`, before it meets the others. Of several programs in a
//! hand-in, this finds the one that plays.

use crate::candidates::{COMMAND_FILE, Candidate, candidates};
use crate::entry::{Entry, Source};
use crate::failure::{Failure, FaultKind};
use crate::league::{League, Progress};
use crate::players::{Competitor, Played, play_alone};
use crate::sandbox::{WHAT_IS_REFUSED, runtimes::PYTHON};
use crate::{entry_folder::EntryFolder, error::LeagueError, program::Program, stderr::gist};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use tabletop::{Game, RandomBot};
use tabletop_arena::BotCommand;
use tabletop_text::Narrator;

/// A league's trials are the same games whatever its seed, so that a student's check is what their teacher's run does.
pub const TRIAL_SEED: u64 = 1;

/// The program has each seat in turn, and so each first role, and is asked for every kind of move.
const GAMES: u64 = 8;

/// A program that fails this many times is not let into the league. A timeout counts twice, as it
/// is slow, and passing a limit of the sandbox counts in full.
const MOST_FAILURES: u32 = 3;

/// The time to start, for a program that is tried only so as to be named beside the one that plays.
const BRIEFLY: Duration = Duration::from_secs(5);

/// How one entry did in a few games on its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// The entry's name.
    pub name: String,
    /// The program that plays, or else the one that came nearest: its file, or a roster's command.
    pub program: Option<String>,
    /// What was run to start it, and where.
    pub way: Option<String>,
    /// The games that it was given.
    pub games: u64,
    /// Those that it forfeited.
    pub forfeits: u64,
    /// What it first did wrong, to follow its name. `None` if it passed.
    pub fault: Option<String>,
    pub kind: Option<FaultKind>,
    /// Whether it failed so often that a league goes on without it.
    pub withdrawn: bool,
    /// Whether it was in the sandbox, if that is known.
    pub confined: Option<bool>,
    /// Sentences on what else was handed in or tried, and on how to mend a failure.
    pub remarks: Vec<String>,
    /// Its compiler's words, or the end of its standard error at its first forfeit, with control codes spelled out.
    #[serde(skip)]
    pub notes: String,
}

/// One program's games.
struct Attempt<G: Game> {
    program: Program,
    games: Vec<Played<G>>,
    first_failure: Option<Failure>,
    failures: u32,
    has_moved: bool,
}

impl<G: Game> Attempt<G> {
    fn plays(&self) -> bool {
        self.failures < MOST_FAILURES
    }

    fn failed_by(&self, kind: FaultKind) -> bool {
        self.first_failure.as_ref().is_some_and(|failure| failure.kind == kind)
    }
}

/// Tries the entries at these positions. Those that an interruption cuts short are left out.
pub(crate) fn try_all<N: Narrator>(
    league: &League<N>,
    seed: u64,
    due: &[usize],
    folders: Option<&[EntryFolder]>,
) -> Result<Vec<Trial>, LeagueError> {
    (league.progress)(Progress::Trying(due.len() as u64));
    let try_one = |at: usize| {
        try_entry(league, seed, &league.entries[at], folders.map(|folders| &folders[at]))
    };
    Ok(league.for_each_entry(due, try_one)?.into_iter().map(|(_, trial)| trial).collect())
}

fn try_entry<N: Narrator>(
    league: &League<N>,
    seed: u64,
    entry: &Entry,
    folder: Option<&EntryFolder>,
) -> Option<Trial> {
    let (found, remarks) = match &entry.source {
        Source::BuiltIn => return None,
        Source::InPlace(program) => (Ok(vec![vec![(**program).clone()]]), Vec::new()),
        Source::HandIn(hand_in) => (candidates(hand_in, &league.machine)?, hand_in.remarks.clone()),
    };
    let confined = league.machine.sandbox.is_some();
    let mut trial = Trial {
        name: entry.name.clone(),
        confined: Some(confined),
        withdrawn: true,
        remarks,
        ..Trial::default()
    };
    let (failure, games) = match found {
        Err(failure) => (Some(failure), Vec::new()),
        Ok(candidates) => {
            let mut attempts = try_candidates(league, seed, entry, candidates, folder)?;
            // A jar is most often a library, and so says least about what is wrong.
            let promise = |attempt: &Attempt<_>| {
                (attempt.plays(), attempt.has_moved, !attempt.program.name.ends_with(".jar"))
            };
            let at = (0..attempts.len()).rev().max_by_key(|&at| promise(&attempts[at]))?;
            let mut best = attempts.remove(at);
            (trial.program, trial.way) =
                (Some(best.program.name.clone()), Some(best.program.way()));
            trial.withdrawn = !best.plays();
            if trial.withdrawn {
                let broken = [&best]
                    .into_iter()
                    .chain(&attempts)
                    .find_map(|attempt| broken_runtime(league, attempt));
                best.first_failure = broken.or(best.first_failure);
                let may_pass = |kind: &_| {
                    [&best].into_iter().chain(&attempts).any(|attempt| attempt.failed_by(*kind))
                };
                trial.kind = [FaultKind::NotStarted, FaultKind::Timeout].into_iter().find(may_pass);
            }
            trial.remarks.extend(remarks_on(
                &best,
                &attempts,
                at,
                entry.hand_in().is_some(),
                confined,
            ));
            _ = entry.chosen.set(Some(best.program));
            (best.first_failure, best.games)
        }
    };
    if let Some(folder) = folder {
        games.iter().for_each(|played| played.keep_evidence(league, |_| folder));
    }
    (trial.games, trial.forfeits) =
        (games.len() as u64, games.iter().map(|played| played.failures.len() as u64).sum());
    if let Some(Failure { kind, cause, words }) = failure {
        if let Some(folder) = folder.filter(|_| trial.forfeits == 0 && trial.withdrawn) {
            folder.keep_forfeit(&format!("The bot {cause}\n\n{words}"), None);
        }
        (trial.fault, trial.kind, trial.notes) = (Some(cause), trial.kind.or(Some(kind)), words);
    }
    (!league.machine.is_stopping()).then_some(trial)
}

/// For each candidate, the way of starting it that did best. Once one plays, the rest get only one game.
fn try_candidates<N: Narrator>(
    league: &League<N>,
    seed: u64,
    entry: &Entry,
    candidates: Vec<Candidate>,
    folder: Option<&EntryFolder>,
) -> Option<Vec<Attempt<N::Game>>> {
    let (mut attempts, is_alone) = (Vec::<Attempt<_>>::new(), candidates.len() == 1);
    for ways in candidates {
        let is_spare = attempts.iter().any(Attempt::plays);
        let mut best: Option<Attempt<_>> = None;
        for program in ways {
            let mut limits = league.machine.limits.clone();
            limits.start = if is_spare { limits.start.min(BRIEFLY) } else { limits.start };
            let mut attempt = Attempt {
                first_failure: program.failure.clone(),
                games: Vec::new(),
                failures: 0,
                has_moved: false,
                program,
            };
            let mut player = Competitor::outside(
                &attempt.program,
                &league.machine,
                limits,
                folder.filter(|_| is_alone),
            );
            attempt.failures = attempt.first_failure.as_ref().map_or(0, |_| MOST_FAILURES);
            for number in 0..if is_spare { 1 } else { GAMES } {
                if !attempt.plays() {
                    break;
                }
                let played = play_alone(
                    league,
                    (seed, number as usize),
                    (entry, &mut player),
                    ("random", &|| Box::new(RandomBot)),
                )?;
                attempt.has_moved |= played.failures.iter().all(|&(_, has_moved)| has_moved);
                for (failure, _) in &played.failures {
                    attempt.failures += match failure.kind {
                        FaultKind::Timeout if is_alone || attempt.has_moved => 2,
                        FaultKind::Timeout | FaultKind::Limit => MOST_FAILURES,
                        _ => {
                            if is_spare {
                                MOST_FAILURES
                            } else {
                                1
                            }
                        }
                    };
                    attempt.first_failure.get_or_insert(failure.clone());
                }
                attempt.games.push(played);
            }
            if let Some(exit) =
                player.exit_between_games().filter(|_| attempt.first_failure.is_none())
            {
                attempt.first_failure = Some(Failure {
                    words: player.last_words(),
                    ..Failure::new(FaultKind::Mistake, exit.into())
                });
            }
            // Its games may be over before the watch has looked, but it looks as the program ends.
            let cell = player.cell().cloned();
            drop(player);
            if let Some(excess) = cell?.take_excess() {
                (attempt.first_failure, attempt.failures) =
                    (Some(Failure::new(FaultKind::Limit, excess)), MOST_FAILURES);
            }
            let may_start_otherwise = !attempt.plays() && attempt.failed_by(FaultKind::Crash);
            if best
                .as_ref()
                .is_none_or(|best| (attempt.plays(), attempt.has_moved) > (false, best.has_moved))
            {
                best = Some(attempt);
            }
            if !may_start_otherwise {
                break;
            }
        }
        attempts.extend(best);
    }
    Some(attempts)
}

/// Windows and macOS have a `python3` and a `java` that only tell how to install the real ones.
fn broken_runtime<N: Narrator>(league: &League<N>, attempt: &Attempt<N::Game>) -> Option<Failure> {
    let runtime = attempt
        .program
        .command
        .words()
        .next()
        .filter(|word| [PYTHON, "java", "node"].contains(&word.as_str()))?;
    let probe = Program::tool(BotCommand::new(runtime, ["--version"]), Vec::new());
    let is_suspect = !attempt.has_moved
        && !attempt.games.is_empty()
        && !attempt.failed_by(FaultKind::NotStarted);
    let words = is_suspect
        .then(|| probe.run_into(&league.machine.new_path(), &league.machine))?
        .err()?
        .words;
    let cause = format!(
        "could not be started: {runtime} does not work on this machine{}",
        gist(": ", words.lines())
    );
    Some(Failure::new(FaultKind::NotStarted, cause))
}

/// What people should know besides the fault. The first `preferred` of the `others` came before `best`.
fn remarks_on<G: Game>(
    best: &Attempt<G>,
    others: &[Attempt<G>],
    preferred: usize,
    is_a_hand_in: bool,
    confined: bool,
) -> Vec<String> {
    let mut remarks = Vec::new();
    for (at, other) in others.iter().enumerate() {
        let name = &other.program.name;
        match &other.first_failure {
            _ if other.plays() => {
                remarks.push(format!("{name} plays too, but comes later in the order."))
            }
            // Most are only parts of the program, and there is nothing to say of those.
            Some(failure)
                if !best.plays()
                    || at < preferred
                    || other.has_moved
                    || other.program.failure.is_some() =>
            {
                remarks.push(format!(
                    "{name} was tried too, and {}.",
                    failure.cause.trim_end_matches('.')
                ));
            }
            _ => {}
        }
    }
    if !best.plays()
        && !best.has_moved
        && is_a_hand_in
        && !best.failed_by(FaultKind::NotStarted)
        && !best.failed_by(FaultKind::Limit)
    {
        remarks.extend(
            best.program
                .failure
                .is_none()
                .then(|| format!("What was run is {}.", best.program.way())),
        );
        remarks.push(format!(
            "No build tool is run and nothing is fetched, so hand in any library too, such as its .jar. \
             If the program starts in another way, put that command in a file {COMMAND_FILE}."
        ));
    }
    remarks.extend((confined && best.failed_by(FaultKind::Crash)).then(|| WHAT_IS_REFUSED.into()));
    remarks
}
