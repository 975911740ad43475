//! The `league` command.

use crate::players::seed_or_new;
use crate::text::{BOLD, fit, paint, widest};
use crate::{Console, ConsoleGame, GameOf, LeagueFlags, say, usage};
use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;
use std::path::Path;
use tabletop_league::{
    Entries, Entry, League, LeagueError, Machine, Progress, Sandbox, Standings, TRIAL_SEED, Trial,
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
    let (sandbox, why_not) = match (!flags.no_sandbox).then(|| Sandbox::new(&secrets)).transpose() {
        Ok(sandbox) => (sandbox, None),
        Err(why) => (None, Some(format!("the bots cannot be confined here: {why}"))),
    };
    let refusal = |why| {
        anyhow!(
            "{why}\nwith --no-sandbox they run with your rights, and can read and change your files"
        )
    };
    if let Some(why) = why_not.as_ref().filter(|_| flags.sandbox || !flags.check) {
        return Err(refusal(why));
    }
    let read = Entries::read(
        &flags.entries,
        &Vec::from_iter(with.iter().map(String::as_str)),
        flags.check,
    )?;
    console.note(format_args!("{} is read as {}.", flags.entries.display(), read.description));
    if let Some(encoding) = read.guessed_encoding {
        console.note(format_args!("Its encoding is taken to be {encoding}."));
    }
    for passed in &read.passed_over {
        console.note(format_args!("Passed over {}: {}.", passed.name, passed.why));
    }
    if read.found.is_empty() {
        bail!("{} has no entries", flags.entries.display());
    }
    match &why_not {
Some(why) if read.found.len() > 1 => return Err(refusal(why)),
Some(why) => console.warn(format_args!("{why}\nso this check runs with your rights, and in a teacher's sandbox the bot may yet fail")),
None if flags.no_sandbox => console.note("The bots run with your rights, as --no-sandbox was given."),
None => {}
}
    let built_in = with.iter().map(|name| Entry::built_in(name));
    let entries: Vec<_> = read.found.into_iter().chain(built_in).collect();

    let out = flags.out.as_deref().filter(|_| !flags.check);

    let seed = flags.seed.or_else(|| League::<C::Narrator>::seed_in(out?));
    let seed = seed_or_new(seed.or(flags.check.then_some(TRIAL_SEED)))?;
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
    for Trial { name, program, games, fault, notes, remarks, .. } in trials.iter().filter(|_| !json)
    {
        let name = entries.iter().find(|entry| entry.name() == name).map_or(&**name, Entry::label);
        let program = program.as_deref().unwrap_or_default();
        console.print(&match fault {
            None => format!("ok      {name} played {games} games, with {program}.\n"),
            Some(fault) if program.is_empty() => format!("FAILED  {name} {fault}\n"),
            Some(fault) => format!("FAILED  {name}, with {program}, {fault}\n"),
        });
        notes.lines().for_each(|line| console.print_unwrapped(&format!("        | {line}\n")));
        remarks.iter().for_each(|remark| console.print(&format!("        {remark}\n")));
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
