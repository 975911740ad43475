//! The SQL for what is kept of each browser.

use crate::limits::LISTED_TABLES;
use rusqlite::{Connection, Result, params};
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

/// A table's code, game and room, whether it is finished, and the hour of its last change.
pub(crate) type Listed = (String, String, String, bool, u32);

/// The tables on a browser's list, with those that it has a seat's cookie for, from the latest.
pub(crate) fn tables(
    db: &Connection,
    browser: &TokenHash,
    cookies: &[Code],
) -> Result<Vec<Listed>> {
    let mut query = db.prepare_cached(
        "SELECT code, game, meta, finished, changed_at / 3600 FROM tables WHERE id IN (
             SELECT table_id FROM browser_tables WHERE browser = ?1
             UNION SELECT id FROM tables WHERE code IN (SELECT value FROM json_each(?2))
             EXCEPT SELECT table_id FROM browser_tables WHERE browser = ?1 AND NOT listed
         ) ORDER BY finished, changed_at DESC, id DESC LIMIT ?3",
    )?;
    let cookies = serde_json::Value::from_iter(cookies.iter().map(Code::as_str)).to_string();
    query.query_map(params![browser.0, cookies, LISTED_TABLES], |row| row.try_into())?.collect()
}

pub(super) fn count_result(
    db: &Connection,
    (browser, result): &(TokenHash, BotResults),
) -> Result<()> {
    let BotResults { game, bot, won, .. } = result;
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
