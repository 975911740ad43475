//! A league's folder in format 1, as releases 0.1.1 and 0.1.2 wrote it.
//!
//! They guessed which file of a hand-in was its program, named the entry after that, and hashed what they
//! had copied. 0.1.1 kept no hash for each file, and both may have misread a roster's names. The games of
//! a fixture shared one deal, a mark had fewer games, and a forfeit's record held the league's seed.

use crate::description::{Description, FORMAT, Field};
use crate::entry::{Entry, Student, printable_name};
use crate::entry_folder::{ENTRIES, name_folders};
use crate::files::{extension_of, files_under, name_of, stem_of};
use crate::fingerprint::{hash, of_file};
use crate::folder::{DESCRIPTION, TRIALS, read_json, replace};
use crate::languages::{command, interpreter, read_command};
use crate::{entries::course_site::Scheme, error::LeagueError, failure::FaultKind};
use crate::{hand_in::HandIn, league::League, trial::Trial};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use tabletop::Game;
use tabletop_arena::BotCommand;
use tabletop_files::{FileError, failed, spellings};
use tabletop_text::Narrator;

type Hashes = BTreeMap<String, Option<String>>;

#[derive(Deserialize)]
struct Format1 {
    game: String,
    seed: u64,
    bot_timeout: f64,
    bot_start_timeout: Option<f64>,
    setup: Value,
    /// Each entry's fingerprint.
    entries: BTreeMap<String, String>,
    files: Option<BTreeMap<String, Option<Hashes>>>,
}

/// The description in `folder`, as it would be written today.
pub(crate) fn read_description<N: Narrator>(
    league: &League<N>,
    folder: &Path,
) -> Result<Option<Description>, LeagueError> {
    let path = folder.join(DESCRIPTION);
    match read_json::<Value>(&path)?.map(|stored| stored["format"].as_u64()) {
        Some(Some(1)) => {
            Ok(read_json(&path)?.map(|old| upgrade(old, league, folder)).transpose()?)
        }
        Some(Some(format)) if format != FORMAT => {
            let difference = format!("its format is {format}, so a later release wrote it");
            Err(LeagueError::Changed { folder: folder.into(), difference })
        }
        _ => Ok(read_json(&path)?),
    }
}

/// The stored trials. An old one has only the words of its fault.
pub(crate) fn read_trials(folder: &Path) -> Result<Vec<Trial>, FileError> {
    let mut trials: Vec<Trial> = read_json(&folder.join(TRIALS))?.unwrap_or_default();
    for trial in trials.iter_mut().filter(|trial| trial.kind.is_none()) {
        trial.kind = trial.fault.as_ref().map(|fault| match fault {
            _ if fault.starts_with("could not be started") => FaultKind::NotStarted,
            _ if fault.starts_with("did not read") => FaultKind::Timeout,
            _ => FaultKind::Mistake,
        });
    }
    trials.retain(|trial| !trial.was_not_started());
    Ok(trials)
}

/// Whether 0.1.2 would give an entry of this league these `games` against the built-in bots. It did not
/// store a mark's size.
pub(crate) fn is_this_size<N: Narrator>(
    league: &League<N>,
    mut games: impl Iterator<Item = u64>,
) -> bool {
    let each = u64::from(league.games).div_ceil(10).next_multiple_of(N::Game::SEATS as u64);
    games.all(|games| games == each)
}

fn upgrade<N: Narrator>(
    old: Format1,
    league: &League<N>,
    folder: &Path,
) -> Result<Description, FileError> {
    let trials = read_trials(folder)?;
    let has_played = |name: &String| {
        old.entries[name] == "built-in"
            || trials.iter().any(|trial| trial.name == *name && !trial.withdrawn)
    };
    let (playing, others): (Vec<_>, Vec<_>) = old.entries.keys().cloned().partition(has_played);
    let (mut entries, mut unmatched) = (Vec::new(), league.entries.clone());
    name_folders(&mut unmatched);
    for name in playing.iter().chain(&others) {
        let hashes = old.files.as_ref().and_then(|files| files.get(name)?.as_ref());
        // 0.1.1 made an entry of each of a student's files. Those that could not play have no games.
        let is_spare = old.files.is_none() && !has_played(name);
        let is_unchanged =
            |entry: &Entry| is_spare || is_as_it_was(entry, &old.entries[name], hashes);
        let namesakes =
            (0..unmatched.len()).filter(|&at| may_have_been_called(&unmatched[at], name));
        match namesakes
            .rev()
            .max_by_key(|&at| (is_unchanged(&unmatched[at]), unmatched[at].name == *name))
        {
            Some(at) => {
                let mut entry = unmatched.remove(at);
                if !is_unchanged(&entry) {
                    entry.fingerprint.files = [("its files".into(), String::new())].into();
                }
                entries.push(Entry { name: name.clone(), ..entry });
            }
            None if is_spare => {}
            None => entries
                .push(Entry { is_built_in: old.entries[name] == "built-in", ..missing(name) }),
        }
    }
    name_folders(&mut entries);
    remove_seeds(folder)?;
    let Format1 { game, seed, bot_timeout, bot_start_timeout, setup, .. } = old;
    Ok(Description {
        game,
        seed,
        bot_timeout,
        bot_start_timeout: bot_start_timeout.unwrap_or(bot_timeout + 10.0),
        setup,
        entries,
        ..Description::of(league, Field { names: playing, shares_deals: true })
    })
}

