//! Running a league: the trials, the games that are still due, and the results.

use crate::entry_folder::{EntryFolder, PAGE};
use crate::failure::FaultKind;
use crate::folder::{self, Description};
use crate::league::{League, Progress};
use crate::machine::{lock, most_bots};
use crate::players::{Competitor, play};
use crate::pool::{Assignment, Pool, Task};
use crate::trial::{TRIAL_SEED, Trial, try_all};
use crate::{
    entry::Entry, error::LeagueError, feedback::feedback, games_file::GamesFile, marks, migration,
};
use crate::{report::report, results::Results, schedule::Schedule, standings::Standings};
use std::sync::{Mutex, PoisonError};
use std::{collections::BTreeSet, path::Path};
use tabletop::Game;
use tabletop_files::FileError;
use tabletop_text::Narrator;

/// A few entries have a long run of deals. It is cut up, so that every thread gets a share.
const MOST_DEALS_PER_TASK: usize = 64;

/// What the threads share.
struct Shared<'a, G> {
    pool: Pool<Competitor<G>>,
    results: Results<'a>,
    log: GamesFile,
    failure: Option<FileError>,
}

impl<N: Narrator> League<'_, N> {
    /// The seed that the league in `folder` was begun with, if there is one.
    pub fn seed_in(folder: &Path) -> Option<u64> {
        folder::read_json::<serde_json::Value>(&folder.join(folder::DESCRIPTION)).ok()??["seed"]
            .as_u64()
    }

    /// Only tries each outside program, in a few games that ask it for every kind of move. Nothing
    /// is written. After an interruption, those that were not tried are left out.
    pub fn check(mut self) -> Result<Vec<Trial>, LeagueError> {
        self.admit_entries()?;
        let trials = try_all(&self, self.seed, &Vec::from_iter(0..self.entries.len()), None)?;
        self.machine.check_sound().map(|()| trials)
    }

    /// Plays the games that `folder` does not have yet, and writes the results there.
    ///
    /// It fails if there are too few entries for one table, if `folder` cannot be written, or if it
    /// holds a league with other entries or settings. Nothing that a bot does is an error.
    pub fn run(mut self, folder: &Path) -> Result<Standings, LeagueError> {
        self.admit_entries()?;
        let (entries, seats) = (self.entries.len(), N::Game::SEATS);
        if entries < seats {
            return Err(LeagueError::TooFew { entries, seats });
        }
        let stored = folder::read_json(&folder.join(folder::DESCRIPTION))?;
        let (as_of_today, mut warnings) = migration::upgrade(&mut self, stored.clone(), folder)?;
        let mut standings =
            run(&self, Description::claim(&self, stored.zip(as_of_today), folder)?, folder)?;
        standings.warnings.append(&mut warnings);
        Ok(standings)
    }
}

fn run<N: Narrator>(
    league: &League<N>,
    mut description: Description,
    path: &Path,
) -> Result<Standings, LeagueError> {
    let mut log = GamesFile::open(&path.join(folder::GAMES))?;
    let folders = EntryFolder::create_all(league.entries.iter().map(Entry::label), path)?;
    let trials = trials(league, path, &folders, &mut log, description.was_stricter(league))?;
    if !league.machine.is_stopping() {
        description.update(league, path)?;
    }

    let entries = &league.entries;
    let is_let_in = |&entry: &usize| {
        !trials.iter().any(|trial| trial.withdrawn && trial.name == entries[entry].name())
    };
    let mut let_in: Vec<_> = (0..entries.len()).filter(is_let_in).collect();
    // By name, so that the order of a roster's rows does not matter.
    let_in.sort_by_key(|&entry| entries[entry].name());
    let schedule = Schedule::new(let_in, N::Game::SEATS, league.games, league.seed);
    let mut results = Results::new(entries, &trials, &schedule, league.games);
    log.read(|line| results.add(line))?;

    let tasks = tasks(&schedule, &results, N::Game::SEATS);
    let games = tasks.iter().map(|task| (task.deals.len() * N::Game::SEATS) as u64).sum();
    (league.progress)(Progress::Playing(games));
    let threads = league.machine.threads(tasks.len(), N::Game::SEATS)?;
    let pool = Pool::new(tasks, entries.len(), most_bots(threads.current_num_threads()));
    let shared = Mutex::new(Shared { pool, results, log, failure: None });
    threads.broadcast(|_| {
        work(league, &schedule, &folders, &shared);
        // Ending a bot takes a moment, so the lock is not held for it.
        std::iter::from_fn(|| lock(&shared).pool.remove_idle()).for_each(drop);
    });
    let Shared { results, failure, log: _locked, .. } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(()), Err)?;
    let marks = marks::for_all(league, &trials, &folders)?;
    if !description.was_stricter(league) {
        description.update(league, path)?;
    }
    league.machine.check_sound()?;

    let mut standings =
        Standings::new(league.seed, entries, &results, !league.machine.is_stopping());
    for row in standings.rows.iter().filter(|row| !entries[row.entry].is_built_in()) {
        let folder = &folders[row.entry];
        let trial = trials.iter().find(|trial| trial.name == row.name);
        let page = feedback::<N>(row, trial, marks[row.entry].as_ref(), folder);
        folder::replace(&folder.path.join(PAGE), page.as_bytes())?;
    }
    folder::replace(
        &path.join(folder::REPORT),
        report(league, &standings, &trials, &folders).as_bytes(),
    )?;
    let not_started =
        trials.iter().filter(|trial| trial.withdrawn && trial.kind == Some(FaultKind::NotStarted));
    if let count @ 1.. = not_started.count() {
        standings.warnings.push(format!("{count} of the entries could not be started; if this machine lacks what they need, install it and run this again"));
    }
    // On Windows, a spreadsheet keeps others from replacing a file that it has open.
    let sheet = standings.sheet();
    if let Err(why) = folder::replace(&path.join(folder::STANDINGS), sheet.as_bytes()) {
        let other = format!("standings-after-{}-games.csv", standings.games);
        folder::replace(&path.join(&other), sheet.as_bytes())?;
        standings
            .warnings
            .push(format!("{why}; it may be open elsewhere, so see {other} beside it"));
    }
    Ok(standings)
}

