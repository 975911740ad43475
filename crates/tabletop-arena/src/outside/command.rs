//! The command that runs a bot.

use std::{fmt, str::FromStr};

/// A program and its arguments. No shell is run, so parsing refuses what only a shell could do.
///
/// Words are split as a POSIX shell would. On Windows a backslash is an ordinary character, unless
/// it comes before a double quote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

/// Text that is not a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("the command is empty")]
    Empty,
    #[error("the command has an unclosed quote or ends in a backslash")]
    Unclosed,
    #[error("the command has one of | & ; < > ( or a line break, {NO_SHELL}")]
    ShellOperator,
    #[error("the command has $, ` or ~ to be expanded, {NO_SHELL}")]
    ShellExpansion,
    #[error("the command begins with NAME=VALUE, {NO_SHELL}")]
    ShellAssignment,
}

const NO_SHELL: &str = "but no shell runs it: write sh -c '...' to have one, or put quotes round \
                        what is meant as plain text";

/// Whose rules a command follows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Platform {
    Posix,
    Windows,
}

const HERE: Platform = if cfg!(windows) { Platform::Windows } else { Platform::Posix };

impl BotCommand {
    /// A command from words that are split already. They are passed on as they are.
    pub fn new(program: &str, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    /// The program, and then its arguments.
    pub fn words(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.program).chain(&self.arguments)
    }

    fn parse(text: &str, platform: Platform) -> Result<Self, CommandError> {
        let text = match platform {
            Platform::Posix => text.into(),
            Platform::Windows => escape_backslashes(text),
        };
        let words = shlex::split(&text).ok_or(CommandError::Unclosed)?;
        let (program, arguments) = words.split_first().ok_or(CommandError::Empty)?;
        refuse_shell_syntax(&text, platform)?;
        Ok(Self::new(program, arguments))
    }

    fn spell(&self, platform: Platform) -> String {
        let quote = |word: &String| match platform {
            Platform::Windows if word.contains(['\\', '$', '`']) => {
                format!("'{}'", word.replace('\'', r#"'"'"'"#))
            }
            _ => shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into(),
        };
        self.words().map(quote).collect::<Vec<_>>().join(" ")
    }
}

/// Doubles the backslashes that Windows takes as plain, so that POSIX splitting keeps them.
fn escape_backslashes(text: &str) -> String {
    let (mut escaped, mut quote, mut is_escaped) = (String::new(), None, false);
    for (at, c) in text.char_indices() {
        escaped.push(c);
        match (c, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', Some('\'')) => {}
            ('\\', _) if text[at..].trim_start_matches('\\').starts_with('"') => is_escaped = true,
            ('\\', _) => escaped.push('\\'),
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
    }
    escaped
}

/// `text` with a `"` in place of each quoted or escaped character, and without its comments.
fn unquoted_part(text: &str) -> String {
    let (mut bare, mut quote, mut chars) = (String::new(), None, text.chars());
    while let Some(c) = chars.next() {
        let mut kept = '"';
        match (c, quote) {
            ('\\', None | Some('"')) => _ = chars.next(),
            ('\'' | '"', None) => quote = Some(c),
            ('#', None) if bare.chars().next_back().is_none_or(|c| c.is_ascii_whitespace()) => {
                chars.find(|&c| c == '\n');
                kept = '\n';
            }
            (_, None) => kept = c,
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        bare.push(kept);
    }
    bare
}

/// Lets through what is common in names and means nothing there: `bot(1).py`, `Outer$Inner`,
/// Java's `lib/*`, and on Windows its `a.jar;b.jar`.
fn refuse_shell_syntax(text: &str, platform: Platform) -> Result<(), CommandError> {
    let bare = unquoted_part(text);
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let has_operator = |word: &str| {
        let separates = word.contains(';') && (platform == Platform::Posix || word.ends_with(';'));
        separates || word.contains(['|', '&', '<', '>']) || word.starts_with('(')
    };
    let has_expansion = |word: &str| {
        let expands = |(at, _)| match word[at + 1..].chars().next() {
            Some('(' | '{') => true,
            Some(_) => !word[..at].ends_with(is_name),
            None => false,
        };
        word.match_indices('$').any(expands) || word.contains('`') || word.starts_with('~')
    };
    let words = || bare.split_ascii_whitespace();
    let assigned = words().next().and_then(|first| first.split_once('='));
    if words().any(has_expansion) {
        Err(CommandError::ShellExpansion)
    } else if words().any(has_operator) || bare.trim().contains('\n') {
        Err(CommandError::ShellOperator)
    } else if assigned.is_some_and(|(name, _)| !name.is_empty() && name.chars().all(is_name)) {
        Err(CommandError::ShellAssignment)
    } else {
        Ok(())
    }
}

impl FromStr for BotCommand {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        Self::parse(text, HERE)
    }
}

/// Text that parses to the same command. It keeps any control codes, so escape it for a terminal.
impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell(HERE))
    }
}

