//! The questions, and moves as people type them in answer.

use crate::KnownState;
use tabletop::text::excerpt;
use tabletop_text::{AnswerError, NoMatch, find_name};
use tabletop_text::{Names, Prompt, alternatives};
use wgg_core::{Action, Card, Element, HandSlot, Illegal, PLAYER, View};
use wgg_core::{Game, WarOfGods};

/// The shortest answer for a move: `E` or `2`.
pub(crate) fn key(action: Action) -> String {
    match action {
        Action::Pillar(pillar) => pillar.name()[..1].into(),
        Action::Send(card) => (card.number() + 1).to_string(),
    }
}

/// The pillar's or the god's name.
fn name<'a>(known: &'a KnownState, view: &View, action: Action) -> &'a str {
    match action {
        Action::Pillar(pillar) => pillar.name(),
        Action::Send(card) => {
            known.hand(view.seat().unwrap_or(PLAYER)).get(card.index()).map_or("", Card::name)
        }
    }
}

/// The key leads, so that a god called `2` or `quit` is still read rightly.
pub(crate) fn spell(known: &KnownState, view: &View, action: Action) -> String {
    format!("{}, {}", key(action), name(known, view, action))
}

pub(crate) fn parse(known: &KnownState, view: &View, answer: &str) -> Result<Action, AnswerError> {
    view.asked().ok_or_else(|| AnswerError::not_allowed(Illegal::NotYourTurn))?;
    let (actions, unknown): (Vec<_>, _) = match view.pillar() {
        None => (Element::ALL.map(Action::Pillar).into(), "a pillar: type E, W, A or F"),
        Some(_) => (
            HandSlot::ALL.map(Action::Send).into(),
            "one of your cards: type 1, 2 or 3, or its name",
        ),
    };
    let (typed, name) = (Card::name_key(answer), |action| name(known, view, action));
    let by_key = actions.iter().position(|&action| has_key(&typed, &key(action), name(action)));
    let names: Vec<_> = actions.iter().map(|&action| Card::name_key(name(action))).collect();
    let action = match by_key.map_or_else(|| find_name(&typed, &names), Ok) {
        Ok(at) => actions[at],
        Err(NoMatch::Unknown) => return Err(AnswerError::new(format!("That is not {unknown}."))),
        Err(NoMatch::Ambiguous(both)) => {
            let ([first, second], typed) =
                (both.map(|at| name(actions[at])), excerpt(answer.trim(), 20));
            let why = format_args!("\"{typed}\" could be {first} or {second}");
            return Err(AnswerError::not_allowed(why));
        }
    };
    view.check(action).map(|()| action).map_err(AnswerError::not_allowed)
}

/// Whether `typed` is the key alone, or the key and then the name as a hint or a menu shows them:
/// `1`, `1, zeus`, `1 zeus` or `1 – zeus`.
fn has_key(typed: &str, key: &str, name: &str) -> bool {
    let Some(rest) = typed.strip_prefix(&Card::name_key(key)) else { return false };
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | '-' | '–');
    let between = rest.strip_suffix(&Card::name_key(name));
    rest.is_empty() || between.is_some_and(|gap| !gap.is_empty() && gap.chars().all(is_separator))
}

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
