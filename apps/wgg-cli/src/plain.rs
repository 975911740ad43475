//! The game as the text that a pipe gets.

use crate::sheet::{Sheet, side};
use tabletop_console::say;
use tabletop_console::text::{BOLD, paint};
use wgg_core::{Card, DEALER, Event, PLAYER, SEATS, Seat, Ties, opponent};

const RULE: &str = "============================";

pub(crate) fn card_line(card: &Card) -> String {
    match card.description() {
        "" => format!("{} {}", card.name(), card.powers()),
        description => format!("{} – {description} {}", card.name(), card.powers()),
    }
}

pub(crate) fn opening(out: &mut String) {
    say!(out, "{RULE}\n{}\n{RULE}", paint(BOLD, "War of Greek Gods"));
}

/// `sheet` has noted the event already.
pub(crate) fn event(out: &mut String, sheet: &Sheet, event: &Event) {
    let pillar = sheet.pillar;
    let power = |seat: Seat| {
        let card = sheet.sent(seat);
        format!(
            "{}: {} {pillar} element power – {}",
            side(seat),
            card.name(),
            card.powers()[pillar]
        )
    };
    match *event {
        Event::Dealt { .. } => {
            say!(out, "Dealer shuffles game cards\nDealer distributes game cards")
        }
        Event::RoundBegan { round, host } => {
            if round > 1 {
                say!(out, "Round {} Ends", round - 1);
            }
            say!(
                out,
                "{RULE}\n{}\n{RULE}",
                paint(BOLD, format!("Round {round}: {}'s turn", side(host)))
            );
            for seat in SEATS {
                say!(out, "{} game cards", side(seat));
                sheet.hand(seat).iter().for_each(|card| say!(out, "{}", card_line(card)));
                say!(out, "{RULE}");
            }
        }
        Event::PillarChosen { seat, .. } => say!(out, "{} chooses {pillar} pillar", side(seat)),
        Event::Sent { seat, .. } => {
            say!(
                out,
                "{} sent {} to the {pillar} pillar\n{}\n{RULE}",
                side(seat),
                sheet.sent(seat).name(),
                power(seat)
            );
        }
        Event::Rolled { dice } => {
            SEATS
                .into_iter()
                .for_each(|seat| say!(out, "{} rolls dice: {}", side(seat), dice[seat.index()]));
            if dice[0] == dice[1] {
                let next = if sheet.rules.ties() == Ties::Reroll {
                    "both roll again"
                } else {
                    "no power moves"
                };
                say!(out, "It is a tie: {next}\n{RULE}");
            }
        }
        Event::Transferred { to, points, .. } => {
            let (from, winner) = (sheet.sent(opponent(to)).name(), sheet.sent(to).name());
            say!(out, "{} wins\n{RULE}", side(to));
            say!(out, "{points} {pillar} element power points transferred from {from} to {winner}");
            say!(out, "{}\n{}", power(PLAYER), power(DEALER));
        }
        Event::Ended { winner } => {
            let draw = || format!("Draw: no winner by round {}", sheet.rules.max_rounds());
            let verdict = winner.map_or_else(draw, |seat| format!("{} Wins", side(seat)));
            say!(out, "{RULE}\n{}\nGame Ends\n{RULE}", paint(BOLD, verdict));
        }
        _ => {}
    }
}

pub(crate) fn menu(out: &mut String, sheet: &Sheet, seat: Seat) {
    say!(out, "{} game cards", side(seat));
    for (number, card) in (1..).zip(sheet.hand(seat)) {
        say!(out, "{number} – {}", card_line(card));
    }
}
