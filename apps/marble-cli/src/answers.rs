//! The five questions, and reading what a person types.

use crate::names::Names;
use marble_core::{Action, Card, Decision, Game, MarbleMaster, Pair, Slot, View};
use tabletop::text::excerpt;
use tabletop_console::{Prompt, text::join};

pub(crate) fn prompt(names: &Names, view: &View) -> Prompt {
    let (task, help) = match view.asked().unwrap_or(Decision::Pick) {
        Decision::Place => (
            "place slots 0 to 6",
            "Type the seven multipliers in the order of the slots, 0 to 6. A card earns slot x \
             multiplier. Only you know where they lie, but the Seer will swap two, and whoever \
             picks before you may take the best.",
        ),
        Decision::Order => (
            "order the four turns",
            "Type all four names, first to last; the start of a name will do. Going first gives \
             you every slot. Going last shows you the others' cards before you target.",
        ),
        Decision::Swap => (
            "choose two slots to see and swap",
            "Type two unpicked slots. You see both cards and they change places, unknown to the \
             Master. Then you pick any unpicked slot.",
        ),
        Decision::Target => (
            "target two players",
            "Type two names; yours may be one. After the last pick, those two exchange card and \
             role. Target yourself to take another's card, and they become the Gambler.",
        ),
        Decision::Pick => (
            "pick a slot",
            "Type an unpicked slot. Whoever holds its card when the round ends earns slot x \
             multiplier, so a high slot wins or loses the most.",
        ),
    };
    // Slot 0 earns nothing, so it would be a poor example to follow.
    let in_slots = matches!(view.asked(), Some(Decision::Swap | Decision::Pick));
    let example =
        if in_slots { MarbleMaster::legal(view).last() } else { MarbleMaster::legal_nth(view, 0) };
    let example = example.map(|action| spell(names, view, action)).unwrap_or_default();
    let name = view.seat().map_or("", |seat| &names[seat]);
    Prompt { question: format!("{name}, {task} (e.g. {example}): "), help: help.into() }
}

pub(crate) fn spell(names: &Names, view: &View, action: Action) -> String {
    match action {
        Action::Place(cards) => join(cards.map(|card| view.rules().multiplier(card)), " "),
        Action::Order(seats) => join(seats.map(|seat| names.spell(seat)), " "),
        Action::Swap(slots) => join(slots.both(), " "),
        Action::Target(seats) => join(seats.both().map(|seat| names.spell(seat)), " "),
        Action::Pick(slot) => slot.to_string(),
    }
}

pub(crate) fn read(names: &Names, view: &View, answer: &str) -> Result<Action, String> {
    let seat = |word: &str| names.seat(word);
    let action = match view.asked().unwrap_or(Decision::Pick) {
        Decision::Place => placement(view, answer).map(Action::Place),
        Decision::Order => each(answer, "four names", seat).map(Action::Order),
        Decision::Swap => {
            each(answer, "two slots", slot).map(|slots| Action::Swap(Pair::from(slots)))
        }
        Decision::Target => {
            each(answer, "two names", seat).map(|seats| Action::Target(Pair::from(seats)))
        }
        Decision::Pick => each(answer, "one slot", slot).map(|[slot]| Action::Pick(slot)),
    };
    let legal = action
        .and_then(|action| view.check(action).map(|()| action).map_err(|why| why.to_string()));
    legal.map_err(|why| format!("Not allowed: {why}."))
}

/// Exactly `N` words, with spaces or commas between them.
fn each<T, const N: usize>(
    answer: &str,
    wanted: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<[T; N], String> {
    let words =
        answer.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let given = words.map(read).collect::<Result<Vec<_>, _>>()?;
    given
        .try_into()
        .map_err(|given: Vec<_>| format!("this needs {wanted}, and you gave {}", given.len()))
}

fn slot(word: &str) -> Result<Slot, String> {
    let number: Result<i64, _> = word.strip_prefix(['s', 'S']).unwrap_or(word).parse();
    let number = number
        .map_err(|_| format!("\"{}\" is not a slot: they go from 0 to 6", excerpt(word, 20)))?;
    Slot::try_from(number).map_err(|why| why.to_string())
}

fn placement(view: &View, answer: &str) -> Result<[Card; 7], String> {
    let multiplier = |word: &str| {
        word.parse::<i16>().map_err(|_| format!("\"{}\" is not a multiplier", excerpt(word, 20)))
    };
    let cards = view.rules().cards_for(each(answer, "seven multipliers", multiplier)?);
    cards.ok_or_else(|| {
        format!("each of {} must be placed once", join(view.rules().multipliers(), " "))
    })
}
