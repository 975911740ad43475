//! Running a league: the trials, the games that are still due, and the results.

use super::error::LeagueError;
use super::folder::{self, EntryFolder};
use super::log::Log;
use super::output;
use super::players::{Player, play};
use super::results::Results;
use super::schedule::Schedule;
use super::settings::{Progress, Settings};
use super::standings::Standings;
use super::trial::{Trial, try_all};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use tabletop::record::Recordable;

/// The bots that one thread keeps running.
const BOTS_PER_THREAD: usize = 4;
/// A few entries have a long run of deals. It is cut up, so that every thread gets a share.
const MOST_DEALS_PER_TASK: usize = 64;

/// Deals that one thread plays in a row, between the same few entries.
struct Task {
    entries: BTreeSet<usize>,
    deals: Vec<u64>,
}

/// What the threads share.
struct Shared<'a> {
    results: Results<'a>,
    log: Log,
    failure: Option<LeagueError>,
}

pub(super) fn run<G: Recordable>(
    settings: &Settings<G>,
    path: &Path,
) -> Result<Standings, LeagueError> {
    folder::claim(settings, path)?;
    let mut log = Log::open(&path.join(folder::GAMES))?;
    let folders = EntryFolder::create_all(settings, path)?;
    let trials = trials(settings, path, &folders)?;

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
    let shared = Mutex::new(Shared { results, log, failure: None });
    settings.share_out(&tasks, |tasks| _ = work(settings, &schedule, &folders, &shared, tasks));
    let Shared { results, failure, log: _locked } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(()), Err)?;

    let standings = Standings::new(settings.seed, entries, &results, !settings.is_interrupted());
    folder::replace(&path.join(folder::STANDINGS), output::csv(&standings).as_bytes())?;
    folder::replace(
        &path.join(folder::REPORT),
        output::html(&standings, G::NAME, &folders).as_bytes(),
    )?;
    Ok(standings)
}

/// Each program's trial. They are stored, as the schedule depends on who passed.
fn trials<G: Recordable>(
    settings: &Settings<G>,
    path: &Path,
    folders: &[EntryFolder],
) -> Result<Vec<Trial>, LeagueError> {
    let path = path.join(folder::TRIALS);
    let mut trials: Vec<Trial> = folder::read_json(&path)?.unwrap_or_default();
    trials.extend(try_all(settings, &trials, Some(folders)));
    folder::replace(&path, format!("{:#}\n", serde_json::json!(trials)).as_bytes())?;
    Ok(trials)
}

/// The deals that are due, gathered so that programs are started as seldom as can be.
fn tasks(schedule: &Schedule, results: &Results, seats: usize) -> Vec<Task> {
    let mut groups: Vec<_> = schedule
        .deals_by_group()
        .into_iter()
        .map(|deals| (schedule.group(deals[0]), deals))
        .collect();
    if seats < BOTS_PER_THREAD {
        // A thread then keeps a few entries running, while the others come to meet them one by one.
        let kept = BOTS_PER_THREAD - seats + 1;
        groups.sort_by_key(|(group, _)| {
            (group.iter().min().map(|first| first / kept), group.iter().max().copied())
        });
    }
    let mut tasks: Vec<Task> = Vec::new();
    for (group, deals) in groups {
        for deal in deals
            .into_iter()
            .filter(|&deal| (0..seats).any(|rotation| results.is_due((deal, rotation), &group)))
        {
            let has_room = |task: &&mut Task| {
                let new = group.iter().filter(|entry| !task.entries.contains(entry)).count();
                task.entries.len() + new <= BOTS_PER_THREAD
                    && task.deals.len() < MOST_DEALS_PER_TASK
            };
            match tasks.last_mut().filter(has_room) {
                Some(task) => {
                    task.entries.extend(&group);
                    task.deals.push(deal);
                }
                None => {
                    tasks.push(Task { entries: group.iter().copied().collect(), deals: vec![deal] })
                }
            }
        }
    }
    tasks
}

/// Plays tasks until there are none left. `None` if the league has been interrupted or has failed.
fn work<G: Recordable>(
    settings: &Settings<G>,
    schedule: &Schedule,
    folders: &[EntryFolder],
    shared: &Mutex<Shared>,
    tasks: &mut dyn Iterator<Item = &Task>,
) -> Option<()> {
    let lock = || {
        Some(shared.lock().unwrap_or_else(PoisonError::into_inner))
            .filter(|shared: &MutexGuard<Shared>| shared.failure.is_none())
    };
    let mut running = BTreeMap::new();
    for task in tasks {
        running.retain(|entry, _| task.entries.contains(entry));
        for game in
            task.deals.iter().flat_map(|&deal| (0..G::SEATS).map(move |rotation| (deal, rotation)))
        {
            let seating = Results::seating(schedule, game);
            if lock()?.results.is_due(game, &seating) {
                let start = |entry: usize| {
                    Player::new(settings, &settings.entries[entry], folders[entry].notes())
                };
                let mut players: Vec<_> = seating
                    .iter()
                    .map(|&entry| running.remove(&entry).unwrap_or_else(|| start(entry)))
                    .collect();
                let names =
                    seating.iter().map(|&entry| settings.entries[entry].name().into()).collect();
                let played =
                    play(settings, game, &mut players.iter_mut().collect::<Vec<_>>(), names)?;
                running.extend(seating.iter().copied().zip(players));
                for fault in &played.line.forfeits {
                    played.keep_evidence(settings, fault, &folders[seating[fault.seat]]);
                }
                let mut shared = lock()?;
                shared.failure = shared.log.append(&played.line).err();
                shared.results.add(played.line).expect("the game is due, and follows the schedule");
            }
            (settings.progress)(Progress::OneDone);
        }
    }
    Some(())
}
