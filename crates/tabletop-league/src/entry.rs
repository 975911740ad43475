//! One competitor.

use crate::fingerprint::{self, FileHashes};
use crate::{hand_in::HandIn, program::Program};
use std::{
    path::Path,
    sync::{Arc, OnceLock},
};
use tabletop::text::excerpt;
use tabletop_arena::BotCommand;

pub(crate) const MOST_ENTRIES: usize = 1_000;
const LONGEST_NAME: usize = 100;

/// A bot that plays in a league.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) name: String,
    label: Option<String>,
    pub(crate) source: Source,
    /// The program that plays for it, once that has been found.
    pub(crate) chosen: OnceLock<Option<Program>>,
    /// Which that was in its trial, as its name and its way.
    pub(crate) tried: OnceLock<[String; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    BuiltIn,
    InPlace(Box<Program>),
    HandIn(Arc<HandIn>),
}

impl Entry {
    /// The bot of this name in the league's roster.
    pub fn built_in(name: &str) -> Self {
        let name = excerpt(name.trim(), LONGEST_NAME);
        Self {
            name,
            label: None,
            source: Source::BuiltIn,
            chosen: OnceLock::new(),
            tried: OnceLock::new(),
        }
    }

    /// A program that is run in `folder`.
    pub fn outside(name: &str, command: BotCommand, folder: impl AsRef<Path>) -> Self {
        let source = Source::InPlace(Program::in_place(command, folder.as_ref()).into());
        Self { source, ..Self::built_in(name) }
    }

    pub(crate) fn handed_in(name: &str, label: Option<String>, hand_in: HandIn) -> Self {
        let label = label.map(|label| excerpt(label.trim(), LONGEST_NAME));
        Self { label, source: Source::HandIn(hand_in.into()), ..Self::built_in(name) }
    }

    /// Its name, with any control codes spelled out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people know it by: the student's name if a course site gave that, or else its own.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub(crate) fn hand_in(&self) -> Option<&HandIn> {
        if let Source::HandIn(hand_in) = &self.source { Some(hand_in) } else { None }
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn)
    }

    pub(crate) fn file_hashes(&self) -> Option<FileHashes> {
        match &self.source {
            Source::BuiltIn => None,
            Source::InPlace(program) => {
                Some(fingerprint::of_files(&program.folder, &program.readable))
            }
            Source::HandIn(hand_in) => Some(hand_in.hashes.clone()),
        }
    }

    pub(crate) fn fingerprint(&self) -> String {
        match &self.source {
            Source::BuiltIn => "built-in".into(),
            Source::InPlace(program) => {
                fingerprint::of_code(&program.command, &program.folder, false)
            }
            Source::HandIn(_) => "hand-in".into(),
        }
    }
}
