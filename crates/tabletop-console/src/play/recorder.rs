//! The record that a run writes: one that the user asked for, or one that is kept for them.

use crate::record_file::is_stdin;
use crate::{Console, ConsoleGame, GameOf, kept, results, usage};
use anyhow::{Result, anyhow};
use std::path::Path;
use tabletop::Log;
use tabletop_session::{Journal, JournalError};

#[derive(Debug)]
pub(super) enum Recorder {
    Off,
    /// The user named this record or resumed it, so a failure to write it is an error.
    AskedFor(Journal),
    /// A record will be kept once a person has moved. Until then it would only push out another.
    WaitingForAMove,
    /// Nobody asked for this record, so a failure to write it is only a warning.
    Kept(Journal),
}

impl Recorder {
    /// For `--record`.
    pub(super) fn create(console: &Console, path: &Path) -> Result<Self> {
        if is_stdin(path) {
            return Err(usage("--record needs a file; write ./- for one that is named -"));
        }
        console.check_not_an_output(path)?;
        Journal::create(path).map(Self::AskedFor).map_err(|why| match why {
            JournalError::NotEmpty(_) => {
                anyhow!("{why}: record to a new file, or go on with --resume")
            }
            other => other.into(),
        })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::AskedFor(journal) | Self::Kept(journal) => Some(journal.path()),
            Self::Off | Self::WaitingForAMove => None,
        }
    }

    /// Writes the moves that are new.
    pub(super) fn update<C: ConsoleGame>(
        &mut self,
        console: &Console,
        log: &Log<GameOf<C>>,
    ) -> Result<()> {
        if matches!(self, Self::WaitingForAMove) && kept::has_a_persons_move(log) {
            *self = Self::keep::<C>(log).unwrap_or_else(|why| {
                console.warn(format_args!("this game will not be kept: {why:#}"));
                Self::Off
            });
        }
        self.write(console, |journal| journal.update(log))
    }

    fn keep<C: ConsoleGame>(log: &Log<GameOf<C>>) -> Result<Self> {
        let mut journal = Journal::create(kept::create(C::PROGRAM)?)?;
        journal.update(log)?;
        results::archive_old_records::<C>();
        Ok(Self::Kept(journal))
    }

    pub(super) fn write(
        &mut self,
        console: &Console,
        write: impl FnOnce(&mut Journal) -> Result<(), JournalError>,
    ) -> Result<()> {
        match self {
            Self::AskedFor(journal) => write(journal)?,
            Self::Kept(journal) => {
                if let Err(why) = write(journal) {
                    console.warn(format_args!("the rest of this game will not be kept: {why}"));
                    *self = Self::Off;
                }
            }
            Self::Off | Self::WaitingForAMove => {}
        }
        Ok(())
    }
}
