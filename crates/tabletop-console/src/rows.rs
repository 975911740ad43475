//! A game as rows of a CSV file: one for each seat, or one for each seat in each round.

use crate::{ConsoleGame, GameOf};
use tabletop::{Game, Log, Outcome, Seat, Viewer};
use tabletop_files::spreadsheet::{Cells, Terminator, as_text};
use tabletop_text::Narrator;

pub(crate) const FIRST_COLUMNS: &str = "seed,game_number,";

/// Gives the position in `--seats` of the player at a seat.
type EntryNumber<'a> = &'a dyn Fn(Seat) -> usize;

pub(crate) fn game_heading<C: ConsoleGame>() -> String {
    heading(&[&["entry", "seat"], C::GAME_COLUMNS, &["result", "rounds", "entry_number"]])
}

pub(crate) fn round_heading<C: ConsoleGame>() -> String {
    heading(&[&["round", "entry", "seat"], C::ROUND_COLUMNS, &["entry_number", "result"]])
}

fn heading(columns: &[&[&str]]) -> String {
    format!("{FIRST_COLUMNS}{}\n", columns.concat().join(","))
}

pub(crate) fn of_game<C: ConsoleGame>(log: &Log<GameOf<C>>, entry_number: EntryNumber) -> String {
    let mut after_first = None;
    after_each_round::<C::Narrator>(log, |_, narrator| {
        after_first = Some(narrator.clone());
        false
    });
    let mut cells = Cells::new(Terminator::Any(b'\n'));
    add_rows(&mut cells, log, None, |seat, cells| {
        after_first.as_ref().and_then(|narrator| C::game_cells(narrator, seat, cells));
        cells.add(result(log.outcome(), seat)).add(log.rounds()).add(entry_number(seat));
    });
    cells.into_text()
}

pub(crate) fn of_rounds<C: ConsoleGame>(log: &Log<GameOf<C>>, entry_number: EntryNumber) -> String {
    let mut cells = Cells::new(Terminator::Any(b'\n'));
    after_each_round(log, |round, narrator| {
        let outcome = log.outcome().filter(|_| round == log.rounds());
        add_rows(&mut cells, log, Some(round), |seat, cells| {
            C::round_cells(narrator, seat, cells);
            cells.add(entry_number(seat)).add(result(outcome, seat));
        });
        true
    });
    cells.into_text()
}

fn result(outcome: Option<Outcome>, seat: Seat) -> &'static str {
    match outcome.map(|outcome| outcome.winner) {
        None => "",
        Some(None) => "draw",
        Some(Some(winner)) if winner == seat => "win",
        Some(Some(_)) => "loss",
    }
}

/// Adds a row for each seat. Its `own` cells follow the seat's number. What the header lacks is blank.
fn add_rows<G: Game>(
    cells: &mut Cells,
    log: &Log<G>,
    round: Option<u32>,
    own: impl Fn(Seat, &mut Cells),
) {
    let header = log.header();
    let seed = header.seed.map(|seed| seed.to_string()).unwrap_or_default();
    for seat in Seat::all(G::SEATS) {
        cells.add(&seed).add(header.game_number);
        if let Some(round) = round {
            cells.add(round);
        }
        let entry = header.seats.as_ref().map_or("", |seats| &seats[seat]);
        own(seat, cells.add(as_text(entry)).add(seat.index()));
        cells.end_row();
    }
}

/// Gives `note` each round's number, and the narrator as that round ends, for as long as it returns true.
fn after_each_round<N: Narrator>(log: &Log<N::Game>, mut note: impl FnMut(u32, &N) -> bool) {
    let mut narrator = N::new(log.header(), Viewer::Referee).expect("the names have been checked");
    let mut rounds = 0;
    for step in log.steps(0) {
        let next_round = step.events.iter().position(|(_, event)| N::begins_round(event));
        let (ending, beginning) = step.events.split_at(next_round.unwrap_or(step.events.len()));
        ending.iter().for_each(|(_, event)| narrator.observe(event));
        if !(rounds..step.rounds).all(|before| note(before + 1, &narrator)) {
            return;
        }
        rounds = step.rounds;
        beginning.iter().for_each(|(_, event)| narrator.observe(event));
    }
}
