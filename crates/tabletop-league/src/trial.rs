//! Trying each entry alone before it meets the others. Of several programs in a hand-in, this finds
//! the one that plays.

use crate::attempt::{Attempt, Place};
use crate::failure::{Failure, FaultKind};
use crate::languages::{COMMAND_FILE, PYTHON};
use crate::program::{Candidate, Program, Way};
use crate::{candidates::candidates, entry::Entry, entry_folder::EntryFolder, league::League};
use crate::{machine::Machine, sandbox::WHAT_IS_REFUSED, stderr::gist};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use tabletop::record::Recordable;
use tabletop_arena::BotCommand;
use tabletop_text::Narrator;

/// A league's trials are the same games whatever its seed, so that a student's check is what their
/// teacher's run does.
pub const TRIAL_SEED: u64 = 1;

const HOW_TO_MEND: &str = "No build tool is run and nothing is fetched, so hand in any library too, \
    such as its .jar. If the program starts in another way, put that command in a file";

/// How one entry did in a few games on its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// The entry's name.
    pub name: String,
    /// The program that plays, or else the one that came nearest: its file, or a roster's command.
    pub program: Option<String>,
    pub way: Option<Way>,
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
    #[serde(skip)]
    pub(crate) chosen: OnceLock<Option<Program>>,
}

impl Trial {
    /// `None` for an entry that has no program of its own, and if the league is stopping.
    pub(crate) fn of<N: Narrator>(
        league: &League<N>,
        seed: u64,
        entry: &Entry,
        folder: Option<&EntryFolder>,
    ) -> Option<Self> {
        let mut trial = Self {
            name: entry.name.clone(),
            confined: Some(league.machine.sandbox.is_some()),
            withdrawn: true,
            remarks: entry.hand_in().map(|hand_in| hand_in.remarks.clone()).unwrap_or_default(),
            ..Self::default()
        };
        let failure = match programs_of(entry, &league.machine)? {
            Err(failure) => Some(failure),
            Ok(candidates) => {
                let attempts = try_each(league, seed, entry, candidates, folder)?;
                let best = trial.choose(attempts, entry, &league.machine)?;
                for (played, folder) in best.games.iter().zip(folder.into_iter().cycle()) {
                    played.keep_evidence(league, |_| folder);
                }
                best.failure
            }
        };
        if let Some(failure) = failure {
            if let Some(folder) = folder.filter(|_| trial.withdrawn && trial.forfeits == 0) {
                folder.keep_forfeit(&failure, None);
            }
            trial.kind.get_or_insert(failure.kind);
            (trial.fault, trial.notes) = (Some(failure.cause), failure.words);
        }
        (!league.machine.is_stopping()).then_some(trial)
    }

    /// Whether the machine may be why it failed. Such a verdict is not stored, and gives no mark.
    pub(crate) fn was_not_started(&self) -> bool {
        self.withdrawn && self.kind == Some(FaultKind::NotStarted)
    }

    /// Whether it gets games for a mark. One that is withdrawn for crashing may still win some.
    pub(crate) fn may_be_marked(&self) -> bool {
        let fails_quickly = matches!(self.kind, Some(FaultKind::Crash | FaultKind::Mistake));
        !self.withdrawn || fails_quickly && self.games > 0 && self.way.is_some()
    }

    /// The program that played. If that was in an earlier run, it is compiled again. `None` if the
    /// league is stopping.
    pub(crate) fn chosen(&self, entry: &Entry, machine: &Machine) -> Option<&Program> {
        let is_it = |program: &Program| {
            program.failure.is_none()
                && self.program.as_ref() == Some(&program.name)
                && self.way == Some(program.way())
        };
        let find = || programs_of(entry, machine)?.ok()?.into_iter().flatten().find(is_it);
        let program = self.chosen.get_or_init(find).as_ref();
        if program.is_none() && !machine.is_stopping() {
            _ = machine.breakdown.set(format!("the program of {} no longer compiles", entry.label));
        }
        program
    }

