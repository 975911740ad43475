//! This game's columns in the CSV files of `sim`.

use tabletop_arena::spreadsheet::{Cells, as_text};
use tabletop_console::CsvColumns;
use wgg_core::Seat;
use wgg_text::WggNarrator;

pub(crate) const COLUMNS: CsvColumns<WggNarrator> = CsvColumns {
    of_a_game: &["first_host"],
    of_a_round: &["host", "pillar", "card", "die", "power_before", "power_after"],
    game_cells,
    round_cells,
};

fn game_cells(after_first: &WggNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
    cells.add(u8::from(after_first.known().host == seat));
    Some(())
}

fn round_cells(after_round: &WggNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
    let known = after_round.known();
    let (before, after) = known.sent_power(seat)?;
    cells.add(u8::from(known.host == seat)).add(known.pillar?.name().to_lowercase());
    cells.add(as_text(known.sent_card(seat)?.name()));
    cells.add(known.dice?[seat]).add(before).add(after);
    Some(())
}
