//! The SQL that reads and writes tables.

use super::browsers;
use crate::limits::ABANDONED_AFTER_DAYS;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use std::ops::RangeInclusive;
use tabletop::Random;
use tabletop_pages::stored::{Changes, Line, NewTable, Start, TableSummary};
use tabletop_pages::stored::{StoredAnswer, StoredGame, StoredTable};
use tabletop_pages::{code::Code, holder::TokenHash};

pub(super) fn save<'a>(
    db: &mut Connection,
    all: impl IntoIterator<Item = &'a (Code, Changes)>,
) -> Result<()> {
    let db = db.transaction()?;
    for (code, changes) in all {
        save_one(&db, *code, changes)?;
    }
    db.commit()
}

fn save_one(db: &Connection, code: Code, changes: &Changes) -> Result<()> {
    let (table_id, game_number) = (id(db, code)?, changes.game_number);
    if let Some(row) = &changes.summary {
        let sql = "UPDATE tables SET meta = ?, finished = ?, changed_at = unixepoch() WHERE id = ?";
        db.prepare_cached(sql)?.execute(params![row.meta, row.finished, table_id])?;
    }
    if let Some(prompt) = changes.restarts_at {
        let sql = "DELETE FROM lines WHERE table_id = ? AND game_number = ?";
        db.prepare_cached(sql)?.execute(params![table_id, game_number])?;
        let sql = "DELETE FROM answers WHERE table_id = ? AND prompt >= ?";
        db.prepare_cached(sql)?.execute(params![table_id, prompt])?;
    }
    if let Some(StoredAnswer { seat, prompt, answer, typed }) = &changes.answer {
        let sql = "INSERT INTO answers VALUES (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?.execute(params![table_id, prompt, seat, answer, typed])?;
    }
    for Line { number, text, by_stand_in } in &changes.lines {
        let sql = "INSERT INTO lines VALUES (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?.execute(params![
            table_id,
            game_number,
            number,
            text,
            by_stand_in
        ])?;
    }
    for browser in &changes.arrivals {
        browsers::list(db, browser, code, true)?;
    }
    changes.result.iter().try_for_each(|result| browsers::count_result(db, result))
}

/// The new table's code, or `None` if `most` tables are unfinished already.
pub(super) fn create(
    db: &mut Connection,
    NewTable { summary: row, start, .. }: &NewTable,
    request: Option<TokenHash>,
    most: u32,
) -> Result<Option<Code>> {
    let (db, request) = (db.transaction()?, request.map(|request| request.0));
    let sql = "SELECT code FROM starts JOIN tables ON id = table_id WHERE request = ?";
    let made = db.prepare_cached(sql)?.query_row([&request], |row| row.get::<_, String>(0));
    if let Some(code) = made.optional()? {
        return Ok(Code::parse(&code));
    }
    let sql =
        "SELECT count(*) FROM tables WHERE finished = 0 AND changed_at > unixepoch() - ? * 86400";
    let unfinished: u32 =
        db.prepare_cached(sql)?.query_row([ABANDONED_AFTER_DAYS], |row| row.get(0))?;
    if unfinished >= most {
        return Ok(None);
    }
    let code = loop {
        let code = Code::random(&mut Random::new(rand::random()));
        let sql = "INSERT OR IGNORE INTO tables VALUES (NULL, ?, ?, ?, 0, unixepoch())";
        if db.prepare_cached(sql)?.execute([code.as_str(), &row.game, &row.meta])? == 1 {
            break code;
        }
    };
    let sql = "INSERT INTO starts VALUES (?, ?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        db.last_insert_rowid(),
        start.rules,
        start.card_file,
        request
    ])?;
    db.commit().map(|()| Some(code))
}

fn summary(db: &Connection, code: Code) -> Result<Option<TableSummary>> {
    let mut query = db.prepare_cached("SELECT game, meta, finished FROM tables WHERE code = ?")?;
    let row = query.query_row([code.as_str()], |row| {
        Ok(TableSummary { game: row.get(0)?, meta: row.get(1)?, finished: row.get(2)? })
    });
    row.optional()
}

pub(super) fn id(db: &Connection, code: Code) -> Result<i64> {
    let mut query = db.prepare_cached("SELECT id FROM tables WHERE code = ?")?;
    query.query_row([code.as_str()], |row| row.get(0))
}

pub(super) fn start(db: &Connection, code: Code) -> Result<Start> {
    let mut query = db.prepare_cached("SELECT rules, card_file FROM starts WHERE table_id = ?")?;
    query.query_row([id(db, code)?], |row| Ok(Start { rules: row.get(0)?, card_file: row.get(1)? }))
}

pub(super) fn table(db: &Connection, code: Code) -> Result<Option<StoredTable>> {
    let Some(summary) = summary(db, code)? else { return Ok(None) };
    let id = id(db, code)?;
    let mut latest = db.prepare_cached("SELECT max(game_number) FROM lines WHERE table_id = ?")?;
    let latest = latest.query_row([id], |row| row.get::<_, Option<u32>>(0))?.unwrap_or(0);
    // With `max`, SQLite takes the other columns from the row that has the maximum.
    let mut answers = db.prepare_cached(
        "SELECT seat, max(prompt), answer, typed FROM answers WHERE table_id = ? GROUP BY seat",
    )?;
    let answers = answers.query_map([id], stored_answer)?.collect::<Result<_>>()?;
    Ok(Some(StoredTable {
        summary,
        start: start(db, code)?,
        latest: game(db, id, latest)?,
        previous: game(db, id, latest.saturating_sub(1))?,
        answers,
    }))
}

pub(super) fn game(db: &Connection, table_id: i64, number: u32) -> Result<StoredGame> {
    let mut query = db.prepare_cached(
        "SELECT line_number, line, by_stand_in FROM lines WHERE table_id = ? AND game_number = ?
         ORDER BY line_number",
    )?;
    let lines = query.query_map(params![table_id, number], |row| {
        Ok(Line { number: row.get(0)?, text: row.get(1)?, by_stand_in: row.get(2)? })
    });
    lines?.collect::<Result<_>>().map(StoredGame)
}

pub(super) fn record(db: &Connection, code: Code, games: RangeInclusive<u32>) -> Result<String> {
    let mut query = db.prepare_cached(
        "SELECT line FROM lines WHERE table_id = ? AND game_number BETWEEN ? AND ?
         ORDER BY game_number, line_number",
    )?;
    let arguments = params![id(db, code)?, games.start(), games.end()];
    query.query_map(arguments, |row| Ok(row.get::<_, String>(0)? + "\n"))?.collect()
}

pub(super) fn answer(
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
