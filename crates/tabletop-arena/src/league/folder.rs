//! A league's folder, and what it was begun with.

use super::error::{LeagueError, failed};
use super::settings::Settings;
use super::{entry::Entry, trial::Trial};
use crate::OutsideBot;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use tabletop::record::Recordable;

const FORMAT: u64 = 1;
const DESCRIPTION: &str = "league.json";
pub(super) const GAMES: &str = "games.jsonl";
pub(super) const STANDINGS: &str = "standings.csv";
pub(super) const REPORT: &str = "report.html";
pub(super) const TRIALS: &str = "trials.json";

pub(super) fn stored_seed(folder: &Path) -> Option<u64> {
    read_json::<Value>(&folder.join(DESCRIPTION)).ok()??["seed"].as_u64()
}

/// The entries as the league in `folder` knows them. One that release 0.1.1 began goes on with the
/// programs that it found then.
pub(super) fn entries_as_begun(entries: &[Entry], folder: &Path) -> Vec<Entry> {
    let Ok(Some(stored)) = read_json::<Value>(&folder.join(DESCRIPTION)) else {
        return entries.into();
    };
    let names: Vec<_> =
        stored["entries"].as_object().into_iter().flat_map(Map::keys).cloned().collect();
    let was_missed = |entry: &Entry| {
        let was_found =
            entry.is_built_in() || entry.program().is_some_and(|it| it.was_always_found());
        stored["files"].is_null() && !was_found && !names.iter().any(|name| name == entry.name())
    };
    entries
        .iter()
        .map(|entry| entry.as_known_among(&names))
        .filter(|entry| !was_missed(entry))
        .collect()
}

/// What `league.json` holds.
pub(super) struct Description(Value);

impl Description {
    /// Makes the folder for a new league, or checks that it holds this same one.
    pub(super) fn claim<G: Recordable>(
        settings: &Settings<G>,
        folder: &Path,
    ) -> Result<Self, LeagueError> {
        let now = Self::of(settings);
        let changed = |difference| Err(LeagueError::Changed { folder: folder.into(), difference });
        if let Some(stored) = read_json(&folder.join(DESCRIPTION))? {
            let trials: Vec<Trial> = read_json(&folder.join(TRIALS))?.unwrap_or_default();
            return match difference(&stored, &now.0, &settings.entries, &trials) {
                Some(difference) => changed(difference),
                None => Ok(Self(stored)),
            };
        }
        if let Some(name) =
            [GAMES, STANDINGS, REPORT, TRIALS].iter().find(|name| folder.join(name).exists())
        {
            return changed(format!("it has a {name}, but no {DESCRIPTION}"));
        }
        fs::create_dir_all(folder).map_err(failed("create", folder))?;
        now.write(folder).map(|()| now)
    }

    fn of<G: Recordable>(settings: &Settings<G>) -> Self {
        let by_entry = |about: &dyn Fn(&Entry) -> Value| -> Map<_, _> {
            settings.entries.iter().map(|entry| (entry.name().into(), about(entry))).collect()
        };
        Self(json!({
            "format": FORMAT,
            "game": G::NAME,
            "seed": settings.seed,
            "bot_timeout": settings.timeout.as_secs_f64(),
            "bot_start_timeout": settings.start_limit().as_secs_f64(),
            "setup": settings.game.setup(),
            "entries": by_entry(&|entry| entry.fingerprint().into()),
            "files": by_entry(&|entry| json!(entry.program().map(|program| program.file_hashes()))),
        }))
    }

    /// Whether the bots now have more time than they had.
    pub(super) fn was_stricter<G>(&self, settings: &Settings<G>) -> bool {
        let timeout = self.0["bot_timeout"].as_f64().unwrap_or_default();
        let start = self.0["bot_start_timeout"]
            .as_f64()
            .unwrap_or(timeout + OutsideBot::START_ALLOWANCE.as_secs_f64());
        timeout < settings.timeout.as_secs_f64() || start < settings.start_limit().as_secs_f64()
    }

