//! One competitor.

use crate::program::Program;
use std::path::PathBuf;
use tabletop::text::excerpt;
use tabletop_arena::BotCommand;

const LONGEST_NAME: usize = 100;

/// A bot that plays in a league.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) name: String,
    label: Option<String>,
    /// `None` for a built-in bot. The error says why a hand-in cannot be run.
    pub(crate) program: Option<Result<Program, String>>,
}

impl Entry {
    /// The bot of this name in the league's roster.
    pub fn built_in(name: &str) -> Self {
        Self { name: excerpt(name.trim(), LONGEST_NAME), label: None, program: None }
    }

    /// A program that is run in `folder`.
    pub fn outside(name: &str, command: BotCommand, folder: impl Into<PathBuf>) -> Self {
        Self::handed_in(name, None, Ok(Program::in_place(command, folder.into())))
    }

    pub(crate) fn handed_in(
        name: &str,
        label: Option<String>,
        program: Result<Program, String>,
    ) -> Self {
        let label = label.map(|label| excerpt(label.trim(), LONGEST_NAME));
        Self { label, program: Some(program), ..Self::built_in(name) }
    }

    /// Its name, with any control codes spelled out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people know it by: the student's name if a course site gave that, or else its own.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        self.program.as_ref()?.as_ref().ok()
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.program.is_none()
    }

    pub(crate) fn is_usable(&self) -> bool {
        !matches!(self.program, Some(Err(_)))
    }

    pub(crate) fn fingerprint(&self) -> String {
        match &self.program {
            None => "built-in".into(),
            Some(Ok(program)) => program.fingerprint(),
            Some(Err(_)) => "unusable".into(),
        }
    }
}
