//! The questions.

use marble_core::{Decision, SEATS, View};
use tabletop_text::{Names, Prompt, alternatives, join};

pub(crate) fn prompt(names: &Names, view: &View) -> Prompt {
    let name = view.seat().map_or("", |seat| &names[seat]).to_owned();
    let seats = join(SEATS.map(|seat| names.spell(seat)), " ");
    match view.asked() {
        None => Prompt {
            name,
            task: "get ready for the round",
            choices: "ready".into(),
            syntax: "Type ready.",
            explanation: "Your role has nothing to choose yet. Everyone answers before a round, \
                          so that nobody can tell who placed the cards or set the order.",
        },
        Some(Decision::Place) => Prompt {
            name,
            task: "place slots 0 to 6",
            choices: format!("{} in any order", join(view.rules().multipliers(), " ")),
            syntax: "Type the seven multipliers in the order of the slots, 0 to 6.",
            explanation: "A card earns slot x multiplier. Only you know where they lie, but the \
                          Seer will swap two, and whoever picks before you may take the best.",
        },
        Some(Decision::Order) => Prompt {
            name,
            task: "order the four turns",
            choices: format!("{seats} in any order"),
            syntax: "Type all four names, first to last; the start of a name will do.",
            explanation: "Going first gives you every slot. Going last shows you the others' \
                          cards before you target.",
        },
        Some(Decision::Swap) => Prompt {
            name,
            task: "choose two slots to see and swap",
            choices: format!("two of {}", join(view.open_slots(), " ")),
            syntax: "Type two unpicked slots.",
            explanation: "You see both cards and they change places, unknown to the Master. Then \
                          you pick any unpicked slot.",
        },
        Some(Decision::Target) => Prompt {
            name,
            task: "target two players",
            choices: format!("two of {seats}"),
            syntax: "Type two names; yours may be one.",
            explanation: "After the last pick, those two exchange card and role. Target yourself \
                          to take another's card, and they become the Gambler.",
        },
        Some(Decision::Pick) => Prompt {
            name,
            task: "pick a slot",
            choices: alternatives(view.open_slots()),
            syntax: "Type an unpicked slot.",
            explanation: "Whoever holds its card when the round ends earns slot x multiplier, so \
                          a high slot wins or loses the most.",
        },
    }
}
