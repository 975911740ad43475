//! The game as the lines that a pipe gets. They follow the exercise's sample run.

use crate::phrases::{after_a_tie, card_line, dash, side};
use crate::{KnownState, rules::TITLE};
use tabletop_text::{Mark, Text, text};
use wgg_core::{DEALER, Event, PLAYER, SEATS, Seat, View, opponent, round_winner};

pub(crate) fn opening() -> Vec<Text> {
    vec![rule(), Text::marked(Mark::Strong, TITLE), rule()]
}

pub(crate) fn event(known: &KnownState, event: &Event) -> Vec<Text> {
    let pillar = known.pillar_name();
    match *event {
        Event::Dealt { .. } => {
            vec!["Dealer shuffles game cards".into(), "Dealer distributes game cards".into()]
        }
        Event::RoundBegan { round, host } => round_start(known, round, host),
        Event::PillarChosen { seat, .. } => {
            vec![format!("{} chooses {pillar} pillar", side(seat)).into()]
        }
        Event::Sent { seat, power, .. } => vec![
            format!("{} sent {} to the {pillar} pillar", side(seat), known.sent_name(seat)).into(),
            power_line(known, seat, power),
            rule(),
        ],
        Event::Rolled { dice } => {
            let roll = |seat| format!("{} rolls dice: {}", side(seat), dice[seat]).into();
            let mut lines = Vec::from(SEATS.map(roll));
            if round_winner(dice).is_none() {
                lines.extend([text!["It is a tie: ", after_a_tie(known.rules())], rule()]);
            }
            lines
        }
        Event::Transferred { to, points, powers } => {
            let between =
                format!("from {} to {}", known.sent_name(opponent(to)), known.sent_name(to));
            vec![
                text![side(to), " wins"],
                rule(),
                format!("{points} {pillar} element power points transferred {between}").into(),
                power_line(known, PLAYER, powers[PLAYER]),
                power_line(known, DEALER, powers[DEALER]),
            ]
        }
        Event::Ended { winner } => {
            let verdict = match winner {
                Some(seat) => format!("{} Wins", side(seat)),
                None => format!("Draw: no winner by round {}", known.rules().max_rounds()),
            };
            vec![rule(), Text::marked(Mark::Strong, verdict), "Game Ends".into(), rule()]
        }
        _ => Vec::new(),
    }
}

pub(crate) fn menu(known: &KnownState, seat: Seat) -> Vec<Text> {
    let numbered = (1..).zip(known.hand(seat));
    let cards = numbered.map(|(number, card)| text![number.to_string(), dash(), card_line(card)]);
    [hand_title(seat)].into_iter().chain(cards).collect()
}

pub(crate) fn question(view: &View) -> &'static str {
    match view.pillar() {
        None => "Choose a pillar for war (E/W/A/F)",
        Some(_) => "Choose a game card (1,2,3)",
    }
}

fn round_start(known: &KnownState, round: u32, host: Seat) -> Vec<Text> {
    let mut lines = Vec::new();
    if round > 1 {
        lines.push(format!("Round {} Ends", round - 1).into());
    }
    let title = Text::marked(Mark::Strong, format_args!("Round {round}: {}'s turn", side(host)));
    lines.extend([rule(), title, rule()]);
    for seat in SEATS {
        lines.push(hand_title(seat));
        lines.extend(known.hand(seat).iter().map(card_line));
        lines.push(rule());
    }
    lines
}

fn power_line(known: &KnownState, seat: Seat, power: u32) -> Text {
    let (god, pillar) = (known.sent_name(seat), known.pillar_name());
    text![format!("{}: {god} {pillar} element power", side(seat)), dash(), power.to_string()]
}

fn hand_title(seat: Seat) -> Text {
    text![side(seat), " game cards"]
}

fn rule() -> Text {
    "============================".into()
}
