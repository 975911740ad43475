//! The `play` command: what its flags say about saving.

use crate::{deck_flag::DeckFlag, game::Wgg, series::DeckSeries, settings::Settings};
use anyhow::{Result, anyhow};
use clap::Args;
use tabletop_console::{Console, Origin, Play, PlayFlags, usage};
use tabletop_session::RecordedSeries;
use wgg_core::{WarOfGods, record::Header};
use wgg_store::{NotSaved, Store};

#[derive(Debug, Args)]
pub(crate) struct PlaySettings {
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
type Saving = Result<Store, String>;

impl PlaySettings {
    pub(crate) fn play(self, console: &Console, flags: PlayFlags) -> Result<()> {
        let (rules, source, path) = (self.settings.rules()?, self.deck.source(), self.deck.name());
        if let Some(file) = flags.record_path() {
            self.deck.check_is_free("the record", file)?;
        }
        let mut play = Play::<Wgg>::new(console, flags, None, self.settings.flags())?;
        play.files = self.deck.flags();
        let (saving, recorded) = (self.saving(console, &play)?, play.origin.header().cloned());
        let deck = match (&recorded, &saving) {
            (Some(header), _) => header.game.deck(),
            (None, Ok(store)) => store.deck().clone(),
            (None, Err(_)) => self.deck.load(console)?.deck().clone(),
        };
        let fate = match &saving {
            Ok(_) if self.save => format!("will be saved to {path} (--save)"),
            Ok(_) if recorded.is_some() => format!("will be saved to {path}, as before"),
            Ok(_) => format!("will be saved to {path}, as a person is playing"),
            Err(why) => format!("will not be saved: {why}"),
        };
        let whose =
            if recorded.is_some() { "the record's".into() } else { self.deck.describe(&deck) };
        console.announce(play.is_json(), format_args!("Deck: {whose}. Powers {fate}."));

        let (saving_to, json) = (saving.is_ok().then(|| source.tag()), play.is_json());
        let mut series = DeckSeries::new(console, &self.deck, saving.ok(), deck);
        let mut header = match recorded {
            Some(header) => header,
            None => Header::new(series.first_game(rules, play.with_person())?),
        };
        header.saving_to = saving_to;
        let result = play.run(header, &mut series);
        if series.is_saved() {
            console.announce(json, format_args!("The powers are saved in {path}."));
        }
        result
    }

    fn saving(&self, console: &Console, play: &Play<Wgg>) -> Result<Saving> {
        let why_not = match &play.origin {
            Origin::From(_) if self.deck.is_given() => {
                let why = "--cards cannot be given with --from: the deck comes from the record";
                return Err(usage(why));
            }
            Origin::From(_) => "--from never saves",
            Origin::Resume(series) => return self.saving_on_resume(series),
            Origin::Fresh if self.no_save => "--no-save was given",
            Origin::Fresh if !self.save && !play.with_person() => {
                "only bots are playing (--save would)"
            }
            Origin::Fresh if !self.save && play.is_seeded() && !self.deck.is_given() => {
                "--seed was given (--save would)"
            }
            Origin::Fresh => {
                return self.deck.open(console).map(Ok).map_err(|why| self.offer_no_save(why));
            }
        };
        Ok(Err(why_not.into()))
    }

    fn saving_on_resume(&self, recorded: &RecordedSeries<WarOfGods>) -> Result<Saving> {
        let source = self.deck.source();
        if self.deck.is_given() && !self.save && !source.was_saved_to_by(&recorded.last) {
            return Err(usage(
                "--cards cannot choose the deck with --resume: it comes from the record. It can \
                 name the file that the run was saving to, or with --save another",
            ));
        }
        if self.no_save {
            return Ok(Err("--no-save was given".into()));
        }
        let opened = source.open_to_resume(&recorded.last, recorded.has_result, self.save);
        Ok(opened.map_err(|why| self.offer_no_save(why.into()))?.map_err(|why| match why {
            NotSaved::OtherFile => format!("{why} (name it with --cards)"),
            _ => why.to_string(),
        }))
    }

    /// Adds the way out, if the deck can be read and only saving is the trouble.
    fn offer_no_save(&self, error: anyhow::Error) -> anyhow::Error {
        match error.is::<wgg_store::StoreError>() && self.deck.source().load().is_ok() {
            true => anyhow!("{error}\nwith --no-save you can play without saving"),
            false => error,
        }
    }
}
