//! The rules on one screen.

use marble_core::{Rules, Slot};
use tabletop_text::{Paragraph, join};

pub(crate) const TITLE: &str = "Marble Master";

pub(crate) fn explain(rules: &Rules) -> Vec<Paragraph> {
    let (start, goal, multipliers) = (rules.start(), rules.goal(), rules.multipliers());
    let [.., top] = Slot::ALL;
    let best = multipliers.into_iter().fold(i16::MIN, i16::max);
    let worst = multipliers.into_iter().fold(i16::MAX, i16::min);
    let mut paragraphs = vec![
        Paragraph::new(format!("Four players race from {start} marbles to {goal}.")),
        Paragraph::new(format!(
            "Seven cards carry the multipliers {}. Each round they lie face down in slots 0 to 6, \
             and each player picks one. It earns slot x multiplier: the {best} in slot {top} is \
             {:+}, the {worst} there is {:+}. Marbles never go below 0.",
            join(multipliers, " "),
            top.reward(best),
            top.reward(worst),
        )),
    ];
    paragraphs.extend(explain_roles());
    let end = format!("{} A tie for the lead is played off.", crate::phrases::how_to_win(rules));
    paragraphs.push(Paragraph::new(end));
    paragraphs
}

/// The four roles, and the exchange.
pub fn explain_roles() -> Vec<Paragraph> {
    vec![
        Paragraph::new("Everyone has a secret role:"),
        Paragraph::item(
            "Master",
            "places the cards before the round, so knows where they lie, unless the Seer has \
             moved them.",
        ),
        Paragraph::item(
            "Gambler",
            "sets the order of the turns before the round. Before picking, targets two players, \
             who may include the Gambler.",
        ),
        Paragraph::item("Seer", "before picking, sees two unpicked cards and swaps them."),
        Paragraph::item("Ordinary", "only picks."),
        Paragraph::new(
            "Picks are announced. After the fourth, the two targets exchange card and role, and \
             everyone scores the card that they now hold. Roles carry over.",
        ),
    ]
}
