//! What goes into the gradebook for one student.

use crate::marks::{MOST_OVERRUNS, Marks};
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
        // Games in which a hopeless bot only failed again tell nothing more.
        let is_hopeless = |marks: &Marks| marks.total(|counts| counts.games - counts.forfeits) == 0;

        let has_failed = match &marks {
            Some(marks) => trial.is_some_and(|trial| trial.withdrawn) && is_hopeless(marks),
            None => trial.is_some_and(|trial| !trial.may_be_marked() && !trial.was_not_started()),
        };
        let marks = marks.filter(|_| !has_failed);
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
            status: status(trial, marks.as_ref(), has_failed) + absence,
            same_as: same.map(|other| other.label.clone()).collect(),
            marks,
        }
    }
}

fn status(trial: Option<&Trial>, marks: Option<&Marks>, has_failed: bool) -> String {
    let fault =
        trial.and_then(|trial| trial.fault.as_deref()).unwrap_or_default().trim_end_matches('.');
    let Some(marks) = marks else {
        return match trial {
            Some(trial) if has_failed && trial.forfeits == 0 => {
                format!("Did not play: it {fault}.")
            }
            Some(_) if has_failed => {
                format!("Withdrawn, as it failed its trial games: it {fault}.")
            }
            Some(trial) if trial.was_not_started() => format!("Not marked yet: it {fault}."),
            _ => "Not marked yet.".into(),
        };
    };
    match (marks.total(|counts| counts.forfeits), marks.total(|counts| counts.games)) {
        (0, _) => Grade::PLAIN.into(),
        _ if marks.overruns >= MOST_OVERRUNS => format!(
            "Marked. It overran a limit {MOST_OVERRUNS} times, so its later games count as lost."
        ),
        (forfeits, games) => {
            format!("Marked. It forfeited {forfeits} of its {games} games for the mark.")
        }
    }
}
