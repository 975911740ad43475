//! The database as a file: opening it, and leaving it whole.

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};
use std::fs::{File, TryLockError};
use std::path::Path;

pub(super) const NAME: &str = "tables.sqlite";
pub(super) const LOCK: &str = "server.lock";
/// The database, and the two files that SQLite keeps beside it.
pub(super) const FILES: [&str; 3] = [NAME, "tables.sqlite-wal", "tables.sqlite-shm"];

pub(super) fn lock(folder: &Path) -> Result<File> {
    tabletop_files::create_private_folder(folder)?;
    check_access(&folder.join(LOCK))?;
    let file = File::create(folder.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another server is using it; stop that one, or choose a folder with --data")
        }
        Err(TryLockError::Error(why)) => Err(why.into()),
    }
}

pub(super) fn open_to_write(path: &Path) -> Result<Connection> {
    FILES.iter().try_for_each(|name| check_access(&path.with_file_name(name)))?;
    if path.exists() {
        check_is_not_empty(path)?;
        check_log_is_its_own(path)?;
    } else {
        tracing::info!(file = ?path, "making a new database");
    }
    let mut connection = Connection::open(path)?;
    // It holds the secrets of games in play, and the folder may be one that others can read.
    #[cfg(unix)]
    for file in FILES.map(|name| path.with_file_name(name)) {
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

/// SQLite would say only that it cannot open a file that is someone else's.
fn check_access(path: &Path) -> Result<()> {
    match File::options().read(true).write(true).open(path) {
        #[cfg(unix)]
        Err(why) if why.kind() == std::io::ErrorKind::PermissionDenied => {
            use std::os::unix::fs::MetadataExt;
            let file = path.metadata().or_else(|_| path.with_file_name("").metadata())?;
            let (path, owner, mode) = (path.display(), file.uid(), file.mode() & 0o777);
            bail!(
                "this user may not use {path}: its owner is user {owner}, and its permissions are {mode:o}"
            )
        }
        _ => Ok(()),
    }
}

/// SQLite would apply the write-ahead log of a lost database to a copy that was put in its place.
fn check_log_is_its_own(path: &Path) -> Result<()> {
    let log = path.with_file_name(FILES[1]);
    if log.metadata().is_ok_and(|log| log.len() > 0) {
        // This byte is 2 in a file that has a log, and 1 in a backup.
        let has_a_log = tabletop_files::read_up_to(path, 19)?.get(18) == Some(&2);
        let advice = "if it is a backup, move it away and give it to the restore command";
        ensure!(
            has_a_log && check_is_sound(path).is_ok(),
            "it does not fit {}; {advice}",
            log.display()
        );
    }
    Ok(())
}

pub(super) fn check_is_sound(path: &Path) -> Result<()> {
    let database = open_to_read(path)?;
    let verdict: String = database.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    ensure!(verdict == "ok", "it is damaged: {verdict}");
    super::migration::needed(&database)?;
    let has_tables = database.prepare("SELECT code, meta, line FROM tables, lines").is_ok();
    let is_new = !database.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    ensure!(
        has_tables || is_new && path.with_file_name(FILES[1]).exists(),
        "it is not this server's kind of database"
    );
    Ok(())
}

/// SQLite would take an empty file for a new database, and delete its write-ahead log.
pub(super) fn check_is_not_empty(path: &Path) -> Result<()> {
    let why = "it is empty, so its tables are lost; restore a backup, or delete it to start afresh";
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