    /// Takes over any longer limits, and what bots that run in place have done to their own files.
    pub(super) fn update<G: Recordable>(
        &mut self,
        settings: &Settings<G>,
        folder: &Path,
    ) -> Result<(), LeagueError> {
        let Self(mut now) = Self::of(settings);
        if self.was_stricter(settings) {
            ["bot_timeout", "bot_start_timeout"]
                .iter()
                .for_each(|key| self.0[key] = now[key].take());
        }
        for (name, files) in
            self.0.get_mut("files").and_then(Value::as_object_mut).into_iter().flatten()
        {
            for (file, hash) in files.as_object_mut().into_iter().flatten() {
                *hash = now["files"][name][file].clone();
            }
        }
        self.write(folder)
    }

    fn write(&self, folder: &Path) -> Result<(), LeagueError> {
        write_json(&folder.join(DESCRIPTION), &self.0)
    }
}

/// The first thing that differs, in words.
fn difference(stored: &Value, now: &Value, entries: &[Entry], trials: &[Trial]) -> Option<String> {
    let changed = |key: &str, before: &Value, after: &Value| {
        (before != after).then(|| format!("its {} is {before}, not {after}", key.replace('_', "-")))
    };
    let keys = |pointer: &str| -> BTreeSet<String> {
        let objects =
            [stored, now].into_iter().filter_map(|side| side.pointer(pointer)?.as_object());
        objects.flat_map(|object| object.keys().cloned()).collect()
    };
    let rule =
        |key: &String| changed(key, &stored["setup"]["rules"][key], &now["setup"]["rules"][key]);
    // Release 0.1.1 entered each file of a hand-in, and those that could not play have no games.
    let had_no_games = |name: &str| {
        stored["files"].is_null() && trials.iter().any(|it| it.withdrawn && it.name == name)
    };
    let entry = |name: &String| match (stored["entries"].get(name), now["entries"].get(name)) {
        _ if had_no_games(name) => None,
        (None, _) => Some(format!("the entry \"{name}\" is new")),
        (_, None) => Some(format!("the entry \"{name}\" is missing now")),
        (before, after) => (before != after).then(|| format!("the entry \"{name}\" has changed")),
    };
    let file = |entry: &Entry| {
        let [before, after] = [stored, now].map(|side| side["files"][entry.name()].as_object());
        let (before, after) = before.zip(after)?;
        // Where a program runs in place, a file that is new may be its own work.
        let added = after.keys().filter(|_| entry.program().is_some_and(|it| it.is_a_copy()));
        let differs =
            |file: &&String| before.get(*file).filter(|hash| !hash.is_null()) != after.get(*file);
        let file = before.keys().chain(added).find(differs)?;
        Some(format!("the entry \"{}\" has changed: see {file}", entry.name()))
    };
    let has_less_time = stored["bot_timeout"].as_f64() > now["bot_timeout"].as_f64();
    let fixed =
        ["format", "game", "seed"].into_iter().chain(has_less_time.then_some("bot_timeout"));
    (fixed.into_iter().find_map(|key| changed(key, &stored[key], &now[key])))
        .or_else(|| keys("/setup/rules").iter().find_map(rule))
        .or_else(|| (stored["setup"] != now["setup"]).then(|| "its deck is different".into()))
        .or_else(|| keys("/entries").iter().find_map(entry))
        .or_else(|| entries.iter().find_map(file))
}

/// The file's content, or `None` if there is no such file.
pub(super) fn read_json<T: serde::de::DeserializeOwned>(
    path: &Path,
) -> Result<Option<T>, LeagueError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
            .map(Some)
            .map_err(failed("read", path)),
    }
}

pub(super) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), LeagueError> {
    replace(path, format!("{:#}\n", json!(value)).as_bytes())
}

/// Writes a whole file, so that a kill leaves the old one or the new.
pub(super) fn replace(path: &Path, content: &[u8]) -> Result<(), LeagueError> {
    let temporary = path.with_extension("tmp");
    fs::write(&temporary, content)
        .and_then(|()| fs::rename(&temporary, path))
        .map_err(failed("write", path))
}
