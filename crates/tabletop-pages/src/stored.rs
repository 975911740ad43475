//! What must be kept of a table, in any kind of storage.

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
}

#[derive(Clone, Debug)]
pub struct TableSummary {
    pub game: String,
    /// A [`Meta`](crate::meta::Meta), as JSON.
    pub meta: String,
    pub finished: bool,
}

#[derive(Clone, Debug)]
pub struct StoredAnswer {
    pub seat: u8,
    pub prompt: u32,
    pub answer: String,
}

#[derive(Debug)]
pub struct StoredTable {
    pub summary: TableSummary,
    pub start: Start,
    /// The lines of the latest game, with their numbers.
    pub lines: Vec<(u32, String)>,
    /// Each seat's latest answer.
    pub answers: Vec<StoredAnswer>,
}

/// What has happened at a table since it was last saved.
#[derive(Debug)]
pub struct Changes {
    pub summary: Option<TableSummary>,
    pub answer: Option<StoredAnswer>,
    pub game_number: u32,
    pub lines: Vec<(u32, String)>,
}
