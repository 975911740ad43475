//! The `cards` commands.

use crate::{deck_file::DeckFlag, plain::card_line};
use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use std::path::PathBuf;
use tabletop_console::text::{BOLD, counted, fit, paint, widest};
use tabletop_console::{Console, say};
use wgg_core::{Card, Element, Unplayable};
use wgg_store::{Change, SkippedKind, Store};

#[derive(Debug, Args)]
#[command(mut_arg("cards", |flag| flag.global(true)))]
pub(crate) struct CardsCommand {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    deck: DeckFlag,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Show the deck, or the cards whose name or description has TEXT in it
    List {
        text: Option<String>,
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// Report every problem in the file, and warn of a worn, exhausted or small deck
    Check,
    /// Write the starter deck to a new file
    Init {
        /// The new file [default: the card file]
        file: Option<PathBuf>,
    },
    /// Add a card; by custom its powers sum to 100
    #[command(allow_negative_numbers = true)]
    Add { name: String, description: String, earth: u32, water: u32, air: u32, fire: u32 },
    /// Change a card
    Edit(Edit),
    /// Remove a card
    Remove { name: String },
    /// Give every card the powers that it had before play
    Reset {
        /// Reset even if that undoes an edit made by hand
        #[arg(long)]
        force: bool,
    },
}

#[derive(Debug, Args)]
#[command(allow_negative_numbers = true, group(ArgGroup::new("change").required(true).multiple(true)))]
struct Edit {
    #[arg(value_name = "NAME")]
    card: String,
    /// Its new name
    #[arg(long, group = "change", value_name = "TEXT")]
    name: Option<String>,
    /// Its new description
    #[arg(long, group = "change", value_name = "TEXT", allow_hyphen_values = true)]
    description: Option<String>,
    /// Its new Earth power
    #[arg(long, group = "change", value_name = "N")]
    earth: Option<u32>,
    /// Its new Water power
    #[arg(long, group = "change", value_name = "N")]
    water: Option<u32>,
    /// Its new Air power
    #[arg(long, group = "change", value_name = "N")]
    air: Option<u32>,
    /// Its new Fire power
    #[arg(long, group = "change", value_name = "N")]
    fire: Option<u32>,
}

impl Edit {
    fn change(&self) -> Change {
        let mut change = Change::default();
        if let Some(name) = &self.name {
            change = change.name(name);
        }
        if let Some(description) = &self.description {
            change = change.description(description);
        }
        let powers = [self.earth, self.water, self.air, self.fire];
        for (element, power) in Element::ALL.into_iter().zip(powers) {
            if let Some(power) = power {
                change = change.power(element, power);
            }
        }
        change
    }
}

impl CardsCommand {
    pub(crate) fn run(self, console: &Console) -> Result<()> {
        let Self { command, deck } = self;
        let path = deck.path().display();
        let done = match command {
            Command::List { text, json } => {
                return list(console, &deck, text.as_deref().unwrap_or(""), json);
            }
            Command::Check => return check(console, &deck),
            Command::Init { file } => {
                let file = file.unwrap_or(deck.path().into());
                if deck.is_given() && file != deck.path() {
                    console.warn("--cards is not used: the new file is named");
                }
                let cards = Store::create(&file)?.deck().cards().len();
                format!("Wrote the starter deck of {cards} cards to {}.", file.display())
            }
            Command::Add { name, description, earth, water, air, fire } => {
                let card = Card::new(&name, &description, [earth, water, air, fire])?;
                deck.open()?.add(card.clone())?;
                if card.powers().total() != 100 {
                    console.warn(format_args!(
                        "the powers sum to {}; by custom a new card's sum to 100",
                        card.powers().total()
                    ));
                }
                format!("Added to {path}: {}", card_line(&card))
            }
            Command::Edit(edit) => format!(
                "Changed in {path}: {}",
                card_line(&deck.open()?.edit(&edit.card, &edit.change())?)
            ),
            Command::Remove { name } => {
                format!("Removed from {path}: {}", card_line(&deck.open()?.remove(&name)?))
            }
            Command::Reset { force } => {
                let mut store = deck.open()?;
                let restored = store.reset(force).map_err(|why| deck.advise_force(why))?;
                if store.deck().playable() == Err(Unplayable::Exhausted) {
                    console.warn("the deck is still exhausted, as no better powers are on record: use `wgg cards edit`, or `wgg cards init` for a new file");
                }
                match restored {
                    0 => format!(
                        "Nothing to reset: {path} has the powers that are on record from before play."
                    ),
                    _ => format!(
                        "Restored the powers of {} in {path}.",
                        counted(restored as u64, "card")
                    ),
                }
            }
        };
        console.announce(false, done);
        Ok(())
    }
}

fn list(console: &Console, deck: &DeckFlag, text: &str, json: bool) -> Result<()> {
    let (file, wanted) = (deck.load()?, Card::name_key(text));
    let matches = |card: &&Card| {
        [card.name(), card.description()].iter().any(|text| Card::name_key(text).contains(&wanted))
    };
    let cards: Vec<_> = file.deck().cards().iter().filter(matches).collect();
    if json {
        return console.print_json(&cards);
    }
    let mut out = String::new();
    if cards.is_empty() {
        console.note(format_args!("No card matches in {}.", deck.describe(file.deck())));
    } else if console.look().rich {
        let names = widest(cards.iter().map(|card| card.name())).clamp(4, 20);
        let row = |name: &str, description: &str, figures: [String; 5]| {
            let figures: String = figures.iter().map(|figure| format!(" {figure:>5}")).collect();
            format!("{}  {}{figures}", fit(name, names), fit(description, 46 - names))
        };
        say!(
            out,
            "{}",
            paint(
                BOLD,
                row(
                    "Name",
                    "Description",
                    ["Earth", "Water", "Air", "Fire", "Total"].map(String::from)
                )
            )
        );
        for card in cards {
            let ([earth, water, air, fire], total) =
                (card.powers().0.map(u64::from), card.powers().total());
            say!(
                out,
                "{}",
                row(
                    card.name(),
                    card.description(),
                    [earth, water, air, fire, total].map(|n| n.to_string())
                )
            );
        }
    } else {
        cards.into_iter().for_each(|card| say!(out, "{}", card_line(card)));
    }
    console.print_unwrapped(&out);
    Ok(())
}

fn check(console: &Console, deck: &DeckFlag) -> Result<()> {
    let file = deck.load()?;
    console.announce(false, format_args!("No problems in {}.", deck.describe(file.deck())));
    for skipped in file.skipped() {
        let kind = match skipped.kind {
            SkippedKind::Header => "the header",
            SkippedKind::Totals => "a row of totals",
            _ => "a title",
        };
        console
            .announce(false, format_args!("Line {} is read as {kind}, not a card.", skipped.line));
    }
    match file.deck().playable() {
        Err(why) => console.warn(deck.unplayable(why)),
        Ok(()) if file.deck().is_worn() => console.warn(deck.worn()),
        Ok(()) => {}
    }
    Ok(())
}
