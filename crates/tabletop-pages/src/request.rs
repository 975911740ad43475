//! What people ask of a table.

use crate::error::{ErrorKind, Result, conflict, invalid};
use crate::{fields::Fields, meta::TokenHash};
use serde_json::Value;
use tabletop::Seat;

#[derive(Debug)]
pub enum Request {
    Sit {
        name: Option<String>,
        token: TokenHash,
    },
    AddBots {
        seat: Option<Seat>,
        bot: String,
    },
    Answer {
        seat: Seat,
        prompt: u32,
        given: Given,
    },
    Hint {
        seat: Seat,
    },
    /// Have a bot make the move that is late.
    Hurry {
        seat: Seat,
    },
    /// The table's own request, when the bots' turn is due.
    PlayBots,
    SetAway {
        seat: Seat,
        away: bool,
    },
    PlayAgain {
        after: Option<u32>,
        reset: bool,
    },
}

/// An answer as a client sent it.
#[derive(Clone, Debug)]
pub enum Given {
    /// A move of the bot protocol, or `{"ready":true}`.
    Json(Value),
    /// A form's fields, which read like an answer at the console.
    Typed(String),
}

impl Request {
    /// What the person at `seat` asks for by posting `fields` to this `action` of their table.
    pub fn read(action: &str, seat: Seat, fields: &Fields) -> Result<Self> {
        Ok(match action {
            "moves" => Self::read_answer(seat, fields)?,
            "hurry" => Self::Hurry { seat },
            "away" => Self::SetAway { seat, away: fields.flag("away")? },
            "bots" => Self::AddBots {
                seat: fields.get("seat", "a seat's number")?.map(Seat::new),
                bot: fields.text("bot")?,
            },
            "again" => Self::PlayAgain {
                after: fields.get("after", "a game's number")?,
                reset: fields.flag("reset")?,
            },
            _ => return Err(ErrorKind::NotFound.because("there is no such page")),
        })
    }

    fn read_answer(seat: Seat, fields: &Fields) -> Result<Self> {
        let missing = |name| invalid(format!("\"{name}\" is missing"));
        let prompt: i64 =
            fields.get("prompt", "a prompt's id")?.ok_or_else(|| missing("prompt"))?;
        let prompt = prompt.try_into().map_err(|_| conflict("there is no such prompt"))?;
        let given = match fields {
            Fields::Json(_) => {
                Given::Json(fields.json("move").ok_or_else(|| missing("move"))?.clone())
            }
            Fields::Form(_) => Given::Typed(fields.list("answer").join(" ")),
        };
        Ok(Self::Answer { seat, prompt, given })
    }
}
