//! The SQLite file, and the one thread that uses it.

mod browsers;
mod queries;

use crate::error::{HttpError, Result};
use crate::log::log;
use anyhow::{Context, bail};
use axum::http::StatusCode;
use rusqlite::Connection;
use std::fs::{File, TryLockError};
use std::ops::RangeInclusive;
use std::{path::Path, sync::mpsc, thread};
use tabletop_pages::stored::{Changes, NewTable, Start, TableSummary};
use tabletop_pages::stored::{StoredAnswer, StoredGame, StoredTable};
use tabletop_pages::{code::Code, holder::TokenHash, own_tables::Tally};
use tokio::sync::oneshot;

/// Each takes a database from the schema of its position to the next.
const MIGRATIONS: [&str; 2] =
    [include_str!("database/schema-1.sql"), include_str!("database/schema-2.sql")];

enum Job {
    /// Runs on its own, outside any transaction.
    Alone(Box<dyn FnOnce(&mut Connection) + Send>),
    Save(Box<(Code, Changes)>, oneshot::Sender<rusqlite::Result<()>>),
}

#[derive(Debug)]
pub(crate) struct Database(mpsc::Sender<Job>);

impl Database {
    /// Opens or creates the database in `folder`, which no other server may be using.
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Self> {
        let lock = lock(folder).with_context(|| format!("cannot use {}", folder.display()))?;
        let path = folder.join("tables.sqlite");
        let mut connection =
            connect(&path).with_context(|| format!("cannot open {}", path.display()))?;
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().name("database".into()).spawn(move || {
            let _lock = lock;
            while let Ok(first) = inbox.recv() {
                run(&mut connection, [first].into_iter().chain(inbox.try_iter()).collect());
            }
        })?;
        Ok(Self(jobs))
    }

    /// Commits a table's changes: all of them, or none.
    pub(crate) async fn save(&self, code: Code, changes: Changes) -> Result<()> {
        let (done, result) = oneshot::channel();
        _ = self.0.send(Job::Save(Box::new((code, changes)), done));
        result
            .await
            .map_err(|why| failed(CANNOT_WRITE, why))?
            .map_err(|why| failed(CANNOT_WRITE, why))
    }

    /// Adds a table under a new code, unless `most` are unfinished already. If the same `request`
    /// has made one, this gives its code.
    pub(crate) async fn create(
        &self,
        table: NewTable,
        request: Option<TokenHash>,
        most: u32,
    ) -> Result<Code> {
        let created = self.run(CANNOT_WRITE, move |db| queries::create(db, &table, request, most));
        let full = "this server has as many unfinished tables as it allows; try again later";
        created.await?.ok_or_else(|| HttpError::new(StatusCode::SERVICE_UNAVAILABLE, full))
    }

    /// A browser's tables by their codes, with those of its seats' `cookies`, and its results.
    pub(crate) async fn browser(
        &self,
        key: TokenHash,
        cookies: Vec<Code>,
    ) -> Result<(Vec<(String, TableSummary)>, Vec<Tally>)> {
        self.run(CANNOT_READ, move |db| {
            Ok((browsers::tables(db, &key, &cookies)?, browsers::results(db, &key)?))
        })
        .await
    }

    /// Takes a table off a browser's list, or puts it back.
    pub(crate) async fn list(
        &self,
        key: TokenHash,
        code: Code,
        listed: bool,
        has_cookie: bool,
    ) -> Result<()> {
        self.run(CANNOT_WRITE, move |db| {
            match has_cookie || browsers::has_sat_at(db, &key, code)? {
                true => browsers::list(db, &key, code, listed),
                false => Ok(()),
            }
        })
        .await
    }

    pub(crate) async fn start(&self, code: Code) -> Result<Start> {
        self.run(CANNOT_READ, move |db| queries::start(db, code)).await
    }

    /// All that is needed to go on with a table.
    pub(crate) async fn table(&self, code: Code) -> Result<Option<StoredTable>> {
        self.run(CANNOT_READ, move |db| queries::table(db, code)).await
    }

    /// These games, as a record.
    pub(crate) async fn record(&self, code: Code, games: RangeInclusive<u32>) -> Result<String> {
        self.run(CANNOT_READ, move |db| queries::record(db, code, games)).await
    }

    pub(crate) async fn game(&self, code: Code, number: u32) -> Result<StoredGame> {
        self.run(CANNOT_READ, move |db| queries::game(db, queries::id(db, code)?, number)).await
    }

    pub(crate) async fn answer(
        &self,
        code: Code,
        seat: u8,
        prompt: u32,
    ) -> Result<Option<StoredAnswer>> {
        self.run(CANNOT_READ, move |db| queries::answer(db, code, seat, prompt)).await
    }

    /// Moves the write-ahead log into the main file, so that the file alone is a whole backup.
    pub(crate) async fn checkpoint(&self) -> Result<()> {
        self.run(CANNOT_WRITE, |db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")).await
    }

    async fn run<T: Send + 'static>(
        &self,
        failure: &str,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        _ = self.0.send(Job::Alone(Box::new(move |db| _ = done.send(job(db)))));
        result.await.map_err(|why| failed(failure, why))?.map_err(|why| failed(failure, why))
    }
}

const CANNOT_WRITE: &str = "the server could not store this, so it was not done";
const CANNOT_READ: &str = "the server could not read this table";

fn failed(what: &str, cause: impl std::fmt::Display) -> HttpError {
    log(format_args!("{what}: {cause}"));
    HttpError::new(StatusCode::SERVICE_UNAVAILABLE, format!("{what}: {cause}"))
}

/// Runs the jobs that were waiting. Their saves share one commit, and so one wait for the disk.
fn run(connection: &mut Connection, jobs: Vec<Job>) {
    let mut saves = Vec::new();
    for job in jobs {
        match job {
            Job::Alone(job) => job(connection),
            Job::Save(changes, done) => saves.push((*changes, done)),
        }
    }
    if saves.is_empty() {
        return;
    }
    let all_saved = queries::save(connection, saves.iter().map(|(changes, _)| changes)).is_ok();
    for (changes, done) in saves {
        // After a failure each is tried alone, so that one table's fault is no other's.
        _ = done.send(if all_saved { Ok(()) } else { queries::save(connection, [&changes]) });
    }
}

fn lock(folder: &Path) -> anyhow::Result<File> {
    // The database holds the secrets of games in play.
    tabletop_files::create_private_folder(folder)?;
    let file = File::options().append(true).create(true).open(folder.join("server.lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another server is using it; stop that one, or choose a folder with --data")
        }
        Err(TryLockError::Error(why)) => Err(why.into()),
    }
}

fn connect(path: &Path) -> anyhow::Result<Connection> {
    let mut connection = Connection::open(path)?;
    let schema: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(migrations) = MIGRATIONS.get(schema as usize..) else {
        let latest = MIGRATIONS.len();
        bail!("it has schema {schema}, from a later release; this one reads schema {latest}");
    };
    // FULL makes a commit outlast a power cut, and not only a crash.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    for migration in migrations {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.commit()?;
    }
    Ok(connection)
}
