//! From the form that makes a table to its first game.

use crate::error::{Result, invalid};
use crate::limits::ROUNDS_PER_GAME;
use crate::stored::{NewTable, Start};
use crate::{GameOf, WebGame, fields::Fields, meta::Meta};
use serde_json::{Map, Value, json};
use tabletop::{Game, record::with_rules};
use tabletop_session::{HUMAN, Seating};
use tabletop_text::Narrator;

pub(crate) fn new_table<W: WebGame>(fields: &Fields, deck: Option<&[u8]>) -> Result<NewTable> {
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
    let card_file = match (fields.file("deck")?, W::DECK) {
        (Some(_), None) => return Err(invalid("this game has no deck")),
        (None, None) => None,
        (uploaded, Some(_)) => uploaded.or_else(|| deck.map(Vec::from)),
    };
    let start = Start { rules: rules(fields).to_string(), card_file };
    first_game::<W>(&start)?;
    let seed = fields.get("seed", "a whole number from 0 to 2^64 - 1")?;
    let meta = Meta::new(seating.players(), fields.flag("hints")?, seed);
    Ok(NewTable { summary: meta.summary(GameOf::<W>::NAME, false), start })
}

pub(crate) fn first_game<W: WebGame>(start: &Start) -> Result<GameOf<W>> {
    let changes = serde_json::from_str(&start.rules).map_err(invalid)?;
    let game: GameOf<W> = with_rules(changes).map_err(|why| invalid(format!("rules: {why}")))?;
    if json!(game.rules())["max_rounds"].as_u64() > Some(ROUNDS_PER_GAME) {
        return Err(invalid(format!("a game may have {ROUNDS_PER_GAME} rounds at most")));
    }
    match W::DECK {
        Some(deck) => (deck.first_game)(game, start.card_file.as_deref()),
        None => Ok(game),
    }
}

/// The settings as JSON. A form has a field `rules.KEY` for each, with a list as numbers in a row.
fn rules(fields: &Fields) -> Value {
    let Fields::Form(form) = fields else {
        return fields.json("rules").cloned().unwrap_or(json!({}));
    };
    let value = |word: &str| word.parse::<i64>().map_or_else(|_| word.into(), Value::from);
    let setting = |(name, text): &(String, Vec<u8>)| {
        // A phone's keyboard may give a true minus sign.
        let text = String::from_utf8_lossy(text).replace('−', "-");
        let mut values: Vec<_> =
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(value).collect();
        let setting = if values.len() > 1 { values.into() } else { values.pop()? };
        Some((name.strip_prefix("rules.")?.to_owned(), setting))
    };
    form.iter().filter_map(setting).collect::<Map<_, _>>().into()
}
