//! Finding the entries in a folder, an archive or a roster.

mod course_site;
mod listing;
pub(crate) mod neighbours;
mod roster;
mod staging;

use crate::candidates::{interpreter, program_files};
use crate::files::{extension_of, folder_of, is_litter, name_of, stem_of, text_of};
use crate::{entry::Entry, error::LeagueError, hand_in::HandIn, workspace::Workspace};
use course_site::{Site, SiteName, before_it_was_sent_again, name_in_note};
use listing::{Budget, Content, Item, Part, archive_kind};
use neighbours::{seems_a_bot, with_those_named};
use staging::stage;
use std::collections::BTreeMap;
use std::{fs, io, path::Path, sync::Arc};
use tabletop::text::excerpt;
use tabletop_files::failed;
use tabletop_text::{counted, join};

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

/// A hand-in, with the names that its entry could have, from the best.
struct Unnamed {
    hand_in: HandIn,
    names: [String; 2],
    /// The student's name, and what tells them from a namesake.
    student: Option<[String; 2]>,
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
        let (name, is_folder) =
            (name_of(path), fs::metadata(path).map_err(failed("read", path))?.is_dir());
        let archive = path.is_file().then(|| archive_kind(&name, path)).flatten();
        let is_a_program = path.is_file() && interpreter(&name, path).is_some();
        if !is_folder && archive.is_none() && (roster::has_table_extension(path) || !is_a_program) {
            let (found, guessed_encoding) = roster::read(path, folder_of(path))?;
            let description = format!("a roster of {}", counted(found.len() as u64, "bot"));
            return Ok(Self { found, guessed_encoding, description, ..Self::default() });
        }
        let (workspace, store) = (Arc::new(Workspace::new()?), Workspace::new()?);
        let mut parts = match archive {
            Some(kind) => {
                listing::unpack(path, kind, &store, &mut { Budget::EXPORT }).map(unwrapped)
            }
            None if is_folder => listing::list(path, usize::MAX).map(Part::all),
            None => listing::list(folder_of(path), 1).map(Part::all),
        }
        .map_err(failed(if archive.is_some() { "unpack" } else { "read" }, path))?;
        let is_one_archive = archive.is_some()
            && site_of(&parts).is_none()
            && (may_be_a_students_own || parts.iter().filter(|part| has_a_bot(part)).count() < 2);
        let itself = Part {
            name,
            items: vec![Item { path: String::new(), content: Content::File(path.into()) }],
        };
        let mut entries = Self { description: "one hand-in".into(), ..Self::default() };
        let unnamed = if is_folder || archive.is_some() && !is_one_archive {
            entries.gather(&parts, &workspace)
        } else {
            parts.retain(|part| part.file().is_some() && part.name != itself.name);
            alone(&itself, &Vec::from_iter(&parts), &workspace).map(|alone| vec![alone])
        };
        entries.found = named(unnamed.map_err(failed("copy", path))?, taken);
        Ok(entries)
    }

    /// Each student's parts make one hand-in. Any other part is one by itself, or is passed over.
    fn gather(&mut self, parts: &[Part], workspace: &Arc<Workspace>) -> io::Result<Vec<Unnamed>> {
        let (site, names) = site_of(parts).unzip();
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
        let (mut all, count) = (Vec::new(), students.len() as u64);
        for parts in students.into_values() {
            all.push(of_a_student(site == Some(Site::Canvas), &parts, workspace)?);
        }
        for &part in &others {
            let is_data =
                |file| interpreter(&part.name, file).or(archive_kind(&part.name, file)).is_none();
            let is_used_by = |other: &&Part| {
                other.name != part.name
                    && companions(other, &others).iter().any(|own| own.name == part.name)
            };
            if part.file().is_some_and(is_data) {
                self.pass_over(part, "it is not a program or an archive");
            } else if extension_of(&part.name) == "java"
                && !has_a_bot(part)
                && others.iter().any(is_used_by)
            {
                self.pass_over(part, "it has no main, and another file uses it");
            } else {
                all.push(alone(part, &others, workspace)?);
            }
        }
        let rest = counted(
            all.len() as u64 - count,
            if site.is_some() { "other hand-in" } else { "hand-in" },
        );
        self.description = match site
            .map(|site| format!("a {site:?} export with {}", counted(count, "student")))
        {
            Some(export) if all.len() as u64 == count => export,
            Some(export) => format!("{export}, and {rest}"),
            None => format!("{rest}, each a file or a folder, with no course site's names"),
        };
        self.passed_over.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    fn pass_over(&mut self, part: &Part, why: &str) {
        self.passed_over.push(PassedOver { name: excerpt(&part.name, 100), why: why.into() });
    }
}

