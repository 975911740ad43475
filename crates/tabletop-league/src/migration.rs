//! A league's folder from release 0.1.1. Its `league.json` has no `files` and no start-up limit,
//! and that release entered fewer hand-ins. It and 0.1.2 may also have misread a roster's names.

use crate::folder::{DESCRIPTION, TRIALS, read_json};
use crate::{entry::Entry, league::League, trial::Trial};
use serde_json::{Map, Value};
use std::{path::Path, time::Duration};
use tabletop_arena::Limits;
use tabletop_files::{FileError, spellings};
use tabletop_text::Narrator;

/// The description of the league in `folder`, as it is written today. A league that 0.1.1 began goes
/// on with the entries that it had then, so `league` is cut down to those.
pub(crate) fn read_description<N: Narrator>(
    league: &mut League<N>,
    folder: &Path,
) -> Result<Option<Value>, FileError> {
    let stored: Option<Map<String, Value>> = read_json(&folder.join(DESCRIPTION))?;
    let Some(mut stored) = stored else { return Ok(None) };
    let is_old = !stored.contains_key("files");
    if let Some(Value::Object(fingerprints)) = stored.get_mut("entries") {
        restore_names(&mut league.entries, fingerprints);
        if is_old {
            let trials: Vec<Trial> = read_json(&folder.join(TRIALS))?.unwrap_or_default();
            restore_entries(&mut league.entries, fingerprints, &trials);
        }
    }
    let answer = stored
        .get("bot_timeout")
        .and_then(|seconds| Duration::try_from_secs_f64(seconds.as_f64()?).ok());
    stored
        .entry("bot_start_timeout")
        .or_insert(Limits::new(answer, None).start.as_secs_f64().into());
    Ok(Some(stored.into()))
}

/// A roster that is not Unicode may have been read in another encoding.
fn restore_names(entries: &mut [Entry], fingerprints: &Map<String, Value>) {
    for entry in entries.iter_mut().filter(|entry| !fingerprints.contains_key(&entry.name)) {
        let own = Vec::from_iter(spellings(&entry.name));
        let is_same = |name: &&String| spellings(name).any(|bytes| own.contains(&bytes));
        if let Some(name) = fingerprints.keys().find(is_same) {
            entry.name.clone_from(name);
        }
    }
}

fn restore_entries(
    entries: &mut Vec<Entry>,
    fingerprints: &mut Map<String, Value>,
    trials: &[Trial],
) {
    entries.retain(|entry| {
        let was_found =
            entry.is_built_in() || entry.program().is_some_and(|program| program.lay_at_the_top());
        was_found || fingerprints.contains_key(&entry.name)
    });
    // Each file of a hand-in was an entry. Those that could not play have no games, so they may differ.
    for Trial { name, .. } in trials.iter().filter(|trial| trial.withdrawn) {
        match entries.iter().find(|entry| entry.name == *name) {
            Some(entry) => fingerprints.insert(name.clone(), entry.fingerprint().into()),
            None => fingerprints.remove(name),
        };
    }
}
