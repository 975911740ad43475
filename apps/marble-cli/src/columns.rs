//! This game's columns in the CSV files of `sim`.

use marble_core::{KnownState, Seat};
use marble_text::MarbleNarrator;
use tabletop_console::CsvColumns;

pub(crate) const COLUMNS: CsvColumns<MarbleNarrator> = CsvColumns {
    of_a_game: &["first_role"],
    of_a_round: &["role", "turn", "slot", "multiplier", "exchanged", "reward", "marbles"],
    game_cells: |narrator, seat| Some(vec![role_in_round(narrator.known(), seat)?]),
    round_cells,
};

fn round_cells(after_round: &MarbleNarrator, seat: Seat) -> Option<Vec<String>> {
    let known = after_round.known();
    let pick = known.picks[seat]?;
    let turn = 1 + known.order.iter().position(|&next| next == seat)?;
    Some(vec![
        role_in_round(known, seat)?,
        turn.to_string(),
        pick.slot.to_string(),
        pick.multiplier.to_string(),
        u8::from(known.targets?.both().contains(&seat)).to_string(),
        known.rewards?[seat].to_string(),
        known.marbles[seat].to_string(),
    ])
}

/// The role that the seat played, which the exchange may since have given to another.
fn role_in_round(known: &KnownState, seat: Seat) -> Option<String> {
    Some(known.roles[known.targets?.counterpart(seat)]?.to_string().to_lowercase())
}
