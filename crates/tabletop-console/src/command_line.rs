//! Commands that are printed for the user to paste into a shell.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::Path;
use tabletop::text::is_control;
use tabletop_text::join;

/// The words of a command, or some of them. They display with the quotes that a shell needs.
#[derive(Clone, Debug, Default)]
pub struct CommandLine(Vec<OsString>);

impl CommandLine {
    pub(crate) fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word.to_string_lossy().split('=').next() == Some(flag))
    }

    /// These words, which have spaces between them.
    pub fn new(words: &str) -> Self {
        Self(words.split_whitespace().map(Into::into).collect())
    }

    /// Adds a word.
    #[must_use]
    pub fn word(mut self, word: impl Display) -> Self {
        self.0.push(word.to_string().into());
        self
    }

    /// Adds a path, so that it is not read as a flag.
    #[must_use]
    pub fn path(mut self, path: &Path) -> Self {
        let like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.0.push(if like_a_flag { Path::new(".").join(path).into() } else { path.into() });
        self
    }

    /// Adds `--name=value`, if there is a value.
    #[must_use]
    pub fn flag(self, name: &str, value: Option<impl Display>) -> Self {
        self.path_flag(name, value.map(|value| value.to_string()))
    }

    /// Adds `--name=path`, if there is a path.
    #[must_use]
    pub fn path_flag(mut self, name: &str, path: Option<impl AsRef<OsStr>>) -> Self {
        self.0.extend(
            path.map(|path| [format!("--{name}=").as_ref(), path.as_ref()].join(OsStr::new(""))),
        );
        self
    }

    /// Adds more words.
    #[must_use]
    pub fn and(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    /// The first flag, without its value.
    pub(crate) fn first_flag(&self) -> Option<String> {
        self.0.first()?.to_string_lossy().split('=').next().map(String::from)
    }

    /// `play`, with the flags that choose one game of a seed.
    pub(crate) fn play(program: &str, seed: u64, game_number: u64) -> Self {
        Self::new(&format!("{program} play --seed {seed} --game-number {game_number}"))
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.0.iter().map(|word| quoted(word)), " "))
    }
}

fn quoted(word: &OsStr) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "-_.,/=".contains(c);
    match word.to_str().filter(|word| !word.contains(is_control)) {
        Some(word) if !word.is_empty() && word.chars().all(is_safe) => word.into(),
        _ if cfg!(windows) => format!("\"{}\"", word.display().to_string().replace('"', "\\\"")),
        Some(word) => shlex::try_quote(word).map(String::from).unwrap_or_default(),
        // These bytes cannot be shown as they are, so the shell is told how to make them.
        None => {
            let spell = |&byte: &u8| match char::from(byte) {
                c if is_safe(c) && c != '-' => c.to_string(),
                _ => format!("\\{byte:03o}"),
            };
            format!("\"$(printf '{}')\"", join(word.as_encoded_bytes().iter().map(spell), ""))
        }
    }
}
