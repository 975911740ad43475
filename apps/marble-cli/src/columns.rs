//! This game's columns in the CSV files of `sim`.

use marble_core::{KnownState, Seat};
use marble_text::MarbleNarrator;
use tabletop_arena::spreadsheet::Cells;
use tabletop_console::CsvColumns;

pub(crate) const COLUMNS: CsvColumns<MarbleNarrator> = CsvColumns {
    of_a_game: &["first_role"],
    of_a_round: &["role", "turn", "slot", "multiplier", "exchanged", "reward", "marbles"],
    game_cells,
    round_cells,
};

fn game_cells(after_first: &MarbleNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
    cells.add(role_in_round(after_first.known(), seat)?);
    Some(())
}

fn round_cells(after_round: &MarbleNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
    let known = after_round.known();
    let pick = known.picks[seat]?;
    let turn = 1 + known.order.iter().position(|&next| next == seat)?;
    cells.add(role_in_round(known, seat)?).add(turn).add(pick.slot).add(pick.multiplier);
    cells.add(u8::from(known.targets?.both().contains(&seat)));
    cells.add(known.rewards?[seat]).add(known.marbles[seat]);
    Some(())
}

/// The role that the seat played, which the exchange may since have given to another.
fn role_in_round(known: &KnownState, seat: Seat) -> Option<String> {
    Some(known.roles[known.targets?.counterpart(seat)]?.to_string().to_lowercase())
}
