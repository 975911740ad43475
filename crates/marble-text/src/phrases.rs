//! Words that several sentences share.

use marble_core::{Role, Rules, Seat};
use tabletop_text::{Mark, Names, Text};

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

pub(crate) fn how_to_win(rules: &Rules) -> String {
    format!("A sole leader with {} marbles or more wins.", rules.goal())
}

pub(crate) fn verdict(names: &Names, rules: &Rules, winner: Option<Seat>) -> Text {
    let verdict = match winner {
        Some(seat) => format!("{} wins and becomes the Marble Master!", &names[seat]),
        None => format!("The game is a draw: nobody has won by round {}.", rules.max_rounds()),
    };
    Text::marked(Mark::Strong, verdict)
}
