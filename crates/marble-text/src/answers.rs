//! Moves as people type them, in both directions.

use marble_core::{Action, Card, Decision, Illegal, Slot, View};
use tabletop::text::excerpt;
use tabletop_text::{AnswerError, Names, join};

pub(crate) fn spell(names: &Names, view: &View, action: Action) -> String {
    match action {
        Action::Place(cards) => join(cards.map(|card| view.rules().multiplier(card)), " "),
        Action::Order(seats) => join(seats.map(|seat| names.spell(seat)), " "),
        Action::Swap(slots) => join(slots.both(), " "),
        Action::Target(seats) => join(seats.both().map(|seat| names.spell(seat)), " "),
        Action::Pick(slot) => slot.to_string(),
    }
}

pub(crate) fn parse(names: &Names, view: &View, answer: &str) -> Result<Action, AnswerError> {
    let seat = |word: &str| names.seat(word).map_err(AnswerError::not_allowed);
    let asked = view.asked().ok_or_else(|| AnswerError::not_allowed(Illegal::NotYourTurn))?;
    let action = match asked {
        Decision::Place => Action::Place(placement(view, answer)?),
        Decision::Order => Action::Order(words(answer, "four names", seat)?),
        Decision::Swap => Action::Swap(words(answer, "two slots", slot)?.into()),
        Decision::Target => Action::Target(words(answer, "two names", seat)?.into()),
        Decision::Pick => words(answer, "one slot", slot).map(|[slot]| Action::Pick(slot))?,
    };
    view.check(action).map(|()| action).map_err(AnswerError::not_allowed)
}

/// Reads exactly `N` words, with spaces or commas between them.
fn words<T, const N: usize>(
    answer: &str,
    wanted: &str,
    read: impl Fn(&str) -> Result<T, AnswerError>,
) -> Result<[T; N], AnswerError> {
    let words = answer.split(|c: char| c.is_whitespace() || c == ',');
    let given = words.filter(|word| !word.is_empty()).map(read).collect::<Result<Vec<_>, _>>()?;
    given.try_into().map_err(|given: Vec<_>| {
        AnswerError::not_allowed(format_args!("this needs {wanted}, and you gave {}", given.len()))
    })
}

/// A number, or `S4` as the transcript writes it.
fn slot(word: &str) -> Result<Slot, AnswerError> {
    match word.strip_prefix(['s', 'S']).unwrap_or(word).parse::<i64>() {
        Ok(number) => Slot::try_from(number).map_err(AnswerError::not_allowed),
        Err(_) => Err(not_a(word, "slot: they go from 0 to 6")),
    }
}

fn placement(view: &View, answer: &str) -> Result<[Card; 7], AnswerError> {
    let multiplier = |word: &str| word.parse::<i16>().map_err(|_| not_a(word, "multiplier"));
    view.rules().cards_for(words(answer, "seven multipliers", multiplier)?).ok_or_else(|| {
        let all = join(view.rules().multipliers(), " ");
        AnswerError::not_allowed(format_args!("each of {all} must be placed once"))
    })
}

fn not_a(word: &str, what: &str) -> AnswerError {
    AnswerError::not_allowed(format_args!("\"{}\" is not a {what}", excerpt(word, 20)))
}
