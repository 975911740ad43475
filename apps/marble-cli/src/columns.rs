//! This game's columns in the CSV files of `sim`.

use crate::pictures::Marble;
use marble_core::{KnownState, Seat};
use marble_text::MarbleNarrator;
use tabletop_console::CsvColumns;

impl CsvColumns for Marble {
    const OF_A_GAME: &'static str = "first_role";
    const OF_A_ROUND: &'static str = "role,turn,slot,multiplier,exchanged,reward,marbles";

    fn game_cells(after_round_1: &MarbleNarrator, seat: Seat) -> Option<String> {
        role_in_round(after_round_1.known(), seat)
    }

    fn round_cells(after_round: &MarbleNarrator, seat: Seat) -> Option<String> {
        let known = after_round.known();
        let (role, pick) = (role_in_round(known, seat)?, known.picks[seat]?);
        let turn = 1 + known.order.iter().position(|&next| next == seat)?;
        let exchanged = u8::from(known.targets?.both().contains(&seat));
        let (reward, marbles) = (known.rewards?[seat], known.marbles[seat]);
        Some(format!(
            "{role},{turn},{},{},{exchanged},{reward},{marbles}",
            pick.slot, pick.multiplier
        ))
    }
}

/// The role that the seat played, which the exchange may since have given to another.
fn role_in_round(known: &KnownState, seat: Seat) -> Option<String> {
    Some(known.roles[known.targets?.counterpart(seat)]?.to_string().to_lowercase())
}
