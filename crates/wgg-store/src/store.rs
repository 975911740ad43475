//! The one writer of a card file.

use crate::baseline::Baseline;
use crate::disk::{self, Staged, beside};
use crate::parse::Totals;
use crate::{CardFile, Change, Refusal, StoreError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use wgg_core::{Card, Deck};

/// Reads a card file. This takes no lock, and never sees half a save.
pub fn load(path: impl AsRef<Path>) -> Result<CardFile, StoreError> {
    disk::read_cards(path.as_ref(), Totals::Possible)
}

/// `deck` with the powers that `FILE.orig` has for the card file at `path`. Writes nothing.
pub fn original_deck(path: impl AsRef<Path>, deck: &Deck) -> Result<Deck, StoreError> {
    let baseline = Baseline::load(&beside(&disk::resolve(path.as_ref()), ".orig"))?;
    let restored = baseline.unwrap_or_default().restore(deck);
    restored.map_err(|why| StoreError::Refused { path: path.as_ref().into(), why })
}

/// A card file that is locked for saving, until this is dropped.
///
/// Every change is atomic. The first also copies the old file to `FILE.bak`.
#[derive(Debug)]
pub struct Store {
    /// With symbolic links followed.
    path: PathBuf,
    _lock: std::fs::File,
    file: CardFile,
    /// Whether `file` was read from the disk or written to it.
    on_disk: bool,
    backed_up: bool,
    /// Where saves go once the file has been edited behind this store's back.
    diverted: Option<PathBuf>,
}

/// What [`Store::save`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saved {
    /// No power had changed, so nothing was written.
    Unchanged,
    /// The file has the new powers.
    Written,
    /// Something else had changed the file, so it was left alone and the deck is in this one.
    Beside(PathBuf),
}

