//! Which files are whose, among programs that run where they lie.

use crate::files::{name_of, text_of};
use crate::neighbours::with_those_named;
use crate::program::Program;
use std::path::{Path, PathBuf};

/// Gives each program its own files: what its command names, the widest folder round that in which no
/// other's names anything, and the files that those name.
pub(crate) fn share_out(mut programs: Vec<&mut Program>) {
    let named: Vec<_> = programs.iter().map(|program| named_paths(program)).collect();
    for (at, Program { folder, readable, .. }) in programs.iter_mut().enumerate() {
        let others = || {
            named.iter().enumerate().filter(|(other, _)| *other != at).flat_map(|(_, paths)| paths)
        };
        let is_own = |part: &&Path| {
            part.starts_with(&*folder)
                && part != folder
                && !others().any(|other| other.starts_with(part))
        };
        let widest =
            |path: &PathBuf| path.ancestors().take_while(is_own).last().unwrap_or(path).to_owned();
        let beside =
            std::fs::read_dir(&*folder).into_iter().flatten().flatten().map(|item| item.path());
        let beside = beside.filter(|file| file.is_file() && is_own(&&**file)).collect();
        let own = named[at].iter().map(widest).collect();
        *readable = with_those_named(own, beside, |file| name_of(file), |file| text_of(file));
    }
}

/// The files and folders that its command names, as behind `sh -c` or `java -cp`.
fn named_paths(Program { command, folder, .. }: &Program) -> Vec<PathBuf> {
    let words =
        command.words().flat_map(|word| word.split([' ', ':', ';', '=', '*']).chain([&**word]));
    let paths =
        words.flat_map(|word| ["", ".py", ".class"].map(|end| folder.join(format!("{word}{end}"))));
    let paths =
        paths.filter_map(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
    paths
        .filter(|path| {
            path.is_file() || path.is_dir() && path.starts_with(folder) && path != folder
        })
        .collect()
}
