//! The command that runs a bot.

use std::{fmt, str::FromStr};

/// A program and its arguments. Parsing splits words as a shell would; no shell is run.
///
/// ```
/// let command: tabletop_arena::BotCommand = "python3 'my bot.py'".parse()?;
/// assert_eq!(command, tabletop_arena::BotCommand::new("python3", ["my bot.py"]));
/// # Ok::<(), tabletop_arena::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

/// Text that is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It has no words.
    #[error("the command is empty")]
    Empty,
    /// It ends inside a quotation or after a backslash.
    #[error("the command has an unclosed quote or ends in a backslash")]
    Unclosed,
}

impl BotCommand {
    /// A command from words that are split already.
    pub fn new(program: &str, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }
}

impl FromStr for BotCommand {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let words = shlex::split(text).ok_or(CommandError::Unclosed)?;
        let (program, arguments) = words.split_first().ok_or(CommandError::Empty)?;
        Ok(Self::new(program, arguments))
    }
}

/// Text that parses to the same command.
impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [&self.program].into_iter().chain(&self.arguments).map(String::as_str);
        f.pad(&shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default())
    }
}
