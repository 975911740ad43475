//! What people ask of a table. Each request is safe to repeat: one that is done already does nothing.

use crate::error::{Result, conflict, invalid, not_found};
use crate::holder::{Holder, TokenHash};
use crate::{fields::Fields, name::Name};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tabletop::{Seat, text::excerpt};
use tabletop_session::Answer;

#[derive(Debug)]
pub enum Request {
    Sit {
        holder: Holder,
        name: Option<Name>,
    },
    /// Bring the seat of a private link here, if need be `instead` of the seat that one has.
    Claim {
        holder: Holder,
        link: TokenHash,
        instead: bool,
    },
    /// Ask for an absent person's seat.
    Ask {
        holder: Holder,
        seat: Seat,
    },
    /// Give up a seat, or stop asking for one.
    Leave,
    Seated(SeatRequest),
}

/// What only a seated person can ask.
#[derive(Debug)]
pub enum SeatRequest {
    Rename(Option<Name>),
    AddBots {
        seat: Option<Seat>,
        bot: String,
    },
    /// With a `name`, only if the seat still has that person or that kind of bot.
    Remove {
        seat: Seat,
        name: Option<String>,
    },
    Close,
    Admit {
        number: u32,
        allow: bool,
    },
    Answer {
        prompt: u32,
        raw: RawAnswer,
    },
    Hint,
    /// Have bots make the moves that are late, and leave `seat` to a bot after that.
    Hurry {
        progress: Option<u32>,
        seat: Option<Seat>,
    },
    SetAway(bool),
    PlayAgain {
        after: Option<u32>,
        reset: bool,
    },
}

/// An answer as a client sent it.
#[derive(Clone, Debug)]
pub enum RawAnswer {
    /// A move of the bot protocol, or `{"ready":true}`.
    Json(Value),
    /// A form's fields, which read like an answer at the console.
    Typed(String),
}

impl SeatRequest {
    /// The ends of the addresses that these are posted to.
    pub const ACTIONS: [&str; 10] =
        ["moves", "hint", "hurry", "away", "name", "bots", "remove", "close", "admit", "again"];

    /// What is asked for by posting `fields` to this `action` of a table.
    pub fn read(action: &str, fields: &Fields) -> Result<Self> {
        Ok(match action {
            "moves" => Self::read_answer(fields)?,
            "hint" => Self::Hint,
            "hurry" => Self::Hurry {
                progress: fields.get("progress", "a number")?,
                seat: fields.seat("seat")?,
            },
            "away" => Self::SetAway(fields.flag("away")?),
            "name" => Self::Rename(Name::parse(&fields.text("name")?)?),
            "bots" => Self::AddBots { seat: fields.seat("seat")?, bot: fields.text("bot")? },
            "remove" => Self::Remove {
                seat: Seat::new(fields.required("seat", "a seat's number")?),
                name: fields.get("name", "text")?,
            },
            "close" => Self::Close,
            "admit" => Self::Admit {
                number: fields.required("number", "a request's number")?,
                allow: fields.required("allow", "true or false")?,
            },
            "again" => Self::PlayAgain {
                after: fields.get("after", "a game's number")?,
                reset: fields.flag("reset")?,
            },
            _ => return Err(not_found("there is no such page")),
        })
    }

    fn read_answer(fields: &Fields) -> Result<Self> {
        let prompt: i64 = fields.required("prompt", "a prompt's id")?;
        let prompt = prompt.try_into().map_err(|_| conflict("there is no such prompt"))?;
        let raw = match (fields, fields.json("move")) {
            (Fields::Form(_), _) => RawAnswer::Typed(fields.list("answer").join(" ")),
            (_, Some(json)) => RawAnswer::Json(json.clone()),
            (_, None) => return Err(invalid("\"move\" is missing")),
        };
        Ok(Self::Answer { prompt, raw })
    }
}

pub(crate) fn read_json<A: DeserializeOwned>(json: &Value) -> Result<Answer<A>> {
    if *json == serde_json::json!({"ready": true}) {
        return Ok(Answer::Ready);
    }
    serde_json::from_value(json.clone())
        .map(Answer::Move)
        .map_err(|why| invalid(excerpt(&format!("that is not a move: {why}"), 200)))
}
