//! The SQL that reads tables.

use rusqlite::{Connection, OptionalExtension, Result, Row, params, types::FromSqlError};
use tabletop_pages::stored::{StoredAnswer, StoredGame, StoredTable, first_prompt, table_size};
use tabletop_pages::{code::Code, header_delta};

/// A piece of a download ends with the line that takes it past this.
pub(crate) const PIECE_BYTES: usize = 64 << 10;

pub(super) fn id(db: &Connection, code: Code) -> Result<i64> {
    let mut query = db.prepare_cached("SELECT id FROM tables WHERE code = ?")?;
    query.query_row([code.as_str()], |row| row.get(0))
}

/// The [size](table_size) of a table as it was at this game, or else at its latest. `None` if there is no such table.
pub(crate) fn size(db: &Connection, code: Code, game: Option<u32>) -> Result<Option<usize>> {
    let Some(id) = id(db, code).optional()? else { return Ok(None) };
    let game = game.map_or_else(|| latest_game(db, id), Ok)?;
    let mut query = db.prepare_cached(
        "SELECT (SELECT ifnull(max(line_number), 0) FROM lines WHERE table_id = ?1 AND game_number = ?2),
                ifnull(length(card_file), 0)
         FROM starts WHERE table_id = ?1",
    )?;
    let (moves, deck_bytes): (u32, u32) =
        query.query_row(params![id, game], |row| row.try_into())?;
    Ok(Some(table_size(moves as usize, deck_bytes as usize)))
}

fn latest_game(db: &Connection, id: i64) -> Result<u32> {
    let mut query = db.prepare_cached("SELECT max(game_number) FROM lines WHERE table_id = ?")?;
    Ok(query.query_row([id], |row| row.get::<_, Option<u32>>(0))?.unwrap_or(0))
}

pub(crate) fn card_file(db: &Connection, code: Code) -> Result<Option<Vec<u8>>> {
    db.query_row("SELECT card_file FROM starts WHERE table_id = ?", [id(db, code)?], |row| {
        row.get(0)
    })
}

/// All that is needed to go on with a table.
pub(crate) fn table(db: &Connection, code: Code) -> Result<StoredTable> {
    let id = id(db, code)?;
    let sql = "SELECT game, meta, finished, rules, card_file FROM tables JOIN starts ON table_id = id WHERE id = ?";
    let (name, room, is_finished, rules, card_file) =
        db.query_row(sql, [id], |row| row.try_into())?;
    let latest = latest_game(db, id)?;
    // With `max`, SQLite takes the other columns from the row that has the maximum.
    let mut answers = db.prepare(
        "SELECT seat, max(prompt), answer, typed FROM answers WHERE table_id = ? AND prompt >= ? GROUP BY seat",
    )?;
    let answers = answers.query_map(params![id, first_prompt(latest)], stored_answer)?;
    let (latest, answers) = (game(db, code, latest)?, answers.collect::<Result<_>>()?);
    Ok(StoredTable { game: name, rules, card_file, room, is_finished, latest, answers })
}

pub(crate) fn game(db: &Connection, code: Code, number: u32) -> Result<StoredGame> {
    let id = id(db, code)?;
    let mut query = db.prepare_cached(
        "SELECT line_number, line, by_stand_in FROM lines WHERE table_id = ? AND game_number = ?
         ORDER BY line_number",
    )?;
    let mut lines = Vec::new();
    for row in query.query_map(params![id, number], |row| row.try_into())? {
        let (line_number, line, by_stand_in): (u32, _, _) = row?;
        if line_number as usize != lines.len() {
            return Err(FromSqlError::Other("a line of its record is missing".into()).into());
        }
        lines.push((if line_number == 0 { header(db, id, number)? } else { line }, by_stand_in));
    }
    Ok(StoredGame(lines))
}

/// Goes back through the games' deltas to a whole header.
fn header(db: &Connection, id: i64, game: u32) -> Result<String> {
    let sql = "SELECT line FROM lines WHERE table_id = ? AND game_number = ? AND line_number = 0";
    let (mut query, mut stored) = (db.prepare_cached(sql)?, Vec::<String>::new());
    for game in (1..=game).rev() {
        stored.push(query.query_row(params![id, game], |row| row.get(0))?);
        if !stored.last().is_some_and(|header| header_delta::is_delta(header)) {
            break;
        }
    }
    expand(stored.iter().rev().map(String::as_str))
}

fn expand<'a>(headers: impl IntoIterator<Item = &'a str>) -> Result<String> {
    let damaged = || FromSqlError::Other("a game's header is damaged".into()).into();
    header_delta::expand(headers).ok_or_else(damaged)
}

/// Reads a table's games as a record, a piece at a time.
pub(crate) struct RecordReader {
    code: Code,
    last_game: u32,
    /// The game and line that were read last.
    position: (u32, u32),
    header: String,
}

impl RecordReader {
    pub(crate) fn new(code: Code, last_game: u32) -> Self {
        Self { code, last_game, position: (0, 0), header: String::new() }
    }

    /// It is empty at the end.
    pub(crate) fn next_piece(&mut self, db: &Connection) -> Result<String> {
        let mut query = db.prepare(
            "SELECT game_number, line_number, line FROM lines
             WHERE table_id = ? AND (game_number, line_number) > (?, ?) AND game_number <= ?
             ORDER BY game_number, line_number",
        )?;
        let (game, line) = self.position;
        let mut rows = query.query(params![id(db, self.code)?, game, line, self.last_game])?;
        let mut piece = String::new();
        while piece.len() < PIECE_BYTES
            && let Some(row) = rows.next()?
        {
            self.position = (row.get(0)?, row.get(1)?);
            let mut line = row.get_ref(2)?.as_str()?;
            if self.position.1 == 0 {
                self.header = expand([&self.header, line])?;
                line = &self.header;
            }
            piece.reserve(line.len() + 1);
            piece.extend([line, "\n"]);
        }
        Ok(piece)
    }
}

pub(crate) fn answer(
    db: &Connection,
    code: Code,
    seat: u8,
    prompt: u32,
) -> Result<Option<StoredAnswer>> {
    let mut query = db.prepare_cached(
        "SELECT seat, prompt, answer, typed FROM answers WHERE table_id = ? AND prompt = ? AND seat = ?",
    )?;
    query.query_row(params![id(db, code)?, prompt, seat], stored_answer).optional()
}

fn stored_answer(row: &Row) -> Result<StoredAnswer> {
    Ok(StoredAnswer {
        seat: row.get(0)?,
        prompt: row.get(1)?,
        answer: row.get(2)?,
        typed: row.get(3)?,
    })
}