#[cfg(test)]
mod tests {
    use super::CommandError::{ShellAssignment, ShellExpansion, ShellOperator};
    use super::{BotCommand, Platform::*};

    #[test]
    fn unquoted_shell_syntax_is_refused() {
        let operators = ["a | b", "a|b", "a 2>c", "a <c", "a && b", "a &", "a; b", "(a)", "a\nb"];
        let expansions = ["a $(b)", "a `b`", "$HOME/a", "a --b=$C", "a b${C}", "a ~/b", "a $'b'"];
        for (texts, error) in [
            (&operators[..], ShellOperator),
            (&["a 'b'>c", "a \"it's\" | b", "a # it's\nb"], ShellOperator),
            (&expansions, ShellExpansion),
            (&["DEBUG=1 a", "A='b c' d"], ShellAssignment),
        ] {
            for (text, platform) in texts.iter().flat_map(|text| [(text, Posix), (text, Windows)]) {
                assert_eq!(BotCommand::parse(text, platform), Err(error), "{text}");
            }
            assert!(error.to_string().contains("sh -c"));
        }
    }

    #[test]
    fn words_are_split_as_the_platform_does() {
        for (platform, text, words) in [
            (Posix, "sh -c 'a | b > $C'", &["sh", "-c", "a | b > $C"][..]),
            (Posix, r#"a "b;\"|" \| c\ d # e | f"#, &["a", "b;\"|", "|", "c d"]),
            (
                Posix,
                "java -cp lib/* A$B b(1) c=d\n",
                &["java", "-cp", "lib/*", "A$B", "b(1)", "c=d"],
            ),
            (Windows, r"C:\Python\python.exe b.py", &[r"C:\Python\python.exe", "b.py"]),
            (Windows, r#""C:\A B\c.exe" \\d\e f\"#, &[r"C:\A B\c.exe", r"\\d\e", r"f\"]),
            (Windows, r#"a "b\\" \"c 'd\ e' f;g"#, &["a", r"b\", "\"c", r"d\ e", "f;g"]),
        ] {
            let command = BotCommand::new(words[0], words[1..].iter().copied());
            assert_eq!(BotCommand::parse(text, platform), Ok(command), "{text}");
        }
    }

    #[test]
    fn any_command_is_spelled_so_that_it_parses_to_itself() {
        let pieces = ["", "a", " ", "\\", "'", "\"", "|", "$a", "`", "~", "=", "#", "\n", "(", ";"];
        let pairs = pieces.iter().flat_map(|a| pieces.map(|b| format!("{a}{b}")));
        for word in pairs.flat_map(|pair| pieces.map(|c| format!("{pair}{c}"))) {
            let command = BotCommand::new(&word, [&word]);
            for platform in [Posix, Windows] {
                let text = command.spell(platform);
                assert_eq!(BotCommand::parse(&text, platform).as_ref(), Ok(&command), "{text}");
            }
        }
    }
}
