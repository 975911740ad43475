//! The database as a file: opening it, leaving it whole, and copying it.

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};
use std::fs::{File, TryLockError};
use std::path::Path;

pub(super) const NAME: &str = "tables.sqlite";

pub(super) fn lock(folder: &Path) -> Result<File> {
    tabletop_files::create_private_folder(folder)?;
    let file = File::create(folder.join("server.lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another server is using it; stop that one, or choose a folder with --data")
        }
        Err(TryLockError::Error(why)) => Err(why.into()),
    }
}

pub(super) fn open_to_write(path: &Path) -> Result<Connection> {
    if path.exists() {
        check_is_not_empty(path)?;
    } else {
        tracing::info!(file = ?path, "making a new database");
    }
    let mut connection = Connection::open(path)?;
    // It holds the secrets of games in play, and the folder may be one that others can read.
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm"] {
        let file = path.with_file_name(format!("{NAME}{suffix}"));
        if file.exists() {
            std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        }
    }
    let migrations = super::migration::needed(&connection)?;
    // The second and third make a commit outlast a power cut, and not only a crash. The last gives
    // back the space that the write-ahead log takes during a long backup.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA journal_size_limit = 16000000",
    )?;
    for migration in migrations {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.commit()?;
    }
    Ok(connection)
}

pub(super) fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// SQLite would take an empty file for a new database, and delete its write-ahead log.
fn check_is_not_empty(path: &Path) -> Result<()> {
    let why = "it is empty, so its tables are lost; put a backup in its place, or delete it to start afresh";
    ensure!(path.metadata()?.len() > 0, why);
    Ok(())
}

/// Moves the write-ahead log into the main file, so that a copy of that alone is whole.
pub(super) fn close(connection: Connection) -> Result<()> {
    let sql = "PRAGMA wal_checkpoint(TRUNCATE)";
    let is_whole =
        connection.query_row(sql, [], |row| Ok(row.get::<_, i64>(1)? == row.get::<_, i64>(2)?))?;
    ensure!(is_whole, "another program is reading it");
    Ok(())
}

/// Copies the tables as they are at one moment. It does not hold up a server that is using them.
pub(crate) fn back_up(folder: &Path, copy: &Path) -> Result<()> {
    let source = folder.join(NAME);
    let cannot_read = || format!("cannot read {}", source.display());
    ensure!(
        source.exists(),
        "there is no {}; name the server's folder with --data",
        source.display()
    );
    check_is_not_empty(&source).with_context(cannot_read)?;
    ensure!(!copy.exists(), "{} exists already; choose a new name", copy.display());
    let database = open_to_read(&source).with_context(cannot_read)?;
    let write = || -> Result<()> {
        // It is private, and has its name only once it is whole.
        let draft = tempfile::NamedTempFile::new_in(std::path::absolute(copy)?.with_file_name(""))?;
        database.execute(
            "VACUUM INTO ?",
            [draft.path().to_str().context("its path is not Unicode")?],
        )?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(copy)?;
        Ok(())
    };
    write().with_context(|| format!("cannot copy {} to {}", source.display(), copy.display()))
}
