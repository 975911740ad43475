//! This game's columns in the CSV files of `sim`.

use crate::pictures::Wgg;
use tabletop_arena::spreadsheet::text_cell;
use tabletop_console::CsvColumns;
use wgg_core::Seat;
use wgg_text::WggNarrator;

impl CsvColumns for Wgg {
    const OF_A_GAME: &'static str = "first_host";
    const OF_A_ROUND: &'static str = "host,pillar,card,die,power_before,power_after";

    fn game_cells(after_round_1: &WggNarrator, seat: Seat) -> Option<String> {
        Some(u8::from(after_round_1.known().host == seat).to_string())
    }

    fn round_cells(after_round: &WggNarrator, seat: Seat) -> Option<String> {
        let known = after_round.known();
        let (pillar, card, die) = (known.pillar?, known.sent_card(seat)?, known.dice?[seat]);
        let (host, (before, after)) = (u8::from(known.host == seat), known.sent_power(seat)?);
        let (pillar, card) = (pillar.name().to_lowercase(), text_cell(card.name()));
        Some(format!("{host},{pillar},{card},{die},{before},{after}"))
    }
}