impl Store {
    /// Locks and reads a card file, and checks that it can be written.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        // A first reading keeps a lock file from appearing beside something that is no deck.
        load(&path)?;
        Self::open_or_starter(path)
    }

    /// Like [`open`](Self::open), but a missing file is the starter deck, created at its first change.
    pub fn open_or_starter(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = disk::resolve(path.as_ref());
        let _lock = disk::lock(&path)?;
        let on_disk = disk::exists(&path);
        let file = if on_disk { load(&path)? } else { CardFile::starter() };
        disk::check_writable(&path)?;
        let store = Self { path, _lock, file, on_disk, backed_up: false, diverted: None };
        store.baseline()?;
        Ok(store)
    }

    /// Writes the starter deck to a new file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = path.as_ref();
        if disk::exists(path) {
            return Err(disk::failed("create", path)(io::Error::new(
                ErrorKind::AlreadyExists,
                "it exists already",
            )));
        }
        let mut store = Self::open_or_starter(path)?;
        store.commit(store.file.clone(), store.baseline()?)?;
        Ok(store)
    }

    /// The deck as it was last read or saved.
    pub fn deck(&self) -> &Deck {
        self.file.deck()
    }

    /// Saves the powers that play has given to this store's cards.
    pub fn save(&mut self, deck: &Deck) -> Result<Saved, StoreError> {
        let mut file = self.file.clone();
        file.set_powers(deck).map_err(self.refused())?;
        if file.bytes() == self.file.bytes() {
            return Ok(Saved::Unchanged);
        }
        if self.diverted.is_none() {
            let mut baseline = self.baseline()?.unwrap_or_default();
            baseline.cover(self.deck()).map_err(self.refused())?;
            match self.commit(file.clone(), Some(baseline)) {
                Err(StoreError::Changed(_)) => {}
                other => return other.map(|()| Saved::Written),
            }
        }
        let path = self.diverted.clone().unwrap_or_else(|| self.unused_name());
        Staged::new(&path, file.bytes(), &self.path)?.commit()?;
        (self.file, self.diverted) = (file, Some(path.clone()));
        Ok(Saved::Beside(path))
    }

    /// Adds a card.
    pub fn add(&mut self, card: Card) -> Result<(), StoreError> {
        self.change(card.name(), None, |file| file.add(card.clone()))
    }

    /// Changes a card, and returns it as it now is. A reset keeps the powers that are set here.
    pub fn edit(&mut self, name: &str, change: &Change) -> Result<Card, StoreError> {
        self.change(name, Some(change), |file| file.edit(name, change))
    }

    /// Removes a card, and returns it.
    pub fn remove(&mut self, name: &str) -> Result<Card, StoreError> {
        self.change(name, None, |file| file.remove(name))
    }

    /// Gives each card its powers from before play, and returns how many cards that changed.
    /// Unless `force` is set, it refuses when the totals show an edit by hand.
    pub fn reset(&mut self, force: bool) -> Result<usize, StoreError> {
        let Some(mut baseline) = self.baseline()? else { return Ok(0) };
        if let Some((element, by)) = baseline.hand_edit(self.deck()).filter(|_| !force) {
            return Err(StoreError::EditedByHand { path: self.path.clone(), element, by });
        }
        let mut file = self.file.clone();
        baseline
            .restore(self.deck())
            .and_then(|deck| file.set_powers(&deck))
            .map_err(self.refused())?;
        let changed = file
            .deck()
            .cards()
            .iter()
            .zip(self.deck().cards())
            .filter(|(new, old)| new != old)
            .count();
        baseline.settle();
        self.commit(file, Some(baseline)).map(|()| changed)
    }

    fn change<T>(
        &mut self,
        name: &str,
        change: Option<&Change>,
        make: impl FnOnce(&mut CardFile) -> Result<T, Refusal>,
    ) -> Result<T, StoreError> {
        let (mut file, mut baseline) = (self.file.clone(), self.baseline()?);
        let made = make(&mut file).map_err(self.refused())?;
        if let Some(baseline) = &mut baseline {
            baseline.follow(self.deck(), file.deck(), name, change).map_err(self.refused())?;
        }
        self.commit(file, baseline).map(|()| made)
    }

    /// Writes whatever differs. All is on the disk before anything is replaced, so a full disk
    /// changes nothing.
    fn commit(&mut self, file: CardFile, baseline: Option<Baseline>) -> Result<(), StoreError> {
        let stage = |suffix: &str, bytes: &[u8]| {
            Staged::new(&beside(&self.path, suffix), bytes, &self.path)
        };
        let rewritten = !self.on_disk || file.bytes() != self.file.bytes();
        let deck = rewritten.then(|| stage("", file.bytes())).transpose()?;
        let backup = (rewritten && self.on_disk && !self.backed_up)
            .then(|| stage(".bak", self.file.bytes()))
            .transpose()?;
        let stored = disk::read(&beside(&self.path, ".orig")).ok();
        let baseline = baseline
            .map(|baseline| baseline.bytes())
            .filter(|bytes| Some(bytes) != stored.as_ref());
        let baseline = baseline.map(|bytes| stage(".orig", &bytes)).transpose()?;

        // As late as can be, to leave an editor the least time to slip in.
        let untouched = match disk::read(&self.path) {
            Ok(bytes) => self.on_disk && bytes == self.file.bytes(),
            Err(error) => !self.on_disk && error.kind() == ErrorKind::NotFound,
        };
        if !untouched {
            return Err(StoreError::Changed(self.path.clone()));
        }
        [backup, baseline, deck].into_iter().flatten().try_for_each(Staged::commit)?;
        (self.file, self.on_disk, self.backed_up) = (file, true, self.backed_up || rewritten);
        Ok(())
    }

    /// Read afresh each time, as deleting the file is how a user sets a new baseline. One that is
    /// left over from a deleted deck says nothing about a new one.
    fn baseline(&self) -> Result<Option<Baseline>, StoreError> {
        let path = beside(&self.path, ".orig");
        if self.on_disk {
            Baseline::load(&path)
        } else {
            Ok(disk::exists(&path).then(Baseline::default))
        }
    }

    fn unused_name(&self) -> PathBuf {
        let (mut path, mut number) = (beside(&self.path, ".conflict"), 1);
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = beside(&self.path, &format!(".conflict-{number}"));
        }
        path
    }

    fn refused(&self) -> impl FnOnce(Refusal) -> StoreError {
        |why| StoreError::Refused { path: self.path.clone(), why }
    }
}
