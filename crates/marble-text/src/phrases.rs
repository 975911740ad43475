//! Words that several sentences share.

use marble_core::{KnownState, Role, Rules, Seat};
use tabletop_text::{Mark, Names, Text, text};

pub(crate) const DEFAULT_NAMES: [&str; 4] = ["Anny", "Beth", "Carl", "Doug"];

/// Anny, Beth, Carl and Doug.
pub fn default_names() -> Names {
    Names::new(DEFAULT_NAMES).expect("they are different single words")
}

/// What a role may do, to follow "you".
pub fn role_powers(role: Role) -> &'static str {
    match role {
        Role::Ordinary => "only pick a slot",
        Role::Seer => "see two cards and swap them, then pick",
        Role::Master => "place the cards before the round, then pick",
        Role::Gambler => "set the order, target two who exchange, then pick",
    }
}

/// A role as it follows "you are": `the Seer`, but `Ordinary`.
pub fn role_title(role: Role) -> String {
    if role == Role::Ordinary { role.to_string() } else { format!("the {role}") }
}

/// A reward with its sign, marked as a gain or a loss.
pub fn signed(reward: i32) -> Text {
    match reward {
        0 => "0".into(),
        1.. => Text::marked(Mark::Gain, format_args!("{reward:+}")),
        _ => Text::marked(Mark::Loss, reward),
    }
}

/// Who has `seat`'s role and card since this round's exchange. Without one, that is `seat` itself.
pub fn exchanged_with(known: &KnownState, seat: Seat) -> Seat {
    known.targets.filter(|_| known.exchanged).map_or(seat, |targets| targets.counterpart(seat))
}

pub(crate) fn how_to_win(rules: &Rules) -> String {
    format!("A sole leader with {} marbles or more wins.", rules.goal())
}

pub(crate) fn verdict(names: &Names, rules: &Rules, winner: Option<Seat>) -> Text {
    let Some(seat) = winner else {
        let draw = format!("The game is a draw: nobody has won by round {}.", rules.max_rounds());
        return Text::marked(Mark::Strong, draw);
    };
    let wins = Text::marked(Mark::Strong, " wins and becomes the Marble Master!");
    text![Text::marked(Mark::Name(seat), &names[seat]), wins]
}