    /// Takes the first attempt that played, or else the one that came nearest.
    fn choose<G: Recordable>(
        &mut self,
        mut attempts: Vec<Attempt<G>>,
        entry: &Entry,
        machine: &Machine,
    ) -> Option<Attempt<G>> {
        let at = (0..attempts.len()).rev().max_by_key(|&at| attempts[at].promise())?;
        self.withdrawn = !attempts[at].plays();
        if self.withdrawn {
            let broken = attempts.iter().find_map(|attempt| broken_runtime(attempt, machine));
            attempts[at].failure = broken.or(attempts[at].failure.take());
            // Any of them might play on a mended machine, or with more time.
            let is_the_cause = |&kind: &_| attempts.iter().any(|attempt| attempt.failed_by(kind));
            self.kind = [FaultKind::NotStarted, FaultKind::Timeout].into_iter().find(is_the_cause);
        }
        let best = attempts.remove(at);
        let remark = |(place, other)| remark_on(other, self.withdrawn || place < at);
        self.remarks.extend(attempts.iter().enumerate().filter_map(remark));
        self.remarks.extend(advice(&best, entry, machine));
        (self.program, self.way) = (Some(best.program.name.clone()), Some(best.program.way()));
        self.games = best.games.len() as u64;
        self.forfeits = best.games.iter().map(|played| played.forfeits.len() as u64).sum();
        self.chosen = Some(best.program.clone()).into();
        Some(best)
    }
}

fn programs_of(entry: &Entry, machine: &Machine) -> Option<Result<Vec<Candidate>, Failure>> {
    match entry.in_place() {
        Some(program) => Some(Ok(vec![vec![program.clone()]])),
        None => candidates(entry.hand_in()?, machine),
    }
}

/// For each candidate, the way of starting it that did best.
fn try_each<N: Narrator>(
    league: &League<N>,
    seed: u64,
    entry: &Entry,
    candidates: Vec<Candidate>,
    folder: Option<&EntryFolder>,
) -> Option<Vec<Attempt<N::Game>>> {
    let mut place = if candidates.len() == 1 { Place::Only } else { Place::OneOfSeveral };
    let mut attempts = Vec::new();
    for ways in candidates {
        let mut tried = Vec::<Attempt<_>>::new();
        for program in ways {
            // Only a crash can come of starting it in the wrong way.
            if tried.last().is_none_or(|last| !last.plays() && last.failed_by(FaultKind::Crash)) {
                tried.push(Attempt::new(league, seed, entry, (program, place), folder)?);
            }
        }
        let best = tried.into_iter().rev().max_by_key(Attempt::promise)?;
        if best.plays() {
            place = Place::Spare;
        }
        attempts.push(best);
    }
    Some(attempts)
}

/// Windows and macOS have a `python3` and a `java` that only tell how to install the real ones.
fn broken_runtime<G: Recordable>(attempt: &Attempt<G>, machine: &Machine) -> Option<Failure> {
    let runtime = attempt.program.command.words().next()?;
    let has_started = !attempt.games.is_empty() && !attempt.failed_by(FaultKind::NotStarted);
    if attempt.has_moved || !has_started || ![PYTHON, "java", "node"].contains(&&**runtime) {
        return None;
    }
    let probe = Program::tool(BotCommand::new(runtime, ["--version"]), Vec::new());
    let why = gist(": ", probe.run_into(&machine.new_path(), machine).err()?.words.lines());
    let cause = format!("could not be started: {runtime} does not work on this machine{why}");
    Some(Failure::new(FaultKind::NotStarted, cause))
}

/// What is said of a program that was not chosen. Most are only parts of the one that was, so a
/// failure is told only if it `matters`, or if it seems to be a bot's.
fn remark_on<G: Recordable>(other: &Attempt<G>, matters: bool) -> Option<String> {
    let name = &other.program.name;
    if other.plays() {
        return Some(format!("{name} plays too, but comes later in the order."));
    }
    let cause = other.failure.as_ref()?.cause.trim_end_matches('.');
    let seems_a_bot = other.has_moved || other.program.failure.is_some();
    (matters || seems_a_bot).then(|| format!("{name} was tried too, and {cause}."))
}

fn advice<G: Recordable>(best: &Attempt<G>, entry: &Entry, machine: &Machine) -> Vec<String> {
    let mut advice = Vec::new();
    let may_start_otherwise =
        !best.failed_by(FaultKind::NotStarted) && !best.failed_by(FaultKind::Limit);
    if !best.plays() && !best.has_moved && may_start_otherwise && entry.hand_in().is_some() {
        let Way { command, folder } = best.program.way();
        let folder = folder.map(|folder| format!(" in the folder {folder}")).unwrap_or_default();
        advice.extend(
            (!best.games.is_empty()).then(|| format!("It was run as `{command}`{folder}.")),
        );
        advice.push(format!("{HOW_TO_MEND} {COMMAND_FILE}."));
    }
    if machine.sandbox.is_some() && best.failed_by(FaultKind::Crash) {
        advice.push(WHAT_IS_REFUSED.into());
    }
    advice
}