/// Each entry's trial. They are stored, as the schedule depends on who passed. If an entry is let
/// in only now, or lost games to a limit that is now longer, the games begin again.
fn trials<N: Narrator>(
    league: &League<N>,
    path: &Path,
    folders: &[EntryFolder],
    log: &mut GamesFile,
    has_more_time: bool,
) -> Result<Vec<Trial>, LeagueError> {
    let stored = migration::read_trials(path)?;
    let (mut has_games, mut were_late) = (false, BTreeSet::new());
    log.read(|line| {
        has_games = true;
        let late = line.forfeits.iter().filter(|fault| fault.timed_out && has_more_time);
        were_late.extend(late.filter_map(|fault| line.seats.get(fault.seat).cloned()));
        Ok(())
    })?;
    let confined = league.machine.sandbox.is_some();
    let (mut trials, mut due, mut doubted) = (Vec::new(), Vec::new(), Vec::new());
    for (at, entry) in league.entries.iter().enumerate().filter(|(_, entry)| !entry.is_built_in()) {
        let is_out_of_date = |trial: &&Trial| {
            has_more_time && trial.kind == Some(FaultKind::Timeout)
                || trial.withdrawn && trial.confined == Some(!confined)
        };
        let old = stored
            .iter()
            .find(|trial| trial.name == entry.name)
            .filter(|trial| !is_out_of_date(trial));
        if old.is_none() || were_late.contains(entry.name()) {
            folders[at].forget_forfeits();
        }
        match old {
            None => due.push(at),
            Some(old) if !old.withdrawn && old.confined != Some(confined) => doubted.push(at),
            Some(old) => {
                _ = old
                    .program
                    .clone()
                    .zip(old.way.clone())
                    .map(|tried| entry.tried.set(tried.into()));
                trials.push(old.clone());
            }
        }
    }
    // One that played outside the sandbox may need something that it now lacks, and is not to blame for that.
    for again in try_all(league, TRIAL_SEED, &doubted, None)? {
        let old = stored.iter().find(|old| old.name == again.name).expect("it was tried before");
        if again.withdrawn || old.program.is_some() && old.program != again.program {
            let difference = format!(
                "the program of \"{}\" played before, and does not now; if the league began with no sandbox, give --no-sandbox",
                again.name
            );
            return Err(LeagueError::Changed { folder: path.into(), difference });
        }
        trials.push(Trial {
            program: again.program,
            way: again.way,
            confined: again.confined,
            remarks: again.remarks,
            ..old.clone()
        });
    }
    trials.extend(try_all(league, TRIAL_SEED, &due, Some(folders))?);
    if league.machine.is_stopping() && has_games {
        return Ok(stored);
    }
    let has_turned = |new: &Trial| {
        let old = stored.iter().find(|old| old.name == new.name && !old.withdrawn);
        old.is_some() == new.withdrawn
            || old.is_some_and(|old| old.program.is_some() && old.program != new.program)
    };
    if has_games && (!were_late.is_empty() || trials.iter().any(has_turned)) {
        log.set_aside()?;
    }
    let is_lasting = |trial: &&Trial| !trial.withdrawn || trial.kind != Some(FaultKind::NotStarted);
    folder::write_json(
        &path.join(folder::TRIALS),
        &Vec::from_iter(trials.iter().filter(is_lasting)),
    )?;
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
fn work<N: Narrator>(
    league: &League<N>,
    schedule: &Schedule,
    folders: &[EntryFolder],
    shared: &Mutex<Shared<N::Game>>,
) -> Option<()> {
    let unless_failed = || Some(lock(shared)).filter(|shared| shared.failure.is_none());
    while !league.machine.is_stopping() {
        let Assignment { task, bots, to_end } = unless_failed()?.pool.take()?;
        drop(to_end);
        let new = |entry: usize| Competitor::new(league, &league.entries[entry], &folders[entry]);
        let bots = task.entries.iter().zip(bots);
        let mut players: Vec<_> = bots
            .map(|(&entry, bot)| Some((entry, bot.or_else(|| new(entry))?)))
            .collect::<Option<_>>()?;

        for game in
            task.deals.iter().flat_map(|&deal| (0..N::Game::SEATS).map(move |turn| (deal, turn)))
        {
            let seating = Results::seating(schedule, game);
            if unless_failed()?.results.is_due(game, &seating) {
                players.sort_by_key(|(entry, _)| seating.iter().position(|seated| seated == entry));
                let mut seated: Vec<_> = players.iter_mut().map(|(_, player)| player).collect();
                let names = seating.iter().map(|&entry| league.entries[entry].name().into());
                let played = play(league, league.seed, game, &mut seated, &Vec::from_iter(names))?;
                played.keep_evidence(league, |seat| &folders[seating[seat]]);
                let mut shared = unless_failed()?;
                shared.failure = shared.log.append(&played.line).err();
                shared.results.add(played.line).expect("the game is due, and follows the schedule");
            }
            (league.progress)(Progress::OneDone);
        }
        let mut shared = lock(shared);
        players.into_iter().for_each(|(entry, player)| shared.pool.give_back(entry, player));
    }
    None
}
