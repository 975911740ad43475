//! Running a league: the trials, the games that are still due, and the results.

use super::error::LeagueError;
use super::folder::{self, Description};
use super::log::Log;
use super::players::{Competitor, play};
use super::pool::{Assignment, Pool, Task};
use super::report::report;
use super::results::Results;
use super::schedule::Schedule;
use super::settings::{Progress, Settings, lock};
use super::sheet::sheet;
use super::standings::Standings;
use super::trial::{Trial, try_all};
use super::{entry::Entry, entry_folder::EntryFolder, feedback, marks};
use std::sync::{Mutex, PoisonError};
use std::{collections::BTreeSet, path::Path};
use tabletop::record::Recordable;

/// A few entries have a long run of deals. It is cut up, so that every thread gets a share.
const MOST_DEALS_PER_TASK: usize = 64;

/// What the threads share.
struct Shared<'a, G> {
    pool: Pool<Competitor<G>>,
    results: Results<'a>,
    log: Log,
    failure: Option<LeagueError>,
}

pub(super) fn run<G: Recordable>(
    settings: &Settings<G>,
    path: &Path,
) -> Result<Standings, LeagueError> {
    let mut description = Description::claim(settings, path)?;
    let mut log = Log::open(&path.join(folder::GAMES))?;
    let folders = EntryFolder::create_all(settings.entries.iter().map(Entry::label), path)?;
    let trials = trials(settings, path, &folders, &mut log, description.was_stricter(settings))?;
    if !settings.is_interrupted() {
        description.update(settings, path)?;
    }

    let entries = &settings.entries;
    let is_let_in = |&entry: &usize| {
        !trials.iter().any(|trial| trial.withdrawn && trial.name == entries[entry].name())
    };
    let mut let_in: Vec<_> = (0..entries.len()).filter(is_let_in).collect();
    // By name, so that the order of a roster's rows does not matter.
    let_in.sort_by_key(|&entry| entries[entry].name());
    let schedule = Schedule::new(let_in, G::SEATS, settings.games, settings.seed);
    let mut results = Results::new(entries, &trials, &schedule, settings.games);
    log.read(|line| results.add(line))?;

    let tasks = tasks(&schedule, &results, G::SEATS);
    let games = tasks.iter().map(|task| (task.deals.len() * G::SEATS) as u64).sum();
    (settings.progress)(Progress::Playing(games));
    let (count, pool) = (tasks.len(), Pool::new(tasks, entries.len(), settings.most_bots()));
    let shared = Mutex::new(Shared { pool, results, log, failure: None });
    settings.on_threads(count, || {
        work(settings, &schedule, &folders, &shared);
        // Ending a bot takes a moment, so the lock is not held for it.
        std::iter::from_fn(|| lock(&shared).pool.remove_idle()).for_each(drop);
    });
    let Shared { results, failure, log: _locked, .. } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(()), Err)?;
    let marks = marks::for_all(settings, &trials, &folders);
    if !description.was_stricter(settings) {
        description.update(settings, path)?;
    }
    settings.breakdown.get().map_or(Ok(()), |why| Err(LeagueError::Breakdown(why.clone())))?;

    let mut standings =
        Standings::new(settings.seed, entries, &results, !settings.is_interrupted());
    for row in standings
        .rows
        .iter()
        .filter(|row| settings.coach.is_some() && !entries[row.entry].is_built_in())
    {
        let folder = &folders[row.entry];
        let page = feedback::page::<G>(row, marks[row.entry].as_ref(), folder);
        folder::replace(&folder.path.join(feedback::FILE), page.as_bytes())?;
    }
    folder::replace(&path.join(folder::REPORT), report(settings, &standings, &folders).as_bytes())?;
    // On Windows, a spreadsheet keeps others from replacing a file that it has open.
    let sheet = sheet(&standings);
    if let Err(why) = folder::replace(&path.join(folder::STANDINGS), sheet.as_bytes()) {
        let other = format!("standings-after-{}-games.csv", standings.games);
        folder::replace(&path.join(&other), sheet.as_bytes())?;
        standings
            .warnings
            .push(format!("{why}; it may be open elsewhere, so see {other} beside it"));
    }
    Ok(standings)
}

