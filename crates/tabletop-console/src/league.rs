//! The `league` command.

mod tables;

use crate::players::seed_or_new;
use crate::{Console, ConsoleGame, GameOf, LeagueFlags, usage};
use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;
use std::path::Path;
use tabletop_league::{Changes, Entries, Entry, League, LeagueError, Machine, Progress, Sandbox};
use tabletop_league::{Standings, TRIAL_SEED, Trial, USUAL_GAMES};
use tabletop_text::counted;

/// Marks and ranks the entries, or with `--check` only tries them. Each game starts as `game`.
pub fn league<C: ConsoleGame>(
    console: &Console,
    flags: &LeagueFlags,
    game: GameOf<C>,
) -> Result<()> {
    let with = flags.with.iter().map(|name| name.trim().to_ascii_lowercase());
    let with: Vec<_> = with.filter(|name| name != "none" && !name.is_empty()).collect();
    let secrets = Vec::from_iter([&flags.entries].into_iter().chain(&flags.out).map(AsRef::as_ref));
    let sandbox = (!flags.no_sandbox).then(|| Sandbox::new(&secrets)).transpose();
    if let Err(why) = &sandbox
        && (flags.sandbox || !flags.check)
    {
        return Err(cannot_confine(why));
    }
    let Entries { found, passed_over, .. } = read_entries(console, flags, &with)?;
    match &sandbox {
        Err(why) if found.len() > 1 => return Err(cannot_confine(why)),
        Err(why) => {
            console.warn(format_args!("the bot cannot be confined here: {why}"));
            console.note(
                "So this check runs with your rights, and the bot may yet fail in a sandbox.",
            );
        }
        Ok(None) => console.note("The bots run with your rights, as --no-sandbox was given."),
        Ok(Some(_)) => {}
    }
    let entries =
        Vec::from_iter(found.into_iter().chain(with.iter().map(|name| Entry::built_in(name))));

    let out = flags.out.as_deref().filter(|_| !flags.check);
    let (seed_before, games_before) =
        out.map(League::<C::Narrator>::settings_in).unwrap_or_default();
    let seed = seed_or_new(flags.seed.or(seed_before).or(flags.check.then_some(TRIAL_SEED)))?;
    let limits = flags.limits.limits(&console.signals.raised);
    let bar = console.progress(0, "{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
    let league = League {
        passed_over,
        seed,
        games: flags.games.or(games_before.filter(|_| flags.update)).unwrap_or(USUAL_GAMES),
        update: flags.update,
        machine: Machine::new(limits, sandbox.unwrap_or_default(), flags.threads.count()),
        progress: &|progress| show(&bar, progress),
        ..League::<C::Narrator>::new(game, entries.clone())
    };

    console.signals.defer();
    let Some(out) = out else {
        let trials = league.check();
        bar.finish_and_clear();
        return print_trials(console, &entries, &trials.map_err(explained)?, flags.json);
    };
    if flags.update && seed_before.is_none() {
        bail!("{} holds no league to update; leave out --update to begin one", out.display());
    }
    if !flags.json || flags.seed.is_none() {
        console.announce(flags.json, format_args!("Seed: {seed}"));
        console.flush();
    }
    // Reading and rating a large league's games takes longer than a signal usually allows.
    let _saving = console.signals.saving();
    let standings = league.run(out);
    bar.finish_and_clear();
    print_standings(console, &standings.map_err(explained)?, out, flags.json)
}

/// Reads the entries, and says what they were taken for.
fn read_entries(console: &Console, flags: &LeagueFlags, built_in: &[String]) -> Result<Entries> {
    let taken = Vec::from_iter(built_in.iter().map(String::as_str));
    let read = Entries::read(&flags.entries, &taken, flags.check)?;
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
    Ok(read)
}

fn cannot_confine(why: &str) -> anyhow::Error {
    let way_on = "with --no-sandbox they run with your rights, and can read and change your files";
    anyhow!("the bots cannot be confined here: {why}\n{way_on}")
}

fn explained(error: LeagueError) -> anyhow::Error {
    let advice = match error {
        LeagueError::UnknownBot(_) => return usage(format!("--with: {error}, or none")),
        LeagueError::SameName(_) => "rename one, or leave it out of --with",
        LeagueError::Changed { .. } => "undo that, or choose a new folder with --out",
        LeagueError::OtherHandIns { .. } => "to take that in, give --update",
        LeagueError::Breakdown(_) => {
            "no entry is blamed, and the same command goes on from here; fewer --threads may help"
        }
        other => return other.into(),
    };
    anyhow!("{error}\n{advice}")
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
        console.print(&(tables::marks(standings) + &tables::ratings(standings)));
    }
    standings.warnings.iter().for_each(|warning| console.warn(warning));
    let Changes { new, changed, absent } = &standings.changes;
    let kept = "Not in this export, so they keep their marks and have no rating";
    for (what, names) in [("New", new), ("Changed", changed), (kept, absent)] {
        if !names.is_empty() {
            console.note(format_args!("{what}: {}.", names.join("; ")));
        }
    }
    if let Some(earlier) = &standings.earlier {
        console.note(format_args!("The results as they were are in {}", earlier.display()));
    }
    let games = counted(standings.games, "game");
    if !standings.finished {
        console
            .note(format_args!("Interrupted after {games}. The same command goes on from here."));
    } else if standings.games == 0 {
        console.warn("nobody is ranked, as too few entries were left to fill a table; see --with");
    }
    console
        .note(format_args!("See marks.csv, feedback.zip and report.html in {}", folder.display()));
    Ok(())
}
