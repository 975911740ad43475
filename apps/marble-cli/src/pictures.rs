//! The game as a terminal shows it.

use crate::sheet::{Sheet, Sight, powers, titled};
use marble_core::{Event, SEATS, Seat, Slot, Viewer};
use tabletop_console::text::{BLUE, BOLD, CYAN, DIM, GREEN, MAGENTA, RED, Style};
use tabletop_console::text::{beside, centre, clip, join, pad, paint, widest};
use tabletop_console::{Look, say};

const SEAT_COLOURS: [Style; 4] = [CYAN, MAGENTA, GREEN, BLUE];
const NAME_COLUMNS: usize = 16;
const CARD_COLUMNS: usize = 8;

pub(crate) struct Pictures<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) look: Look,
}

impl Pictures<'_> {
    pub(crate) fn opening(&self, out: &mut String) {
        let (rules, times) = (&self.sheet.rules, self.times());
        *out += &self.look.heading("Marble Master");
        say!(
            out,
            "  Pick a slot each round, and earn slot {times} multiplier. First to {} wins.",
            rules.goal()
        );
        say!(out, "  The seven multipliers: {}", paint(BOLD, join(rules.multipliers(), "  ")));
    }

    /// The sheet has noted the event already.
    pub(crate) fn event(&self, out: &mut String, event: &Event) {
        let (sheet, name) = (self.sheet, |seat| self.name(seat));
        let both = |seats: [Seat; 2]| join(seats.map(name), " and ");
        match *event {
            Event::RoundBegan { round } => {
                *out += &self.look.heading(&format!("Round {round}"));
                self.race(out);
                if let Some(role) = sheet.own_role() {
                    say!(out, "\n  You are {}: you {}.", paint(BOLD, titled(role)), powers(role));
                }
                say!(out);
            }
            Event::Placed { seat, multipliers } => {
                self.secret(out, seat, "place", &join(multipliers, " "))
            }
            Event::Ordered { seat, order } => {
                self.secret(out, seat, "order", &join(order.map(name), ", "))
            }
            Event::Targeted { seat, seats } => {
                self.secret(out, seat, "target", &both(seats.both()))
            }
            Event::Swapped { seat, slots, multipliers: [first, second] } => {
                let [low, high] = slots.both();
                self.secret(
                    out,
                    seat,
                    "swap",
                    &format!("slots {low} and {high}, which now hold {first} and {second}"),
                );
            }
            Event::Picked { seat, slot, multiplier } => {
                let sum = format!(
                    "{slot} {} {multiplier} = {}",
                    self.times(),
                    signed(slot.reward(multiplier), 0)
                );
                say!(out, "  {} picks slot {slot}: {sum}", self.aligned_name(seat));
            }
            Event::Exchanged { seats } => {
                self.slots(out);
                say!(out, "  {} exchange card and role.", both(seats.both()));
            }
            Event::Settled { rewards, marbles } => {
                for (seat, held) in sheet.holdings() {
                    let card =
                        format!("slot {} {} {:<2}", held.slot, self.times(), held.multiplier);
                    let picker = match sheet.slots[held.slot.index()] {
                        Some((_, Sight::Picked(picker))) if picker != seat => {
                            format!("  from {}", name(picker))
                        }
                        _ => String::new(),
                    };
                    let (reward, now) = (signed(rewards[seat.index()], 4), marbles[seat.index()]);
                    say!(
                        out,
                        "  {} {reward} {} {now:<4} {}{picker}",
                        self.aligned_name(seat),
                        self.look.glyph("→", "->"),
                        paint(DIM, card)
                    );
                }
            }
            Event::Ended { winner, .. } => {
                *out += &self.look.heading("Game over");
                self.race(out);
                say!(out, "\n  {}\n", paint(BOLD, sheet.verdict(winner)));
            }
            _ => {}
        }
    }

    /// The seven slots as cards, with what this viewer knows of each.
    pub(crate) fn slots(&self, out: &mut String) {
        let card = |slot: Slot| {
            let (style, rows) = match self.sheet.slots[slot.index()] {
                None => (
                    Style::new(),
                    [(); 3].map(|()| paint(DIM, self.look.glyph("░", "#").repeat(6))),
                ),
                Some((multiplier, sight)) => {
                    let (style, note) = match sight {
                        Sight::Picked(seat) => (
                            SEAT_COLOURS[seat.index()],
                            clip(&self.sheet.names[seat], CARD_COLUMNS),
                        ),
                        Sight::Placed => (Style::new(), "(placed)".into()),
                        Sight::Swapped => (Style::new(), "(seen)".into()),
                    };
                    let face = paint(BOLD, format!("{} {multiplier}", self.times()));
                    (style, [face, signed(slot.reward(multiplier), 0), paint(style, note)])
                }
            };
            self.look.boxed(
                style,
                [&format!("slot {slot}"), ""],
                &rows.map(|row| centre(&row, CARD_COLUMNS)),
                CARD_COLUMNS,
            )
        };
        beside(&Slot::ALL.map(card), " ").lines().for_each(|row| say!(out, "  {row}"));
    }

    fn race(&self, out: &mut String) {
        let Sheet { marbles, roles, rules, viewer, .. } = self.sheet;
        for seat in SEATS {
            let marbles = marbles[seat.index()];
            let bar =
                self.look.bar(SEAT_COLOURS[seat.index()], marbles.into(), rules.goal().into(), 30);
            let role = roles[seat.index()].map(|role| format!("  {role}")).unwrap_or_default();
            let you = if *viewer == Viewer::Seat(seat) { " (you)" } else { "" };
            say!(
                out,
                "  {} {bar} {marbles:>3}/{}{role}{you}",
                self.aligned_name(seat),
                rules.goal()
            );
        }
    }

    fn secret(&self, out: &mut String, seat: Seat, verb: &str, what: &str) {
        let who = match self.sheet.viewer {
            Viewer::Seat(_) => format!("You secretly {verb}"),
            _ => format!("{} secretly {verb}s", self.name(seat)),
        };
        say!(out, "  {} {who} {what}", paint(DIM, self.look.glyph("◆", "*")));
    }

    fn name(&self, seat: Seat) -> String {
        paint(SEAT_COLOURS[seat.index()].bold(), clip(&self.sheet.names[seat], NAME_COLUMNS))
    }

    fn aligned_name(&self, seat: Seat) -> String {
        pad(&self.name(seat), widest(SEATS.map(|seat| self.name(seat))))
    }

    fn times(&self) -> &'static str {
        self.look.glyph("×", "x")
    }
}

fn signed(reward: i32, columns: usize) -> String {
    match reward {
        0 => format!("{reward:>columns$}"),
        1.. => paint(GREEN, format!("{reward:>+columns$}")),
        _ => paint(RED, format!("{reward:>columns$}")),
    }
}
