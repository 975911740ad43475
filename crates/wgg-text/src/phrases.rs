//! Words that several sentences share.

use tabletop_text::{Text, text};
use wgg_core::{Card, PLAYER, Rules, Seat, Ties};

/// `Player` or `Dealer`.
pub fn side(seat: Seat) -> &'static str {
    if seat == PLAYER { "Player" } else { "Dealer" }
}

/// A card on one line.
pub fn card_line(card: &Card) -> Text {
    match card.description() {
        "" => format!("{} {}", card.name(), card.powers()).into(),
        description => text![card.name(), dash(), format!("{description} {}", card.powers())],
    }
}

pub(crate) fn dash() -> Text {
    Text::symbol(" – ", " - ")
}

pub(crate) fn after_a_tie(rules: &Rules) -> &'static str {
    if rules.ties() == Ties::Reroll { "both roll again" } else { "no power moves" }
}
