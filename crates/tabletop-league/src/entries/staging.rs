//! Writing one student's files to a folder of their own, as they came.

use super::listing::{Budget, Content, Item, archive_kind, unpack};
use crate::files::{self, files_under, name_of};
use crate::{failure::is_a_shortage, hand_in::HandIn, workspace::Workspace};
use std::{fs, io, path::Path, sync::Arc};
use tabletop::text::excerpt;

const DEEPEST_FOLDER: usize = 32;

/// How deep archives may lie within archives.
const DEEPEST_ARCHIVE: usize = 3;

/// Makes a hand-in of these `items`. It fails only if the machine does.
pub(super) fn stage(items: Vec<Item>, workspace: &Arc<Workspace>) -> io::Result<HandIn> {
    let mut hand_in = HandIn::new(workspace);
    let tree = hand_in.tree();
    hand_in.problem = write(items, &tree, &mut hand_in)?;

    open_archives(&tree, 1, &mut { Budget::HAND_IN }, &mut hand_in)?;
    Ok(hand_in)
}

/// Writes the items into `folder`, and tells of the first that cannot be.
fn write(items: Vec<Item>, folder: &Path, hand_in: &mut HandIn) -> io::Result<Option<String>> {
    fs::create_dir_all(folder)?;
    for Item { path: name, content } in items {
        let path = folder.join(&name);
        let shown = excerpt(&hand_in.shown(&path), 120);
        let copy = |from: &Path, is_link| match path.symlink_metadata() {
            Ok(_) => Err(io::Error::other("another file has the same name")),
            Err(_) => fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| files::copy(from, &path, is_link)),
        };
        let written = match content {
            _ if name.matches('/').count() > DEEPEST_FOLDER => {
                Err(io::Error::other(format!("its folders are more than {DEEPEST_FOLDER} deep")))
            }
            // Only a folder can have a link in it, and a second folder could then be written through that.
            _ if path.ancestors().take_while(|&above| above != folder).any(Path::is_symlink) => {
                Err(io::Error::other("a link has the same name"))
            }
            Content::Folder => fs::create_dir_all(&path),
            Content::File(file) => copy(&file, false),
            Content::Link(link) => copy(&link, true),
            Content::Unreadable(why) => Err(io::Error::other(why)),
            Content::LeftOut(why) => {
                hand_in.remark(format!("{shown} was left out, as {why}."));
                Ok(())
            }
        };
        match written {
            Err(why) if !is_a_shortage(&why) => {
                return Ok(Some(format!("{shown} cannot be read: {why}")));
            }
            written => written?,
        }
    }
    Ok(None)
}

/// Unpacks each archive beside itself. One that cannot be may be only a program's data, so it fails nobody.
fn open_archives(
    folder: &Path,
    depth: usize,
    budget: &mut Budget,
    hand_in: &mut HandIn,
) -> io::Result<()> {
    for archive in files_under(folder).into_iter().filter(|file| !file.is_symlink()) {
        let Some(kind) = archive_kind(&name_of(&archive), &archive) else { continue };
        let (into, store) =
            (HandIn::unpacked(&archive), Workspace::new().map_err(io::Error::other)?);
        let unpacked = match depth > DEEPEST_ARCHIVE {
            true => Err(io::Error::other(format!("archives lie more than {DEEPEST_ARCHIVE} deep"))),
            false => fs::create_dir(&into).and_then(|()| unpack(&archive, kind, &store, budget)),
        };
        let why = match unpacked.and_then(|items| write(items, &into, hand_in)) {
            Err(why) if is_a_shortage(&why) => return Err(why),
            Err(why) => format!("{} cannot be unpacked: {why}", hand_in.shown(&archive)),
            Ok(Some(why)) => {
                // A part of a program could play, and be taken for the whole.
                fs::remove_dir_all(&into)?;
                why
            }
            Ok(None) => {
                open_archives(&into, depth + 1, budget, hand_in)?;
                continue;
            }
        };
        hand_in.remark(format!("{why}."));
        hand_in.unopened.get_or_insert(why);
    }
    Ok(())
}
