//! A league's folder in format 1. Releases 0.1.1 and 0.1.2 guessed which file of a hand-in was its program,
//! named the entry after that, and hashed what they had copied. 0.1.1 kept no hash for each file, and both
//! may have misread a roster's names. Such a folder stays as it is, and is read as if it were new.

use crate::candidates::{command, interpreter, read_command};
use crate::files::{files_under, name_of, stem_of};
use crate::folder::{FORMAT, TRIALS, read_json};
use crate::{entries::PassedOver, entry::Entry, failure::FaultKind, fingerprint};
use crate::{hand_in::HandIn, league::League, trial::Trial};
use serde_json::{Value, json};
use std::{collections::BTreeSet, path::Path};
use tabletop_files::{FileError, spellings};
use tabletop_text::Narrator;

/// The `stored` description as it would be written today, and warnings. The league goes on with the
/// entries that it began with, under the names that they had, so `league` is changed to match.
pub(crate) fn upgrade<N: Narrator>(
    league: &mut League<N>,
    stored: Option<Value>,
    folder: &Path,
) -> Result<(Option<Value>, Vec<String>), FileError> {
    let Some(Value::Object(old)) = stored
        .as_ref()
        .filter(|stored| stored["format"] == 1)
        .map(|stored| stored["entries"].clone())
    else {
        return Ok((stored, Vec::new()));
    };
    let (mut today, trials) = (stored.unwrap_or_default(), read_trials(folder)?);
    let is_withdrawn =
        |name: &str| trials.iter().any(|trial| trial.withdrawn && trial.name == name);
    let mut names = Vec::from_iter(old.keys().filter(|name| old[*name] != "built-in"));
    names.sort_by_key(|name| is_withdrawn(name));
    let (files, mut unmatched) =
        (today["files"].take(), BTreeSet::from_iter(0..league.entries.len()));
    (today["format"], today["files"]) = (FORMAT.into(), json!({}));
    for name in names {
        let is_unchanged = |entry: &Entry| match entry.hand_in() {
            // 0.1.1 made an entry of each of a student's files. Those that could not play have no games.
            _ if files.is_null() && is_withdrawn(name) => true,
            Some(hand_in) => has_files(hand_in, &old[name], &files[name]),
            None => old[name] == entry.fingerprint(),
        };
        let namesakes =
            unmatched.iter().copied().filter(|&at| may_have_been_called(&league.entries[at], name));
        let Some(at) = namesakes.rev().max_by_key(|&at| {
            (is_unchanged(&league.entries[at]), league.entries[at].name == *name)
        }) else {
            _ = today["entries"]
                .as_object_mut()
                .filter(|_| is_withdrawn(name))
                .map(|entries| entries.remove(name));
            continue;
        };
        let entry = &mut league.entries[at];
        today["entries"][name] =
            if is_unchanged(entry) { entry.fingerprint().into() } else { "changed".into() };
        today["files"][name] = if entry.hand_in().is_some() {
            json!(entry.file_hashes())
        } else {
            files[name].clone()
        };
        entry.name.clone_from(name);
        unmatched.remove(&at);
    }
    let mut warnings = Vec::new();
    for &at in unmatched
        .iter()
        .rev()
        .filter(|&&at| league.entries[at].hand_in().is_some())
        .collect::<Vec<_>>()
    {
        let (name, why) =
            (league.entries.remove(at).label().to_owned(), "this league began without it");
        warnings.push(format!("{name} is left out, as {why}; a new --out folder would enter it"));
        league.passed_over.push(PassedOver { name, why: why.into() });
    }
    Ok((Some(today), warnings))
}

/// The stored trials. An old one has only the words of its fault.
pub(crate) fn read_trials(folder: &Path) -> Result<Vec<Trial>, FileError> {
    let mut trials: Vec<Trial> = read_json(&folder.join(TRIALS))?.unwrap_or_default();
    let says = |trial: &Trial, words| {
        trial.kind.is_none() && trial.fault.as_ref().is_some_and(|fault| fault.starts_with(words))
    };
    trials.retain(|trial| !(trial.withdrawn && says(trial, "could not be started")));
    for trial in trials
        .iter_mut()
        .filter(|trial| says(trial, "did not read") || trial.withdrawn && says(trial, ""))
    {
        // A longer limit gave each of these another trial.
        trial.kind = Some(FaultKind::Timeout);
    }
    Ok(trials)
}

fn may_have_been_called(entry: &Entry, name: &str) -> bool {
    let parts = entry.hand_in().into_iter().flat_map(|hand_in| &hand_in.parts);
    let mut names = parts.flat_map(|part| [stem_of(part), part.clone(), format!("{part} (entry)")]);
    let own = Vec::from_iter(spellings(&entry.name));
    let is_misread = entry.hand_in().is_none() && spellings(name).any(|bytes| own.contains(&bytes));
    let is_own = [entry.name(), entry.label()].contains(&name)
        || names.any(|own| Entry::built_in(&own).name == name);
    !entry.is_built_in() && (is_own || is_misread)
}

/// Whether a hand-in is still what had this fingerprint, and these hashes if any were kept.
fn has_files(hand_in: &HandIn, fingerprint: &Value, hashes: &Value) -> bool {
    let (tree, files) = (hand_in.tree(), files_under(&hand_in.tree()));
    let Some(hashes) = hashes.as_object() else {
        let had_it = |file: &std::path::PathBuf| {
            let name = name_of(file);
            let run = interpreter(&name, file)
                .map(|words| command(words, name.as_ref()))
                .or_else(|| read_command(file).ok());
            run.is_some_and(|run| {
                [false, true]
                    .iter()
                    .any(|&owns| *fingerprint == fingerprint::of_code(&run, &tree, owns))
            })
        };
        return *fingerprint == "unusable" || files.iter().any(had_it);
    };
    let then = BTreeSet::from_iter(hashes.values().filter_map(Value::as_str).map(String::from));
    let now = BTreeSet::from_iter(
        files.iter().chain([&tree.join(".note")]).map(|file| fingerprint::of_file(file)),
    );
    let is_new = |(path, hash): (&String, &String)| {
        !then.contains(hash) && !HandIn::unpacked(&tree.join(path)).exists()
    };
    then.is_subset(&now) && (hand_in.only_program.is_some() || !hand_in.hashes.iter().any(is_new))
}
