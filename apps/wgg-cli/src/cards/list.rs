//! The `cards list` command.

use crate::deck_flag::DeckFlag;
use anyhow::Result;
use tabletop_console::text::{BOLD, fit, paint, widest};
use tabletop_console::{Console, Screen};
use wgg_core::{Card, Element};
use wgg_text::card_line;

/// The four powers and their total, each with a space before it.
const FIGURE_COLUMNS: usize = 30;

/// Prints the cards that have `text` in their name or description.
pub(super) fn list(console: &Console, deck: &DeckFlag, text: &str, json: bool) -> Result<()> {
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
