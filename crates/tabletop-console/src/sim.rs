//! The `sim` command.

pub(crate) mod report;
pub(crate) mod sheets;

use crate::players::{blame, seat_flags, seating, seed_or_new};
use crate::{CommandLine, Console, ConsoleGame, GameOf, SimFlags, usage};
use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use sheets::{Rows, Sheet};
use std::{sync::Arc, time::Instant};
use tabletop::{Decider, Game};
use tabletop_arena::{Failure, Partial, Report, Sim, SimError, Statistic};
use tabletop_text::counted;

#[derive(Serialize)]
struct Json<'a, R> {
    #[serde(flatten)]
    report: &'a Report,
    seats: &'a [String],
    rules: R,
    #[serde(flatten)]
    own_keys: Value,
}

/// Plays the games and prints the report. `settings` are the program's own flags that were given.
/// `describe` gives the game's own `statistic` as keys for `--json`, and as tables.
pub fn sim<C: ConsoleGame, S: Statistic<GameOf<C>>>(
    console: &Console,
    flags: &SimFlags,
    game: GameOf<C>,
    settings: &CommandLine,
    statistic: S,
    describe: impl FnOnce(S, &Report) -> (Value, String),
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

    let sheets = sheets::create::<C>(console, flags, &game, seating.players())?;
    console.signals.defer();
    let bar = console.progress(games, "{wide_bar} {human_pos} of {human_len} games, {eta} left");
    let (entries, roster) = (seating.players(), seating.roster());
    let mut sim = Sim {
        first_game: table.game_number.unwrap_or(1),
        games,
        rotate: flags.rotate,
        threads: flags.threads.count(),
        interrupt: Arc::clone(&console.signals.stopping),
        progress: &|games| bar.inc(games),
        ..Sim::new(game, seed)
    };
    for name in entries {
        let make = move || -> Box<dyn Decider<_>> {
            roster.bot(name).expect("the seating has checked the name")
        };
        sim.entries.push(Box::new(make));
    }

    let began = Instant::now();
    let ran = match sheets.is_empty() {
        true => sim.run_to_failure(statistic),
        false => sim.run_to_failure((statistic, Rows::new(&sheets, &sim, entries))).map(|ran| {
            let Partial { report, counts: (counts, mut rows), failure } = ran;
            rows.write();
            Partial { report, counts, failure }
        }),
    };
    bar.finish_and_clear();
    let Partial { report, counts, failure } = ran.map_err(|error| match error {
        SimError::PastLastGame => usage(error),
        other => other.into(),
    })?;
    sheets.into_iter().try_for_each(Sheet::close)?;

    let command_to_see = |game_number: u64| {
        let players = seat_flags(&sim.by_seat(entries, game_number), table);
        CommandLine::play(C::PROGRAM, seed, game_number).and(&players).and(settings)
    };
    let failure = failure.map(|Failure { game_number, error, .. }| {
        blame(
            &sim.by_seat(entries, game_number),
            &error,
            game_number,
            Some(command_to_see(game_number)),
        )
    });
    if report.games == 0
        && let Some(failure) = failure
    {
        return Err(failure);
    }

    let (own_keys, own_tables) = describe(counts, &report);
    if table.json {
        console.print_json(&Json {
            report: &report,
            seats: entries,
            rules: sim.game.rules(),
            own_keys,
        })?;
    } else {
        let mut out = String::new();
        report::draw_report(&mut out, &report, entries, console.screen());
        console.print(&(out + &own_tables));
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
