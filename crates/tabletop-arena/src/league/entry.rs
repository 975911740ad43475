//! One competitor.

use super::program::Program;
use crate::BotCommand;
use std::path::PathBuf;
use tabletop::text::excerpt;
use tabletop_files::legacy_spellings;

const LONGEST_NAME: usize = 100;

/// A bot that plays in a league.
#[derive(Clone, Debug)]
pub struct Entry {
    name: String,
    label: Option<String>,
    /// `None` for a built-in bot. The error says why a hand-in cannot be run.
    pub(super) program: Option<Result<Program, String>>,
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

    pub(super) fn handed_in(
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

    /// This entry under the one of `names` that another guess at its roster's encoding gave it.
    pub(super) fn as_known_among(&self, names: &[String]) -> Self {
        let spellings: Vec<_> = legacy_spellings(&self.name).collect();
        let is_same =
            |name: &&String| legacy_spellings(name).any(|bytes| spellings.contains(&bytes));
        let known = names.iter().filter(|_| !names.contains(&self.name)).find(is_same);
        Self { name: known.unwrap_or(&self.name).clone(), ..self.clone() }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        self.program.as_ref()?.as_ref().ok()
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.program.is_none()
    }

    pub(super) fn is_usable(&self) -> bool {
        !matches!(self.program, Some(Err(_)))
    }

    pub(super) fn fingerprint(&self) -> String {
        match &self.program {
            None => "built-in".into(),
            Some(Ok(program)) => program.fingerprint(),
            Some(Err(_)) => "unusable".into(),
        }
    }
}
