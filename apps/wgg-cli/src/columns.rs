//! This game's columns in the CSV files of `sim`.

use tabletop_arena::spreadsheet::as_text;
use tabletop_console::CsvColumns;
use wgg_core::Seat;
use wgg_text::WggNarrator;

pub(crate) const COLUMNS: CsvColumns<WggNarrator> = CsvColumns {
    of_a_game: &["first_host"],
    of_a_round: &["host", "pillar", "card", "die", "power_before", "power_after"],
    game_cells: |narrator, seat| Some(vec![u8::from(narrator.known().host == seat).to_string()]),
    round_cells,
};

fn round_cells(after_round: &WggNarrator, seat: Seat) -> Option<Vec<String>> {
    let known = after_round.known();
    let (before, after) = known.sent_power(seat)?;
    Some(vec![
        u8::from(known.host == seat).to_string(),
        known.pillar?.name().to_lowercase(),
        as_text(known.sent_card(seat)?.name()),
        known.dice?[seat].to_string(),
        before.to_string(),
        after.to_string(),
    ])
}
