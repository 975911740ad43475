//! How a program failed, and whose fault that is.

use serde::{Deserialize, Serialize};
use std::io::{self, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// What runs it is missing or broken. That may be the machine's fault, so the verdict is not
    /// stored, and the next run tries again.
    NotStarted,
    /// With a longer limit it is tried again.
    Timeout,
    /// It passed one of the sandbox's limits.
    Limit,
    /// It exited with an error.
    Crash,
    /// Anything else that its author must mend.
    Mistake,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) kind: FaultKind,
    /// It follows the entry's name.
    pub(crate) cause: String,
    /// The compiler's words, or the end of the program's standard error.
    pub(crate) words: String,
}

impl Failure {
    pub(crate) fn new(kind: FaultKind, cause: String) -> Self {
        Self { kind, cause, words: String::new() }
    }
}

/// Whether the system has run out of memory, processes, space or open files.
pub(crate) fn is_a_shortage(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::OutOfMemory
            | ErrorKind::WouldBlock
            | ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::FileTooLarge
    ) || cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24))
}
