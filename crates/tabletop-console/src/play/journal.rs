//! The record that a run is writing.

use crate::{Console, kept};
use anyhow::{Context, Result, bail};
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tabletop::record::Writer;

#[derive(Debug)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    /// `None` once a record that nobody asked for has failed.
    file: Option<File>,
    /// Whether the user asked for it, which makes a failure an error and not a warning.
    pub(super) asked_for: bool,
    /// Where the whole lines of a resumed record end, until the first new one is written.
    resume_at: Option<u64>,
}

impl Journal {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let opened = OpenOptions::new().append(true).create(true).open(path);
        let file = opened.with_context(|| format!("cannot write the record {}", path.display()))?;
        if file.metadata()?.len() > 0 {
            bail!(
                "{} already has content: record to a new file, or go on with --resume",
                path.display()
            );
        }
        Self::locked(path, file, true)
    }

    pub(super) fn keep(console: &Console, program: &str) -> Option<Self> {
        let kept = kept::create(program).and_then(|(path, file)| Self::locked(&path, file, false));
        kept.inspect_err(|why| console.warn(format_args!("this game will not be kept: {why:#}")))
            .ok()
    }

    pub(super) fn reopen(path: &Path) -> Result<Self> {
        let open = || {
            if !path.metadata()?.is_file() {
                bail!("it is not a regular file");
            }
            let (file, mut mark) =
                (OpenOptions::new().read(true).write(true).open(path)?, Vec::new());
            (&file).take(2).read_to_end(&mut mark)?;
            if matches!(mark[..], [0xff, 0xfe] | [0xfe, 0xff]) {
                bail!("it is in UTF-16: save it as UTF-8 first");
            }
            Ok(file)
        };
        Self::locked(
            path,
            open().with_context(|| format!("cannot resume {}", path.display()))?,
            true,
        )
    }

    /// Two programs that append to one record would garble it. A Windows lock would also shut
    /// out readers, so there the record goes without.
    fn locked(path: &Path, file: File, asked_for: bool) -> Result<Self> {
        if cfg!(unix)
            && file.metadata()?.is_file()
            && matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        {
            bail!("the record {} is in use by another game", path.display());
        }
        Ok(Self { path: path.into(), file: Some(file), asked_for, resume_at: None })
    }

    pub(super) fn append_at(&mut self, length: u64) {
        self.resume_at = Some(length);
    }

    pub(super) fn is_whole(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn write(
        &mut self,
        console: &Console,
        lines: impl FnOnce(&mut Writer<&File>) -> io::Result<()>,
    ) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let mended = self.resume_at.take().map_or(Ok(()), |length| mend(file, length));
        let written = mended.and_then(|()| lines(&mut Writer::new(file)));
        match written.with_context(|| format!("cannot write the record {}", self.path.display())) {
            Err(why) if !self.asked_for => {
                console.warn(format_args!("the rest of this game will not be kept: {why:#}"));
                self.file = None;
                Ok(())
            }
            other => other,
        }
    }
}

/// Drops a cut line, and ends the last whole one if it was not ended.
fn mend(mut file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(SeekFrom::End(-1))?;
    let mut last = [0];
    file.read_exact(&mut last)?;
    if last != *b"\n" { file.write_all(b"\n") } else { Ok(()) }
}
