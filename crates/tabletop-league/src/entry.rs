//! One competitor.

use crate::{fingerprint::Fingerprint, hand_in::HandIn, program::Program};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};
use tabletop::text::excerpt;
use tabletop_arena::BotCommand;

pub(crate) const MOST_ENTRIES: usize = 1_000;
const LONGEST_NAME: usize = 100;

/// A bot that plays in a league.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) student: Option<Student>,
    /// The name of its own folder among the results.
    pub(crate) folder: String,
    pub(crate) is_built_in: bool,
    /// Whether it was only in an earlier export. It keeps its mark, but cannot play.
    pub(crate) is_absent: bool,
    pub(crate) fingerprint: Fingerprint,
    #[serde(skip)]
    pub(crate) source: Option<Source>,
}

/// Who handed it in, as a course site knows them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Student {
    pub(crate) site: Site,
    /// The site's own number or user name.
    pub(crate) id: String,
    /// The name under which the site takes their feedback.
    pub(crate) feedback_name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Site {
    Moodle,
    Blackboard,
    Canvas,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    InPlace(Box<Program>),
    HandIn(Arc<HandIn>),
}

impl Entry {
    /// The bot of this name in the league's roster.
    pub fn built_in(name: &str) -> Self {
        Self { is_built_in: true, ..Self::named(name) }
    }

    /// A program that is run in `folder`.
    pub fn outside(name: &str, command: BotCommand, folder: impl AsRef<Path>) -> Self {
        let source = Source::InPlace(Program::in_place(command, folder.as_ref()).into());
        Self { source: Some(source), ..Self::named(name) }
    }

    pub(crate) fn named(name: &str) -> Self {
        Self { name: printable_name(name), label: printable_name(name), ..Self::default() }
    }

    /// Its name, with any control codes spelled out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people know it by: the student's name if a course site gave that, or else its own.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.student.as_ref().map(|student| &*student.id).filter(|id| !id.is_empty())
    }

    pub(crate) fn hand_in(&self) -> Option<&HandIn> {
        if let Some(Source::HandIn(hand_in)) = &self.source { Some(hand_in) } else { None }
    }

    pub(crate) fn in_place(&self) -> Option<&Program> {
        if let Some(Source::InPlace(program)) = &self.source { Some(program) } else { None }
    }
}

pub(crate) fn printable_name(name: &str) -> String {
    excerpt(name.trim(), LONGEST_NAME)
}
