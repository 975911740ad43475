//! The questions.

use crate::answers::key;
use tabletop_text::{Names, Prompt, alternatives};
use wgg_core::{Game, View, WarOfGods};

pub(crate) fn prompt(names: &Names, view: &View) -> Prompt {
    let name = view.seat().map_or("", |seat| &names[seat]).to_owned();
    let choices = alternatives(WarOfGods::legal(view).map(key));
    match view.pillar() {
        None => Prompt {
            name,
            task: "choose a pillar",
            choices,
            syntax: "Type E, W, A or F, or the word: Earth, Water, Air or Fire.",
            explanation: "Each side then sends a god there and rolls a die. The higher roll takes \
                          10 points of that power for each pip of difference, and a god at 0 \
                          loses the game. So look for a pillar where your best god is strong and \
                          theirs is weak.",
        },
        Some(_) => Prompt {
            name,
            task: "send a god",
            choices,
            syntax: "Type 1, 2 or 3, or the god's name; its start will do.",
            explanation: "If this god's power at the pillar falls to 0 you lose, so the strongest \
                          there is the safest. A god with 0 there cannot be sent.",
        },
    }
}
