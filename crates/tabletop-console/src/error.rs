//! The errors that have an exit status of their own. Any other is status 1.

use std::fmt::Display;

/// The run stops here, and that is no failure: the person quit, input ended, output closed, or a
/// signal came.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("stopped")]
pub struct Halt;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(String);

/// An error in how the program was called, which is exit status 2.
pub fn usage(why: impl Display) -> anyhow::Error {
    Usage(why.to_string()).into()
}
