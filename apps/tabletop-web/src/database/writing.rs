//! The SQL that makes, changes and deletes tables.

use super::{browsers, reading::id};
use crate::limits::ABANDONED_AFTER_DAYS;
use rusqlite::{Connection, OptionalExtension, Result, params};
use tabletop::Random;
use tabletop_pages::error::{ErrorKind, RequestError, too_many};
use tabletop_pages::stored::{Changes, StoredAnswer, StoredTable, first_prompt};
use tabletop_pages::{code::Code, holder::TokenHash};

/// What a row takes besides its text.
const ROW_BYTES: usize = 30;
/// The most rows of one kind that are deleted in one commit.
const BATCH: u32 = 2_000;

/// How many tables may be unfinished.
pub(super) struct Capacity {
    pub(super) in_all: u32,
    pub(super) account: i64,
    pub(super) address: std::net::IpAddr,
    pub(super) for_account: u32,
}

impl Capacity {
    pub(super) fn check(&self, db: &Connection) -> Result<Result<(), RequestError>> {
        let mut query = db.prepare_cached(
            "SELECT count(*), count(*) FILTER (WHERE made_by = ?) FROM tables
             WHERE finished = 0 AND changed_at > unixepoch() - ? * 86400",
        )?;
        let arguments = params![self.account, ABANDONED_AFTER_DAYS];
        let (all, own): (u32, u32) = query.query_row(arguments, |row| row.try_into())?;
        Ok(if all >= self.in_all {
            let why = "this server has as many unfinished tables as it allows; try again later";
            Err(ErrorKind::Unavailable.because(why))
        } else if own >= self.for_account {
            Err(too_many("your address has too many unfinished tables; finish or close some"))
        } else {
            Ok(())
        })
    }
}

/// Roughly how many bytes these changes add.
pub(super) fn growth(Changes { lines, answer, arrivals, .. }: &Changes) -> usize {
    let answer = answer
        .iter()
        .map(|answer| answer.answer.len() + answer.typed.as_ref().map_or(0, String::len));
    let arrivals = arrivals.iter().map(|_| browsers::LISTING_BYTES);
    let rows = lines.0.iter().map(|(line, _)| line.len()).chain(answer).chain(arrivals);
    rows.map(|text| ROW_BYTES + text).sum()
}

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
    if let Some(room) = &changes.room {
        let sql = "UPDATE tables SET meta = ?, finished = ?, changed_at = unixepoch() WHERE id = ?";
        db.prepare_cached(sql)?.execute(params![room, changes.is_finished, table_id])?;
    }
    if changes.first_line == 0 {
        let sql = "DELETE FROM lines WHERE table_id = ? AND game_number = ?";
        db.prepare_cached(sql)?.execute(params![table_id, game_number])?;
        let sql = "DELETE FROM answers WHERE table_id = ? AND prompt >= ?";
        db.prepare_cached(sql)?.execute(params![table_id, first_prompt(game_number)])?;
    }
    if let Some(StoredAnswer { seat, prompt, answer, typed }) = &changes.answer {
        let sql = "INSERT INTO answers VALUES (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?.execute(params![table_id, prompt, seat, answer, typed])?;
    }
    for (number, (text, by_stand_in)) in (changes.first_line as u32..).zip(&changes.lines.0) {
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

/// The new table's code, if there is room for it.
pub(super) fn create(
    db: &mut Connection,
    table: &StoredTable,
    request: Option<TokenHash>,
    capacity: Capacity,
) -> Result<Result<Code, RequestError>> {
    let (db, request) = (db.transaction()?, request.map(|request| request.0));
    let sql = "SELECT code FROM starts JOIN tables ON id = table_id WHERE request = ?";
    let made = db.prepare_cached(sql)?.query_row([&request], |row| row.get::<_, String>(0));
    if let Some(code) = made.optional()?.as_deref().and_then(Code::parse) {
        return Ok(Ok(code));
    }
    if let Err(refusal) = capacity.check(&db)? {
        return Ok(Err(refusal));
    }
    let code = loop {
        let code = Code::random(&mut Random::new(rand::random()));
        let sql = "INSERT OR IGNORE INTO tables VALUES (NULL, ?, ?, ?, 0, unixepoch(), ?)";
        if db.prepare_cached(sql)?.execute(params![
            code.as_str(),
            table.game,
            table.room,
            capacity.account
        ])? == 1
        {
            break code;
        }
    };
    let sql = "INSERT INTO starts VALUES (?, ?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        db.last_insert_rowid(),
        table.rules,
        table.card_file,
        request
    ])?;
    db.commit()?;
    tracing::info!(table = %code, game = %table.game, from = %capacity.address, "made a table");
    Ok(Ok(code))
}

pub(super) fn next_idle(db: &Connection, last: i64, days: u32) -> Result<Option<(i64, String)>> {
    let sql = "SELECT id, code FROM tables WHERE id > ? AND changed_at < unixepoch() - ? * 86400 ORDER BY id";
    db.prepare_cached(sql)?.query_row(params![last, days], |row| row.try_into()).optional()
}

/// Whether the table is now gone. Until then it has no code, so nobody finds a part of it, and it
/// keeps its id, so no new table comes to own its rows.
pub(super) fn delete_some(db: &mut Connection, id: i64) -> Result<bool> {
    let db = db.transaction()?;
    db.execute("UPDATE tables SET code = '-' || id, changed_at = 0 WHERE id = ?", [id])?;
    let mut is_gone = true;
    for (table, key) in [
        ("lines", "game_number, line_number"),
        ("answers", "prompt, seat"),
        ("browser_tables", "browser"),
    ] {
        let batch = format!("SELECT {key} FROM {table} WHERE table_id = ?1 LIMIT {BATCH}");
        let sql = format!("DELETE FROM {table} WHERE table_id = ?1 AND ({key}) IN ({batch})");
        is_gone &= db.execute(&sql, [id])? < BATCH as usize;
    }
    if is_gone {
        db.execute("DELETE FROM starts WHERE table_id = ?", [id])?;
        db.execute("DELETE FROM tables WHERE id = ?", [id])?;
    }
    db.commit().map(|()| is_gone)
}
