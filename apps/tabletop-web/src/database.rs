//! The SQLite database. One thread writes to it, and is given only short jobs. Whatever reads much
//! has a connection of its own.

pub(crate) mod backup;
pub(crate) mod browsers;
mod file;
mod migration;
pub(crate) mod reading;
mod writing;

use crate::account::Account;
use anyhow::Context;
use rusqlite::Connection;
use std::path::{Path, PathBuf};
use std::{sync::mpsc, thread};
use tabletop_pages::error::{ErrorKind, RequestError, Result, damaged};
use tabletop_pages::stored::{Changes, StoredTable};
use tabletop_pages::{code::Code, holder::TokenHash};
use tokio::sync::oneshot;
use writing::Capacity;

const CANNOT_WRITE: &str = "the server could not store this, so it was not done";
const CANNOT_READ: &str = "the server could not read this table";

/// What a new table is taken to store, as its own row grows with its news and its people.
const TABLE_BYTES: usize = 8 << 10;

enum Job {
    /// Runs on its own, outside any transaction.
    Alone(Box<dyn FnOnce(&mut Connection) + Send>),
    Save(Box<(Code, Changes)>, oneshot::Sender<rusqlite::Result<()>>),
    Close(oneshot::Sender<anyhow::Result<()>>),
}

pub(crate) struct Database {
    jobs: mpsc::Sender<Job>,
    path: PathBuf,
    max_tables: u32,
}

impl Database {
    /// Opens or creates the database in `folder`, which no other server may be using. It gives the
    /// database's salt too.
    pub(crate) fn open(folder: &Path, max_tables: u32) -> anyhow::Result<(Self, String)> {
        let lock =
            file::lock(folder).with_context(|| format!("cannot use {}", folder.display()))?;
        let path = folder.join(file::NAME);
        let cannot_open = || format!("cannot open {}", path.display());
        let connection = file::open_to_write(&path).with_context(cannot_open)?;
        let salt = connection.query_row("SELECT salt FROM server", [], |row| row.get(0));
        let salt = salt.with_context(cannot_open)?;
        let (jobs, inbox) = mpsc::channel();
        thread::Builder::new().name("database".into()).spawn(move || {
            let _lock = lock;
            write(connection, &inbox);
        })?;
        Ok((Self { jobs, path, max_tables }, salt))
    }

    /// Commits a table's changes: all of them, or none.
    pub(crate) async fn save(&self, code: Code, changes: Changes, payer: &Account) -> Result<()> {
        let bytes = writing::growth(&changes);
        let (done, result) = oneshot::channel();
        _ = self.jobs.send(Job::Save(Box::new((code, changes)), done));
        answer(CANNOT_WRITE, result).await?;
        payer.stored_bytes.spend(bytes as f64);
        Ok(())
    }

    /// Adds a table under a new code. If the same `request` has made one, this gives its code.
    pub(crate) async fn create(
        &self,
        table: StoredTable,
        request: Option<TokenHash>,
        maker: &Account,
    ) -> Result<Code> {
        maker.check_storage()?;
        let bytes = TABLE_BYTES + table.card_file.as_ref().map_or(0, Vec::len);
        let capacity = self.capacity_for(maker);
        let code = self.write(move |db| writing::create(db, &table, request, capacity)).await??;
        maker.stored_bytes.spend(bytes as f64);
        Ok(code)
    }

    /// Refuses one more unfinished table if there are too many.
    pub(crate) async fn check_capacity(&self, account: &Account) -> Result<()> {
        let capacity = self.capacity_for(account);
        self.look_up(move |db| capacity.check(db)).await?
    }

    fn capacity_for(&self, account: &Account) -> Capacity {
        Capacity {
            in_all: self.max_tables,
            account: account.id,
            address: account.address,
            for_account: account.most_unfinished_tables,
        }
    }

    /// Commits more than a move does.
    pub(crate) async fn probe(&self) -> Result<()> {
        self.write(|db| db.execute_batch("UPDATE server SET probe = randomblob(32768)")).await
    }

    /// The id and code of the first table after the id `last` that has been idle so long.
    pub(crate) async fn next_idle_table(
        &self,
        last: i64,
        days: u32,
    ) -> Result<Option<(i64, String)>> {
        self.look_up(move |db| writing::next_idle(db, last, days)).await
    }

    /// Deletes a table a little at a time, so that moves do not wait for it.
    pub(crate) async fn delete(&self, id: i64) -> Result<()> {
        let delete_some = move |db: &mut Connection| {
            // On a full disk the write-ahead log cannot grow, so each batch begins it again.
            db.pragma_update(None, "wal_checkpoint", "PASSIVE").ok();
            writing::delete_some(db, id)
        };
        while !self.write(delete_some).await? {}
        Ok(())
    }

    /// Nothing is written after this.
    pub(crate) async fn close(&self) -> anyhow::Result<()> {
        let (done, result) = oneshot::channel();
        _ = self.jobs.send(Job::Close(done));
        let path = self.path.display();
        result.await?.with_context(|| {
            format!(
                "no move is lost, but the latest are still in {path}-wal, so a copy of {path} alone would \
                 not be whole. Keep the two together, or use the backup command.\nThe cause"
            )
        })
    }

    /// Reads on the caller's thread, which it may block for long.
    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        file::open_to_read(&self.path).and_then(|db| query(&db)).map_err(|why| {
            match why.sqlite_error() {
                Some(_) => failed(CANNOT_READ, why),
                // The rows were read, but are not what they should be.
                None => damaged(why),
            }
        })
    }

    /// For a query that takes no time.
    pub(crate) async fn look_up<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        _ = self.jobs.send(Job::Alone(Box::new(move |db| _ = done.send(query(db)))));
        answer(CANNOT_READ, result).await
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        _ = self.jobs.send(Job::Alone(Box::new(move |db| _ = done.send(job(db)))));
        answer(CANNOT_WRITE, result).await
    }
}

async fn answer<T>(failure: &str, result: oneshot::Receiver<rusqlite::Result<T>>) -> Result<T> {
    let result = result.await.map_err(|_| failed(failure, "it is stopping"))?;
    result.map_err(|why| failed(failure, why))
}

fn failed(what: &str, cause: impl std::fmt::Display) -> RequestError {
    ErrorKind::Unavailable.because(format!("{what}: {cause}"))
}

/// The thread's loop. Saves that are waiting together share one commit, and so one wait for the disk.
fn write(mut connection: Connection, inbox: &mpsc::Receiver<Job>) {
    while let Ok(first) = inbox.recv() {
        let mut saves = Vec::new();
        for job in [first].into_iter().chain(inbox.try_iter()).collect::<Vec<_>>() {
            match job {
                Job::Alone(job) => job(&mut connection),
                Job::Save(changes, done) => saves.push((*changes, done)),
                Job::Close(done) => {
                    _ = done.send(file::close(connection));
                    return;
                }
            }
        }
        let all = saves.iter().map(|(changes, _)| changes);
        let are_saved = saves.is_empty() || writing::save(&mut connection, all).is_ok();
        for (changes, done) in saves {
            // After a failure each is tried alone, so that one table's fault is no other's.
            _ = done.send(if are_saved {
                Ok(())
            } else {
                writing::save(&mut connection, [&changes])
            });
        }
    }
}
