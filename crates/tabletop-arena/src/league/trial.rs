//! Trying each program alone, against `random`, before it meets the others.

use super::entry::Entry;
use super::folder::EntryFolder;
use super::players::{Competitor, play};
use super::settings::{Progress, Settings, lock};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};
use tabletop::{RandomBot, record::Recordable, text::excerpt};

/// The program has each seat in turn, and so each first role, and is asked for every kind of move.
const GAMES: usize = 8;
/// A program that fails this many times is not let into the league. A timeout counts twice, as it
/// is slow.
const MOST_FAILURES: u32 = 3;
const NOTE_BYTES: usize = 2_000;

/// How one program did in a few games on its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The entry's name.
    pub name: String,
    /// The games that it was given.
    pub games: u64,
    /// Those that it forfeited.
    pub forfeits: u64,
    /// What it first did wrong, to follow its name. `None` if it passed.
    pub fault: Option<String>,
    /// Whether it failed so often that a league goes on without it.
    pub withdrawn: bool,
    /// The start of its standard error, as far as its first forfeit, with control codes spelled out.
    #[serde(skip)]
    pub notes: String,
}

/// Tries the programs that are not among those `done`.
pub(super) fn try_all<G: Recordable>(
    settings: &Settings<G>,
    done: &[Trial],
    folders: Option<&[EntryFolder]>,
) -> Vec<Trial> {
    let is_due = |entry: &Entry| {
        entry.program().is_some() && done.iter().all(|trial| trial.name != entry.name())
    };
    let due: Vec<_> =
        settings.entries.iter().enumerate().filter(|(_, entry)| is_due(entry)).collect();
    (settings.progress)(Progress::Trying(due.len() as u64));
    let (queue, trials) = (Mutex::new(due.iter()), Mutex::new(Vec::new()));
    let next = || lock(&queue).next().filter(|_| !settings.is_interrupted());
    settings.on_threads(due.len(), || {
        while let Some(&(at, entry)) = next() {
            let trial = try_one(settings, entry, folders.map(|folders| &folders[at]));
            lock(&trials).extend(trial.map(|trial| (at, trial)));
            (settings.progress)(Progress::OneDone);
        }
    });
    let mut trials = lock(&trials).clone();
    trials.sort_by_key(|&(at, _)| at);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

fn try_one<G: Recordable>(
    settings: &Settings<G>,
    entry: &Entry,
    folder: Option<&EntryFolder>,
) -> Option<Trial> {
    let (notes, mut to_file) = (Arc::new(Mutex::new(Vec::new())), folder.map(EntryFolder::notes));
    let heard = Arc::clone(&notes);
    let mut player = Competitor::new(settings, entry, move |bytes| {
        if let Some(write) = &mut to_file {
            write(bytes);
        }
        let mut heard = lock(&heard);
        let room = NOTE_BYTES - heard.len();
        heard.extend(bytes.iter().take(room));
    });
    let mut others: Vec<_> =
        (1..G::SEATS).map(|_| Competitor::built_in(Box::new(RandomBot))).collect();
    let (mut games, mut forfeits, mut failures, mut first_fault) = (0, 0, 0, None);
    // Each new process would only say the same again.
    let mut first_notes = None;
    let heard_so_far = || lock(&notes).clone();
    while games < GAMES && failures < MOST_FAILURES {
        let (deal, seat) = (1 + (games / G::SEATS) as u64, games % G::SEATS);
        let (mut players, mut names): (Vec<_>, Vec<_>) =
            others.iter_mut().map(|other| (other, "random".into())).unzip();
        players.insert(seat, &mut player);
        names.insert(seat, entry.name().into());
        let played = play(settings, (deal, seat), &mut players, names)?;
        for fault in &played.line.forfeits {
            (forfeits, failures) = (forfeits + 1, failures + 1 + u32::from(fault.timed_out));
            first_fault.get_or_insert_with(|| fault.cause.clone());
            first_notes.get_or_insert_with(heard_so_far);
            folder.inspect(|folder| played.keep_evidence(settings, fault, folder));
        }
        games += 1;
    }
    let fault = first_fault.or(player.exit_between_games().map(String::from));
    drop(player);
    let notes = first_notes.unwrap_or_else(heard_so_far);
    let notes = String::from_utf8_lossy(&notes).replace('\t', "    ");
    let notes = notes.lines().map(|line| excerpt(line, usize::MAX) + "\n").collect();
    Some(Trial {
        name: entry.name().into(),
        games: games as u64,
        forfeits,
        fault,
        withdrawn: failures >= MOST_FAILURES,
        notes,
    })
}
