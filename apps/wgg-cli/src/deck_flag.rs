//! `--cards`, and what is said about the file that it names.

use anyhow::{Result, anyhow};
use clap::Args;
use std::path::{Path, PathBuf};
use tabletop_console::{CommandLine, Console, usage};
use tabletop_text::counted;
use wgg_core::{Deck, Rules, Unplayable, WarOfGods};
use wgg_store::{CardFile, DeckSource, Store, StoreError, is_card_or_side_file};

#[derive(Clone, Debug, Args)]
pub(crate) struct DeckFlag {
    /// The card file [default: GameCards.dat here, or else the starter deck]
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
}

impl DeckFlag {
    pub(crate) fn source(&self) -> DeckSource {
        DeckSource::new(self.cards.clone())
    }

    pub(crate) fn is_given(&self) -> bool {
        self.cards.is_some()
    }

    /// The file's path, for a message.
    pub(crate) fn name(&self) -> String {
        self.source().path().display().to_string()
    }

    pub(crate) fn load(&self, console: &Console) -> Result<CardFile> {
        console.check_not_an_output(self.source().path())?;
        Ok(self.source().load().inspect(|file| self.warn_of(console, file))?)
    }

    pub(crate) fn open(&self, console: &Console) -> Result<Store> {
        console.check_not_an_output(self.source().path())?;
        Ok(self.source().open().inspect(|store| self.warn_of(console, store.file()))?)
    }

    /// Passes on what the reader had to guess, and its doubts.
    fn warn_of(&self, console: &Console, file: &CardFile) {
        if let Some(encoding) = file.encoding_name() {
            console.note(format_args!("{} is read and saved as {encoding}.", self.name()));
        }
        for warning in file.warnings() {
            console.warn(format_args!("{}: {warning}", self.name()));
        }
    }

    pub(crate) fn describe(&self, deck: &Deck) -> String {
        let name = if self.source().is_starter() { "the starter deck".into() } else { self.name() };
        format!("{name} ({})", counted(deck.cards().len() as u64, "card"))
    }

    /// The flag, if it was given, to be typed again.
    pub(crate) fn flags(&self) -> CommandLine {
        CommandLine::default().path_flag("cards", self.cards.as_ref())
    }

    /// A `cards` command for this file.
    fn command(&self, words: &str) -> String {
        format!(
            "`{}`",
            CommandLine::new("wgg cards").and(&CommandLine::new(words)).and(&self.flags())
        )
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

    pub(crate) fn worn(&self) -> String {
        format!(
            "the deck is worn: a third of its powers are at 0, so games will drag. {} restores it",
            self.command("reset")
        )
    }

    /// Resets the deck. If that is refused, the error says what else can be done.
    pub(crate) fn reset(&self, store: &mut Store, force: bool) -> Result<usize> {
        store.reset(force).map_err(|error| match error {
            StoreError::EditedByHand { .. } => anyhow!(
                "{error}\n{} resets anyway; deleting {}.orig makes the present powers the baseline",
                self.command("reset --force"),
                self.name()
            ),
            other => other.into(),
        })
    }

    /// Fails if writing `what` to `file` would replace the card file or one of its side files.
    pub(crate) fn check_is_free(&self, what: &str, file: &Path) -> Result<()> {
        if is_card_or_side_file(self.source().path(), file) {
            let (file, deck) = (file.display(), self.name());
            return Err(usage(format!("{what} cannot be {file}: {deck} needs that name")));
        }
        Ok(())
    }

    /// Reads the deck, says which it is, and gives a game of it that will not be saved.
    pub(crate) fn load_game(
        &self,
        console: &Console,
        rules: Rules,
        json: bool,
    ) -> Result<WarOfGods> {
        let cards = self.load(console)?.deck().clone();
        console.announce(json, format_args!("Deck: {}", self.describe(&cards)));
        self.game(console, cards, rules)
    }

    /// A game of this file's deck, with a warning if that is worn.
    pub(crate) fn game(&self, console: &Console, deck: Deck, rules: Rules) -> Result<WarOfGods> {
        let game = WarOfGods::new(deck, rules);
        let game = game.map_err(|why| anyhow!("{}: {}", self.name(), self.unplayable(why)))?;
        if game.starting_deck().is_worn() {
            console.warn(self.worn());
        }
        Ok(game)
    }
}
