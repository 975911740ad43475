//! The names that course sites give to what students hand in.

use std::path::Path;

/// What a name in an export tells.
pub(super) struct SiteName<'a> {
    /// The same for all of one student's files, and for nobody else's.
    pub(super) key: String,
    pub(super) student: &'a str,
    /// It tells apart two students of one name.
    pub(super) number: &'a str,
    /// Only the latest counts.
    pub(super) attempt: &'a str,
    /// The student's own name for the file. It is empty for a folder, and for the site's own note.
    pub(super) file: String,
}

impl<'a> SiteName<'a> {
    /// `title` is what all of Blackboard's names begin with.
    pub(super) fn parse(name: &'a str, title: &str) -> Option<Self> {
        Self::moodle(name).or_else(|| Self::blackboard(name, title)).or_else(|| Self::canvas(name))
    }

    /// `First Last_4100_assignsubmission_file_`, or that followed by a file's name.
    fn moodle(name: &'a str) -> Option<Self> {
        let (key, rest) = name.split_once("_assignsubmission_")?;
        let (student, number) = key.rsplit_once('_')?;
        let file = rest.split_once('_').map_or("", |(_, file)| file).into();
        Some(Self { key: key.into(), student, number, attempt: "", file })
    }

    /// `Title_username_attempt_2026-03-02-10-15-00_bot.py`
    fn blackboard(name: &'a str, title: &str) -> Option<Self> {
        let (key, rest) = name.split_once(ATTEMPT)?;
        let (attempt, file) = rest.split_at_checked("2026-03-02-10-15-00".len())?;
        attempt.split('-').all(is_number).then(|| Self {
            key: key.into(),
            student: key.strip_prefix(title).unwrap_or(key),
            number: "",
            attempt,
            file: file.strip_prefix('_').unwrap_or("").into(),
        })
    }

    /// `lastfirst_LATE_4337541_54310684_Bot-1.java`, where `-1` marks a file that was sent again.
    fn canvas(name: &'a str) -> Option<Self> {
        let parts: Vec<_> = name.split('_').collect();
        let is_id = |part: &str| part.len() >= 3 && is_number(part);
        let at = (1..parts.len().saturating_sub(1)).find(|&at| {
            is_id(parts[at])
                && (is_id(parts[at + 1]) || ["text.html", "link.html"].contains(&parts[at + 1]))
        })?;
        let before = &name[..parts[..at].join("_").len()];
        let student = before.trim_end_matches("_LATE").trim_end_matches("_late");
        let mut file = parts[at + 2..].join("_");
        if let Some((stem, extension)) = file.split_once('.')
            && let Some((stem, _)) = stem.rsplit_once('-').filter(|(_, copy)| is_number(copy))
        {
            file = format!("{stem}.{extension}");
        }
        Some(Self {
            key: format!("{student}_{}", parts[at]),
            student,
            number: parts[at],
            attempt: "",
            file,
        })
    }
}

const ATTEMPT: &str = "_attempt_";

/// The assignment's title, with the `_` after it. A title and a username may both have others.
pub(super) fn blackboard_title(names: &[String]) -> &str {
    let keys: Vec<_> = names.iter().filter_map(|name| Some(name.split_once(ATTEMPT)?.0)).collect();
    let first = keys.first().copied().unwrap_or("");
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| keys.iter().all(|key| key.starts_with(title))).unwrap_or("")
}

/// The name in the note that Blackboard adds, which begins `Name: First Last (username)`.
pub(super) fn name_in_note(note: &Path) -> Option<String> {
    let text = super::files::read_text(note).ok()?.text;
    Some(text.lines().next()?.strip_prefix("Name: ")?.trim().into())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