fn site_of(parts: &[Part]) -> Option<(Site, Vec<Option<SiteName<'_>>>)> {
    Site::of(&Vec::from_iter(parts.iter().map(|part| &*part.name)))
}

/// The parts of the innermost folder that still holds every hand-in.
fn unwrapped(items: Vec<Item>) -> Vec<Part> {
    let mut parts = Part::all(items);
    while site_of(&parts).is_none()
        && let [only] = Vec::from_iter(parts.iter().filter(|part| !is_litter(&part.name)))[..]
        && only.is_folder()
    {
        parts = Part::all(only.items.clone());
    }
    parts
}

fn has_a_bot(part: &Part) -> bool {
    let is_built = crate::candidates::BUILT.contains(&&*part.name) || part.name == "lib";
    let is_a_bot = |(name, file)| archive_kind(name, file).is_some() || seems_a_bot(name, file);
    !is_built && !is_litter(&part.name) && part.files().any(is_a_bot)
}

/// A loose program, with those of its `neighbours` that it takes along.
fn companions<'a>(part: &'a Part, neighbours: &[&'a Part]) -> Vec<&'a Part> {
    if part.file().is_none_or(|file| interpreter(&part.name, file).is_none()) {
        return vec![part];
    }
    let text = |part: &&Part| part.files().map(|(_, file)| text_of(file)).collect::<String>();
    let others = neighbours.iter().copied().filter(|other| other.name != part.name).collect();
    let mut all = with_those_named(
        vec![part],
        others,
        |part| part.name.clone(),
        |own| {
            if own.name == part.name || !has_a_bot(own) { text(own) } else { String::new() }
        },
    );
    all.retain(|own| own.name == part.name || !has_a_bot(own));
    all
}

/// A file, a folder or an archive that no course site has named.
fn alone(part: &Part, neighbours: &[&Part], workspace: &Arc<Workspace>) -> io::Result<Unnamed> {
    let own = companions(part, neighbours);
    let items = own.iter().flat_map(|own| own.named(if part.is_folder() { "" } else { &own.name }));
    let mut hand_in = stage(items.collect(), workspace)?;
    hand_in.parts = vec![part.name.clone()];
    hand_in.only_program =
        part.file().and_then(|file| interpreter(&part.name, file)).map(|_| part.name.clone());
    if let [_, others @ ..] = &own[..]
        && !others.is_empty()
    {
        let names = join(others.iter().map(|other| excerpt(&other.name, 60)), ", ");
        hand_in.remark(format!("It was given what it names of the files beside it: {names}."));
    }
    Ok(Unnamed { hand_in, names: names_of(part), student: None })
}

/// The latest attempt that has a program, or else the latest.
fn of_a_student(
    is_canvas: bool,
    parts: &[(SiteName, &Part)],
    workspace: &Arc<Workspace>,
) -> io::Result<Unnamed> {
    let mut attempts = Vec::from_iter(parts.iter().map(|(name, _)| name.attempt));
    attempts.sort_unstable_by(|a, b| b.cmp(a));
    attempts.dedup();
    let mut chosen = None;
    for &attempt in &attempts {
        let own = Vec::from_iter(parts.iter().filter(|(name, _)| name.attempt == attempt));
        let mut items = Vec::new();
        let earlier_name =
            |name: &SiteName| before_it_was_sent_again(name.file).filter(|_| is_canvas);
        for (name, part) in &own {
            // The site's note has no name of the student's, and the site's own may be too long.
            items.extend(part.named(if name.file.is_empty() && !part.is_folder() {
                ".note"
            } else {
                name.file
            }));
            // It may be the student's own name after all, so the file gets both.
            let is_free = |wanted: &String| {
                let has_it = |other: &SiteName| {
                    other.file == wanted || earlier_name(other).as_ref() == Some(wanted)
                };
                own.iter().filter(|(other, _)| has_it(other)).count() == 1
                    && !own.iter().any(|(_, part)| part.is_folder())
            };
            let is_packed = part.file().is_some_and(|file| archive_kind(name.file, file).is_some());
            if let Some(earlier) = earlier_name(name).filter(is_free).filter(|_| !is_packed) {
                items.extend(part.named(&earlier));
            }
        }
        let hand_in = stage(items, workspace)?;
        let has_program = !program_files(&hand_in).is_empty()
            || hand_in.problem.is_some()
            || hand_in.unopened.is_some();
        if has_program || chosen.is_none() {
            chosen = Some((hand_in, own));
        }
        if has_program {
            break;
        }
    }
    let (mut hand_in, own) = chosen.expect("a student has a part");
    let (SiteName { student, number, attempt, .. }, _) = own[0];
    if attempts.len() > 1 {
        let why =
            if *attempt == attempts[0] { "the latest" } else { "the latest that has a program" };
        hand_in.remark(format!(
            "Of {} attempts, that of {attempt} counts, as it is {why}.",
            attempts.len()
        ));
    }
    hand_in.parts = parts.iter().map(|(_, part)| part.name.clone()).collect();
    let mut notes =
        parts.iter().filter(|(name, _)| name.file.is_empty() && !name.attempt.is_empty());
    let student =
        notes.find_map(|(_, note)| name_in_note(note.file()?)).unwrap_or(student.to_string());
    let first = own.iter().find(|(_, part)| has_a_bot(part)).unwrap_or(&own[0]).1;
    Ok(Unnamed { hand_in, names: names_of(first), student: Some([student, number.to_string()]) })
}

fn names_of(part: &Part) -> [String; 2] {
    [if part.is_folder() { part.name.clone() } else { stem_of(&part.name) }, part.name.clone()]
}

/// Gives each the first of its names that no other has a claim to.
fn named(all: Vec<Unnamed>, taken: &[&str]) -> Vec<Entry> {
    let folded = |name: &str| Entry::built_in(name).name.to_lowercase();
    let count = |names: Vec<&str>| {
        let mut counts = BTreeMap::<_, usize>::new();
        names.iter().chain(taken).for_each(|name| *counts.entry(folded(name)).or_default() += 1);
        move |name: &str| counts.get(&folded(name)) <= Some(&1)
    };
    let [is_own_short, is_own_whole] =
        [0, 1].map(|at| count(all.iter().map(|one| &*one.names[at]).collect()));
    let is_own_label =
        count(all.iter().filter_map(|one| Some(&*one.student.as_ref()?[0])).collect());
    let mut used = Vec::from_iter(taken.iter().map(|name| folded(name)));
    let entry = |Unnamed { hand_in, names: [short, whole], student }| {
        let label = student.map(|[name, number]| match (is_own_label(&name), number.is_empty()) {
            (true, _) => name,
            (false, true) => format!("{name} (entry)"),
            (false, false) => format!("{name} ({number})"),
        });
        let own = [
            is_own_short(&short).then_some(short),
            is_own_whole(&whole).then(|| whole.clone()),
            label.clone(),
        ];
        let numbered = (1..).map(|copy| {
            format!(
                "{} (entry{})",
                excerpt(&whole, 80),
                if copy > 1 { format!(" {copy}") } else { String::new() }
            )
        });
        let name =
            own.into_iter().flatten().chain(numbered).find(|name| !used.contains(&folded(name)));
        let name = name.expect("the numbers do not end");
        used.push(folded(&name));
        Entry::handed_in(&name, label, hand_in)
    };
    all.into_iter().map(entry).collect()
}
