//! The one writer of a card file.

use crate::baseline::Baseline;
use crate::disk;
use crate::error::{Refusal, StoreError, failed};
use crate::file::CardFile;
use crate::file::Change;
use crate::lock::Lock;
use crate::parse::Totals;
use crate::paths::{BACKUP, BASELINE, CONFLICT, beside, resolve};
use crate::replace::{self, Replacement};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use wgg_core::{Card, Deck};

/// Reads a card file. This takes no lock, and never sees half a save.
///
/// It fails if the file cannot be read, or is not a valid card file.
pub fn load(path: impl AsRef<Path>) -> Result<CardFile, StoreError> {
    disk::read_cards(path.as_ref(), Totals::Possible)
}

/// `deck` with the powers that `FILE.orig` has for the card file at `path`. Writes nothing.
///
/// It fails if `FILE.orig` is there but cannot be read, or its powers would pass the limit.
pub fn original_deck(path: impl AsRef<Path>, deck: &Deck) -> Result<Deck, StoreError> {
    let baseline = Baseline::load(&beside(&resolve(path.as_ref()), BASELINE), deck)?;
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
    lock: Lock,
    file: CardFile,
    /// Whether `file` was read from the disk or written to it.
    on_disk: bool,
    backed_up: bool,
    /// Where saves go once the file has been edited behind this store's back.
    conflict_file: Option<PathBuf>,
}

