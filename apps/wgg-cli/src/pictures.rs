//! The game as a terminal shows it.

use tabletop_console::text::{BOLD, DIM, Style};
use tabletop_console::text::{beside, centre, clip, fit, pad, pad_left, paint, widest, width};
use tabletop_console::{CATEGORY_COLOURS as COLOURS, Screen, say};
use wgg_core::{Card, Die, Element, SEATS, Seat, can_send, round_winner};
use wgg_text::KnownState;

/// Inside a card's frame.
const CARD_COLUMNS: usize = 24;
/// The window in which both hands fit as cards, below the dice of the round before.
const CARDS_NEED: (usize, usize) = (3 * (CARD_COLUMNS + 2), 32);

/// By face, the pips of a three-by-three grid.
const PIPS: [[&str; 3]; 6] = [
    ["     ", "  o  ", "     "],
    ["o    ", "     ", "    o"],
    ["o    ", "  o  ", "    o"],
    ["o   o", "     ", "o   o"],
    ["o   o", "  o  ", "o   o"],
    ["o   o", "o   o", "o   o"],
];

pub(crate) struct Pictures<'a> {
    pub(crate) known: &'a KnownState,
    pub(crate) screen: Screen,
}

impl Pictures<'_> {
    pub(crate) fn hand(&self, seat: Seat, owner: &str) -> String {
        if self.screen.columns < CARDS_NEED.0 || self.screen.rows < CARDS_NEED.1 {
            return self.hand_as_table(seat, owner);
        }
        let cards = (1..).zip(self.known.hand(seat)).map(|(number, card)| self.card(number, card));
        format!("{}\n{}", paint(BOLD, owner), beside(&cards.collect::<Vec<_>>(), ""))
    }

    fn card(&self, number: usize, card: &Card) -> Vec<String> {
        let row = |element: Element| {
            let power = self.power(card, element, CARD_COLUMNS - 8);
            format!(" {} {power}", self.element(element, 5))
        };
        let mut rows = vec![paint(DIM, format!(" {}", clip(card.description(), CARD_COLUMNS - 2)))];
        rows.extend(Element::ALL.map(row));
        let title = paint(BOLD, format!("{number} {}", clip(card.name(), CARD_COLUMNS - 4)));
        let total = paint(DIM, format!("total {}", card.powers().total()));
        self.screen.boxed(Style::new(), [&title, &total], &rows, CARD_COLUMNS)
    }

    /// A row for each card and a column for each element, for a small window.
    pub(crate) fn hand_as_table(&self, seat: Seat, owner: &str) -> String {
        let names = self.name_columns() + 2;
        let cell = (self.screen.columns - names) / 4 - 1;
        let row = |label: &str, cells: [String; 4]| {
            let cells: String =
                cells.iter().map(|text| format!(" {}", pad_left(text, cell))).collect();
            format!("{}{cells}\n", paint(BOLD, fit(label, names)))
        };
        let mut out = row(owner, Element::ALL.map(|element| self.element(element, 0)));
        for (number, card) in (1..).zip(self.known.hand(seat)) {
            let powers = Element::ALL.map(|element| self.power(card, element, cell - 1));
            out += &row(&format!("{number} {}", card.name()), powers);
        }
        out
    }

    /// The cards that `seat` could send to the pillar, with those that it cannot dimmed.
    pub(crate) fn menu(&self, seat: Seat, pillar: Element) -> String {
        let mut out = String::new();
        for (number, card) in (1..).zip(self.known.hand(seat)) {
            let label = format!("{number} {}", fit(card.name(), self.name_columns()));
            let power = card.powers()[pillar];
            match can_send(card.powers(), pillar) {
                true => say!(out, "    {} {} {power}", paint(BOLD, label), self.bar(pillar, power)),
                false => say!(out, "    {}", paint(DIM, format!("{label} has no {pillar}"))),
            }
        }
        out
    }

    pub(crate) fn dice(&self, dice: [Die; 2], names: [&str; 2], verdict: &str) -> String {
        let [player, dealer] = SEATS.map(|seat| {
            let pip = self.screen.glyph("●", "o");
            let rows = PIPS[dice[seat]].map(|row| centre(&row.replace('o', pip), 8));
            let style = if round_winner(dice) == Some(seat) { BOLD } else { Style::new() };
            self.screen.boxed(style, [&clip(names[seat], 6), ""], &rows, 8)
        });
        let (margin, mut words) = (vec![String::new(); 5], vec![String::new(); 5]);
        if 26 + width(verdict) > self.screen.columns {
            return beside(&[margin, player, dealer], "  ") + &format!("  {verdict}\n");
        }
        words[2] = verdict.into();
        beside(&[margin, player, dealer, words], "  ")
    }

    /// The two gods' power at the pillar, before and after the dice.
    pub(crate) fn transfer(&self) -> String {
        let row = |seat: Seat| {
            let (pillar, card) = (self.known.pillar?, self.known.sent_card(seat)?);
            let (before, after) = self.known.sent_power(seat)?;
            let (name, arrow) =
                (fit(card.name(), self.name_columns()), self.screen.glyph("→", "->"));
            let (name, bar) = (paint(BOLD, name), self.bar(pillar, after));
            Some(format!("    {name} {bar} {before} {arrow} {}\n", paint(BOLD, after)))
        };
        SEATS.into_iter().filter_map(row).collect()
    }

    /// An element's name, which is dimmed if its pillar is closed.
    fn element(&self, element: Element, columns: usize) -> String {
        let style = if self.known.is_open(element) { COLOURS[element] } else { DIM };
        paint(style, pad(element.name(), columns))
    }

    /// A card's power in `columns`: its figure, after a bar if there is room for one.
    fn power(&self, card: &Card, element: Element, columns: usize) -> String {
        let (power, full) = (card.powers()[element], self.known.full_bar());
        let digits = full.to_string().len();
        let (figure, room) = (format!("{power:>digits$}"), columns.saturating_sub(digits + 1));
        match (self.known.is_open(element), room) {
            (true, ..4) => figure,
            (true, _) => {
                format!("{} {figure}", self.screen.bar(COLOURS[element], power, full, room))
            }
            (false, ..6) => paint(DIM, format!("({power})")),
            (false, _) => paint(DIM, format!("{} {figure}", pad("closed", room))),
        }
    }

    fn bar(&self, element: Element, power: u32) -> String {
        self.screen.bar(COLOURS[element], power, self.known.full_bar(), self.screen.columns / 4)
    }

    fn name_columns(&self) -> usize {
        let cards = SEATS.into_iter().flat_map(|seat| self.known.hand(seat));
        widest(cards.map(Card::name)).clamp(4, self.screen.columns / 4)
    }
}
