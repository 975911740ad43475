//! The SQL for what is kept of each browser.

use crate::limits::LISTED_TABLES;
use rusqlite::{Connection, Result, params};
use tabletop_pages::stored::{SoloResult, TableSummary};
use tabletop_pages::{code::Code, holder::TokenHash, own_tables::BotResults};

/// What a table on a browser's list takes, with its index and any result.
pub(crate) const LISTING_BYTES: usize = 300;

/// Puts a table on a browser's list, or takes it off.
pub(crate) fn list(db: &Connection, browser: &TokenHash, code: Code, listed: bool) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO browser_tables SELECT ?, id, ? FROM tables WHERE code = ?";
    db.prepare_cached(sql)?.execute(params![browser.0, listed, code.as_str()]).map(drop)
}

pub(crate) fn has_sat_at(db: &Connection, browser: &TokenHash, code: Code) -> Result<bool> {
    let sql =
        "SELECT 1 FROM browser_tables JOIN tables ON id = table_id WHERE browser = ? AND code = ?";
    db.prepare_cached(sql)?.exists([&browser.0, code.as_str()])
}

/// The tables on a browser's list, with those that it has a seat's cookie for, from the latest.
pub(crate) fn tables(
    db: &Connection,
    browser: &TokenHash,
    cookies: &[Code],
) -> Result<Vec<(String, TableSummary)>> {
    let mut query = db.prepare_cached(
        "SELECT code, game, meta, finished FROM tables WHERE id IN (
             SELECT table_id FROM browser_tables WHERE browser = ?1
             UNION SELECT id FROM tables WHERE code IN (SELECT value FROM json_each(?2))
             EXCEPT SELECT table_id FROM browser_tables WHERE browser = ?1 AND NOT listed
         ) ORDER BY finished, changed_at DESC, id DESC LIMIT ?3",
    )?;
    let cookies = serde_json::Value::from_iter(cookies.iter().map(Code::as_str)).to_string();
    let rows = query.query_map(params![browser.0, cookies, LISTED_TABLES], |row| {
        let summary = TableSummary { game: row.get(1)?, room: row.get(2)?, finished: row.get(3)? };
        Ok((row.get(0)?, summary))
    });
    rows?.collect()
}

pub(super) fn count_result(db: &Connection, result: &SoloResult) -> Result<()> {
    let SoloResult { browser, game, bot, won } = result;
    let sql = "INSERT INTO results VALUES (?1, ?2, ?3, 1, ?4)
               ON CONFLICT DO UPDATE SET played = played + 1, won = won + ?4";
    db.prepare_cached(sql)?.execute(params![browser.0, game, bot, won]).map(drop)
}

pub(crate) fn results(db: &Connection, browser: &TokenHash) -> Result<Vec<BotResults>> {
    let mut query =
        db.prepare_cached("SELECT game, bot, played, won FROM results WHERE browser = ?")?;
    let rows = query.query_map([&browser.0], |row| {
        Ok(BotResults {
            game: row.get(0)?,
            bot: row.get(1)?,
            played: row.get(2)?,
            won: row.get(3)?,
        })
    });
    rows?.collect()
}