/// An entry that is not in today's export. Only its name was kept, but a course site may have given that.
fn missing(name: &str) -> Entry {
    let Some(Scheme { site, names }) = Scheme::of(&[name]) else { return Entry::named(name) };
    let read = names[0].expect("a scheme fits some name");
    let id = if read.number.is_empty() { read.student } else { read.number };
    let student = Student { site, id: id.into(), feedback_name: read.for_feedback(site) };
    Entry { label: read.student.into(), student: Some(student), ..Entry::named(name) }
}

fn may_have_been_called(entry: &Entry, name: &str) -> bool {
    let parts = entry.hand_in().into_iter().flat_map(|hand_in| &hand_in.parts);
    let mut names = parts.flat_map(|part| [stem_of(part), part.clone(), format!("{part} (entry)")]);
    let own = Vec::from_iter(spellings(&entry.name));
    [entry.name(), entry.label()].contains(&name)
        || names.any(|own| printable_name(&own) == name)
        || entry.id().is_some_and(|id| missing(name).id() == Some(id))
        || entry.in_place().is_some() && spellings(name).any(|bytes| own.contains(&bytes))
}

/// Whether an entry is still what had this fingerprint, and these hashes if any were kept.
fn is_as_it_was(entry: &Entry, fingerprint: &str, hashes: Option<&Hashes>) -> bool {
    if let Some(program) = entry.in_place() {
        let has = |(file, hash): (&String, &Option<String>)| {
            *hash == Some(of_file(&program.folder.join(file)))
        };
        return fingerprint == of_code(&program.command, &program.folder, false)
            && hashes.into_iter().flatten().all(has);
    }
    let Some(hand_in) = entry.hand_in() else { return fingerprint == "built-in" };
    let (tree, files) = (hand_in.tree(), files_under(&hand_in.tree()));
    let Some(hashes) = hashes else {
        let had_it = |file: &PathBuf| {
            let name = name_of(file);
            let run = interpreter(&name, file).map(|words| command(words, name.as_ref()));
            let run = run.or_else(|| read_command(file).ok());
            run.is_some_and(|run| {
                [false, true].map(|owns| of_code(&run, &tree, owns)).contains(&fingerprint.into())
            })
        };
        return fingerprint == "unusable" || files.iter().any(had_it);
    };
    let then = BTreeSet::from_iter(hashes.values().flatten().cloned());
    let now =
        BTreeSet::from_iter(files.iter().chain([&tree.join(".note")]).map(|file| of_file(file)));
    // An archive was hashed either as it came or as what was in it.
    let is_new = |(path, hash): (&String, &String)| {
        HandIn::archives_round(path.as_ref()) == 0 && !then.contains(hash)
    };
    then.is_subset(&now)
        && (hand_in.only_program.is_some() || !entry.fingerprint.files.iter().any(is_new))
}

/// The old fingerprint: of the command, and of the source that it plainly runs.
fn of_code(command: &BotCommand, folder: &Path, owns_folder: bool) -> String {
    let is_source =
        |file: &PathBuf| ["py", "js", "mjs", "java", "jar"].contains(&&*extension_of(file));
    let words = command.words().map(|word| folder.join(word)).enumerate();
    let named = words.filter(|(at, file)| *at < 2 || is_source(file)).map(|(_, file)| file);
    let own = walkdir::WalkDir::new(folder).max_depth(if owns_folder { 3 } else { 0 });
    let own = own.sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
    hash(&command.to_string(), named.chain(own.filter(is_source)))
}

/// Takes the seed out of the records that students are given. The description has it too.
fn remove_seeds(folder: &Path) -> Result<(), FileError> {
    for file in
        files_under(&folder.join(ENTRIES)).iter().filter(|file| extension_of(file) == "jsonl")
    {
        let record = std::fs::read_to_string(file).map_err(failed("read", file))?;
        if let Some((before, rest)) = record.split_once(",\"seed\":") {
            replace(file, [before, rest.trim_start_matches(char::is_numeric)].concat().as_bytes())?;
        }
    }
    Ok(())
}
