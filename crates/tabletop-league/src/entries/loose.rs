//! A file, a folder or an archive that no course site has named.

use super::listing::{Part, archive_kind};
use super::{naming::Unnamed, staging::stage};
use crate::files::{BUILT, extension_of, is_litter, text_of};
use crate::neighbours::{seems_a_bot, with_those_named};
use crate::{languages::interpreter, workspace::Workspace};
use std::{io, sync::Arc};
use tabletop::text::excerpt;
use tabletop_text::join;

pub(super) fn hand_in(
    part: &Part,
    neighbours: &[&Part],
    workspace: &Arc<Workspace>,
) -> io::Result<Unnamed> {
    let companions = companions(part, neighbours);
    let own = part.named(if part.is_folder() { "" } else { &part.name });
    let items = own.chain(companions.iter().flat_map(|other| other.named(&other.name)));
    let mut hand_in = stage(items.collect(), workspace)?;
    hand_in.parts = vec![part.name.clone()];
    hand_in.only_program = is_a_program(part).then(|| part.name.clone());
    if !companions.is_empty() {
        let names = join(companions.iter().map(|other| excerpt(&other.name, 60)), ", ");
        hand_in.remark(format!("It was given what it names of the files beside it: {names}."));
    }
    Ok(Unnamed::new(hand_in, part))
}

pub(super) fn why_no_entry(part: &Part, neighbours: &[&Part]) -> Option<&'static str> {
    let is_used_by =
        |other: &&Part| companions(other, neighbours).iter().any(|own| own.name == part.name);
    if !is_a_program(part) && archive_kind(&part.name, part.file()?).is_none() {
        Some("it is not a program or an archive")
    } else if extension_of(&part.name) == "java"
        && !has_a_bot(part)
        && neighbours.iter().any(is_used_by)
    {
        Some("it has no main, and another file uses it")
    } else {
        None
    }
}

pub(super) fn has_a_bot(part: &Part) -> bool {
    let is_built = BUILT.contains(&&*part.name) || part.name == "lib";
    let is_a_bot = |(name, file)| archive_kind(name, file).is_some() || seems_a_bot(name, file);
    !is_built && !is_litter(&part.name) && part.files().any(is_a_bot)
}

fn is_a_program(part: &Part) -> bool {
    part.file().is_some_and(|file| interpreter(&part.name, file).is_some())
}

/// Those of its `neighbours` that a loose program takes along. None is another's bot.
fn companions<'a>(part: &'a Part, neighbours: &[&'a Part]) -> Vec<&'a Part> {
    if !is_a_program(part) {
        return Vec::new();
    }
    let may_be_taken = |other: &&Part| other.name != part.name && !has_a_bot(other);
    let others = neighbours.iter().copied().filter(may_be_taken).collect();
    let text = |part: &&Part| part.files().map(|(_, file)| text_of(file)).collect();
    with_those_named(vec![part], others, |part| part.name.clone(), text).split_off(1)
}
