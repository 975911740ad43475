//! The `cards` commands.

use crate::deck_flag::DeckFlag;
use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use std::path::{Path, PathBuf};
use tabletop_console::text::{BOLD, fit, paint, widest};
use tabletop_console::{Console, Screen, usage};
use tabletop_text::counted;
use wgg_core::{Card, Element, Unplayable};
use wgg_store::{Change, SkippedKind, Store};
use wgg_text::card_line;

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
        let (path, line) = (deck.name(), |card: &Card| console.screen().styled(&card_line(card)));
        let done = match command {
            Command::List { text, json } => {
                return list(console, &deck, text.as_deref().unwrap_or(""), json);
            }
            Command::Check => return check(console, &deck),
            Command::Init { file } => init(console, &deck, file)?,
            Command::Add { name, description, earth, water, air, fire } => {
                let card = Card::new(&name, &description, [earth, water, air, fire])?;
                deck.open(console)?.add(card.clone())?;
                let total = card.powers().total();
                if total != 100 {
                    console.warn(format_args!(
                        "the powers sum to {total}; by custom a new card's sum to 100"
                    ));
                }
                format!("Added to {path}: {}", line(&card))
            }
            Command::Edit(edit) => {
                let card = deck.open(console)?.edit(&edit.card, &edit.change())?;
                format!("Changed in {path}: {}", line(&card))
            }
            Command::Remove { name } => {
                format!("Removed from {path}: {}", line(&deck.open(console)?.remove(&name)?))
            }
            Command::Reset { force } => reset(console, &deck, force)?,
        };
        console.announce(false, done);
        Ok(())
    }
}

fn init(console: &Console, deck: &DeckFlag, file: Option<PathBuf>) -> Result<String> {
    let source = deck.source();
    let file = file.as_deref().unwrap_or(source.path());
    if file == Path::new("-") {
        return Err(usage("init needs a file; write ./- for one that is named -"));
    }
    if deck.is_given() && file != source.path() {
        console.warn("--cards is not used: the new file is named");
    }
    let cards = Store::create(file)?.deck().cards().len();
    Ok(format!("Wrote the starter deck of {cards} cards to {}.", file.display()))
}

fn reset(console: &Console, deck: &DeckFlag, force: bool) -> Result<String> {
    let (mut store, path) = (deck.open(console)?, deck.name());
    let restored = deck.reset(&mut store, force)?;
    if store.deck().playable() == Err(Unplayable::Exhausted) {
        console.warn(
            "the deck is still exhausted, as no better powers are on record: use `wgg cards \
             edit`, or `wgg cards init` for a new file",
        );
    }
    Ok(match restored {
        0 => {
            format!("Nothing to reset: {path} has the powers that are on record from before play.")
        }
        _ => format!("Restored the powers of {} in {path}.", counted(restored as u64, "card")),
    })
}

fn check(console: &Console, deck: &DeckFlag) -> Result<()> {
    let file = deck.load(console)?;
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

/// The four powers and their total, each with a space before it.
const FIGURE_COLUMNS: usize = 30;

/// Prints the cards that have `text` in their name or description.
fn list(console: &Console, deck: &DeckFlag, text: &str, json: bool) -> Result<()> {
    let (file, wanted, screen) = (deck.load(console)?, Card::name_key(text), console.screen());
    let matches = |card: &&Card| {
        [card.name(), card.description()].iter().any(|text| Card::name_key(text).contains(&wanted))
    };
    let cards: Vec<_> = file.deck().cards().iter().filter(matches).collect();
    if json {
        console.print_json(&cards)?;
    } else if cards.is_empty() {
        console.note(format_args!("No card matches in {}.", deck.describe(file.deck())));
    } else if screen.rich {
        console.print_unwrapped(&table(screen, &cards));
    } else {
        let lines: Vec<_> = cards.into_iter().map(card_line).collect();
        console.print_unwrapped(&screen.lines("", &lines));
    }
    Ok(())
}

fn table(screen: Screen, cards: &[&Card]) -> String {
    let room = screen.columns - FIGURE_COLUMNS;
    let names = widest(cards.iter().map(|card| card.name())).clamp(4, 20).min(room);
    let row = |name: &str, description: &str, powers: [String; 4], total: String| {
        let description = match room - names {
            ..10 => String::new(),
            columns => format!("  {}", fit(description, columns - 4)),
        };
        let figures = powers.into_iter().chain([total]).map(|figure| format!(" {figure:>5}"));
        fit(name, names) + &description + &figures.collect::<String>()
    };
    let heading = row("Name", "Description", Element::ALL.map(|e| e.to_string()), "Total".into());
    let rows = cards.iter().map(|card| {
        let (powers, total) = (card.powers().0.map(|n| n.to_string()), card.powers().total());
        row(card.name(), card.description(), powers, total.to_string()) + "\n"
    });
    paint(BOLD, heading) + "\n" + &rows.collect::<String>()
}
