//! The game as a terminal shows it.

use crate::sheet::{Sheet, side};
use tabletop_console::text::{BLUE, BOLD, CYAN, DIM, GREEN, RED, Style};
use tabletop_console::text::{beside, centre, clip, fit, pad, paint, widest};
use tabletop_console::{Look, say};
use wgg_core::{Card, Die, Element, Event, Hand, SEATS, Seat, Ties, is_open, opponent};

const COLOURS: [Style; 4] = [GREEN, BLUE, CYAN, RED];
const CARD_COLUMNS: usize = 24;
const NAME_COLUMNS: usize = CARD_COLUMNS - 4;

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
    pub(crate) sheet: &'a Sheet,
    pub(crate) look: Look,
}

impl Pictures<'_> {
    pub(crate) fn opening(&self, out: &mut String) {
        *out += &self.look.heading("War of Greek Gods");
        say!(out, "  Win by bringing one power of one of the other side's gods to 0.");
    }

    /// The sheet has noted the event already.
    pub(crate) fn event(&self, out: &mut String, event: &Event) {
        let (sheet, pillar) = (self.sheet, element(self.sheet.pillar));
        let god = |seat| paint(BOLD, clip(sheet.sent(seat).name(), NAME_COLUMNS));
        match *event {
            Event::RoundBegan { round, host } => {
                *out += &self.look.heading(&format!("Round {round}: {}'s turn", side(host)));
                SEATS.into_iter().rev().for_each(|seat| self.hand(out, seat));
            }
            Event::PillarChosen { seat, .. } => {
                say!(out, "  {} chooses the {pillar} pillar.", side(seat))
            }
            Event::Sent { seat, power, .. } => {
                say!(out, "  {} sends {}, with {power} {pillar}.", side(seat), god(seat))
            }
            Event::Rolled { dice } => self.dice(out, dice),
            Event::Transferred { to, points, powers } => {
                let arrow = self.look.glyph("→", "->");
                let names = widest(SEATS.map(god));
                say!(out, "  {points} {pillar} moves from {} to {}:", god(opponent(to)), god(to));
                for seat in SEATS {
                    let after = powers[seat.index()];
                    let before = if seat == to { after - points } else { after + points };
                    let bar = self.bar(sheet.pillar, after, 20);
                    say!(
                        out,
                        "    {} {bar} {before} {arrow} {}",
                        pad(&god(seat), names),
                        paint(BOLD, after)
                    );
                }
            }
            Event::Ended { winner } => {
                *out += &self
                    .look
                    .heading(&winner.map_or("Draw".into(), |seat| format!("{} wins", side(seat))));
                match winner {
                    Some(seat) => say!(out, "  {} has no {pillar} left.", god(opponent(seat))),
                    None => say!(out, "  Nobody has won by round {}.", sheet.rules.max_rounds()),
                }
            }
            _ => {}
        }
    }

    /// The cards that `seat` could send to the pillar, with those that it cannot dimmed.
    pub(crate) fn menu(&self, out: &mut String, seat: Seat) {
        let (pillar, hand) = (self.sheet.pillar, self.sheet.hand(seat));
        let names = widest(hand.iter().map(Card::name)).min(NAME_COLUMNS);
        for (number, card) in (1..).zip(hand) {
            let label = format!("{number} {}", fit(card.name(), names));
            match card.powers()[pillar] {
                0 => say!(
                    out,
                    "    {}",
                    paint(DIM, format!("{label} has no {pillar}: cannot be sent"))
                ),
                power => {
                    say!(out, "    {} {} {power}", paint(BOLD, label), self.bar(pillar, power, 20))
                }
            }
        }
    }

    fn hand(&self, out: &mut String, seat: Seat) {
        let cards = (1..).zip(self.sheet.hand(seat)).map(|(number, card)| self.card(number, card));
        say!(out, "{}", paint(BOLD, side(seat)));
        *out += &beside(&cards.collect::<Vec<_>>(), "");
    }

    fn card(&self, number: usize, card: &Card) -> Vec<String> {
        let digits = self.full_bar().to_string().len();
        let row = |element: Element| {
            let (power, columns) = (card.powers()[element], CARD_COLUMNS - 9 - digits);
            if !is_open(&self.hands(), element) {
                return paint(
                    DIM,
                    format!(" {element:5} {} {power:>digits$}", fit("closed", columns)),
                );
            }
            let name = paint(COLOURS[element.index()], format!("{element:5}"));
            format!(" {name} {} {power:>digits$}", self.bar(element, power, columns))
        };
        let mut rows = vec![paint(DIM, format!(" {}", clip(card.description(), CARD_COLUMNS - 2)))];
        rows.extend(Element::ALL.map(row));
        let title = paint(BOLD, format!("{number} {}", clip(card.name(), NAME_COLUMNS)));
        let total = paint(DIM, format!("total {}", card.powers().total()));
        self.look.boxed(Style::new(), [&title, &total], &rows, CARD_COLUMNS)
    }

    fn bar(&self, element: Element, power: u32, columns: usize) -> String {
        self.look.bar(COLOURS[element.index()], power.into(), self.full_bar(), columns)
    }

    fn dice(&self, out: &mut String, dice: [Die; 2]) {
        let winner =
            SEATS.into_iter().find(|&seat| dice[seat.index()] > dice[opponent(seat).index()]);
        let faces = SEATS.map(|seat| {
            let pips = PIPS[dice[seat.index()].index()]
                .map(|row| centre(&row.replace('o', self.look.glyph("●", "o")), 8));
            self.look.boxed(
                if winner == Some(seat) { BOLD } else { Style::new() },
                [side(seat), ""],
                &pips,
                8,
            )
        });
        let verdict = match winner {
            Some(seat) => format!("{} wins the round.", side(seat)),
            None if self.sheet.rules.ties() == Ties::Reroll => "both roll again.".into(),
            None => "no power moves.".into(),
        };
        let mut words = vec![String::new(); 5];
        words[2] = format!("{} against {}: {verdict}", dice[0], dice[1]);
        let [player, dealer] = faces;
        *out += &beside(&[vec![String::new(); 5], player, dealer, words], "  ");
    }

    fn hands(&self) -> [Hand; 2] {
        SEATS.map(|seat| std::array::from_fn(|at| self.sheet.hand(seat)[at].powers()))
    }

    /// The power that fills a bar: the same for all six cards, so that they can be compared.
    fn full_bar(&self) -> u64 {
        self.hands().as_flattened().iter().flat_map(|powers| powers.0).fold(100, u32::max).into()
    }
}

fn element(element: Element) -> String {
    paint(COLOURS[element.index()].bold(), element)
}
