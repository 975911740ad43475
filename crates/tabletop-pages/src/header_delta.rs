//! Storing a game's header as its differences from the last game's.
//!
//! A header holds the whole deck, of which a game changes only a few powers. So the header is cut
//! at its commas, and a delta is a JSON list of the pieces that differ, each with its position.

use std::borrow::Cow;

/// What to store for `header`: a delta from the one `before`, or else itself.
pub(crate) fn shorten(before: &str, header: &str) -> String {
    let (old, new) = (before.split(','), header.split(','));
    if old.clone().count() != new.clone().count() {
        return header.into();
    }
    let pieces = old.zip(new).enumerate();
    let changed = pieces.filter_map(|(at, (old, new))| (old != new).then_some((at, new)));
    serde_json::json!(changed.collect::<Vec<_>>()).to_string()
}

pub fn is_delta(stored: &str) -> bool {
    stored.starts_with('[')
}

/// The last of these stored headers, whole. They are those of successive games, from a whole one.
/// `None` if they do not fit each other.
pub fn expand<'a>(stored: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut pieces: Vec<Cow<str>> = Vec::new();
    for header in stored {
        if !is_delta(header) {
            pieces = header.split(',').map(Cow::from).collect();
            continue;
        }
        for (at, piece) in serde_json::from_str::<Vec<(usize, String)>>(header).ok()? {
            *pieces.get_mut(at)? = piece.into();
        }
    }
    Some(pieces.join(","))
}
