//! The commands `backup` and `restore`. Each works on a draft, which it removes if it is stopped.

use super::file::{self, FILES, LOCK, NAME};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use tokio::task::JoinSet;

/// Copies the tables as they are at one moment. It does not hold up a server that is using them.
pub(crate) async fn back_up(folder: &Path, copy: &Path, stop: JoinSet<()>) -> Result<()> {
    let source = folder.join(NAME);
    let cannot_read = || format!("cannot read {}", source.display());
    ensure!(
        source.exists(),
        "there is no {}; name the server's folder with --data",
        source.display()
    );
    file::check_is_not_empty(&source).with_context(cannot_read)?;
    ensure!(!copy.exists(), "{} exists already; choose a new name", copy.display());
    let database = file::open_to_read(&source).with_context(cannot_read)?;
    let write = async {
        let vacuum = move |draft: &Path| {
            let draft = draft.to_str().context("its path is not Unicode")?;
            Ok(database.execute("VACUUM INTO ?", [draft]).map(drop)?)
        };
        let drafts = draft(&std::path::absolute(copy)?.with_file_name(""), vacuum, stop).await?;
        anyhow::Ok(
            tempfile::TempPath::try_from_path(drafts.path().join(NAME))?.persist_noclobber(copy)?,
        )
    };
    write.await.with_context(|| format!("cannot copy {} to {}", source.display(), copy.display()))
}

/// Puts a backup in the place of the folder's tables. It tells where those are now, if there were any.
pub(crate) async fn restore(
    folder: &Path,
    backup: &Path,
    stop: JoinSet<()>,
) -> Result<Option<PathBuf>> {
    let mut source = tabletop_files::open_regular(backup, File::options().read(true))
        .with_context(|| format!("cannot read {}", backup.display()))?;
    let log = PathBuf::from(format!("{}-wal", backup.display()));
    ensure!(
        !log.metadata().is_ok_and(|log| log.len() > 0),
        "its latest moves are in {}, so it is not a whole backup",
        log.display()
    );
    let _lock = file::lock(folder).with_context(|| format!("cannot use {}", folder.display()))?;
    let copy = move |draft: &Path| {
        ensure!(std::io::copy(&mut source, &mut File::create(draft)?)? > 0, "it is empty");
        file::check_is_sound(draft)
    };
    give_to_the_owner(folder, &folder.join(LOCK))?;
    let drafts = draft(folder, copy, stop)
        .await
        .with_context(|| format!("cannot use {}", backup.display()))?;
    give_to_the_owner(folder, &drafts.path().join(NAME))?;

    let replaced = Vec::from_iter(FILES.into_iter().filter(|name| folder.join(name).exists()));
    let mut names = (1..).map(|number| folder.join(format!("replaced-{number}")));
    let kept = names.find(|name| !name.exists()).filter(|_| !replaced.is_empty());
    if let Some(kept) = &kept {
        tabletop_files::create_private_folder(kept)?;
        give_to_the_owner(folder, kept)?;
        replaced.iter().try_for_each(|name| fs::rename(folder.join(name), kept.join(name)))?;
    }
    fs::rename(drafts.path().join(NAME), folder.join(NAME))?;
    Ok(kept)
}

/// A new folder in `parent`, with a private file that `write` has filled.
async fn draft(
    parent: &Path,
    write: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    mut stop: JoinSet<()>,
) -> Result<TempDir> {
    let drafts = TempDir::new_in(parent)?;
    let path = drafts.path().join(NAME);
    let file = tempfile::NamedTempFile::new_in(&drafts)?.persist(&path)?;
    let written =
        tokio::task::spawn_blocking(move || write(&path).and_then(|()| Ok(file.sync_all()?)));
    tokio::select! {
        written = written => written?.map(|()| drafts),
        _ = stop.join_next() => bail!("it was interrupted"),
    }
}

/// A host restores as root, but the server runs as the folder's owner.
#[cfg_attr(not(unix), expect(unused_variables))]
fn give_to_the_owner(folder: &Path, path: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, lchown};
        let owner = folder.metadata()?;
        if path.symlink_metadata()?.uid() != owner.uid() {
            lchown(path, Some(owner.uid()), Some(owner.gid()))
                .context("cannot give the files to the folder's owner")?;
        }
    }
    Ok(())
}
