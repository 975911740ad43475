//! What goes into the gradebook for one student.

use crate::marks::{MOST_TIMEOUTS, Marks};
use crate::{entrant::Entrant, trial::Trial};
use serde::Serialize;

/// A built-in bot's is empty.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Grade {
    /// The course site's own number or user name for the student.
    pub id: Option<String>,
    /// The mean of its win rates against the built-in bots, from 0 to 100. It is 0 for a hand-in that
    /// does not play, and `None` if that is not known.
    pub mark: Option<u8>,
    /// The low end of the mark's 95% interval.
    pub mark_low: Option<u8>,
    /// The high end.
    pub mark_high: Option<u8>,
    /// The program that played, or else the one that came nearest.
    pub program: Option<String>,
    /// How the mark came about, in a sentence or two.
    pub status: String,
    /// The labels of the entries that have the same files.
    pub same_as: Vec<String>,
    #[serde(skip)]
    pub failed_its_trial: bool,
    #[serde(skip)]
    pub(crate) marks: Option<Marks>,
}

impl Grade {
    /// The status of a mark of which there is nothing more to say.
    pub const PLAIN: &str = "Marked.";

    pub(crate) fn new(entrant: &Entrant, marks: Option<Marks>, class: &[Entrant]) -> Self {
        let (entry, trial) = (entrant.entry, entrant.trial.as_ref());
        if entry.is_built_in {
            return Self::default();
        }
        let has_failed = trial.is_some_and(|trial| trial.withdrawn && !trial.was_not_started());
        let mark = marks.as_ref().map(Marks::mark).or(has_failed.then_some([0; 3]));
        let [mark_low, mark, mark_high] = [0, 1, 2].map(|at| mark.map(|mark| mark[at]));
        let content = entry.fingerprint.content();
        let others = class.iter().map(|other| other.entry).filter(|other| other.name != entry.name);
        let same =
            others.filter(|other| !content.is_empty() && other.fingerprint.content() == content);
        let absence = if entry.is_absent { " It is from an earlier export." } else { "" };
        Self {
            id: entry.id().map(String::from),
            mark,
            mark_low,
            mark_high,
            program: trial.and_then(|trial| trial.program.clone()),
            status: status(trial, marks.as_ref()) + absence,
            same_as: same.map(|other| other.label.clone()).collect(),
            failed_its_trial: trial.is_some_and(|trial| trial.withdrawn),
            marks,
        }
    }
}

fn status(trial: Option<&Trial>, marks: Option<&Marks>) -> String {
    if let Some(trial) = trial.filter(|trial| trial.withdrawn) {
        let fault = trial.fault.as_deref().unwrap_or_default().trim_end_matches('.');
        return match trial.forfeits {
            _ if trial.was_not_started() => format!("Not marked yet, as it {fault}."),
            0 => format!("Did not play, as it {fault}."),
            _ => format!("Withdrawn, as it failed its trial games: it {fault}."),
        };
    }
    let Some(Marks { against, timeouts, .. }) = marks else { return "Not marked yet.".into() };
    let games: u64 = against.iter().map(|(_, counts)| counts.games).sum();
    match against.iter().map(|(_, counts)| counts.forfeits).sum::<u64>() {
        0 => Grade::PLAIN.into(),
        _ if *timeouts >= MOST_TIMEOUTS => format!(
            "Marked. It ran out of time {timeouts} times, so its later games count as lost."
        ),
        forfeits => format!("Marked. It forfeited {forfeits} of its {games} games for the mark."),
    }
}
