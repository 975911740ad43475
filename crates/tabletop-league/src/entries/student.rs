//! All that one student has in a course site's export.

use super::course_site::{SiteName, before_it_was_sent_again, name_in_note};
use super::listing::{Item, Part, archive_kind};
use super::{loose::has_a_bot, naming::Unnamed, staging::stage};
use crate::entry::{Site, Student};
use crate::{candidates::program_files, hand_in::HandIn, workspace::Workspace};
use std::{cmp::Reverse, io, sync::Arc};

type Named<'a> = (SiteName<'a>, &'a Part);

/// Their latest attempt that has a program, or else their latest.
pub(super) fn hand_in(
    site: Site,
    parts: &[Named],
    workspace: &Arc<Workspace>,
) -> io::Result<Unnamed> {
    let mut parts = parts.to_vec();
    parts.sort_by_key(|(name, _)| Reverse(name.attempt));
    let attempts = Vec::from_iter(parts.chunk_by(|(a, _), (b, _)| a.attempt == b.attempt));
    let (mut hand_in, mut own) = (stage(items(site, attempts[0]), workspace)?, attempts[0]);
    for &attempt in &attempts[1..] {
        if may_have_a_program(&hand_in) {
            break;
        }
        let earlier = stage(items(site, attempt), workspace)?;
        if may_have_a_program(&earlier) {
            (hand_in, own) = (earlier, attempt);
        }
    }
    let &(name, part) = own.iter().find(|(_, part)| has_a_bot(part)).unwrap_or(&own[0]);
    if let (count @ 2.., time) = (attempts.len(), name.attempt) {
        let which = if time == parts[0].0.attempt { "" } else { " that has a program" };
        hand_in.remark(format!(
            "Of {count} attempts, that of {time} counts, as it is the latest{which}."
        ));
    }
    hand_in.parts = parts.iter().map(|(_, part)| part.name.clone()).collect();

    // Blackboard's names do not show where the title ends and the user name begins, but its note does.
    let mut notes =
        parts.iter().filter(|(name, _)| site == Site::Blackboard && name.file.is_empty());
    let noted = notes.find_map(|(_, note)| name_in_note(note.file()?));
    let id = if site == Site::Blackboard { name.student } else { name.number };
    let (label, id) = noted.unwrap_or((name.student.into(), id.into()));
    let student = Student { site, id, feedback_name: name.for_feedback(site) };
    Ok(Unnamed { student: Some((label, student)), ..Unnamed::new(hand_in, part) })
}

fn may_have_a_program(hand_in: &HandIn) -> bool {
    hand_in.problem.is_some() || hand_in.unopened.is_some() || !program_files(hand_in).is_empty()
}

/// One attempt's files, under the student's own names for them.
fn items(site: Site, attempt: &[Named]) -> Vec<Item> {
    let mut items = Vec::new();
    for (name, part) in attempt {
        let is_the_sites_note = name.file.is_empty() && !part.is_folder();
        items.extend(part.named(if is_the_sites_note { ".note" } else { name.file }));

        // Canvas may have added the end of this name, or it may be the student's own. So the file
        // gets both names, unless another could claim the shorter.
        let claims = |wanted: &String| {
            let has_it = |(other, _): &&Named| {
                other.file == wanted
                    || before_it_was_sent_again(other.file).as_ref() == Some(wanted)
            };
            attempt.iter().filter(has_it).count()
        };
        if site == Site::Canvas
            && part.file().is_some_and(|file| archive_kind(name.file, file).is_none())
            && let Some(shorter) = before_it_was_sent_again(name.file)
            && claims(&shorter) == 1
        {
            items.extend(part.named(&shorter));
        }
    }
    items
}
