//! The game as the text that a pipe gets.

use crate::sheet::{Sheet, Sight, powers, titled};
use marble_core::{Card, Event, SEATS, Seat, Slot};
use tabletop_console::say;
use tabletop_console::text::{BOLD, MAGENTA, join, paint};

pub(crate) fn opening(out: &mut String, sheet: &Sheet) {
    let card =
        |card: Card| format!("[C{:03}: {:>2}]", card.number() + 1, sheet.rules.multiplier(card));
    heading(out, "Marble Master");
    say!(out, "Players: {}", standings(sheet));
    say!(out, "Cards: {}", join(Card::ALL.map(card), " "));
    say!(out, "A sole leader with {} marbles or more wins.", sheet.rules.goal());
}

/// `sheet` has noted the event already.
pub(crate) fn event(out: &mut String, sheet: &Sheet, event: &Event) {
    let name = |seat: Seat| &sheet.names[seat];
    let mut privately = |seat: Seat, text: String| {
        say!(out, "{} {text}", paint(MAGENTA, format!("(private to {})", name(seat))))
    };
    match *event {
        Event::RoleGiven { seat, role } => {
            privately(seat, format!("You are {}: you {}.", titled(role), powers(role)))
        }
        Event::Placed { seat, multipliers } => {
            privately(
                seat,
                format!(
                    "You place {}",
                    join(Slot::ALL.map(|s| face_up(s, multipliers[s.index()])), " ")
                ),
            );
        }
        Event::Ordered { seat, order } => {
            privately(seat, format!("You set the order: {}", join(order.map(name), ", ")))
        }
        Event::Swapped { seat, slots, multipliers } => {
            let [low, high] = slots.both();
            let now = [face_up(low, multipliers[0]), face_up(high, multipliers[1])].join(" ");
            privately(seat, format!("You swap slots {low} and {high}, which now hold {now}"));
        }
        Event::Targeted { seat, seats } => {
            privately(seat, format!("You target {}", join(seats.both().map(name), " and ")))
        }
        Event::RoundBegan { round } => {
            say!(out);
            heading(out, &format!("Round {round}"));
            say!(out, "Standings: {}", standings(sheet));
        }
        Event::TurnBegan { seat } => say!(out, "--- {}'s turn ---", name(seat)),
        Event::Picked { seat, slot, multiplier } => {
            say!(out, "{} picks slot {slot}: the multiplier is {multiplier}", name(seat));
            say!(out, "{}", slots(sheet, |sight| matches!(sight, Sight::Picked(_))));
        }
        Event::Exchanged { seats } => {
            say!(out, "--- Summary ---");
            say!(out, "{} exchange role and card", join(seats.both().map(name), " and "));
        }
        Event::Settled { rewards, .. } => {
            for (seat, held) in sheet.holdings() {
                let (slot, multiplier, reward) =
                    (held.slot, held.multiplier, rewards[seat.index()]);
                say!(
                    out,
                    "{}'s reward: slot {slot} x {multiplier} = {reward}, now {}",
                    name(seat),
                    player(sheet, seat)
                );
            }
        }
        Event::Ended { winner, roles } => {
            say!(out);
            heading(out, "Game over");
            say!(out, "Standings: {}", standings(sheet));
            say!(
                out,
                "Roles: {}",
                join(SEATS.map(|seat| format!("{}: {}", name(seat), roles[seat.index()])), ", ")
            );
            say!(out, "{}", paint(BOLD, sheet.verdict(winner)));
        }
        _ => {}
    }
}

/// The row of slots, face up where the viewer has had such a sight.
pub(crate) fn slots(sheet: &Sheet, shown: impl Fn(Sight) -> bool) -> String {
    let slot = |slot: Slot| match sheet.slots[slot.index()] {
        Some((multiplier, sight)) if shown(sight) => face_up(slot, multiplier),
        _ => format!("[S{slot}|####]"),
    };
    join(Slot::ALL.map(slot), " ")
}

fn face_up(slot: Slot, multiplier: i16) -> String {
    format!("[S{slot}| {multiplier:>2} ]")
}

fn player(sheet: &Sheet, seat: Seat) -> String {
    format!("[{}: {}]", &sheet.names[seat], sheet.marbles[seat.index()])
}

fn standings(sheet: &Sheet) -> String {
    join(SEATS.map(|seat| player(sheet, seat)), " ")
}

fn heading(out: &mut String, title: &str) {
    say!(out, "========== {} ==========", paint(BOLD, title));
}
