//! Which deck a program plays with, and whether a resumed game may be saved to it.

use crate::store::{Store, load};
use crate::{CardFile, StoreError};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use wgg_core::{Deck, Event, Log, Step, WarOfGods};

/// The card file that the user named; or else `GameCards.dat` in the current folder; or else the
/// starter deck, which becomes `GameCards.dat` when it is first saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeckSource {
    named: Option<PathBuf>,
}

/// Why a resumed game is not saved to a card file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotSaved {
    #[error("the recorded run was not saving")]
    WasNotSaving,
    #[error("the recorded run was saving to another file")]
    OtherFile,
    #[error("the card file's deck has moved on since this game")]
    MovedOn,
}

impl DeckSource {
    /// The file that is `named`, or the usual one.
    pub fn new(named: Option<PathBuf>) -> Self {
        Self { named }
    }

    /// The file that the user named, if they did.
    pub fn named(&self) -> Option<&Path> {
        self.named.as_deref()
    }

    /// The file that is read and saved. It may not exist yet.
    pub fn path(&self) -> &Path {
        self.named().unwrap_or(Path::new("GameCards.dat"))
    }

    /// Whether there is no file, so that the starter deck is used. A link to nowhere counts as a
    /// file that cannot be read, and is no reason to play another deck.
    pub fn is_starter(&self) -> bool {
        self.named.is_none() && self.path().symlink_metadata().is_err()
    }

    /// Reads the deck, and takes no lock.
    pub fn load(&self) -> Result<CardFile, StoreError> {
        if self.is_starter() { Ok(CardFile::starter()) } else { load(self.path()) }
    }

    /// Opens the deck for saving.
    pub fn open(&self) -> Result<Store, StoreError> {
        match self.is_starter() {
            true => Store::open_or_starter(self.path()),
            false => Store::open(self.path()),
        }
    }

    /// What to put in a record's `saving_to`. It tells this file from any other, without giving
    /// its path to those who get the record.
    pub fn tag(&self) -> String {
        let path = self.path();
        let here = |_| Path::new(".").canonicalize().map(|here| here.join(path));
        let full = path.canonicalize().or_else(here).unwrap_or(path.into());
        // The 64-bit FNV-1a hash. Stored records depend on it.
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(full.as_os_str().as_encoded_bytes());
        format!("{:016x}", hasher.finish())
    }

    /// Whether the recorded run was saving to this file.
    pub fn was_saved_to_by(&self, recorded: &Log<WarOfGods>) -> bool {
        recorded.header().saving_to == Some(self.tag())
    }

    /// Opens the deck to save a resumed game, or says why that game is not to be saved. With
    /// `anyway`, the recorded run need not have been saving to this file.
    ///
    /// A game's result is saved exactly once, if the caller records the result only after saving.
    pub fn open_to_resume(
        &self,
        recorded: &Log<WarOfGods>,
        has_result: bool,
        anyway: bool,
    ) -> Result<Result<Store, NotSaved>, StoreError> {
        let was_saving_here = self.was_saved_to_by(recorded);
        if !was_saving_here && !anyway {
            let was_saving = recorded.header().saving_to.is_some();
            return Ok(Err(if was_saving { NotSaved::OtherFile } else { NotSaved::WasNotSaving }));
        }
        let store = self.open()?;
        let in_step = match was_saving_here && has_result {
            true => *store.deck() == recorded.last_position().deck(),
            false => passed_through(recorded, store.deck()),
        };
        Ok(if in_step { Ok(store) } else { Err(NotSaved::MovedOn) })
    }
}

/// Whether the game had these powers at any point. A run that is left saves as far as it got, and
/// one that is killed saves nothing, so the file may be at any of them.
fn passed_through(recorded: &Log<WarOfGods>, deck: &Deck) -> bool {
    let moves_power = |step: &Step<_>| {
        step.events.iter().any(|(_, event)| matches!(event, Event::Transferred { .. }))
    };
    let mut after_each_move = recorded.steps(0).zip(recorded.positions().skip(1));
    recorded.header().game.starting_deck() == deck
        || after_each_move.any(|(step, game)| moves_power(&step) && game.deck() == *deck)
}
