//! The `play` command: which deck, and whether it is saved.

use crate::{cli::Settings, deck_file::DeckFlag, narrator::Teller, run::Run};
use anyhow::{Result, anyhow};
use clap::Args;
use tabletop_console::{Console, Origin, Play, PlayFlags, Recorded, usage};
use wgg_core::{WarOfGods, record::Header};
use wgg_store::Store;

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
        let path = self.deck.path().display();
        let fate = match &saving {
            Ok(_) if self.save => format!("will be saved to {path} (--save)"),
            Ok(_) if source.is_some() => format!("will be saved to {path}, as before"),
            Ok(_) => format!("will be saved to {path}, as a person is playing"),
            Err(why) => format!("will not be saved: {why}"),
        };
        let source = source.unwrap_or_else(|| self.deck.describe(&deck));
        console.announce(play.is_json(), format_args!("Deck: {source}. Powers {fate}."));

        let saving_to = saving.is_ok().then(|| self.deck.tag());
        let mut run = Run::new(console, &self.deck, saving.ok(), play.is_json(), deck);
        let mut header = match play.origin().header() {
            Some(header) => header.clone(),
            None => Header::new(run.first_game(rules, play.with_person())?),
        };
        header.saving_to = saving_to;
        let words = [self.deck.words(), self.settings.words()].concat();
        let result = play.run(header, &words, &mut run);
        run.finish();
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
