//! What must be kept of a table, in any kind of storage.

use crate::{holder::TokenHash, limits::DECK_BYTES};
use tabletop::Log;
use tabletop::record::{RecordError, Recordable};
use tabletop_session::RecordedSeries;

/// More than a seat can see events in a game, so prompts of different games have different ids.
const PROMPTS_PER_GAME: u32 = 1_000_000;

/// The lowest id that a prompt of this game can have.
pub fn first_prompt(game_number: u32) -> u32 {
    game_number.saturating_sub(1).saturating_mul(PROMPTS_PER_GAME)
}

/// Roughly how many bytes a table's last two games and its deck take, in memory or as JSON. The work
/// of restoring it or showing it grows with this too.
pub fn table_size(moves: usize, deck_bytes: usize) -> usize {
    // The host's deck may be far larger than an upload, but it has no more cards.
    64 * moves + 8 * deck_bytes.min(DECK_BYTES)
}

/// What a table was made with.
#[derive(Clone, Debug)]
pub struct Start {
    /// As JSON, with the defaults left out.
    pub rules: String,
    /// `None` for the starter deck, or for no deck.
    pub card_file: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct NewTable {
    pub summary: TableSummary,
    pub start: Start,
    /// What people should know of the deck that was uploaded.
    pub deck_notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct TableSummary {
    pub game: String,
    /// A [`Room`](crate::room::Room), as JSON.
    pub room: String,
    /// Whether its latest game is over, or it is closed.
    pub finished: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct StoredAnswer {
    pub seat: u8,
    pub prompt: u32,
    pub answer: String,
    /// As a form sent it, if one did.
    pub typed: Option<String>,
}

/// A line of a game's record.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u32,
    pub text: String,
    /// Whether it is a move that a bot made in a person's place.
    pub by_stand_in: bool,
}

/// A game's lines, in order, with its header whole.
#[derive(Clone, Debug, Default)]
pub struct StoredGame(pub Vec<Line>);

impl StoredGame {
    pub(crate) fn header(&self) -> String {
        self.0.first().map(|line| line.text.clone()).unwrap_or_default()
    }

    pub(crate) fn read<G: Recordable>(&self) -> anyhow::Result<Log<G>> {
        let series = RecordedSeries::read(self.record().as_bytes());
        Ok(series.map_err(|fault| wrong_line(&fault))?.last)
    }

    pub fn record(&self) -> String {
        self.0.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    /// The positions among its moves of those that a bot made in a person's place.
    pub(crate) fn stand_ins(&self) -> Vec<usize> {
        let moves = self.0.iter().skip(1).enumerate();
        moves.filter(|(_, line)| line.by_stand_in).map(|(at, _)| at).collect()
    }
}

/// The fault itself may quote a secret, and so must stay out of the log.
pub(crate) fn wrong_line(fault: &RecordError) -> anyhow::Error {
    anyhow::anyhow!("line {} of its record is wrong", fault.line)
}

#[derive(Debug)]
pub struct StoredTable {
    pub summary: TableSummary,
    pub start: Start,
    pub latest: StoredGame,
    pub previous: StoredGame,
    /// Each seat's latest answer.
    pub answers: Vec<StoredAnswer>,
}

/// What has happened at a table since it was last saved.
#[derive(Debug)]
pub struct Changes {
    pub summary: Option<TableSummary>,
    pub answer: Option<StoredAnswer>,
    pub game_number: u32,
    /// If the game begins anew, its stored lines go, and so do the answers from this prompt on.
    pub restarts_at: Option<u32>,
    /// A header among them may be a [delta](crate::header_delta).
    pub lines: Vec<Line>,
    /// The keys of the browsers that have taken a seat.
    pub arrivals: Vec<TokenHash>,
    pub result: Option<SoloResult>,
}

/// A game that one browser has finished by itself, against bots of one level.
#[derive(Debug)]
pub struct SoloResult {
    pub browser: TokenHash,
    pub game: &'static str,
    pub bot: String,
    pub won: bool,
}
