//! The `play` command: which deck, whether it is saved, and what happens between games.

use crate::cli::Settings;
use crate::deck_file::DeckFlag;
use crate::{answers, narrator::Teller, plain::card_line};
use anyhow::{Result, anyhow};
use clap::Args;
use tabletop_console::text::{BOLD, join, paint};
use tabletop_console::{Console, Origin, Play, PlayFlags, Recorded, Series, usage};
use wgg_core::record::Header;
use wgg_core::{Deck, Game, Unplayable, WarOfGods};
use wgg_store::{Saved, Store};

#[derive(Debug, Args)]
pub(crate) struct PlayCommand {
    #[command(flatten)]
    flags: PlayFlags,
    #[command(flatten)]
    deck: DeckFlag,
    /// Save the powers to the card file, even with --seed or with only bots
    #[arg(long, conflicts_with_all = ["no_save", "from"])]
    save: bool,
    /// Do not save the powers
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    settings: Settings,
}

/// A store to save to, or the reason why there is none.
type Saving = Result<Store, &'static str>;

impl PlayCommand {
    pub(crate) fn run(self, console: &Console) -> Result<()> {
        let rules = self.settings.rules()?;
        let play = Play::<Teller>::new(
            console,
            self.flags.clone(),
            "human,greedy",
            &self.settings.words(),
        )?;
        let saving = self.saving(&play)?;
        let (deck, source) = match (play.origin().header(), &saving) {
            (Some(header), _) => (header.game.deck(), Some("the record's".to_owned())),
            (None, Ok(store)) => (store.deck().clone(), None),
            (None, Err(_)) => (self.deck.load()?.deck().clone(), None),
        };
        let fate = match &saving {
            Ok(_) if self.save => {
                format!("will be saved to {} (--save)", self.deck.path().display())
            }
            Ok(_) if source.is_some() => {
                format!("will be saved to {}, as before", self.deck.path().display())
            }
            Ok(_) => {
                format!("will be saved to {}, as a person is playing", self.deck.path().display())
            }
            Err(why) => format!("will not be saved: {why}"),
        };
        let source = source.unwrap_or_else(|| self.deck.describe(&deck));
        console.announce(play.is_json(), format_args!("Deck: {source}. Powers {fate}."));

        let mut run = Run {
            console,
            file: &self.deck,
            store: saving.ok(),
            json: play.is_json(),
            first_deck: deck.clone(),
            score: [0; 3],
            written: false,
        };
        let mut header = match play.origin().header() {
            Some(header) => header.clone(),
            None => {
                let restored =
                    if deck.playable() == Err(Unplayable::Exhausted) && play.with_person() {
                        run.offer_restore()?
                    } else {
                        None
                    };
                Header::new(self.deck.game(console, restored.unwrap_or(deck), rules)?)
            }
        };
        header.saving_to = run.store.as_ref().map(|_| self.deck.tag());
        let result =
            play.run(header, &[self.deck.words(), self.settings.words()].concat(), &mut run);
        if run.written {
            console.announce(
                run.json,
                format_args!("The powers are saved in {}.", self.deck.path().display()),
            );
        }
        result
    }

    fn saving(&self, play: &Play<Teller>) -> Result<Saving> {
        Ok(Err(match play.origin() {
            Origin::From(_) if self.deck.is_given() => {
                return Err(usage(
                    "--cards cannot be given with --from: the deck comes from the record",
                ));
            }
            Origin::From(_) => "--from never saves",
            Origin::Resume(recorded) => return self.saving_on_resume(recorded),
            Origin::Fresh if self.save => return Ok(Ok(self.open()?)),
            Origin::Fresh if self.no_save => "--no-save was given",
            Origin::Fresh if !play.with_person() => "only bots are playing (--save would)",
            Origin::Fresh if play.is_seeded() && !self.deck.is_given() => {
                "a seed should give the same game again (--save would)"
            }
            Origin::Fresh => return Ok(Ok(self.open()?)),
        }))
    }

    fn open(&self) -> Result<Store> {
        self.deck.open().map_err(|why| match self.deck.load() {
            Ok(_) => anyhow!("{why}\nwith --no-save you can play without saving"),
            Err(_) => why.into(),
        })
    }

