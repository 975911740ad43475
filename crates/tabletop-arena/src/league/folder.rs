//! A league's folder: what it was begun with, and each entry's own files.

use super::error::{LeagueError, failed};
use super::settings::Settings;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tabletop::record::Recordable;

const FORMAT: u64 = 1;
const DESCRIPTION: &str = "league.json";
pub(super) const GAMES: &str = "games.jsonl";
pub(super) const STANDINGS: &str = "standings.csv";
pub(super) const REPORT: &str = "report.html";
pub(super) const TRIALS: &str = "trials.json";

const MOST_NOTE_BYTES: u64 = 64 << 10;
const FORFEITS_KEPT: u32 = 5;

pub(super) fn stored_seed(folder: &Path) -> Option<u64> {
    read_json::<Value>(&folder.join(DESCRIPTION)).ok()??["seed"].as_u64()
}

pub(super) fn stored_names(folder: &Path) -> Option<Vec<String>> {
    let description = read_json::<Value>(&folder.join(DESCRIPTION)).ok()??;
    Some(description["entries"].as_object()?.keys().cloned().collect())
}

/// Makes the folder for a new league, or checks that it holds this same one.
pub(super) fn claim<G: Recordable>(
    settings: &Settings<G>,
    folder: &Path,
) -> Result<(), LeagueError> {
    let entries =
        settings.entries.iter().map(|entry| (entry.name().to_owned(), entry.fingerprint().into()));
    let description = json!({
        "format": FORMAT,
        "game": G::NAME,
        "seed": settings.seed,
        "bot_timeout": settings.timeout.as_secs_f64(),
        "setup": settings.game.setup(),
        "entries": entries.collect::<Map<_, _>>(),
    });
    let changed = |difference| Err(LeagueError::Changed { folder: folder.into(), difference });
    match read_json::<Value>(&folder.join(DESCRIPTION))? {
        Some(stored) => difference(&stored, &description).map_or(Ok(()), changed),
        None => {
            if let Some(name) =
                [GAMES, STANDINGS, REPORT, TRIALS].iter().find(|name| folder.join(name).exists())
            {
                return changed(format!("it has a {name}, but no {DESCRIPTION}"));
            }
            fs::create_dir_all(folder).map_err(failed("create", folder))?;
            replace(&folder.join(DESCRIPTION), format!("{description:#}\n").as_bytes())
        }
    }
}

/// The first thing that differs, in words.
fn difference(stored: &Value, now: &Value) -> Option<String> {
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
    (["format", "game", "seed", "bot_timeout"]
        .iter()
        .find_map(|&key| changed(key, &stored[key], &now[key])))
    .or_else(|| keys("/setup/rules").iter().find_map(rule))
    .or_else(|| (stored["setup"] != now["setup"]).then(|| "its deck is different".into()))
    .or_else(|| keys("/entries").iter().find_map(entry))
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

/// Writes a whole file, so that a kill leaves the old one or the new.
pub(super) fn replace(path: &Path, content: &[u8]) -> Result<(), LeagueError> {
    let temporary = path.with_extension("tmp");
    fs::write(&temporary, content)
        .and_then(|()| fs::rename(&temporary, path))
        .map_err(failed("write", path))
}

/// Where an entry's standard error and first forfeits go. They are only evidence, so a failure to
/// write them does not stop the league.
#[derive(Clone, Debug)]
pub(super) struct EntryFolder {
    pub(super) name: String,
    path: PathBuf,
}

impl EntryFolder {
    /// A folder for each entry, under a name that is safe on any system.
    pub(super) fn create_all<G>(
        settings: &Settings<G>,
        league: &Path,
    ) -> Result<Vec<Self>, LeagueError> {
        let mut used = BTreeSet::new();
        let create = |name: &str| {
            let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
            let mut name: String = name.chars().take(50).map(safe).collect();
            while name.is_empty() || !used.insert(name.to_lowercase()) {
                name.push('_');
            }
            let path = league.join("entries").join(&name);
            fs::create_dir_all(&path).map_err(failed("create", &path))?;
            Ok(Self { name, path })
        };
        settings.entries.iter().map(|entry| entry.name()).map(create).collect()
    }

    /// Appends what it is given to the entry's `stderr.txt`, until that is full.
    pub(super) fn notes(&self) -> impl FnMut(&[u8]) + Send + use<> {
        let (path, mut is_full) = (self.path.join("stderr.txt"), false);
        move |bytes| {
            let append = || {
                let mut file = File::options().append(true).create(true).open(&path)?;
                let room = MOST_NOTE_BYTES.saturating_sub(file.metadata()?.len()) as usize;
                file.write_all(&bytes[..room.min(bytes.len())])?;
                io::Result::Ok(room <= bytes.len())
            };
            is_full = is_full || append().unwrap_or(true);
        }
    }

    pub(super) fn keep_forfeit(&self, cause: &str, record: &[u8]) {
        for path in
            (1..=FORFEITS_KEPT).map(|number| self.path.join(format!("forfeit-{number}.txt")))
        {
            if let Ok(mut file) = File::create_new(&path) {
                _ = file
                    .write_all(cause.as_bytes())
                    .and_then(|()| fs::write(path.with_extension("jsonl"), record));
                return;
            }
        }
    }
}
