//! The `league` command.

use crate::players::seed_or_new;
use crate::text::{BOLD, fit, paint, widest};
use crate::{Console, ConsoleGame, GameOf, LeagueFlags, say, usage};
use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;
use std::path::Path;
use tabletop_league::{
    Entries, Entry, League, LeagueError, Machine, Progress, Sandbox, Standings, Trial,
};
use tabletop_text::counted;

/// Ranks the entries, or with `--check` only tries them. Each game starts as `game`.
pub fn league<C: ConsoleGame>(
    console: &Console,
    flags: &LeagueFlags,
    game: GameOf<C>,
) -> Result<()> {
    let with = flags.with.iter().map(|name| name.trim().to_ascii_lowercase());
    let with: Vec<_> = with.filter(|name| name != "none" && !name.is_empty()).collect();
    let secrets: Vec<_> =
        [&flags.entries].into_iter().chain(&flags.out).map(AsRef::as_ref).collect();
    let sandbox = flags.sandbox.then(|| Sandbox::new(&secrets)).transpose();
    let sandbox =
        sandbox.map_err(|why| anyhow!("--sandbox: the bots cannot be confined here: {why}"))?;
    let read = Entries::read(&flags.entries, &with.iter().map(String::as_str).collect::<Vec<_>>())?;
    if let Some(encoding) = read.guessed_encoding {
        console.note(format_args!("{} is read as {encoding}.", flags.entries.display()));
    }
    for passed in &read.passed_over {
        console.note(format_args!("Passed over {}: {}.", passed.name, passed.why));
    }
    if read.found.is_empty() && read.unusable.is_empty() {
        bail!("{} has no entries", flags.entries.display());
    }
    if sandbox.is_none() {
        console.note("The bots run with your rights. On Linux, --sandbox confines them.");
    }
    let built_in = with.iter().map(|name| Entry::built_in(name));
    let entries: Vec<_> = read.found.into_iter().chain(read.unusable).chain(built_in).collect();

    let out = flags.out.as_deref().filter(|_| !flags.check);
    // A check is the same for the student and for the teacher.
    let seed = flags.seed.or_else(|| League::<C::Narrator>::seed_in(out?));
    let seed = seed_or_new(seed.or(flags.check.then_some(1)))?;
    let bar = console.progress(0, "{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
    let league = League {
        passed_over: read.passed_over,
        seed,
        games: flags.games,
        machine: Machine::new(
            flags.limits.limits(&console.signals.raised),
            sandbox,
            flags.threads.count(),
        ),
        progress: &|progress| show(&bar, progress),
        ..League::<C::Narrator>::new(game, entries.clone())
    };

    console.signals.defer();
    let Some(out) = out else {
        let trials = league.check();
        bar.finish_and_clear();

        return print_trials(console, &entries, &trials.map_err(explained)?, flags.json);
    };
    if !flags.json || flags.seed.is_none() {
        console.announce(flags.json, format_args!("Seed: {seed}"));
        console.flush();
    }
    // Reading and rating a large league's games takes longer than a signal usually allows.
    let _saving = console.signals.saving();
    let standings = league.run(out);
    bar.finish_and_clear();
    let standings = standings.map_err(explained)?;
    standings.warnings.iter().for_each(|warning| console.warn(warning));
    print_standings(console, &standings, out, flags.json)
}

fn explained(error: LeagueError) -> anyhow::Error {
    match error {
        LeagueError::UnknownBot(_) => usage(format!("--with: {error}, or none")),
        LeagueError::SameName(_) => anyhow!("{error}: rename one, or leave it out of --with"),
        LeagueError::Changed { .. } => {
            anyhow!("{error}\nundo that, or choose a new folder with --out")
        }
        LeagueError::Breakdown(_) => anyhow!(
            "{error}\nno entry is blamed, and the same command goes on from here; fewer --threads may help"
        ),
        other => other.into(),
    }
}

fn show(bar: &ProgressBar, progress: Progress) {
    let (length, what) = match progress {
        Progress::Trying(entries) => (entries, "entries tried"),
        Progress::Playing(games) => (games, "games"),
        Progress::Marking(entries) => (entries, "entries marked"),
        Progress::OneDone => return bar.inc(1),
    };
    bar.set_message(what);
    bar.set_length(length);
    bar.reset();
}

fn print_trials(console: &Console, entries: &[Entry], trials: &[Trial], json: bool) -> Result<()> {
    if json {
        console.print_json(&serde_json::json!({"entries": trials}))?;
    }
    for Trial { name, games, fault, notes, .. } in trials.iter().filter(|_| !json) {
        let name = entries.iter().find(|entry| entry.name() == name).map_or(&**name, Entry::label);
        match fault {
            None => console.print(&format!("ok      {name} played {games} games.\n")),
            Some(fault) => {
                console.print(&format!("FAILED  {name} {fault}\n"));
                for line in notes.lines() {
                    console.print_unwrapped(&format!("        | {line}\n"));
                }
            }
        }
    }
    match trials.iter().filter(|trial| trial.fault.is_some()).count() {
        0 => Ok(()),
        failed => bail!("{failed} of {} failed the check", trials.len()),
    }
}

fn print_standings(
    console: &Console,
    standings: &Standings,
    folder: &Path,
    json: bool,
) -> Result<()> {
    if json {
        console.print_json(standings)?;
    } else {
        console.print(&table(standings));
    }
    let games = counted(standings.games, "game");
    if !standings.finished {
        console
            .note(format_args!("Interrupted after {games}. The same command goes on from here."));
    } else if standings.games == 0 {
        console.warn("no game counts, as too few entries were left to fill a table; see --with");
    }
    console.note(format_args!(
        "The results of {games} are in {}, and each entry's feedback is in {}",
        folder.join("report.html").display(),
        folder.join("entries").display()
    ));
    Ok(())
}

fn table(standings: &Standings) -> String {
    let names = widest(standings.rows.iter().map(|row| &row.label)).max(5);
    let heading =
        format!("Rank  {} Rating  95% interval    Games    Won  Forfeits", fit("Entry", names + 1));
    let mut out = format!("\n{}\n", paint(BOLD, heading));
    for row in &standings.rows {
        let rating = match row.rating.zip(row.low.zip(row.high)) {
            Some((rating, (low, high))) => format!("{rating:6.0}  {low:4.0} to {high:4.0}"),
            None => "withdrawn".into(),
        };
        let close = if row.close_to_next { '*' } else { ' ' };
        let won = 100.0 * row.wins as f64 / row.games.max(1) as f64;
        let (name, games, forfeits) = (fit(&row.label, names + 1), row.games, row.forfeits);
        say!(out, "{:4}{close} {name} {rating:20} {games:8} {won:5.1}% {forfeits:9}", row.rank);
    }
    if standings.rows.iter().any(|row| row.close_to_next) {
        say!(
            out,
            "\n* These games cannot tell this entry from the next, so their order may be luck."
        );
    }
    for row in standings.rows.iter().filter(|row| row.withdrawn) {
        let cause = row.faults.first().map_or("", String::as_str);
        say!(out, "\n{} was withdrawn. It {cause}", row.label);
    }
    out + "\n"
}
