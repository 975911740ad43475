//! The `sim` command.

use crate::seating::{Seating, command_line, fresh_seed, play_words};
use crate::signals::Hangup;
use crate::text::{BLUE, BOLD, counted, fit, paint, widest};
use crate::{Console, Look, Narrator, SimFlags, say, usage};
use anyhow::Result;
use serde::Serialize;
use std::time::Instant;
use tabletop::{Game, Seat};
use tabletop_arena::{Rate, Report, Sim, SimError, Statistic};

const HISTOGRAM_ROWS: usize = 20;
const HISTOGRAM_COLUMNS: usize = 40;

/// What one game adds to a simulation's report.
pub trait Findings<G: Game>: Statistic<G> {
    /// Its keys for `--json`.
    fn json(&self) -> serde_json::Value;

    /// Its tables.
    fn tell(&self, out: &mut String, report: &Report);
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    seats: &'a [String],
    #[serde(flatten)]
    findings: serde_json::Value,
}

/// Plays the games and prints the report. `settings` are the words of the program's own flags.
pub fn sim<N: Narrator>(
    console: &Console,
    flags: &SimFlags,
    game: N::Game,
    settings: &[String],
    findings: impl Findings<N::Game>,
) -> Result<()> {
    let table = &flags.table;
    let seats = table.seats.clone().unwrap_or(vec!["random".into(); N::Game::SEATS]);
    let seating = &Seating::new::<N::Game>(&seats, table)?;
    if !seating.people().is_empty() {
        return Err(usage("sim is for bots: a human can only be seated in play"));
    }
    seating.unseated().for_each(|warning| console.warn(warning));
    let (seed, games) = (table.seed.unwrap_or_else(fresh_seed), table.games.unwrap_or(10_000));
    if !table.json || table.seed.is_none() {
        console.announce(table.json, format_args!("Seed: {seed}"));
        console.flush();
    }

    let interrupt = &console.defer_signals(Hangup::StopsUnlessIgnored)?;
    let bar = console.progress(games, "{bar:40} {human_pos} of {human_len} games, {eta} left");
    let sim = Sim::new(game, seed).games(games).first_game(table.game_number.unwrap_or(1));
    let sim = sim.rotate(flags.rotate).threads(flags.threads.count());
    let sim = sim.interrupted_by(interrupt.clone()).on_progress(|games| bar.inc(games));
    let sim = seating
        .names
        .iter()
        .fold(sim, |sim, name| sim.boxed_entry(move || seating.bot::<N>(name, interrupt)));
    let began = Instant::now();
    let result = sim.run_counting(findings);
    bar.finish_and_clear();

    // The players as they sat in one game, and the command that shows it.
    let show = |game_number: u64| {
        let mut seated = seating.clone();
        let name = |seat| seating.names[sim.entry_at(seat, game_number)].clone();
        seated.names = Seat::all(N::Game::SEATS).map(name).collect();
        (
            command_line(
                N::PROGRAM,
                &[&play_words(seed, game_number), &seated.flags(), settings].concat(),
            ),
            seated,
        )
    };
    let (report, findings) = result.map_err(|error| match error {
        SimError::Game { game_number, error } => {
            let (command, seated) = show(game_number);
            seated.blame(&error, game_number, &command)
        }
        SimError::PastLastGame => usage(error),
        other => other.into(),
    })?;

    if table.json {
        console.print_json(&Json {
            report: &report,
            seats: &seating.names,
            findings: findings.json(),
        })?;
    } else {
        let mut out = String::new();
        tell(&mut out, &report, &seating.names, console.look());
        findings.tell(&mut out, &report);
        console.print(&out);
        if let Some(longest) = report.longest {
            let (number, rounds) = (longest.game_number, counted(longest.rounds.into(), "round"));
            console.print_unwrapped(&format!(
                "\nThe longest was game {number}, with {rounds}. To see it:\n  {}\n",
                show(number).0
            ));
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    let done = if report.games < games {
        format!("Interrupted after {} of {games} games", report.games)
    } else {
        counted(games, "game")
    };
    console.note(format_args!(
        "{done} in {seconds:.2} s ({:.0} a second)",
        report.games as f64 / seconds
    ));
    Ok(())
}

fn tell(out: &mut String, report: &Report, names: &[String], look: Look) {
    say!(out, "Games: {}", report.games);
    let entries = names.iter().zip(&report.wins).enumerate();
    let entries = entries.map(|(at, (name, &wins))| (format!("{at}: {name}"), wins, report.games));
    rate_table(out, "Wins by entry", entries.chain([("draws".into(), report.draws, report.games)]));

    say!(
        out,
        "\n{}",
        paint(BOLD, format_args!("Game length: mean {:.2} rounds", report.mean_rounds()))
    );
    let counts = &report.games_by_rounds;
    let shortest = counts.iter().position(|&games| games > 0).unwrap_or(0);
    // The longest thousandth shares the last row, or a long tail would squash all the others.
    let mut beyond = report.games;
    let in_tail = |games: &u64| {
        beyond -= games;
        beyond <= report.games / 1_000
    };
    let tail = counts.iter().position(in_tail).map_or(0, |last| last + 1);
    let step = (tail - shortest).div_ceil(HISTOGRAM_ROWS).max(1);
    let mut ranges: Vec<_> =
        (shortest..tail).step_by(step).map(|from| from..tail.min(from + step)).collect();
    ranges.extend(Some(tail..counts.len()).filter(|tail| !tail.is_empty()));
    let rows: Vec<(_, u64)> =
        ranges.into_iter().map(|range| (range.clone(), counts[range].iter().sum())).collect();
    let most = rows.iter().map(|&(_, games)| games).max().unwrap_or(1);
    for (rounds, games) in rows {
        let label = if rounds.len() == 1 {
            rounds.start.to_string()
        } else {
            format!("{}-{}", rounds.start, rounds.end - 1)
        };
        let length = (HISTOGRAM_COLUMNS as f64 * games as f64 / most as f64).round() as usize;
        let bar = if look.rich { look.glyph("▇", "#") } else { "#" }.repeat(length);
        say!(out, "  {label:>11} {} {games}", paint(BLUE, fit(&bar, HISTOGRAM_COLUMNS)));
    }
}

/// A titled table of rates. Each row is a label, and how many out of how many.
pub fn rate_table(
    out: &mut String,
    title: &str,
    rows: impl IntoIterator<Item = (String, u64, u64)>,
) {
    let rows: Vec<_> = rows.into_iter().collect();
    let labels = widest(rows.iter().map(|(label, ..)| label)).min(30);
    say!(out, "\n{}, with 95% intervals", paint(BOLD, title));
    for (label, hits, trials) in rows {
        let rate = if trials == 0 { "-".into() } else { Rate::new(hits, trials).to_string() };
        let (share, interval) = rate.split_once(' ').unwrap_or((&rate, ""));
        say!(out, "  {} {share:>6} {interval:16} {hits} of {trials}", fit(&label, labels));
    }
}
