//! Finding the entries in a folder, or in a roster.

mod roster;
mod text_file;

use super::entry::{Entry, Program};
use super::error::{LeagueError, failed};
use crate::BotCommand;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use tabletop::text::excerpt;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const COMMAND_FILE: &str = "command.txt";

/// The programs that were handed in.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entries {
    /// In the order of their files' names, or of the roster's rows.
    pub found: Vec<Entry>,
    /// What a folder had that is not an entry.
    pub passed_over: Vec<PassedOver>,
    /// The encoding of a roster that is not Unicode. Tell the user, as a guess can be wrong.
    pub guessed_encoding: Option<&'static str>,
}

/// A file or folder that is not an entry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassedOver {
    /// Its name, which is safe to print.
    pub name: String,
    /// Why it is not an entry.
    pub why: String,
}

impl Entries {
    /// Reads a folder of programs, one program, or a roster: a `name,command` table. A program is
    /// named after its file, with the extension if that alone tells it from another or from one of
    /// the names that are `taken`.
    ///
    /// # Errors
    /// If `path` cannot be read, or is a roster with a row that is wrong.
    pub fn read(path: &Path, taken: &[&str]) -> Result<Self, LeagueError> {
        let paths = match fs::metadata(path).map_err(failed("read", path))?.is_dir() {
            true => list(path).map_err(failed("read", path))?,
            false if roster::has_table_extension(path) || command_for(path).is_err() => {
                return roster::read(path, folder_of(path));
            }
            false => vec![path.into()],
        };
        let (mut programs, mut passed_over) = (Vec::new(), Vec::new());
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let short = if path.is_dir() { name.clone() } else { stem(&path) };
            match program_at(&path) {
                Ok(program) => programs.push((short, name, program)),
                Err(why) => passed_over.push(PassedOver { name: excerpt(&name, 100), why }),
            }
        }
        let all = programs.iter().map(|(short, ..)| short.as_str()).chain(taken.iter().copied());
        let all: Vec<_> = all.map(str::to_lowercase).collect();
        let entry = |(short, name, program): (String, String, Program)| {
            let is_shared = all.iter().filter(|other| **other == short.to_lowercase()).count() > 1;
            let is_taken = taken.iter().any(|taken| taken.eq_ignore_ascii_case(&name));
            let name = if is_taken { format!("{name} (entry)") } else { name };
            Entry::with_program(if is_shared { &name } else { &short }, program)
        };
        Ok(Self {
            found: programs.into_iter().map(entry).collect(),
            passed_over,
            guessed_encoding: None,
        })
    }
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|item| Ok(item?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The program that this file or subfolder is, or why it is none.
fn program_at(path: &Path) -> Result<Program, String> {
    if !path.is_dir() {
        return Ok(Program {
            command: command_for(path)?,
            folder: folder_of(path).into(),
            owns_folder: false,
        });
    }
    check_not_hidden(path)?;
    let files = list(path).map_err(|why| format!("it cannot be read: {why}"))?;
    let is_command_file = |file: &&PathBuf| {
        file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(COMMAND_FILE))
    };
    let command = match files.iter().find(is_command_file) {
        Some(file) => read_command(file).map_err(|why| format!("its {COMMAND_FILE}: {why}"))?,
        None => obvious_command(path, &files)?,
    };
    Ok(Program { command, folder: path.into(), owns_folder: true })
}

fn read_command(file: &Path) -> Result<BotCommand, String> {
    let text = text_file::read(file).map_err(|why| why.to_string())?.text;
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    match (lines.next(), lines.next()) {
        (Some(line), None) => line.parse().map_err(|why| format!("{why}")),
        _ => Err("it must have one command, on one line".into()),
    }
}

/// The only program among `files`, or the only one that is called main, bot or after the folder.
fn obvious_command(folder: &Path, files: &[PathBuf]) -> Result<BotCommand, String> {
    let mut programs: Vec<_> =
        files.iter().filter_map(|file| Some((stem(file), command_for(file).ok()?))).collect();
    if programs.is_empty() {
        return Err(format!("it has no program and no {COMMAND_FILE}"));
    } else if programs.len() > 1 {
        let usual = ["main".into(), "bot".into(), stem(folder).to_lowercase()];
        programs.retain(|(name, _)| usual.contains(&name.to_lowercase()));
    }
    match <[_; 1]>::try_from(programs) {
        Ok([(_, command)]) => Ok(command),
        Err(_) => Err(format!("it has several programs; a {COMMAND_FILE} can say which to run")),
    }
}

/// The command that runs a file from its own folder.
fn command_for(file: &Path) -> Result<BotCommand, String> {
    check_not_hidden(file)?;
    let name = file.file_name().and_then(|name| name.to_str()).ok_or("its name is not Unicode")?;
    let (name, extension) =
        (format!("./{name}"), file.extension().unwrap_or_default().to_ascii_lowercase());
    match extension.to_str() {
        _ if !file.is_file() => Err("it is not a regular file".into()),
        Some("py") => Ok(BotCommand::new(PYTHON, [name])),
        Some("js" | "mjs") => Ok(BotCommand::new("node", [name])),
        Some("java") if name.ends_with(".java") => Ok(BotCommand::new("java", [name])),
        Some("jar") => Ok(BotCommand::new("java", ["-jar", &name])),
        _ if is_executable(file) => Ok(BotCommand::new(&name, [""; 0])),
        _ => Err("it is not a .py, .js, .java or .jar file, nor an executable program".into()),
    }
}

/// Names like these are what a system or a tool leaves behind.
fn check_not_hidden(path: &Path) -> Result<(), String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.starts_with('.')
        || name.starts_with("__")
        || name.ends_with('~')
        || name == "node_modules"
    {
        true => Err("it is hidden, or was left by a tool".into()),
        false => Ok(()),
    }
}

/// Every file from a USB stick is marked executable, so its first bytes must say so too.
#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::{io::Read, os::unix::fs::PermissionsExt};
    let mut start = [0; 4];
    file.metadata().is_ok_and(|about| about.permissions().mode() & 0o111 != 0)
        && fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, [b'#', b'!', ..] | b"\xef\xbb\xbf#" | b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|end| {
        ["exe", "bat", "cmd"].iter().any(|known| end.eq_ignore_ascii_case(known))
    })
}
