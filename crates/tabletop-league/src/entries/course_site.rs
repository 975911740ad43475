//! The names that course sites give to what students hand in.

use crate::files::text_of;
use std::{collections::BTreeSet, path::Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    Moodle,
    Blackboard,
    Canvas,
}

/// What a name in an export tells.
pub(super) struct SiteName<'a> {
    /// With the number, it is the same for all of one student's files, and for nobody else's.
    pub(super) student: &'a str,
    /// It tells apart two students of one name.
    pub(super) number: &'a str,
    /// A later attempt sorts after an earlier one.
    pub(super) attempt: &'a str,
    /// The student's own name for the file. It is empty for a folder, and for the site's own note.
    pub(super) file: &'a str,
}

impl Site {
    /// The site that gave most of these names, and what each of them tells. A scheme under which two
    /// files would take one name is not the export's.
    pub(super) fn of<'a>(names: &[&'a str]) -> Option<(Self, Vec<Option<SiteName<'a>>>)> {
        let read = |site: Self| {
            let read: Vec<_> = names.iter().map(|name| site.read(name)).collect();
            let mut taken = BTreeSet::new();
            let mut files = read.iter().flatten().filter(|name| !name.file.is_empty());
            // Moodle's names cannot come about by chance, so there a clash is one student's fault.
            let fits = site == Self::Moodle
                || files
                    .all(|name| taken.insert((name.student, name.number, name.attempt, name.file)));
            (fits && read.iter().any(Option::is_some)).then_some((site, read))
        };
        let all = [Self::Canvas, Self::Blackboard, Self::Moodle].into_iter().filter_map(read);
        let (site, mut read) = all.max_by_key(|(_, read)| read.iter().flatten().count())?;
        if site == Self::Blackboard {
            remove_title(&mut read);
        }
        Some((site, read))
    }

    fn read(self, name: &str) -> Option<SiteName<'_>> {
        match self {
            Self::Moodle => moodle(name),
            Self::Blackboard => blackboard(name),
            Self::Canvas => canvas(name),
        }
    }
}

/// `First Last_4100_assignsubmission_file`, or that followed by `_` and a file's name. Those who are in
/// no group share a name that has no number.
fn moodle(name: &str) -> Option<SiteName<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_').unwrap_or((owner, ""));
    Some(SiteName {
        student,
        number,
        attempt: "",
        file: rest.split_once('_').unwrap_or_default().1,
    })
}

/// `Title_username_attempt_2026-03-02-10-15-00_bot.py`, with "attempt" in the teacher's language.
fn blackboard(name: &str) -> Option<SiteName<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (attempt, file) = name[at + 1..].split_at_checked("2026-03-02-10-15-00".len())?;
        let student = name[..at].rsplit_once('_')?.0;
        let file = file.strip_prefix('_').or((file == ".txt" || file.is_empty()).then_some(""))?;
        let is_a_time = attempt.split('-').filter(|part| is_number(part)).count() == 6;
        (is_a_time && student.contains('_')).then_some(SiteName {
            student,
            number: "",
            attempt,
            file,
        })
    })
}

/// The assignment's title comes before each username. Both may have `_` in them.
fn remove_title(names: &mut [Option<SiteName>]) {
    let owners: Vec<_> = names.iter().flatten().map(|name| name.student).collect();
    let mut titles = owners[0].rmatch_indices('_').map(|(at, _)| &owners[0][..=at]);
    let title = titles.find(|title| owners.iter().all(|owner| owner.starts_with(title)));
    for name in names.iter_mut().flatten() {
        name.student = &name.student[title.map_or(0, str::len)..];
    }
}

/// `lastfirst_LATE_4337541_54310684_Bot.java`, with the name in lower case. When marking is anonymous,
/// it is `anon_aB3dE_54310684_Bot.java`.
fn canvas(name: &str) -> Option<SiteName<'_>> {
    let is_id = |part: &str| part.len() >= 3 && is_number(part);
    name.match_indices('_').find_map(|(at, _)| {
        let (student, (number, rest)) = (&name[..at], name[at + 1..].split_once('_')?);
        let student = student.trim_end_matches("_LATE").trim_end_matches("_late");
        let file = match rest.split_once('_') {
            Some((id, file)) if is_id(id) => file,
            _ => ["text.html", "link.html"].contains(&rest).then_some(rest)?,
        };
        let is_anonymous = student == "anon" && !["LATE", "late"].contains(&number);
        let is_a_student = is_id(number) && !student.contains(|c: char| c.is_ascii_uppercase());
        (is_anonymous || is_a_student).then_some(SiteName { student, number, attempt: "", file })
    })
}

/// The name that a file had before Canvas added `-1`, or after many tries a UUID, to one that was sent again.
pub(super) fn before_it_was_sent_again(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (stem, tar) = stem.strip_suffix(".tar").map_or((stem, ""), |stem| (stem, ".tar"));
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let by_uuid =
        stem.split_at_checked(stem.len().saturating_sub(37)).filter(|(_, end)| is_uuid(end));
    let (stem, _) = by_uuid.or(stem.rsplit_once('-').filter(|(_, copy)| is_number(copy)))?;
    Some(format!("{stem}{tar}.{extension}"))
}

/// The name in the note that Blackboard adds, whose first line is like `Name: First Last (username)`.
pub(super) fn name_in_note(note: &Path) -> Option<String> {
    Some(text_of(note).lines().next()?.split_once(": ")?.1.trim().into())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
