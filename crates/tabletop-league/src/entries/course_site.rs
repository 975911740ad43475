//! The names that course sites give to what students hand in.

use crate::{entry::Site, files::text_of};
use std::{collections::BTreeSet, path::Path};

/// The one way in which a whole export is named.
pub(crate) struct Scheme<'a> {
    pub(crate) site: Site,
    /// What each name tells, if the site gave it.
    pub(crate) names: Vec<Option<SiteName<'a>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct SiteName<'a> {
    whole: &'a str,
    /// With the number, it is the same for all of one student's files, and for nobody else's.
    pub(crate) student: &'a str,
    pub(crate) number: &'a str,
    /// A later attempt sorts after an earlier one.
    pub(crate) attempt: &'a str,
    /// The student's own name for the file. It is empty for a folder, and for the site's own note.
    pub(crate) file: &'a str,
}

impl<'a> Scheme<'a> {
    /// That of the site that gave most of these names. A scheme under which two files would take one
    /// name is not the export's.
    pub(crate) fn of(names: &[&'a str]) -> Option<Self> {
        let read = |site, read: fn(&str) -> Option<SiteName>| Self {
            site,
            names: names.iter().map(|name| read(name)).collect(),
        };
        let all = [
            read(Site::Canvas, canvas),
            read(Site::Blackboard, blackboard),
            read(Site::Moodle, moodle),
        ];
        let mut best = all
            .into_iter()
            .filter(Self::fits)
            .max_by_key(|scheme| scheme.names.iter().flatten().count())?;
        if best.site == Site::Blackboard {
            remove_title(&mut best.names);
        }
        Some(best)
    }

    fn fits(&self) -> bool {
        let mut taken = BTreeSet::new();
        let mut files = self.names.iter().flatten().filter(|name| !name.file.is_empty());
        let has_no_clash =
            files.all(|name| taken.insert((name.student, name.number, name.attempt, name.file)));
        // Moodle's names cannot come about by chance, so there a clash is one student's fault.
        self.names.iter().any(Option::is_some) && (has_no_clash || self.site == Site::Moodle)
    }
}

impl SiteName<'_> {
    /// This name, with the student's feedback in place of their own file.
    pub(crate) fn for_feedback(&self, site: Site) -> String {
        let owner = self.whole.strip_suffix(self.file).unwrap_or(self.whole);
        match site {
            Site::Moodle if self.file.is_empty() => format!("{owner}/feedback.html"),
            _ => format!("{}_feedback.html", owner.trim_end_matches(".txt").trim_end_matches('_')),
        }
    }
}

/// `First Last_4100_assignsubmission_file`, or that followed by `_` and a file's name. Those who are in
/// no group share a name that has no number.
fn moodle(name: &str) -> Option<SiteName<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_').unwrap_or((owner, ""));
    let file = rest.split_once('_').unwrap_or_default().1;
    Some(SiteName { whole: name, student, number, attempt: "", file })
}

/// `Title_username_attempt_2026-03-02-10-15-00_bot.py`, with "attempt" in the teacher's language.
fn blackboard(name: &str) -> Option<SiteName<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (attempt, file) = name[at + 1..].split_at_checked("2026-03-02-10-15-00".len())?;
        let student = name[..at].rsplit_once('_')?.0;
        let file = file.strip_prefix('_').or((file == ".txt" || file.is_empty()).then_some(""))?;
        let is_a_time = attempt.split('-').filter(|part| is_number(part)).count() == 6;
        let read = SiteName { whole: name, student, number: "", attempt, file };
        (is_a_time && student.contains('_')).then_some(read)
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
        let read = SiteName { whole: name, student, number, attempt: "", file };
        (is_anonymous || is_a_student).then_some(read)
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

/// The name and the user name in the note that Blackboard adds, whose first line is like
/// `Name: First Last (username)`.
pub(super) fn name_in_note(note: &Path) -> Option<(String, String)> {
    let text = text_of(note);
    let name = text.lines().next()?.split_once(": ")?.1.trim();
    Some((name.into(), name.rsplit_once('(')?.1.strip_suffix(')')?.into()))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