    fn saving_on_resume(
        &self,
        Recorded { header, game, .. }: &Recorded<WarOfGods>,
    ) -> Result<Saving> {
        let was_saving_here = header.saving_to == Some(self.deck.tag());
        if self.deck.is_given() && !self.save && !was_saving_here {
            return Err(usage(
                "--cards cannot choose the deck with --resume: it comes from the record. It can \
                 name the file that the run was saving to, or with --save another",
            ));
        }
        Ok(match (self.save || was_saving_here, &header.saving_to) {
            _ if self.no_save => Err("--no-save was given"),
            (false, None) => Err("the recorded run was not saving"),
            (false, Some(_)) => {
                Err("the recorded run was saving to another file (name it with --cards)")
            }
            (true, _) => {
                let store = self.open()?;
                let in_step = store.deck() == game.starting_deck() || *store.deck() == game.deck();
                if in_step {
                    Ok(store)
                } else {
                    Err("the card file's deck has moved on since this game")
                }
            }
        })
    }
}

/// What lasts from game to game.
struct Run<'a> {
    console: &'a Console,
    file: &'a DeckFlag,
    store: Option<Store>,
    json: bool,
    first_deck: Deck,
    /// The Player's wins, the Dealer's, and draws.
    score: [u64; 3],
    written: bool,
}

impl Run<'_> {
    /// At a terminal, offers a deck that can be played in place of an exhausted one.
    fn offer_restore(&mut self) -> Result<Option<Deck>> {
        if !self.console.is_interactive() {
            return Ok(None);
        }
        let restored = match self.store.is_none() && self.first_deck.playable().is_ok() {
            true => self.first_deck.clone(),
            false => wgg_store::original_deck(self.file.path(), &self.first_deck)?,
        };
        let help = "Y gives every card the powers that it had before play, and goes on. N leaves.";
        if restored.playable().is_err()
            || !answers::yes_or_no(self.console, "The deck is exhausted. Restore it", help)?
        {
            return Ok(None);
        }
        let Some(store) = &mut self.store else { return Ok(Some(restored)) };
        store.reset(false).map_err(|why| crate::cards::advise_force(self.file, why))?;
        Ok(Some(store.deck().clone()))
    }
}

impl Series<WarOfGods> for Run<'_> {
    const CARRIES_OVER: bool = true;

    fn keep(&mut self, game: &WarOfGods) -> Result<()> {
        let deck = game.deck();
        if let Some(store) = &mut self.store {
            let saved = store.save(&deck).map_err(|why| {
                let unsaved =
                    deck.cards().iter().zip(store.deck().cards()).filter(|(new, old)| new != old);
                let unsaved = join(unsaved.map(|(card, _)| card_line(card)), "\n");
                anyhow!(
                    "{why}\nthe card file is as it was; these powers could not be saved:\n{unsaved}"
                )
            })?;
            self.written = self.written && saved == Saved::Unchanged || saved == Saved::Written;
            if let Saved::Beside(path) = saved {
                let (file, ours) = (self.file.path().display(), path.display());
                self.console.warn(format_args!("{file} was edited during play, so it is left alone; this run's powers are in {ours}"));
            }
        }
        let Some(outcome) = game.turn().outcome() else { return Ok(()) };
        self.score[outcome.winner.map_or(2, |winner| winner.index())] += 1;
        if self.console.look().rich && !self.json {
            let [player, dealer, draws] = self.score;
            let draws = if draws > 0 { format!(", drawn {draws}") } else { String::new() };
            self.console.print(&format!(
                "  Score: {}{draws}\n\n",
                paint(BOLD, format!("Player {player}, Dealer {dealer}"))
            ));
        }
        match deck.playable() {
            Err(why) if self.store.is_some() => self.console.warn(self.file.unplayable(why)),
            Err(why) => self.console.warn(format_args!("{why}. This run has saved nothing, so the next starts afresh; `wgg cards reset` restores a saved deck")),
            Ok(()) if deck.is_worn() && !game.starting_deck().is_worn() => self.console.warn(self.file.worn()),
            Ok(()) => {}
        }
        Ok(())
    }

    fn next(
        &mut self,
        _: &WarOfGods,
        last: &WarOfGods,
        with_person: bool,
    ) -> Result<Option<WarOfGods>> {
        let (deck, help) =
            (last.deck(), "Y deals a new game, with the powers as they are now. N leaves.");
        let deck = match (deck.playable(), with_person) {
            (Ok(()), true) => answers::yes_or_no(self.console, "Next game", help)?.then_some(deck),
            (Err(_), true) => self.offer_restore()?,
            (playable, false) => playable.ok().map(|()| deck),
        };
        Ok(deck.map(|deck| WarOfGods::new(deck, *last.rules())).transpose()?)
    }
}
