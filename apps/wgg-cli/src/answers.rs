//! The questions, and reading what a person types.

use crate::sheet::{Sheet, side};
use tabletop_console::{Console, Halt, Prompt};
use wgg_core::{Action, Card, Element, Game, HandSlot, PLAYER, View, WarOfGods};

pub(crate) fn prompt(view: &View, with_example: bool) -> Prompt {
    let (task, choices, help) = match view.pillar() {
        None => (
            "a pillar for war",
            "E/W/A/F",
            "Type E, W, A or F, or the word: Earth, Water, Air or Fire. Each side then sends a god \
             there and rolls a die. The higher roll takes 10 points of that power for each pip of \
             difference, and a god at 0 loses the game. So look for a pillar where your best god \
             is strong and theirs is weak.",
        ),
        Some(_) => (
            "a game card",
            "1,2,3",
            "Type 1, 2 or 3, or the god's name. If this god's power at the pillar falls to 0 you \
             lose, so the strongest there is the safest. A god with 0 there cannot be sent.",
        ),
    };
    let question = match view.seat().zip(WarOfGods::legal_nth(view, 0)).filter(|_| with_example) {
        Some((seat, example)) => {
            format!("{}, choose {task} ({choices}; e.g. {}): ", side(seat), key(example))
        }
        None => format!("Choose {task} ({choices}): "),
    };
    Prompt { question, help: help.into() }
}

/// The shortest answer for a move.
fn key(action: Action) -> String {
    match action {
        Action::Pillar(pillar) => pillar.name()[..1].into(),
        Action::Send(card) => (card.number() + 1).to_string(),
    }
}

/// The other answer for a move.
fn word<'a>(sheet: &'a Sheet, view: &View, action: Action) -> &'a str {
    match action {
        Action::Pillar(pillar) => pillar.name(),
        Action::Send(card) => sheet.hand(view.seat().unwrap_or(PLAYER))[card.index()].name(),
    }
}

pub(crate) fn spell(sheet: &Sheet, view: &View, action: Action) -> String {
    format!("{}, {}", key(action), word(sheet, view, action))
}

pub(crate) fn read(sheet: &Sheet, view: &View, answer: &str) -> Result<Action, String> {
    let (actions, unknown) = match view.pillar() {
        None => {
            (Element::ALL.map(Action::Pillar).to_vec(), "That is not a pillar: type E, W, A or F.")
        }
        Some(_) => (
            HandSlot::ALL.map(Action::Send).to_vec(),
            "That is not one of your cards: type 1, 2 or 3, or its name.",
        ),
    };
    let by_key = actions.iter().find(|&&action| key(action).eq_ignore_ascii_case(answer));
    let by_word = || {
        actions
            .iter()
            .find(|&&action| Card::name_key(word(sheet, view, action)) == Card::name_key(answer))
    };
    let action = *by_key.or_else(by_word).ok_or(unknown)?;
    view.check(action).map(|()| action).map_err(|why| format!("Not allowed: {why}."))
}

pub(crate) fn yes_or_no(console: &Console, question: &str, help: &str) -> Result<bool, Halt> {
    let prompt = Prompt { question: format!("{question} (Y/N)? "), help: help.into() };
    console.ask(&prompt, |answer| match &*answer.to_ascii_lowercase() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please answer Y or N.".into()),
    })
}
