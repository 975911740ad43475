//! A league's folder, and what it was begun with.

use crate::{entry::Entry, error::LeagueError, league::League};
use serde_json::{Map, Value, json};
use std::{collections::BTreeSet, fs, io::ErrorKind, path::Path};
use tabletop::{Game, record::Recordable};
use tabletop_files::{FileError, failed};
use tabletop_text::Narrator;

pub(crate) const FORMAT: u64 = 2;
pub(crate) const DESCRIPTION: &str = "league.json";
pub(crate) const GAMES: &str = "games.jsonl";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const TRIALS: &str = "trials.json";

/// What `league.json` holds.
pub(crate) struct Description(Value);

impl Description {
    /// Makes the folder for a new league, or checks that the one there is the same. That is `stored` as it is, and as it
    /// would be written today.
    pub(crate) fn claim<N: Narrator>(
        league: &League<N>,
        stored: Option<(Value, Value)>,
        folder: &Path,
    ) -> Result<Self, LeagueError> {
        let now = Self::of(league);
        let changed = |difference| Err(LeagueError::Changed { folder: folder.into(), difference });
        if let Some((stored, as_of_today)) = stored {
            return match difference(&as_of_today, &now.0, &league.entries) {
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
        now.write(folder)?;
        Ok(now)
    }

    fn of<N: Narrator>(league: &League<N>) -> Self {
        let by_entry = |about: &dyn Fn(&Entry) -> Value| -> Map<_, _> {
            league.entries.iter().map(|entry| (entry.name().into(), about(entry))).collect()
        };
        Self(json!({
            "format": FORMAT,
            "game": N::Game::NAME,
            "seed": league.seed,
            "bot_timeout": league.machine.limits.answer.as_secs_f64(),
            "bot_start_timeout": league.machine.limits.start.as_secs_f64(),
            "setup": league.game.setup(),
            "entries": by_entry(&|entry| entry.fingerprint().into()),
            "files": by_entry(&|entry| json!(entry.file_hashes())),
        }))
    }

    /// Whether the bots now have more time than they had.
    pub(crate) fn was_stricter<N: Narrator>(&self, league: &League<N>) -> bool {
        let limits = &league.machine.limits;
        let usual_start =
            tabletop_arena::Limits::new(Some(limits.answer), None).start.as_secs_f64();
        self.0["bot_timeout"].as_f64() < Some(limits.answer.as_secs_f64())
            || self.0["bot_start_timeout"].as_f64().unwrap_or(usual_start)
                < limits.start.as_secs_f64()
    }

    /// Takes over any longer limits, and what bots that run in place have done to their own files.
    pub(crate) fn update<N: Narrator>(
        &mut self,
        league: &League<N>,
        folder: &Path,
    ) -> Result<(), FileError> {
        let Self(mut now) = Self::of(league);
        if self.was_stricter(league) {
            ["bot_timeout", "bot_start_timeout"]
                .iter()
                .for_each(|key| self.0[key] = now[key].take());
        }
        let files = self.0.get_mut("files").and_then(Value::as_object_mut).into_iter().flatten();
        for (name, files) in files.filter(|(name, _)| now["entries"][name] != "hand-in") {
            for (file, hash) in files.as_object_mut().into_iter().flatten() {
                *hash = now["files"][name][file].clone();
            }
        }
        self.write(folder)
    }

    fn write(&self, folder: &Path) -> Result<(), FileError> {
        write_json(&folder.join(DESCRIPTION), &self.0)
    }
}

/// The first thing that differs, in words.
fn difference(stored: &Value, now: &Value, entries: &[Entry]) -> Option<String> {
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

    let entry = |name: &String| match (stored["entries"].get(name), now["entries"].get(name)) {
        (None, _) => Some(format!("the entry \"{name}\" is new")),
        (_, None) => Some(format!("the entry \"{name}\" is missing now")),
        (before, after) => (before != after).then(|| format!("the entry \"{name}\" has changed")),
    };
    let file = |entry: &Entry| {
        let [before, after] = [stored, now].map(|side| side["files"][entry.name()].as_object());
        let (before, after) = before.zip(after)?;
        // Where a program runs in place, a file that is new may be its own work.
        let added = after.keys().filter(|_| entry.hand_in().is_some());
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
pub(crate) fn read_json<T: serde::de::DeserializeOwned>(
    path: &Path,
) -> Result<Option<T>, FileError> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read
            .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
            .map(Some)
            .map_err(failed("read", path)),
    }
}

pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<(), FileError> {
    replace(path, format!("{:#}\n", json!(value)).as_bytes())
}

/// Writes a whole file, so that a kill leaves the old one or the new.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let temporary = path.with_extension("tmp");
    fs::write(&temporary, content)
        .and_then(|()| fs::rename(&temporary, path))
        .map_err(failed("write", path))
}
