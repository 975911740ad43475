//! Which card file is in use, and what to say about it.

use anyhow::{Result, anyhow};
use clap::Args;
use std::path::{Path, PathBuf};
use tabletop_console::{Console, command_line, text::counted};
use wgg_core::{Deck, Rules, Unplayable, WarOfGods};
use wgg_store::{CardFile, Store, StoreError};

const USUAL: &str = "GameCards.dat";

#[derive(Clone, Debug, Args)]
pub(crate) struct DeckFlag {
    /// The card file [default: GameCards.dat here, or else the starter deck]
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
}

impl DeckFlag {
    pub(crate) fn is_given(&self) -> bool {
        self.cards.is_some()
    }

    pub(crate) fn path(&self) -> &Path {
        self.cards.as_deref().unwrap_or(Path::new(USUAL))
    }

    /// A link to nowhere is a file that cannot be read, and no reason to play another deck.
    fn is_starter(&self) -> bool {
        !self.is_given() && self.path().symlink_metadata().is_err()
    }

    pub(crate) fn load(&self) -> Result<CardFile, StoreError> {
        if self.is_starter() { Ok(CardFile::starter()) } else { wgg_store::load(self.path()) }
    }

    pub(crate) fn open(&self) -> Result<Store, StoreError> {
        if self.is_starter() {
            Store::open_or_starter(self.path())
        } else {
            Store::open(self.path())
        }
    }

    pub(crate) fn describe(&self, deck: &Deck) -> String {
        let name = if self.is_starter() {
            "the starter deck".into()
        } else {
            self.path().display().to_string()
        };
        format!("{name} ({})", counted(deck.cards().len() as u64, "card"))
    }

    /// The flag, if it was given, to be typed again.
    pub(crate) fn words(&self) -> Vec<String> {
        self.cards.iter().map(|path| format!("--cards={}", path.display())).collect()
    }

    /// A `cards` command for this file.
    fn command(&self, words: &str) -> String {
        let words = ["cards"].into_iter().chain(words.split(' ')).map(String::from);
        format!("`{}`", command_line("wgg", &words.chain(self.words()).collect::<Vec<_>>()))
    }

    /// What is wrong with a deck that cannot be played, and how to mend it.
    pub(crate) fn unplayable(&self, why: Unplayable) -> String {
        match why {
            Unplayable::Exhausted => {
                format!("{why}. {} restores the powers from before play", self.command("reset"))
            }
            _ => format!("{why}. `wgg cards add` adds one"),
        }
    }

    /// Adds the ways out to a reset that was refused.
    pub(crate) fn advise_force(&self, error: StoreError) -> anyhow::Error {
        match error {
            StoreError::EditedByHand { .. } => anyhow!(
                "{error}\n{} resets anyway; deleting {}.orig makes the present powers the baseline",
                self.command("reset --force"),
                self.path().display()
            ),
            other => other.into(),
        }
    }

    pub(crate) fn worn(&self) -> String {
        format!(
            "the deck is worn: a third of its powers are at 0, so games will drag. {} restores it",
            self.command("reset")
        )
    }

    /// A game of this file's deck, with a warning if that is worn.
    pub(crate) fn game(&self, console: &Console, deck: Deck, rules: Rules) -> Result<WarOfGods> {
        let game = WarOfGods::new(deck, rules);
        let game =
            game.map_err(|why| anyhow!("{}: {}", self.path().display(), self.unplayable(why)))?;
        if game.starting_deck().is_worn() {
            console.warn(self.worn());
        }
        Ok(game)
    }

    /// Tells this file from any other in a record, without giving its path to those who get the
    /// record. It is the 64-bit FNV-1a hash of the full path, which records depend on.
    pub(crate) fn tag(&self) -> String {
        let path = self.path();
        let full = path
            .canonicalize()
            .or_else(|_| Path::new(".").canonicalize().map(|here| here.join(path)));
        let bytes = full.unwrap_or(path.into()).into_os_string().into_encoded_bytes();
        let hash = bytes.into_iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        format!("{hash:016x}")
    }
}
