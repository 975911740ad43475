//! The `sim` command.

mod report;
pub(crate) mod rows;
pub(crate) mod sheets;

pub use report::rate_table;
pub use rows::CsvColumns;

use crate::players::{blame, seat_flags, seating, seed_or_new};
use crate::{Console, ConsoleGame, GameOf, SimFlags, Words, usage};
use anyhow::Result;
use rows::{Rows, Run};
use serde::Serialize;
use sheets::Sheets;
use std::{sync::Arc, time::Instant};
use tabletop::{Decider, Game, Seat};
use tabletop_arena::{Failure, Partial, Report, Sim, SimError, Statistic};
use tabletop_text::counted;

/// What one game adds to a simulation's report.
pub trait GameStatistics<G: Game>: Statistic<G> {
    /// Its keys for `--json`.
    fn json(&self) -> serde_json::Value;

    /// Adds its tables to `out`.
    fn draw(&self, out: &mut String, report: &Report);
}

impl<G: Game> GameStatistics<G> for () {
    fn json(&self) -> serde_json::Value {
        serde_json::json!({})
    }

    fn draw(&self, _: &mut String, _: &Report) {}
}

#[derive(Serialize)]
struct Json<'a, R> {
    #[serde(flatten)]
    report: &'a Report,
    seats: &'a [String],
    rules: R,
    #[serde(flatten)]
    statistics: serde_json::Value,
}

/// Plays the games and prints the report. `settings` are the program's own flags that were given.
pub fn sim<C: ConsoleGame>(
    console: &Console,
    flags: &SimFlags,
    game: GameOf<C>,
    settings: &Words,
    statistics: impl GameStatistics<GameOf<C>>,
    columns: &CsvColumns<C::Narrator>,
) -> Result<()> {
    let table = &flags.table;
    let seats = table.seats.clone().unwrap_or(vec!["random".into(); GameOf::<C>::SEATS]);
    let seating = seating::<C>(console, &seats, table)?;
    if seating.people().next().is_some() {
        return Err(usage("sim is for bots: a human can only be seated in play"));
    }
    let (seed, games) = (seed_or_new(table.seed)?, table.games.unwrap_or(10_000));
    if !table.json || table.seed.is_none() {
        console.announce(table.json, format_args!("Seed: {seed}"));
        console.flush();
    }

    let sheets = Sheets::create(console, flags, &game, seating.players(), columns)?;
    console.signals.defer();
    let bar = console.progress(games, "{wide_bar} {human_pos} of {human_len} games, {eta} left");
    let (entries, roster) = (seating.players(), seating.roster());
    let mut sim = Sim::new(game.clone(), seed)
        .games(games)
        .first_game(table.game_number.unwrap_or(1))
        .rotate(flags.rotate)
        .threads(flags.threads.count())
        .interrupted_by(Arc::clone(&console.signals.stopping))
        .on_progress(|games| bar.inc(games));
    for name in entries {
        sim = sim.boxed_entry(move || -> Box<dyn Decider<GameOf<C>>> {
            roster.bot(name).expect("the seating has checked the name")
        });
    }
    let began = Instant::now();
    let ran = match &sheets {
        None => sim.run_to_failure(statistics).map(|ran| (ran.report, ran.counts, ran.failure)),
        Some(sheets) => {
            let entry_at = |seat, game_number| sim.entry_at(seat, game_number);
            let rows = Rows::new(Run {
                sheets,
                columns,
                start: &game,
                seed,
                entries,
                entry_at: &entry_at,
            });
            sim.run_to_failure((statistics, rows)).map(
                |Partial { report, mut counts, failure, .. }| {
                    counts.1.write();
                    (report, counts.0, failure)
                },
            )
        }
    };
    bar.finish_and_clear();
    let (report, statistics, failure) = ran.map_err(|error| match error {
        SimError::PastLastGame => usage(error),
        other => other.into(),
    })?;
    sheets.map_or(Ok(()), Sheets::close)?;

    let players_in = |game_number: u64| -> Vec<String> {
        let player = |seat| entries[sim.entry_at(seat, game_number)].clone();
        Seat::all(GameOf::<C>::SEATS).map(player).collect()
    };
    let command_to_see = |game_number: u64| {
        let players = seat_flags(&players_in(game_number), table);
        Words::play(C::PROGRAM, seed, game_number).and(&players).and(settings)
    };
    let failure = failure.map(|Failure { game_number, error, .. }| {
        blame(&players_in(game_number), &error, game_number, Some(command_to_see(game_number)))
    });
    if report.games == 0
        && let Some(failure) = failure
    {
        return Err(failure);
    }

    if table.json {
        console.print_json(&Json {
            report: &report,
            seats: entries,
            rules: game.rules(),
            statistics: statistics.json(),
        })?;
    } else {
        let mut out = String::new();
        report::draw_report(&mut out, &report, entries, console.screen());
        statistics.draw(&mut out, &report);
        console.print(&out);
        if let Some(longest) = report.longest {
            let (number, rounds) = (longest.game_number, counted(longest.rounds.into(), "round"));
            console.print(&format!("\nThe longest was game {number}, with {rounds}. To see it:\n"));
            console.print_unwrapped(&format!("  {}\n", command_to_see(number)));
        }
    }
    let done = match report.games {
        played if played == games => counted(games, "game"),
        played if failure.is_some() => format!("Stopped after {played} of {games} games"),
        played => format!("Interrupted after {played} of {games} games"),
    };
    let seconds = began.elapsed().as_secs_f64();
    let rate = report.games as f64 / seconds;
    console.note(format_args!("{done} in {seconds:.2} s ({rate:.0} a second)"));
    failure.map_or(Ok(()), Err)
}
