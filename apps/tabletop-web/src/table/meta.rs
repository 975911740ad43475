//! Who is at a table, and what lasts from game to game. It is stored as JSON.

use crate::database::TableRow;
use crate::limits::NAME_CHARACTERS;
use crate::refusal::{Refusal, Result};
use crate::token::TokenHash;
use serde::{Deserialize, Serialize};
use tabletop::Seat;
use tabletop_session::{HUMAN, Score};
use tabletop_text::{Names, join};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Meta {
    pub(crate) seats: Vec<Occupant>,
    /// Whether hints are allowed when more than one person plays.
    pub(crate) hints: bool,
    /// The first game's seed, if the table's maker chose it.
    pub(crate) seed: Option<u64>,
    /// The present game, from 1. It is 0 while seats are free.
    pub(crate) game_number: u32,
    /// The results of the games before it.
    pub(crate) earlier: Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    /// `human`, or a bot's name in the roster.
    pub(crate) player: String,
    /// A bot has none until the first game begins.
    pub(crate) name: Option<String>,
    pub(crate) token: Option<TokenHash>,
    /// Whether the person has left the seat to a bot.
    pub(crate) away: bool,
}

impl Occupant {
    pub(crate) fn is_person(&self) -> bool {
        self.player == HUMAN
    }

    pub(crate) fn is_free(&self) -> bool {
        self.is_person() && self.token.is_none()
    }
}

impl Meta {
    pub(crate) fn new(players: &[String], hints: bool, seed: Option<u64>) -> Self {
        let seat = |player: &String| Occupant {
            player: player.clone(),
            name: None,
            token: None,
            away: false,
        };
        let seats = players.iter().map(seat).collect();
        Self { seats, hints, seed, game_number: 0, earlier: Score::default() }
    }

    pub(crate) fn row(&self, game: &str, finished: bool) -> TableRow {
        TableRow { game: game.into(), meta: serde_json::json!(self).to_string(), finished }
    }

    pub(crate) fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        self.find(|occupant| occupant.token.as_ref() == Some(token))
    }

    pub(crate) fn free_seat(&self) -> Option<Seat> {
        self.find(Occupant::is_free)
    }

    pub(crate) fn allows_hints(&self) -> bool {
        self.hints || self.seats.iter().filter(|seat| seat.is_person()).count() == 1
    }

    /// Gives the first free seat to a person. With no `name`, they get one of the `defaults`.
    pub(crate) fn sit(
        &mut self,
        name: Option<String>,
        token: TokenHash,
        defaults: &Names,
    ) -> Result<Seat> {
        let seat = self.free_seat().ok_or_else(|| Refusal::conflict("every seat is taken"))?;
        if let Some(name) = name.as_ref().filter(|name| self.is_taken(name)) {
            return Err(Refusal::invalid(format!(
                "somebody at this table is already called {name}"
            )));
        }
        self.seats[seat].name = name.or_else(|| self.unused_name(seat, defaults));
        self.seats[seat].token = Some(token);
        Ok(seat)
    }

    /// Names the bots, and gives everyone's names.
    pub(crate) fn complete_names(&mut self, defaults: &Names) -> Result<Names> {
        while let Some(seat) = self.find(|occupant| occupant.name.is_none()) {
            self.seats[seat].name = self.unused_name(seat, defaults).or(Some(String::new()));
        }
        Names::new(self.seats.iter().filter_map(|seat| seat.name.clone())).map_err(Refusal::invalid)
    }

    /// The seat's default name, or another seat's if that is taken.
    fn unused_name(&self, seat: Seat, defaults: &Names) -> Option<String> {
        let defaults = defaults.as_slice();
        defaults[seat.index()..].iter().chain(defaults).find(|name| !self.is_taken(name)).cloned()
    }

    fn is_taken(&self, name: &str) -> bool {
        let mut names = self.seats.iter().filter_map(|seat| seat.name.as_ref());
        names.any(|taken| taken.to_lowercase() == name.to_lowercase())
    }

    fn find(&self, wanted: impl Fn(&Occupant) -> bool) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|&seat| wanted(&self.seats[seat]))
    }
}

/// A typed name, or `None` if it is blank. A name in a record is one word, so dashes join several.
pub(crate) fn clean_name(typed: &str) -> Result<Option<String>> {
    let words =
        typed.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let name = join(words, "-");
    if name.chars().count() > NAME_CHARACTERS {
        return Err(Refusal::invalid(format!(
            "a name may have {NAME_CHARACTERS} characters at most"
        )));
    }
    if name.contains(tabletop::text::is_control) {
        return Err(Refusal::invalid("a name may not have control characters"));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}
