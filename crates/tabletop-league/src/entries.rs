//! Finding the entries in a folder, an archive or a roster.

pub(crate) mod course_site;
mod listing;
mod loose;
mod naming;
mod roster;
mod staging;
mod student;

use crate::files::{folder_of, is_litter, name_of};
use crate::folder::holds_a_league;
use crate::{entry::Entry, error::LeagueError, languages::interpreter, workspace::Workspace};
use course_site::Scheme;
use listing::{Budget, Content, Item, Part, archive_kind};
use naming::{Unnamed, named};
use std::collections::BTreeMap;
use std::{fs, io, path::Path, sync::Arc};
use tabletop::text::excerpt;
use tabletop_files::failed;
use tabletop_text::counted;

/// The programs that were handed in.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    /// One for each student, even if nothing of theirs can be run.
    pub found: Vec<Entry>,
    /// What was beside them, and is no entry.
    pub passed_over: Vec<PassedOver>,
    /// What they were taken for, such as "a Moodle export with 30 students".
    pub description: String,
    /// The encoding of a roster that is not Unicode. Tell the user, as a guess can be wrong.
    pub guessed_encoding: Option<&'static str>,
}

/// A file or folder that is not an entry.
#[derive(Clone, Debug)]
pub struct PassedOver {
    /// Its name, which is safe to print.
    pub name: String,
    /// Why it is not an entry.
    pub why: String,
}

impl Entries {
    /// Reads a folder or archive of hand-ins, one hand-in, or a roster: a `name,command` table. No entry
    /// gets one of the names that are `taken`.
    ///
    /// An archive that no course site made is one hand-in, unless several bots lie side by side in it.
    /// If it `may_be_a_students_own`, it is one even then, as it would be in their teacher's export.
    pub fn read(
        path: &Path,
        taken: &[&str],
        may_be_a_students_own: bool,
    ) -> Result<Self, LeagueError> {
        let name = name_of(path);
        let kind = fs::metadata(path).map_err(failed("read", path))?.file_type();
        if holds_a_league(path) {
            return Err(LeagueError::NotHandIns(path.into()));
        }
        let archive = kind.is_file().then(|| archive_kind(&name, path)).flatten();
        let can_be_run = archive.is_some() || kind.is_file() && interpreter(&name, path).is_some();
        if !kind.is_dir() && (roster::has_table_extension(path) || !can_be_run) {
            let (found, guessed_encoding) = roster::read(path, folder_of(path))?;
            let description = format!("a roster of {}", counted(found.len() as u64, "bot"));
            return Ok(Self { found, guessed_encoding, description, ..Self::default() });
        }
        let (workspace, store) = (Arc::new(Workspace::new()?), Workspace::new()?);
        let mut parts = match archive {
            Some(kind) => {
                listing::unpack(path, kind, &store, &mut { Budget::EXPORT }).map(unwrapped)
            }
            None if kind.is_dir() => listing::list(path, usize::MAX).map(Part::all),
            None => listing::list(folder_of(path), 1).map(Part::all),
        }
        .map_err(failed(if archive.is_some() { "unpack" } else { "read" }, path))?;
        let has_several_bots = || parts.iter().filter(|part| loose::has_a_bot(part)).count() > 1;
        let is_an_export = kind.is_dir()
            || archive.is_some()
                && (scheme_of(&parts).is_some() || !may_be_a_students_own && has_several_bots());
        let mut entries = Self { description: "one hand-in".into(), ..Self::default() };
        let unnamed = if is_an_export {
            entries.gather(&parts, &workspace)
        } else {
            parts.retain(|part| part.file().is_some());
            let items = vec![Item { path: String::new(), content: Content::File(path.into()) }];
            loose::hand_in(&Part { name, items }, &Vec::from_iter(&parts), &workspace)
                .map(|one| vec![one])
        };
        entries.found = named(unnamed.map_err(failed("copy", path))?, taken);
        Ok(entries)
    }

    /// Each student's parts make one hand-in. Any other part is one by itself, or is passed over.
    fn gather(&mut self, parts: &[Part], workspace: &Arc<Workspace>) -> io::Result<Vec<Unnamed>> {
        let (site, names) = scheme_of(parts).map(|scheme| (scheme.site, scheme.names)).unzip();
        let (mut students, mut others) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let mut names = names.into_iter().flatten();
        for part in parts {
            match (names.next().flatten(), &part.items[0].content) {
                (Some(name), _) => {
                    students.entry((name.student, name.number)).or_default().push((name, part))
                }
                (_, Content::LeftOut(why)) if !part.is_folder() => self.pass_over(part, why),
                _ if is_litter(&part.name) => {
                    self.pass_over(part, "it is hidden, or was left by a tool")
                }
                _ => others.push(part),
            }
        }
        let mut all = Vec::new();
        for (site, parts) in site.into_iter().cycle().zip(students.values()) {
            all.push(student::hand_in(site, parts, workspace)?);
        }
        for &part in &others {
            match loose::why_no_entry(part, &others) {
                Some(why) => self.pass_over(part, why),
                None => all.push(loose::hand_in(part, &others, workspace)?),
            }
        }
        let (students, rest) =
            (counted(students.len() as u64, "student"), (all.len() - students.len()) as u64);
        self.description = match site {
            Some(site) if rest == 0 => format!("a {site:?} export with {students}"),
            Some(site) => {
                format!("a {site:?} export with {students}, and {}", counted(rest, "other hand-in"))
            }
            None => {
                counted(rest, "hand-in") + ", each a file or a folder, with no course site's names"
            }
        };
        self.passed_over.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    fn pass_over(&mut self, part: &Part, why: &str) {
        self.passed_over.push(PassedOver { name: excerpt(&part.name, 100), why: why.into() });
    }
}

fn scheme_of(parts: &[Part]) -> Option<Scheme<'_>> {
    Scheme::of(&Vec::from_iter(parts.iter().map(|part| &*part.name)))
}

/// The parts of the innermost folder that still holds every hand-in.
fn unwrapped(items: Vec<Item>) -> Vec<Part> {
    let mut parts = Part::all(items);
    while scheme_of(&parts).is_none()
        && let [only] = Vec::from_iter(parts.iter().filter(|part| !is_litter(&part.name)))[..]
        && only.is_folder()
    {
        parts = Part::all(only.items.clone());
    }
    parts
}
