//! Bringing a database of any release to today's schema. A new one has schema 0.

use anyhow::{Result, bail};
use rusqlite::Connection;

/// Each takes a database from the schema of its position to the next.
const MIGRATIONS: [&str; 4] = [
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];

/// The migrations that this database needs, in order.
pub(super) fn needed(connection: &Connection) -> Result<&'static [&'static str]> {
    let schema: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(migrations) = MIGRATIONS.get(schema as usize..) else {
        let latest = MIGRATIONS.len();
        bail!("it has schema {schema}, from a later release; this one reads schema {latest}");
    };
    Ok(migrations)
}
