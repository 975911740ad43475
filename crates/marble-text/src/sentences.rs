//! Events as sentences.

use crate::phrases::{exchanged_with, how_to_win, role_powers, role_title, signed, verdict};
use marble_core::{Event, KnownState, Pick, Role, SEATS, Seat, Viewer};
use tabletop_text::{Mark, Names, Text, join, text};

pub(crate) struct Sentences<'a> {
    pub(crate) names: &'a Names,
    pub(crate) viewer: Viewer,
    pub(crate) known: &'a KnownState,
}

impl Sentences<'_> {
    pub(crate) fn opening(&self) -> Vec<Text> {
        let multipliers = Text::marked(Mark::Strong, join(self.known.rules.multipliers(), "  "));
        vec![
            text!["Pick a slot each round, and earn slot ", times(), " multiplier."],
            how_to_win(&self.known.rules).into(),
            text!["The seven multipliers: ", multipliers],
        ]
    }

    pub(crate) fn event(&self, event: &Event) -> Vec<Text> {
        let sentence = match *event {
            Event::RoleGiven { seat, role } => self.role(seat, role),
            Event::RoundBegan { round } => format!("Round {round} begins.").into(),
            Event::Placed { seat, multipliers } => {
                self.secret(seat, "place", join(multipliers, " "))
            }
            Event::Ordered { seat, order } => self.secret(seat, "order", self.list(order, ", ")),
            Event::TurnBegan { seat } => text!["It is ", self.name(seat), "'s turn."],
            Event::Swapped { seat, slots, multipliers: [first, second] } => {
                let [low, high] = slots.both();
                let what = format!("slots {low} and {high}, which now hold {first} and {second}");
                self.secret(seat, "swap", what)
            }
            Event::Targeted { seat, seats } => {
                self.secret(seat, "target", self.list(seats.both(), " and "))
            }
            Event::Picked { seat, slot, multiplier } => {
                let sum = product(Pick { slot, multiplier });
                text![self.name(seat), format!(" picks slot {slot}: "), sum, "."]
            }
            Event::Exchanged { seats } => {
                text![self.list(seats.both(), " and "), " exchange card and role."]
            }
            Event::Settled { rewards, marbles } => {
                let score = |seat: Seat| {
                    let total = format!(" and has {}.", marbles[seat]);
                    text![self.name(seat), " scores ", signed(rewards[seat]), total]
                };
                return SEATS.map(score).into();
            }
            Event::Ended { winner, roles } => {
                let played = |seat| roles[exchanged_with(self.known, seat)];
                let role = |seat| text![self.name(seat), " was ", role_title(played(seat))];
                let roles = text![Text::join(SEATS.map(role), ", "), "."];
                return vec![roles, verdict(self.names, &self.known.rules, winner)];
            }
            _ => return Vec::new(),
        };
        vec![sentence]
    }

    fn role(&self, seat: Seat, role: Role) -> Text {
        let title = Text::marked(Mark::Strong, role_title(role));
        match self.viewer == Viewer::Seat(seat) {
            true => text!["You are ", title, ": you ", role_powers(role), "."],
            false => text![self.name(seat), " is ", title, "."],
        }
    }

    fn secret(&self, seat: Seat, verb: &str, what: impl Into<Text>) -> Text {
        let secretly = Text::marked(Mark::Secret, "secretly");
        match self.viewer == Viewer::Seat(seat) {
            true => text!["You ", secretly, format!(" {verb} "), what, "."],
            false => text![self.name(seat), " ", secretly, format!(" {verb}s "), what, "."],
        }
    }

    fn name(&self, seat: Seat) -> Text {
        Text::marked(Mark::Name(seat), &self.names[seat])
    }

    fn list<const N: usize>(&self, seats: [Seat; N], between: &str) -> Text {
        Text::join(seats.map(|seat| self.name(seat)), between)
    }
}

fn times() -> Text {
    Text::symbol("×", "x")
}

/// `3 × 5 = +15`
fn product(pick: Pick) -> Text {
    let Pick { slot, multiplier } = pick;
    text![format!("{slot} "), times(), format!(" {multiplier} = "), signed(pick.reward())]
}
