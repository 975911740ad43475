//! Who is at a table, and what lasts from game to game. It is stored as JSON.

use crate::error::{Result, conflict, invalid};
use crate::limits::NAME_CHARACTERS;
use crate::stored::TableSummary;
use serde::{Deserialize, Serialize};
use tabletop::Seat;
use tabletop_session::{HUMAN, Score};
use tabletop_text::{Names, join};

/// What is stored in place of the secret that proves who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    pub seats: Vec<Occupant>,
    /// Whether hints are allowed when more than one person plays.
    pub hints: bool,
    /// The first game's seed, if the table's maker chose it.
    pub seed: Option<u64>,
    /// The present game, from 1. It is 0 while seats are free.
    pub game_number: u32,
    /// The results of the games before it.
    pub earlier: Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    /// `human`, or a bot's name in the roster.
    pub player: String,
    /// A bot has none until the first game begins.
    pub name: Option<String>,
    pub token: Option<TokenHash>,
    /// Whether the person has left the seat to a bot.
    pub away: bool,
}

impl Occupant {
    pub fn is_person(&self) -> bool {
        self.player == HUMAN
    }

    pub fn is_free(&self) -> bool {
        self.is_person() && self.token.is_none()
    }
}

impl Meta {
    pub fn new(players: &[String], hints: bool, seed: Option<u64>) -> Self {
        let seat = |player: &String| Occupant {
            player: player.clone(),
            name: None,
            token: None,
            away: false,
        };
        let seats = players.iter().map(seat).collect();
        Self { seats, hints, seed, game_number: 0, earlier: Score::default() }
    }

    pub fn summary(&self, game: &str, finished: bool) -> TableSummary {
        TableSummary { game: game.into(), meta: serde_json::json!(self).to_string(), finished }
    }

    pub fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        self.find(|occupant| occupant.token.as_ref() == Some(token))
    }

    pub fn free_seat(&self) -> Option<Seat> {
        self.find(Occupant::is_free)
    }

    pub fn has_bots(&self) -> bool {
        self.seats.iter().any(|seat| !seat.is_person() || seat.away)
    }

    pub fn allows_hints(&self) -> bool {
        self.hints || self.seats.iter().filter(|seat| seat.is_person()).count() == 1
    }

    /// Gives the first free seat to a person. With no `name`, they get one of the `defaults`.
    pub fn sit(&mut self, name: Option<String>, token: TokenHash, defaults: &Names) -> Result<()> {
        let seat = self.free_seat().ok_or_else(|| conflict("every seat is taken"))?;
        if let Some(name) = name.as_ref().filter(|name| self.is_taken(name)) {
            return Err(invalid(format!("somebody at this table is already called {name}")));
        }
        self.seats[seat].name = name.or_else(|| self.unused_name(seat, defaults));
        self.seats[seat].token = Some(token);
        Ok(())
    }

    /// Names the bots, and gives everyone's names.
    pub fn complete_names(&mut self, defaults: &Names) -> Result<Names> {
        while let Some(seat) = self.find(|occupant| occupant.name.is_none()) {
            self.seats[seat].name = self.unused_name(seat, defaults).or(Some(String::new()));
        }
        Names::new(self.seats.iter().filter_map(|seat| seat.name.clone())).map_err(invalid)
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
pub fn clean_name(typed: &str) -> Result<Option<String>> {
    let words =
        typed.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let name = join(words, "-");
    if name.chars().count() > NAME_CHARACTERS {
        return Err(invalid(format!("a name may have {NAME_CHARACTERS} characters at most")));
    }
    if name.contains(tabletop::text::is_control) {
        return Err(invalid("a name may not have control characters"));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}
