//! What must be kept of a table, in any kind of storage.

use crate::{holder::TokenHash, limits::DECK_BYTES, own_tables::BotResults};
use serde::{Deserialize, Serialize};

/// More than a seat can see events in a game, so prompts of different games have different ids.
const PROMPTS_PER_GAME: u32 = 1_000_000;

/// The lowest id that a prompt of this game can have.
pub fn first_prompt(game_number: u32) -> u32 {
    game_number.saturating_sub(1).saturating_mul(PROMPTS_PER_GAME)
}

/// Roughly how many bytes a game and its deck take, in memory or as JSON. The work of restoring it or
/// showing it grows with this too.
pub fn table_size(moves: usize, deck_bytes: usize) -> usize {
    // The host's deck may be far larger than an upload, but it has no more cards.
    64 * moves + 8 * deck_bytes.min(DECK_BYTES)
}

#[derive(Debug, Default)]
pub struct StoredTable {
    pub game: String,
    /// As JSON, with the defaults left out.
    pub rules: String,
    /// `None` for the starter deck, or for no deck.
    pub card_file: Option<Vec<u8>>,
    /// A [`Room`](crate::room::Room), as JSON.
    pub room: String,
    /// Whether its latest game is over, or it is closed.
    pub is_finished: bool,
    pub latest: StoredGame,
    /// Each seat's latest.
    pub answers: Vec<StoredAnswer>,
}

/// The lines of a game's record, each with whether a bot made that move in a person's place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StoredGame(pub Vec<(String, bool)>);

impl StoredGame {
    pub fn record(&self) -> String {
        self.0.iter().flat_map(|(line, _)| [line, "\n"]).collect()
    }

    /// The positions among its moves of those that a bot made in a person's place.
    pub(crate) fn stand_ins(&self) -> Vec<usize> {
        let moves = self.0.iter().skip(1).enumerate();
        moves.filter(|(_, (_, by_stand_in))| *by_stand_in).map(|(at, _)| at).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredAnswer {
    pub seat: u8,
    pub prompt: u32,
    pub answer: String,
    /// As a form sent it, if one did.
    pub typed: Option<String>,
}

/// What has happened at a table since it was last saved.
#[derive(Debug)]
pub struct Changes {
    pub room: Option<String>,
    pub is_finished: bool,
    pub answer: Option<StoredAnswer>,
    pub game_number: u32,
    /// How many of the game's lines are stored already. If it is 0, the game begins anew, and any
    /// lines and answers that it had are to go.
    pub first_line: usize,
    /// A header among them may be a [delta](crate::header_delta).
    pub lines: StoredGame,
    /// The keys of the browsers that have taken a seat.
    pub arrivals: Vec<TokenHash>,
    /// For a game that one browser has just finished by itself, against bots of one level.
    pub result: Option<(TokenHash, BotResults)>,
}
