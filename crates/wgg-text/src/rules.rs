//! The rules on one screen.

use tabletop_text::Paragraph;
use wgg_core::{POINTS_PER_PIP, Rules, Ties};

pub(crate) const TITLE: &str = "War of Greek Gods";

pub(crate) fn explain(rules: &Rules) -> Vec<Paragraph> {
    let ties = if rules.ties() == Ties::Reroll { "are rolled again" } else { "move nothing" };
    vec![
        Paragraph::new("The Player against the Dealer, with cards and dice."),
        Paragraph::new(
            "Each god has four powers: Earth, Water, Air and Fire. Each side is dealt three gods, \
             face up. The Player hosts round 1, and then the host alternates.",
        ),
        Paragraph::new("A round:"),
        Paragraph::item(
            "1.",
            "The host chooses a pillar: one of the four elements. It must be open, which means \
             that both sides hold a god with some of that power.",
        ),
        Paragraph::item(
            "2.",
            "The host sends a god there, and then the other side does. A god with 0 in that \
             element cannot be sent.",
        ),
        Paragraph::item(
            "3.",
            format!(
                "Each side rolls a die. The higher roll takes {POINTS_PER_PIP} points of that \
                 power from the other god for each pip of difference. Equal dice {ties}."
            ),
        ),
        Paragraph::new(format!(
            "Bring a god's power to 0 and you win the game. So choose a pillar where your best \
             god is strong and theirs is weak: at {}, a roll that is 2 higher ends it.",
            2 * POINTS_PER_PIP
        )),
        Paragraph::new("Powers last from game to game, and each won game leaves one more 0."),
    ]
}
