//! Finding the entries in a folder, an archive or a roster.

mod archive;
mod course_site;
pub(crate) mod files;
mod hand_in;
mod java;
pub(crate) mod programs;
mod roster;

use crate::entry::Entry;
use crate::error::LeagueError;
use crate::program::Program;
use files::{extension_of, files_under, folder_of, is_litter, list, name_of, stem_of};
use hand_in::HandIn;
use programs::{command_for, stands_alone};
use std::path::{Path, PathBuf};
use std::{fs, io, sync::Arc};
use tabletop::text::excerpt;
use tabletop_files::failed;
use tempfile::TempDir;

/// The programs that were handed in.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    /// In the order of their files' names, or of the roster's rows.
    pub found: Vec<Entry>,
    /// What a folder had that is not an entry.
    pub passed_over: Vec<PassedOver>,
    /// Those of them that are someone's hand-in. A league lists these as withdrawn, with the reason.
    pub unusable: Vec<Entry>,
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

/// A hand-in that has been copied, but not yet named.
struct Staged<'a> {
    hand_in: &'a HandIn,
    /// Its file or folder that holds the program.
    origin: &'a Path,
    program: Result<Program, String>,
}

impl Entries {
    /// Reads a folder or archive of hand-ins, one hand-in, or a roster: a `name,command` table. A
    /// program is named after its file, with the extension if that alone tells it from another or from
    /// one of the names that are `taken`.
    ///
    /// It fails if `path` cannot be read, or is a roster with a row that is wrong.
    pub fn read(path: &Path, taken: &[&str]) -> Result<Self, LeagueError> {
        let is_folder = fs::metadata(path).map_err(failed("read", path))?.is_dir();
        let is_archive = !is_folder && archive::stem(&name_of(path)).is_some();
        if !is_folder
            && !is_archive
            && (roster::has_table_extension(path) || command_for(path).is_err())
        {
            let (found, guessed_encoding) = roster::read(path, folder_of(path))?;
            return Ok(Self { found, guessed_encoding, ..Self::default() });
        }
        let workspace =
            TempDir::with_prefix("league-").map_err(failed("write in", &std::env::temp_dir()))?;
        let (items, neighbours) = if is_archive {
            (
                items_of_archive(path, &workspace.path().join("export"))
                    .map_err(failed("unpack", path))?,
                Vec::new(),
            )
        } else if is_folder {
            (list(path).map_err(failed("read", path))?, Vec::new())
        } else {
            (vec![path.into()], list(folder_of(path)).unwrap_or_default())
        };
        let mut entries = Self::default();
        entries
            .take(items, neighbours, &Arc::new(workspace), taken)
            .map_err(failed("copy", path))?;
        Ok(entries)
    }

    /// `neighbours` lie beside the `items`, and are no hand-ins themselves.
    fn take(
        &mut self,
        items: Vec<PathBuf>,
        neighbours: Vec<PathBuf>,
        workspace: &Arc<TempDir>,
        taken: &[&str],
    ) -> io::Result<()> {
        let mut shared = neighbours;
        let (litter, items): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| is_litter(item));
        litter
            .iter()
            .for_each(|item| self.pass_over(item, "it is hidden, or was left by a tool".into()));
        let mut hand_ins = HandIn::gather(items);
        let mut helpers = shared.clone();
        hand_ins.retain(|hand_in| {
            let item = &hand_in.parts[0].0;
            let is_plain_file = hand_in.student.is_none() && !item.is_dir();
            if is_plain_file && !stands_alone(item) && !programs::hides_a_module(item) {
                helpers.push(item.clone());
            }
            let why = command_for(item)
                .err()
                .filter(|_| is_plain_file && archive::stem(&name_of(item)).is_none());
            why.map(|why| (self.pass_over(item, why), shared.push(item.clone()))).is_none()
        });
        helpers.retain(|helper| helper.is_file());
        let mut taken_along = Vec::new();
        for HandIn { parts, .. } in hand_ins
            .iter_mut()
            .filter(|it| it.student.is_none() && command_for(&it.parts[0].0).is_ok())
        {
            let others =
                helpers.iter().filter(|helper| name_of(helper) != parts[0].1).cloned().collect();
            let own = programs::with_those_named(vec![parts[0].0.clone()], others);
            taken_along.extend_from_slice(&own[1..]);
            *parts = own.into_iter().map(|file| (file.clone(), name_of(&file))).collect();
        }
        // A script may play although it reads no input itself, but Java with no `main` cannot.
        taken_along.retain(|file| extension_of(file) == "java");
        for helper in hand_ins.extract_if(.., |it| taken_along.contains(&it.parts[0].0)) {
            self.pass_over(&helper.parts[0].0, "it has no main, and another file uses it".into());
        }