/// Each program's trial. They are stored, as the schedule depends on who passed. If a program is let
/// in only now, or lost games to a limit that is now longer, the games begin again.
fn trials<G: Recordable>(
    settings: &Settings<G>,
    path: &Path,
    folders: &[EntryFolder],
    log: &mut Log,
    has_more_time: bool,
) -> Result<Vec<Trial>, LeagueError> {
    let path = path.join(folder::TRIALS);
    let stored: Vec<Trial> = folder::read_json(&path)?.unwrap_or_default();
    let (mut has_games, mut were_late) = (false, BTreeSet::new());
    log.read(|line| {
        has_games = true;
        let late = line.forfeits.iter().filter(|fault| fault.timed_out && has_more_time);
        were_late.extend(late.filter_map(|fault| line.seats.get(fault.seat).cloned()));
        Ok(())
    })?;
    let (again, mut trials): (Vec<_>, Vec<_>) =
        stored.iter().cloned().partition(|it| it.deserves_another(has_more_time));
    for (entry, folder) in settings.entries.iter().zip(folders) {
        if were_late.contains(entry.name()) || again.iter().any(|trial| trial.name == entry.name())
        {
            folder.forget_forfeits();
        }
    }
    trials.extend(try_all(settings, &trials, Some(folders)));
    if settings.is_interrupted() && has_games {
        return Ok(stored);
    }
    let has_turned = |old: &Trial| {
        trials.iter().any(|new| new.name == old.name && new.withdrawn != old.withdrawn)
    };
    if has_games && (!were_late.is_empty() || again.iter().any(has_turned)) {
        log.set_aside()?;
    }
    folder::write_json(&path, &trials)?;
    Ok(trials)
}

/// The deals that are due, by group.
fn tasks(schedule: &Schedule, results: &Results, seats: usize) -> Vec<Task> {
    let mut tasks = Vec::new();
    for mut deals in schedule.deals_by_group() {
        let entries = schedule.group(deals[0]);
        deals.retain(|&deal| (0..seats).any(|rotation| results.is_due((deal, rotation), &entries)));
        let task = |deals: &[u64]| Task { entries: entries.clone(), deals: deals.into() };
        tasks.extend(deals.chunks(MOST_DEALS_PER_TASK).map(task));
    }
    tasks
}

/// Plays tasks. It returns when none is left, or the league has been interrupted or has failed.
fn work<G: Recordable>(
    settings: &Settings<G>,
    schedule: &Schedule,
    folders: &[EntryFolder],
    shared: &Mutex<Shared<G>>,
) -> Option<()> {
    let unless_failed = || Some(lock(shared)).filter(|shared| shared.failure.is_none());
    while !settings.is_interrupted() {
        let Assignment { task, bots, to_end } = unless_failed()?.pool.take()?;
        drop(to_end);
        let new = |entry: usize| {
            Competitor::new(settings, &settings.entries[entry], Some(&folders[entry]))
        };
        let bots = task.entries.iter().zip(bots);
        let mut players: Vec<_> =
            bots.map(|(&entry, bot)| (entry, bot.unwrap_or_else(|| new(entry)))).collect();

        for game in task.deals.iter().flat_map(|&deal| (0..G::SEATS).map(move |turn| (deal, turn)))
        {
            let seating = Results::seating(schedule, game);
            if unless_failed()?.results.is_due(game, &seating) {
                players.sort_by_key(|(entry, _)| seating.iter().position(|seated| seated == entry));
                let mut seated: Vec<_> = players.iter_mut().map(|(_, player)| player).collect();
                let names = seating.iter().map(|&entry| settings.entries[entry].name().into());
                let played = play(settings, game, &mut seated, names.collect())?;
                played.keep_evidence(settings, |seat| &folders[seating[seat]]);
                let mut shared = unless_failed()?;
                shared.failure = shared.log.append(&played.line).err();
                shared.results.add(played.line).expect("the game is due, and follows the schedule");
            }
            (settings.progress)(Progress::OneDone);
        }
        let mut shared = lock(shared);
        players.into_iter().for_each(|(entry, player)| shared.pool.give_back(entry, player));
    }
    None
}
