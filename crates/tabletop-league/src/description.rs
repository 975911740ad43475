//! `league.json`: what a league was begun with, and how a later run differs from that.

use crate::{entry::Entry, error::LeagueError, hand_in::HandIn, league::League};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::path::Path;
use tabletop::{Game, record::Recordable};
use tabletop_text::Narrator;

pub(crate) const FORMAT: u64 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) format: u64,
    pub(crate) game: String,
    pub(crate) seed: u64,
    pub(crate) games: u32,
    pub(crate) bot_timeout: f64,
    pub(crate) bot_start_timeout: f64,
    pub(crate) setup: Value,
    pub(crate) entries: Vec<Entry>,
    pub(crate) field: Field,
}

/// Whom the stored games are between.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Field {
    /// In order.
    pub(crate) names: Vec<String>,
    /// Whether the games of each fixture have one deal between them.
    pub(crate) shares_deals: bool,
}

/// The entries that an update concerns, by their labels.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub new: Vec<String>,
    pub changed: Vec<String>,
    /// These were in an earlier export, and are not in this one.
    pub absent: Vec<String>,
}

impl Description {
    pub(crate) fn of<N: Narrator>(league: &League<N>, field: Field) -> Self {
        Self {
            format: FORMAT,
            game: N::Game::NAME.into(),
            seed: league.seed,
            games: league.games,
            bot_timeout: league.machine.limits.answer.as_secs_f64(),
            bot_start_timeout: league.machine.limits.start.as_secs_f64(),
            setup: json!(league.game.setup()),
            entries: league.entries.clone(),
            field,
        }
    }

    /// Checks that `league` may go on from this one, which is in `folder`. Its entries take over their
    /// own folders, and are joined by those that are absent.
    pub(crate) fn carry_on<N: Narrator>(
        &self,
        league: &mut League<N>,
        folder: &Path,
    ) -> Result<Changes, LeagueError> {
        if let Some(difference) = self.other_setting(&Self::of(league, Field::default())) {
            return Err(LeagueError::Changed { folder: folder.into(), difference });
        }
        let admit = |entry: &Entry, what: &str| {
            let (folder, difference) =
                (folder.into(), format!("the entry \"{}\" {what}", entry.name));
            match (entry.is_built_in, league.update) {
                (true, _) => Err(LeagueError::Changed { folder, difference }),
                (false, false) => Err(LeagueError::OtherHandIns { folder, difference }),
                (false, true) => Ok(entry.label.clone()),
            }
        };
        let (mut changes, mut earlier) = (Changes::default(), self.entries.clone());
        for entry in &mut league.entries {
            let Some(old) = earlier.extract_if(.., |old| has_one_owner(old, entry)).next() else {
                changes.new.push(admit(entry, "is new")?);
                continue;
            };
            match old.fingerprint.change(&entry.fingerprint) {
                Some(file) => {
                    let file = HandIn::as_handed_in(file.as_ref());
                    changes.changed.push(admit(entry, &format!("has changed: see {file}"))?);
                }
                None => (entry.name, entry.fingerprint) = (old.name, old.fingerprint),
            }
            entry.folder = old.folder;
        }
        for old in earlier {
            if !old.is_absent {
                changes.absent.push(admit(&old, "is missing now")?);
            }
            league.entries.push(Entry { is_absent: true, source: None, ..old });
        }
        Ok(changes)
    }

    /// The first setting that differs, in words. A limit may grow.
    fn other_setting(&self, now: &Self) -> Option<String> {
        let differs = |key: &str, before: Value, after: Value| {
            (before != after)
                .then(|| format!("its {} is {before}, not {after}", key.replace('_', "-")))
        };
        let mut rules = self.setup["rules"].as_object().into_iter().flatten();
        let rule = |(key, before): (&String, &Value)| {
            differs(key, before.clone(), now.setup["rules"][key].clone())
        };
        let timeout = now.bot_timeout.min(self.bot_timeout);
        differs("game", json!(self.game), json!(now.game))
            .or(differs("seed", self.seed.into(), now.seed.into()))
            .or(differs("bot_timeout", self.bot_timeout.into(), timeout.into()))
            .or(rules.find_map(rule))
            .or((self.setup != now.setup).then(|| "its deck is different".into()))
    }

    pub(crate) fn has_more_time_than(&self, earlier: &Self) -> bool {
        self.bot_timeout > earlier.bot_timeout || self.bot_start_timeout > earlier.bot_start_timeout
    }
}

/// A site's own number stays the same when a student's name or file changes.
fn has_one_owner(old: &Entry, new: &Entry) -> bool {
    match old.id().zip(new.id()) {
        Some((old, new)) => old == new,
        None => old.label == new.label && old.is_built_in == new.is_built_in,
    }
}
