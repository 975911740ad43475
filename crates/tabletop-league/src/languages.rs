//! Which files are programs, and what runs them.

use crate::files::{extension_of, read_text};
use std::path::Path;
use tabletop_arena::BotCommand;
use tabletop_files::read_up_to;

pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The file in which a student can say how their program is started.
pub(crate) const COMMAND_FILE: &str = "command.txt";

/// How a script begins, with and without a byte-order mark, and how a program for Linux or macOS does.
const EXECUTABLE: [&[u8]; 5] =
    [b"#!", b"\xef\xbb\xbf#", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// The words that come before a file to run it, if it is a program. `name` is what it is called.
pub(crate) fn interpreter(name: &str, file: &Path) -> Option<&'static str> {
    match &*extension_of(name) {
        "py" => Some(PYTHON),
        "js" | "mjs" | "cjs" => Some("node"),
        "java" => Some("java"),
        "jar" => Some("java -jar"),
        "exe" | "bat" | "cmd" if cfg!(windows) => Some(""),
        "class" | "o" | "so" | "dylib" | "txt" | "md" | "csv" | "dat" => None,
        _ if cfg!(windows) => None,
        _ => {
            // Its mode does not tell, as archives and USB sticks do not keep that.
            let start = read_up_to(file, 4).ok()?;
            EXECUTABLE.iter().any(|sign| start.starts_with(sign)).then_some("")
        }
    }
}

/// The command that runs the file at this relative `path`, with the `words` of its [`interpreter`].
pub(crate) fn command(words: &str, path: &Path) -> BotCommand {
    let path = format!("./{}", path.display());
    let words = Vec::from_iter(words.split_whitespace().chain([&*path]));
    BotCommand::new(words[0], words[1..].iter().copied())
}

pub(crate) fn read_command(file: &Path) -> Result<BotCommand, String> {
    let text = read_text(file).map_err(|why| why.to_string())?.text;
    let lines = text.split(['\r', '\n']).map(str::trim);
    match Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with('#')))[..] {
        [line] => line.parse().map_err(|why| format!("{why}")),
        _ => Err("it must have one command, on one line".into()),
    }
}
