//! The SQL that reads and writes tables.

use crate::limits::ABANDONED_AFTER_DAYS;
use rusqlite::{Connection, OptionalExtension, Result, params};
use std::ops::RangeInclusive;
use tabletop::Random;
use tabletop_pages::code::Code;
use tabletop_pages::stored::{Changes, NewTable, Start, StoredAnswer, StoredTable, TableSummary};

pub(super) fn save<'a>(
    db: &mut Connection,
    all: impl IntoIterator<Item = &'a (Code, Changes)>,
) -> Result<()> {
    let db = db.transaction()?;
    for (code, Changes { summary, answer, game_number, lines }) in all {
        let table_id = id(&db, *code)?;
        if let Some(row) = summary {
            let sql =
                "UPDATE tables SET meta = ?, finished = ?, changed_at = unixepoch() WHERE id = ?";
            db.prepare_cached(sql)?.execute(params![row.meta, row.finished, table_id])?;
        }
        if let Some(StoredAnswer { seat, prompt, answer }) = answer {
            let sql = "INSERT INTO answers VALUES (?, ?, ?, ?)";
            db.prepare_cached(sql)?.execute(params![table_id, prompt, seat, answer])?;
        }
        for (number, line) in lines {
            let sql = "INSERT INTO lines VALUES (?, ?, ?, ?)";
            db.prepare_cached(sql)?.execute(params![table_id, game_number, number, line])?;
        }
    }
    db.commit()
}

/// The new table's code, or `None` if `most` tables are unfinished already.
pub(super) fn create(
    db: &mut Connection,
    NewTable { summary: row, start }: &NewTable,
    most: u32,
) -> Result<Option<Code>> {
    let db = db.transaction()?;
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
    let sql = "INSERT INTO starts VALUES (?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        db.last_insert_rowid(),
        start.rules,
        start.card_file
    ])?;
    db.commit().map(|()| Some(code))
}

pub(super) fn summary(db: &Connection, code: Code) -> Result<Option<TableSummary>> {
    let mut query = db.prepare_cached("SELECT game, meta, finished FROM tables WHERE code = ?")?;
    let row = query.query_row([code.as_str()], |row| {
        Ok(TableSummary { game: row.get(0)?, meta: row.get(1)?, finished: row.get(2)? })
    });
    row.optional()
}

fn id(db: &Connection, code: Code) -> Result<i64> {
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
    let mut lines = db.prepare_cached(
        "SELECT line_number, line FROM lines WHERE table_id = ?1
         AND game_number = (SELECT max(game_number) FROM lines WHERE table_id = ?1) ORDER BY line_number",
    )?;
    let lines = lines.query_map([id], |row| Ok((row.get(0)?, row.get(1)?)))?;
    // With `max`, SQLite takes the other columns from the row that has the maximum.
    let mut answers = db.prepare_cached(
        "SELECT seat, max(prompt), answer FROM answers WHERE table_id = ? GROUP BY seat",
    )?;
    let answers = answers.query_map([id], |row| {
        Ok(StoredAnswer { seat: row.get(0)?, prompt: row.get(1)?, answer: row.get(2)? })
    })?;
    let (lines, answers) = (lines.collect::<Result<_>>()?, answers.collect::<Result<_>>()?);
    Ok(Some(StoredTable { summary, start: start(db, code)?, lines, answers }))
}

pub(super) fn record(db: &Connection, code: Code, games: RangeInclusive<u32>) -> Result<String> {
    let mut query = db.prepare_cached(
        "SELECT line FROM lines WHERE table_id = ? AND game_number BETWEEN ? AND ?
         ORDER BY game_number, line_number",
    )?;
    let arguments = params![id(db, code)?, games.start(), games.end()];
    query.query_map(arguments, |row| Ok(row.get::<_, String>(0)? + "\n"))?.collect()
}

pub(super) fn answer(db: &Connection, code: Code, seat: u8, prompt: u32) -> Result<Option<String>> {
    let sql = "SELECT answer FROM answers WHERE table_id = ? AND prompt = ? AND seat = ?";
    db.prepare_cached(sql)?
        .query_row(params![id(db, code)?, prompt, seat], |row| row.get(0))
        .optional()
}
