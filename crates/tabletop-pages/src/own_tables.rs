//! What the server keeps for one browser: its tables, and its results against the bots.

use crate::{code::Code, room::Room};
use serde::Serialize;
use serde_json::{Value, json};
use tabletop::Seat;

#[derive(Debug, Default)]
pub struct OwnTables {
    pub tables: Vec<OwnTable>,
    pub results: Vec<BotResults>,
    /// The table that was just taken off the list, in case that was a mistake.
    pub forgotten: Option<Code>,
}

#[derive(Debug)]
pub struct OwnTable {
    pub code: Code,
    pub game: String,
    pub room: Room,
    pub seat: Seat,
    pub is_over: bool,
    /// When it last changed, in hours since 1970. More would tell when others make their secret moves.
    pub hour: u64,
}

/// Games against bots of one kind.
#[derive(Debug, Serialize)]
pub struct BotResults {
    pub game: String,
    pub bot: String,
    pub played: u32,
    pub won: u32,
}

impl OwnTable {
    pub fn is_own_turn(&self) -> bool {
        self.room.seats[self.seat].is_asked
    }

    pub(crate) fn has_friends(&self) -> bool {
        self.room.seats.iter().filter(|seat| seat.is_person()).count() > 1
    }

    pub(crate) fn round(&self) -> Option<u32> {
        Some(self.room.round).filter(|&round| round > 0 && self.state() == "playing")
    }

    pub(crate) fn state(&self) -> &'static str {
        match (self.room.is_waiting(), self.is_over) {
            (true, _) => "waiting",
            (false, false) => "playing",
            (false, true) => "over",
        }
    }
}

impl OwnTables {
    /// The `tables` are from the latest. Unfinished ones come first, and of those the ones with friends.
    pub fn new(
        mut tables: Vec<OwnTable>,
        results: Vec<BotResults>,
        forgotten: Option<Code>,
    ) -> Self {
        tables.sort_by_key(|table| (table.is_over, !table.is_own_turn()));
        Self { tables, results, forgotten }
    }

    pub fn json(&self) -> Value {
        let table = |table: &OwnTable| {
            json!({
                "table": table.code.as_str(), "game": table.game, "state": table.state(),
                "seat": table.seat, "round": table.round(), "your_turn": table.is_own_turn(),
            })
        };
        json!({"tables": Vec::from_iter(self.tables.iter().map(table)), "results": self.results})
    }
}