/// What [`Store::save`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    ///
    /// It fails if the file or `FILE.orig` cannot be read, another store has the file, or a save
    /// would fail.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        // A first reading keeps a lock file from appearing beside something that is no deck.
        load(&path)?;
        Self::open_or_starter(path)
    }

    /// Like [`open`](Self::open), but a missing file is the starter deck, created at its first change.
    pub fn open_or_starter(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = resolve(path.as_ref());
        let lock = Lock::take(&path)?;
        let on_disk = disk::exists(&path);
        let file = if on_disk { load(&path)? } else { CardFile::starter() };
        replace::check_writable(&path)?;
        for suffix in ["", BACKUP, BASELINE] {
            replace::rehearse(&beside(&path, suffix), &path)?;
        }
        let store = Self { path, lock, file, on_disk, backed_up: false, conflict_file: None };
        store.baseline()?;
        Ok(store)
    }

    /// Writes the starter deck to a new file.
    ///
    /// It fails if the file exists already, or cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, StoreError> {
        let path = path.as_ref();
        if disk::exists(path) {
            let cause = io::Error::new(ErrorKind::AlreadyExists, "it exists already");
            return Err(failed("create", path)(cause));
        }
        let mut store = Self::open_or_starter(path)?;
        store.commit(store.file.clone(), store.baseline()?)?;
        Ok(store)
    }

    /// The deck as it was last read or saved.
    pub fn deck(&self) -> &Deck {
        self.file.deck()
    }

    /// The file as it was last read or saved, with its warnings and its encoding.
    pub fn file(&self) -> &CardFile {
        &self.file
    }

    /// Saves the powers that play has given to this store's cards.
    ///
    /// It fails if `deck` has other cards, or the file can no longer be written. The [crate's
    /// example](crate) shows a save that works.
    pub fn save(&mut self, deck: &Deck) -> Result<Saved, StoreError> {
        let mut file = self.file.clone();
        file.set_powers(deck).map_err(self.refused())?;
        if file.bytes() == self.file.bytes() {
            return Ok(Saved::Unchanged);
        }
        if self.conflict_file.is_none() {
            let mut baseline = self.baseline()?.unwrap_or_default();
            baseline.cover(self.deck()).map_err(self.refused())?;
            match self.commit(file.clone(), Some(baseline)) {
                Err(StoreError::Changed(_)) => {}
                other => return other.map(|()| Saved::Written),
            }
        }
        let path = self.conflict_file.clone().unwrap_or_else(|| self.unused_conflict_name());
        Replacement::new(&path, file.bytes(), &self.path)?.commit()?;
        (self.file, self.conflict_file) = (file, Some(path.clone()));
        Ok(Saved::Beside(path))
    }

    /// Adds a card.
    ///
    /// It fails if [`CardFile::add`] refuses, or the file has changed or cannot be written.
    pub fn add(&mut self, card: Card) -> Result<(), StoreError> {
        self.change(card.name(), None, |file| file.add(card.clone()))
    }

    /// Changes a card, and returns it as it now is. A reset keeps the powers that are set here.
    ///
    /// It fails if [`CardFile::edit`] refuses, or the file has changed or cannot be written.
    pub fn edit(&mut self, name: &str, change: &Change) -> Result<Card, StoreError> {
        self.change(name, Some(change), |file| file.edit(name, change))
    }

    /// Removes a card, and returns it.
    ///
    /// It fails if [`CardFile::remove`] refuses, or the file has changed or cannot be written.
    pub fn remove(&mut self, name: &str) -> Result<Card, StoreError> {
        self.change(name, None, |file| file.remove(name))
    }

    /// Gives each card its powers from before play, and returns how many cards that changed.
    ///
    /// It fails if the totals show an edit by hand and `force` is not set, `FILE.orig` is empty or
    /// damaged, or the file has changed or cannot be written.
    pub fn reset(&mut self, force: bool) -> Result<usize, StoreError> {
        let Some(mut baseline) = self.baseline()? else { return Ok(0) };
        if baseline.is_empty() && !self.deck().cards().is_empty() {
            return Err(StoreError::EmptyBaseline(beside(&self.path, BASELINE)));
        }
        if let Some((element, by)) = baseline.hand_edit(self.deck()).filter(|_| !force) {
            return Err(StoreError::EditedByHand { path: self.path.clone(), element, by });
        }
        let mut file = self.file.clone();
        let restored = baseline.restore(self.deck()).map_err(self.refused())?;
        file.set_powers(&restored).map_err(self.refused())?;
        let pairs = restored.cards().iter().zip(self.deck().cards());
        let changed = pairs.filter(|(new, old)| new != old).count();
        baseline.clear_explained();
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
        self.lock.renew(&self.path)?;
        self.check_untouched()?;
        let stage = |suffix: &str, bytes: &[u8]| {
            Replacement::new(&beside(&self.path, suffix), bytes, &self.path)
        };
        let rewritten = !self.on_disk || file.bytes() != self.file.bytes();
        let deck = rewritten.then(|| stage("", file.bytes())).transpose()?;
        let backup = (rewritten && self.on_disk && !self.backed_up)
            .then(|| stage(BACKUP, self.file.bytes()))
            .transpose()?;
        let stored = disk::read(&beside(&self.path, BASELINE)).ok();
        let baseline = baseline
            .map(|baseline| baseline.bytes())
            .filter(|bytes| Some(bytes) != stored.as_ref());
        let baseline = baseline.map(|bytes| stage(BASELINE, &bytes)).transpose()?;

        // Checked again, to leave an editor the least time to slip in.
        self.check_untouched()?;
        [backup, baseline, deck].into_iter().flatten().try_for_each(Replacement::commit)?;
        (self.file, self.on_disk, self.backed_up) = (file, true, self.backed_up || rewritten);
        Ok(())
    }

    /// Checks that the file is still as it was read, and may still be written.
    fn check_untouched(&self) -> Result<(), StoreError> {
        let has_same_content = match disk::read(&self.path) {
            Ok(bytes) => self.on_disk && bytes == self.file.bytes(),
            Err(error) => !self.on_disk && error.kind() == ErrorKind::NotFound,
        };
        // Links were followed when the store was opened, so one that is here now is new.
        if !has_same_content || self.path.is_symlink() {
            return Err(StoreError::Changed(self.path.clone()));
        }
        replace::check_writable(&self.path)
    }

    /// Read afresh each time, as deleting the file is how a user sets a new baseline.
    fn baseline(&self) -> Result<Option<Baseline>, StoreError> {
        let path = beside(&self.path, BASELINE);
        if !self.on_disk {
            // One that is left over from a deleted deck is to be replaced by the new deck's.
            return Ok(disk::exists(&path).then(|| Baseline::of(self.deck())));
        }
        Baseline::load(&path, self.deck())
    }

    fn unused_conflict_name(&self) -> PathBuf {
        let (mut path, mut number) = (beside(&self.path, CONFLICT), 1);
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = beside(&self.path, &format!("{CONFLICT}-{number}"));
        }
        path
    }

    fn refused(&self) -> impl FnOnce(Refusal) -> StoreError {
        |why| StoreError::Refused { path: self.path.clone(), why }
    }
}
