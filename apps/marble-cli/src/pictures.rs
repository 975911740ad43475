//! The game as a terminal shows it.

use marble_core::{KnownState, SEATS, Seat, Seen, Slot, Viewer};
use marble_text::{MarbleNarrator, Narrator, signed};
use tabletop_console::text::{
    BOLD, DIM, Style, beside, centre, clip, pad, pad_left, paint, widest,
};
use tabletop_console::{SEAT_COLOURS, Screen, say};

/// Inside a card's frame.
const CARD_COLUMNS: usize = 8;
/// The seven cards in one row, with gaps between them and a margin.
const ROW_COLUMNS: usize = 78;

pub(crate) struct Pictures<'a> {
    narrator: &'a MarbleNarrator,
    known: &'a KnownState,
    screen: Screen,
}

impl<'a> Pictures<'a> {
    pub(crate) fn new(narrator: &'a MarbleNarrator, screen: Screen) -> Self {
        Self { narrator, known: narrator.known(), screen }
    }

    /// The seven slots as cards, in two rows if one would not fit.
    pub(crate) fn slots(&self) -> String {
        let cards = Slot::ALL.map(|slot| self.card(slot));
        if self.screen.columns >= ROW_COLUMNS {
            return beside(&cards, " ").lines().map(|row| format!("  {row}\n")).collect();
        }
        let per_row = self.screen.columns / (CARD_COLUMNS + 2);
        let per_row = if per_row < cards.len() { per_row.min(4) } else { per_row };
        cards.chunks(per_row).map(|row| beside(row, "")).collect()
    }

    /// A slot's card, with what the viewer knows of it.
    fn card(&self, slot: Slot) -> Vec<String> {
        let back = paint(DIM, self.screen.glyph("░", "#").repeat(6));
        let (style, rows) = match marble_text::card_in(self.known, slot) {
            None => (Style::new(), [back.clone(), back.clone(), back]),
            Some((multiplier, seen)) => {
                let (style, note) = match seen {
                    Seen::Picked(seat) => (SEAT_COLOURS[seat], &self.narrator.names()[seat]),
                    Seen::Placed => (Style::new(), "(placed)"),
                    Seen::Swapped => (Style::new(), "(seen)"),
                };
                let face = paint(BOLD, format!("{} {multiplier}", self.screen.glyph("×", "x")));
                let reward = self.screen.styled(&signed(slot.reward(multiplier)));
                (style, [face, reward, paint(style, clip(note, CARD_COLUMNS))])
            }
        };
        let rows = rows.map(|row| centre(&row, CARD_COLUMNS));
        self.screen.boxed(style, [&format!("slot {slot}"), ""], &rows, CARD_COLUMNS)
    }

    /// Each seat's marbles, as a bar toward the goal.
    pub(crate) fn race(&self) -> String {
        let (marbles, goal) = (self.known.marbles, self.known.rules.goal());
        let labels = SEATS.map(|seat| {
            let role = self.known.roles[seat].map(|role| format!("  {role}")).unwrap_or_default();
            let you = if self.narrator.viewer() == Viewer::Seat(seat) { " (you)" } else { "" };
            format!("{:>3}/{goal}{role}{you}", marbles[seat])
        });
        let names = self.aligned_names();
        let columns = self.screen.columns.saturating_sub(widest(&names) + widest(&labels) + 4);
        let mut out = String::new();
        for seat in SEATS {
            let bar = self.screen.bar(SEAT_COLOURS[seat], marbles[seat], goal, columns.min(30));
            say!(out, "  {} {bar} {}", names[seat], labels[seat]);
        }
        out
    }

    /// Each seat's marbles before and after the round, and the card that it scored.
    pub(crate) fn scoring(&self, rewards: [i32; 4]) -> String {
        let (names, mut out) = (self.aligned_names(), String::new());
        let (arrow, times) = (self.screen.glyph("→", "->"), self.screen.glyph("×", "x"));
        for seat in SEATS {
            let (before, after) = (self.known.marbles_before[seat], self.known.marbles[seat]);
            let reward = pad_left(&self.screen.styled(&signed(rewards[seat])), 4);
            out += &format!("  {} {before:>3} {arrow} {after:<3} {reward}", names[seat]);
            let held = self.known.held_by(seat).filter(|_| self.screen.columns >= ROW_COLUMNS);
            if let Some((pick, picker)) = held {
                out += &paint(DIM, format!("  slot {} {times} {:<2}", pick.slot, pick.multiplier));
                if picker != seat {
                    out += &format!("  from {}", self.name(picker));
                }
            }
            say!(out);
        }
        out
    }

    fn name(&self, seat: Seat) -> String {
        let name = clip(&self.narrator.names()[seat], self.screen.columns / 5);
        paint(SEAT_COLOURS[seat].bold(), name)
    }

    fn aligned_names(&self) -> [String; 4] {
        let names = SEATS.map(|seat| self.name(seat));
        names.each_ref().map(|name| pad(name, widest(&names)))
    }
}
