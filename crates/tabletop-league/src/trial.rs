//! Trying each program alone, against `random`, before it meets the others.

use crate::league::{League, Progress};
use crate::players::{Competitor, play_alone};
use crate::{entry::Entry, entry_folder::EntryFolder, error::LeagueError, program::Unready};
use serde::{Deserialize, Serialize};
use tabletop::RandomBot;
use tabletop_text::Narrator;

/// The program has each seat in turn, and so each first role, and is asked for every kind of move.
const GAMES: u64 = 8;
/// A program that fails this many times is not let into the league. A timeout counts twice, as it
/// is slow.
const MOST_FAILURES: u32 = 3;

/// How one program did in a few games on its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Its compiler's words, or the end of its standard error at its first forfeit, with control codes spelled out.
    #[serde(skip)]
    pub notes: String,
}

impl Trial {
    /// Whether the machine or a time limit may be why it failed.
    pub(crate) fn may_be_tried_again(&self, has_more_time: bool) -> bool {
        let fault = self.fault.as_deref().unwrap_or("");
        fault.starts_with("could not be started")
            || has_more_time && (self.withdrawn || fault.starts_with("did not read"))
    }
}

/// Tries the programs that are not among those `done`.
pub(crate) fn try_all<N: Narrator>(
    league: &League<N>,
    done: &[Trial],
    folders: Option<&[EntryFolder]>,
) -> Result<Vec<Trial>, LeagueError> {
    let is_due =
        |entry: &Entry| !entry.is_built_in() && done.iter().all(|trial| trial.name != entry.name());
    let due: Vec<_> = (0..league.entries.len()).filter(|&at| is_due(&league.entries[at])).collect();
    (league.progress)(Progress::Trying(due.len() as u64));
    let try_one =
        |at: usize| try_one(league, &league.entries[at], folders.map(|folders| &folders[at]));
    Ok(league.for_each_entry(&due, try_one)?.into_iter().map(|(_, trial)| trial).collect())
}

fn try_one<N: Narrator>(
    league: &League<N>,
    entry: &Entry,
    folder: Option<&EntryFolder>,
) -> Option<Trial> {
    let mut trial = Trial {
        name: entry.name().into(),
        games: 0,
        forfeits: 0,
        fault: None,
        withdrawn: false,
        notes: String::new(),
    };
    let ready = match entry.program.as_ref()? {
        Ok(program) => program.prepare(&league.machine),
        Err(why) => {
            Err(Unready { fault: format!("could not be run, as {why}"), words: String::new() })
        }
    };
    if league.machine.is_stopping() {
        return None;
    } else if let Err(Unready { fault, words }) = ready {
        folder.inspect(|folder| folder.keep_forfeit(&format!("The bot {fault}\n\n{words}"), None));
        return Some(Trial { fault: Some(fault), withdrawn: true, notes: words, ..trial });
    }

    let (mut player, mut failures) = (Competitor::new(league, entry, folder), 0);
    while trial.games < GAMES && failures < MOST_FAILURES {
        let played = play_alone(
            league,
            trial.games as usize,
            (entry, &mut player),
            ("random", &|| Box::new(RandomBot)),
        )?;
        folder.inspect(|&folder| played.keep_evidence(league, |_| folder));
        for (fault, words) in played.line.forfeits.into_iter().zip(played.last_words) {
            trial.forfeits += 1;
            failures += 1 + u32::from(fault.timed_out);
            if trial.fault.is_none() {
                (trial.fault, trial.notes) = (Some(fault.cause), words);
            }
        }
        trial.games += 1;
    }
    if trial.fault.is_none() {
        (trial.fault, trial.notes) =
            (player.exit_between_games().map(String::from), player.last_words());
    }
    Some(Trial { withdrawn: failures >= MOST_FAILURES, ..trial })
}