        let folder = |at: usize| workspace.path().join(format!("{at}/own"));
        let mut staged = Vec::new();
        for (at, hand_in) in hand_ins.iter().enumerate() {
            let (program, origin) = hand_in.stage(&folder(at))?;
            if let Err(why) = &program {
                self.pass_over(origin, why.clone());
            }
            // It may be a library that the teacher has put there.
            let holds_no_bot = || {
                program.is_err()
                    || origin.is_dir() && !files_under(origin).iter().any(|it| stands_alone(it))
            };
            shared.extend((hand_in.student.is_none() && holds_no_bot()).then(|| origin.into()));
            staged.push(Staged {
                hand_in,
                origin,
                program: program.map(|it| it.kept_in(workspace)),
            });
        }
        // A bot that is not confined can still reach what lay beside it, other than the other entries.
        for (at, staged) in staged.iter().enumerate() {
            let beside =
                if staged.origin.is_dir() { folder(at).with_file_name("") } else { folder(at) };
            for item in shared.iter().chain(&litter) {
                _ = files::link(item, &beside.join(name_of(item)));
            }
        }
        self.passed_over.sort_by(|a, b| a.name.cmp(&b.name));
        (self.found, self.unusable) = named(staged, taken).into_iter().partition(Entry::is_usable);
        Ok(())
    }

    fn pass_over(&mut self, item: &Path, why: String) {
        self.passed_over.push(PassedOver { name: excerpt(&name_of(item), 100), why });
    }
}

/// The hand-ins in an archive, which may be the archive itself.
fn items_of_archive(archive: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    archive::unpack(archive, folder, &mut { archive::Budget::EXPORT })?;
    let is_from_a_site = |item: &Path| course_site::SiteName::parse(&name_of(item), "").is_some();
    let inner = files::unwrapped(folder);
    if let Some(student) =
        inner.ancestors().take_while(|&it| it != folder).find(|it| is_from_a_site(it))
    {
        return Ok(vec![student.into()]);
    }
    let mut items = list(&inner)?;
    items.retain(|item| !is_litter(item));
    let is_a_bot = |file: &PathBuf| {
        archive::stem(&name_of(file)).is_some() || stands_alone(file) && !programs::is_a_tool(file)
    };
    let has_a_bot = |item: &&PathBuf| {
        !programs::BUILT.contains(&&*name_of(item)) && files_under(item).iter().any(is_a_bot)
    };
    let is_a_class =
        items.iter().any(|item| is_from_a_site(item)) || items.iter().filter(has_a_bot).count() > 1;
    Ok(if is_a_class { items } else { vec![archive.into()] })
}

fn named(staged: Vec<Staged>, taken: &[&str]) -> Vec<Entry> {
    let short = |it: &Staged| match archive::stem(&name_of(it.origin)) {
        _ if it.origin.is_dir() => name_of(it.origin),
        stem => stem.map_or_else(|| stem_of(it.origin), String::from),
    };
    let count = |names: &[String], name: &str| {
        names.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).count()
    };
    let with_taken =
        |names: Vec<String>| [names, taken.iter().map(|&name| name.into()).collect()].concat();
    // A program at the top of its hand-in has the first claim to its short name.
    let is_plain = |it: &Staged| it.program.as_ref().is_ok_and(Program::lay_at_the_top);
    let plain = with_taken(staged.iter().filter(|it| is_plain(it)).map(short).collect());
    let all =
        with_taken(staged.iter().map(|it| Entry::built_in(&short(it)).name().into()).collect());
    let students = with_taken(
        staged.iter().filter_map(|it| Some(it.hand_in.student.as_ref()?.name.clone())).collect(),
    );

    let entry = |it: Staged| {
        let (short, whole) = (short(&it), name_of(it.origin));
        let label =
            it.hand_in.student.as_ref().map(|student| match count(&students, &student.name) {
                1 => student.name.clone(),
                _ => format!("{} ({})", student.name, student.number).replace(" ()", " (entry)"),
            });
        let is_cut_alike =
            count(&all, &short) == 0 && count(&all, Entry::built_in(&short).name()) > 1;
        let name = match count(if is_plain(&it) { &plain } else { &all }, &short) {
            _ if is_cut_alike => label.clone().unwrap_or(whole),
            0 | 1 => short,
            _ if count(&with_taken(Vec::new()), &whole) > 0 || !is_plain(&it) && whole == short => {
                format!("{whole} (entry)")
            }
            _ => whole,
        };
        Entry::handed_in(&name, label, it.program)
    };
    staged.into_iter().map(entry).collect()
}
