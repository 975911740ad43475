//! One student's files. They are copied to a folder of their own, so that no entry affects another,
//! and nothing that a bot writes changes what was handed in.

use super::archive::{self, Budget};
use super::course_site::{SiteName, blackboard_title, name_in_note};
use super::files::{self, extension_of, files_under, folder_of, name_of, stem_of};
use super::{java, programs};
use crate::{fingerprint, program::Program};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tabletop_arena::BotCommand;

const COMMAND_FILE: &str = "command.txt";
/// How deep archives may lie within archives.
const DEEPEST_ARCHIVE: usize = 3;

pub(super) struct HandIn {
    /// What a course site tells of who it is from.
    pub(super) student: Option<Student>,
    /// Each file or folder, with its name in the copy. A folder's is empty.
    pub(super) parts: Vec<(PathBuf, String)>,
}

pub(super) struct Student {
    key: String,
    pub(super) name: String,
    pub(super) number: String,
}

impl HandIn {
    /// Gathers each student's items. One that no course site has named stands alone.
    pub(super) fn gather(items: Vec<PathBuf>) -> Vec<Self> {
        let names: Vec<_> = items.iter().map(|item| name_of(item)).collect();
        let title = blackboard_title(&names);
        let parsed: Vec<_> = names.iter().map(|name| SiteName::parse(name, title)).collect();
        let mut all: Vec<Self> = Vec::new();
        for ((item, name), site) in items.into_iter().zip(&names).zip(&parsed) {
            let Some(site) = site else {
                let name = if item.is_dir() { "" } else { name };
                all.push(Self { student: None, parts: vec![(item, name.into())] });
                continue;
            };
            if parsed
                .iter()
                .flatten()
                .any(|other| other.key == site.key && other.attempt > site.attempt)
            {
                continue;
            }
            let is_theirs =
                |hand_in: &Self| hand_in.student.as_ref().is_some_and(|it| it.key == site.key);
            let at = all.iter().position(is_theirs).unwrap_or_else(|| {
                let student = Student {
                    key: site.key.clone(),
                    name: site.student.into(),
                    number: site.number.into(),
                };
                all.push(Self { student: Some(student), parts: Vec::new() });
                all.len() - 1
            });
            let is_a_note = site.file.is_empty() && !item.is_dir();
            if let Some(student) = &mut all[at].student
                && is_a_note
                && let Some(name) = name_in_note(&item)
            {
                student.name = name;
            }
            let name = if is_a_note { name } else { &site.file };
            all[at].parts.push((item, name.clone()));
        }
        all
    }

    /// Copies it into `folder`, and finds its program there. It gives the part that holds that too.
    pub(super) fn stage(&self, folder: &Path) -> io::Result<(Result<Program, String>, &Path)> {
        fs::create_dir_all(folder)?;
        let first = &self.parts[0].0;
        for (part, name) in &self.parts {
            match files::copy(part, &folder.join(name)) {
                Err(why) if why.kind() == io::ErrorKind::PermissionDenied => {
                    return Ok((Err(format!("it cannot be read: {why}")), first));
                }
                copied => copied?,
            }
        }
        let main = match self.find_main(folder) {
            Ok(main) => main,
            Err(why) => return Ok((Err(why), first)),
        };
        let holds_main = |(part, name): &&(PathBuf, String)| match name.is_empty() {
            true => part.join(name_of(&main)).exists() && folder_of(&main) == folder,
            false => folder.join(name) == main,
        };
        let origin = self.parts.iter().find(holds_main).map(|(part, _)| part);
        Ok((program(folder, &main, origin), origin.unwrap_or(first)))
    }

    /// The program, or the file with its command. Archives are unpacked until there is one.
    fn find_main(&self, folder: &Path) -> Result<PathBuf, String> {
        let (first, name) = &self.parts[0];
        if self.student.is_none() && programs::command_for(first).is_ok() {
            return Ok(folder.join(name));
        }
        let listed = |files: &[PathBuf]| {
            let names = files
                .iter()
                .take(8)
                .map(|file| tabletop_files::printable(file.strip_prefix(folder).unwrap_or(file)));
            names.chain((files.len() > 8).then(|| "and more".into())).collect::<Vec<_>>().join(", ")
        };
        let mut budget = Budget::HAND_IN;
        for depth in 0.. {
            let files = files_under(folder);
            let commands =
                files.iter().filter(|file| name_of(file).eq_ignore_ascii_case(COMMAND_FILE));
            if let Some(command) = commands.min_by_key(|file| file.iter().count()) {
                return Ok(command.clone());
            }
            let candidates = match programs::choose(folder, &files, &stem_of(first)) {
                Ok(main) => return Ok(main),
                Err(candidates) => candidates,
            };
            let archives: Vec<_> = files
                .iter()
                .filter(|file| archive::stem(&name_of(file)).is_some() && !file.is_symlink())
                .collect();
            if !candidates.is_empty() {
                return Err(format!(
                    "it has several programs: {}; call one main, or add a {COMMAND_FILE}",
                    listed(&candidates)
                ));
            } else if files.is_empty() {
                return Err("it is empty".into());
            } else if archives.is_empty() {
                return Err(format!(
                    "it has no program and no {COMMAND_FILE}, but only {}",
                    listed(&files)
                ));
            } else if depth == DEEPEST_ARCHIVE {
                break;
            }
            for file in archives {
                // The folder takes the archive's place, and so is new, and holds no link.
                let packed = file.with_file_name(format!(".{}", name_of(file)));
                let unpacked = fs::rename(file, &packed)
                    .and_then(|()| archive::unpack(&packed, file, &mut budget));
                unpacked.map_err(|why| {
                    format!("{} cannot be unpacked: {why}", listed(std::slice::from_ref(file)))
                })?;
            }
        }
        Err(format!("its archives lie more than {DEEPEST_ARCHIVE} deep"))
    }
}

fn program(folder: &Path, main: &Path, origin: Option<&PathBuf>) -> Result<Program, String> {
    let is_a_command = name_of(main).eq_ignore_ascii_case(COMMAND_FILE);
    let command = match is_a_command {
        true => read_command(main).map_err(|why| format!("its {COMMAND_FILE}: {why}"))?,
        false => programs::command_for(main)?,
    };
    let fingerprint = match origin {
        Some(origin) if origin.is_dir() => fingerprint::of_code(&command, origin, true),
        Some(file) => fingerprint::of_code(
            programs::command_for(file).as_ref().unwrap_or(&command),
            folder_of(file),
            false,
        ),
        None => String::new(),
    };
    let mut program = Program::copied(command, folder_of(main), folder, fingerprint);
    if extension_of(main) == "java" {
        program.folder = files::unwrapped(folder);
        let commands = java::prepare(&program.folder, main, &files_under(folder));
        let [compile, run] = commands.map_err(|why| format!("its Java cannot be read: {why}"))?;
        (program.compile, program.command) = (Some(compile), run);
    }
    files::make_executable(main).map_err(|why| why.to_string())?;
    Ok(program)
}

fn read_command(file: &Path) -> Result<BotCommand, String> {
    let text = super::files::read_text(file).map_err(|why| why.to_string())?.text;
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    match (lines.next(), lines.next()) {
        (Some(line), None) => line.parse().map_err(|why| format!("{why}")),
        _ => Err("it must have one command, on one line".into()),
    }
}
