//! Writes text as a field, so that this crate and spreadsheets both read it as that text.

use tabletop::text::is_formula;
use wgg_core::Card;

pub(crate) fn quoted_if_needed(text: &str, separator: u8) -> String {
    let needs_quotes = match separator {
        b'|' => text.contains('|') || text.starts_with(['"', '#']),
        // A spreadsheet may be set to split at any of these.
        _ => text.contains([',', ';', '"']),
    };
    if needs_quotes { quoted(text) } else { text.into() }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The cards in the plainest form, with no cell that a spreadsheet would run.
pub(crate) fn clean_text(cards: &[Card]) -> String {
    let line = |card: &Card| {
        // A spreadsheet that splits at commas heeds quotes only at the start of such a line. A
        // reset needs no description, so one that would still be run is left out.
        let description = Some(card.description()).filter(|text| !has_inner_formula(text));
        let [name, description] = [card.name(), description.unwrap_or_default()].map(inert_field);
        let [earth, water, air, fire] = card.powers().0;
        format!("{name}|{description}|{earth}|{water}|{air}|{fire}\n")
    };
    cards.iter().map(line).collect()
}

fn inert_field(text: &str) -> String {
    if is_formula(text) {
        // The space makes it text to a spreadsheet, and is dropped when a card file is read.
        quoted(&format!(" {text}"))
    } else if has_inner_formula(text) {
        quoted(text)
    } else {
        quoted_if_needed(text, b'|')
    }
}

fn has_inner_formula(text: &str) -> bool {
    text.split([',', ';']).skip(1).any(is_formula)
}
