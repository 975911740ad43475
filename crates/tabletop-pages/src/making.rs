//! From the form that makes a table to its first game.

use crate::error::{Result, invalid};
use crate::limits::ROUNDS_PER_GAME;
use crate::stored::StoredTable;
use crate::{GameOf, WebGame, fields::Fields, room::Room};
use serde_json::{Map, Value, json};
use tabletop::{Game, record::with_rules};
use tabletop_session::{HUMAN, Seating};
use tabletop_text::Narrator;

const MOST_NOTES: usize = 6;

pub(crate) fn new_table<W: WebGame>(fields: &Fields, deck: Option<&[u8]>) -> Result<StoredTable> {
    let mut players = fields.list("seats");
    if players.is_empty() && fields.json("seats").is_none() {
        let bot = fields.get("bot", "text")?.unwrap_or(W::Narrator::DEFAULT_OPPONENT.to_owned());
        players = vec![bot; GameOf::<W>::SEATS];
        players[0] = HUMAN.into();
    }
    let seating = Seating::new(W::Narrator::roster(), players).map_err(invalid)?;
    if seating.people().next().is_none() {
        return Err(invalid("at least one seat must be human"));
    }
    let uploaded = fields.file("deck")?;
    let deck_notes = match (&uploaded, W::DECK) {
        (None, _) => Vec::new(),
        (Some(_), None) => return Err(invalid("this game has no deck")),
        (Some(file), Some(deck)) => (deck.check)(file).map_err(|why| {
            let problems = shortened(why.lines().map(String::from).collect(), "problems");
            invalid(problems.join("\n")).at("deck")
        })?,
    };
    let rules = rules(fields);
    check_rounds(&rules["max_rounds"])?;
    if matches!(fields, Fields::Form(_)) {
        W::check_settings(&rules)?;
    }
    let card_file = uploaded.or_else(|| W::DECK.and(deck).map(Vec::from));
    let rules = rules.to_string();
    check_rounds(&json!(first_game::<W>(&rules, card_file.as_deref())?.rules())["max_rounds"])?;

    let mut room = Room::new(seating.players());
    room.seed = fields.get("seed", "a whole number from 0 to 2^64 - 1")?;
    room.hints = fields.flag("hints")?;
    room.deck_notes = shortened(deck_notes, "warnings");
    let (game, room) = (GameOf::<W>::NAME.into(), room.json());
    Ok(StoredTable { game, rules, card_file, room, ..StoredTable::default() })
}

pub(crate) fn first_game<W: WebGame>(rules: &str, card_file: Option<&[u8]>) -> Result<GameOf<W>> {
    let changes = serde_json::from_str(rules).map_err(invalid)?;
    let game: GameOf<W> = with_rules(changes).map_err(|why| invalid(format!("rules: {why}")))?;
    match W::DECK {
        Some(deck) => (deck.first_game)(game, card_file),
        None => Ok(game),
    }
}

fn check_rounds(most: &Value) -> Result<()> {
    if most.is_null() || most.as_u64().is_some_and(|most| (1..=ROUNDS_PER_GAME).contains(&most)) {
        return Ok(());
    }
    let why = format!("a game may have from 1 to {ROUNDS_PER_GAME} rounds");
    Err(invalid(why).at("rules.max_rounds"))
}

/// A deck may have something wrong on every line.
fn shortened(mut notes: Vec<String>, kind: &str) -> Vec<String> {
    if notes.len() > MOST_NOTES {
        let more = notes.split_off(MOST_NOTES - 1).len();
        notes.push(format!("there are {more} more {kind}"));
    }
    notes
}

/// The settings as JSON. A form has a field `rules.KEY` for each, with a list as numbers in a row.
fn rules(fields: &Fields) -> Value {
    let Fields::Form(form) = fields else {
        return fields.json("rules").cloned().unwrap_or(json!({}));
    };
    let value = |word: &str| word.parse::<i64>().map_or_else(|_| word.into(), Value::from);
    let setting = |(name, text): &(String, Vec<u8>)| {
        // A phone's keyboard may give a true minus sign, and our cards show a sign for times.
        let text = String::from_utf8_lossy(text).replace('−', "-").replace('×', " ");
        let mut values: Vec<_> =
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(value).collect();
        let setting = if values.len() > 1 { values.into() } else { values.pop()? };
        Some((name.strip_prefix("rules.")?.to_owned(), setting))
    };
    form.iter().filter_map(setting).collect::<Map<_, _>>().into()
}
