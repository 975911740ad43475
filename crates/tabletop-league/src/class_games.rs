//! Playing the games between the entries, on every thread.

use crate::league::{League, Progress};
use crate::play::{Deal, play};
use crate::pool::{Assignment, Pool, Task};
use crate::{competitor::Competitor, entrant::Entrant, error::LeagueError, games_file::GamesFile};
use crate::{lock::lock, machine::most_bots, results::Results};
use std::sync::Mutex;
use tabletop::Game;
use tabletop_files::FileError;
use tabletop_text::Narrator;

/// A few entries have a long run of fixtures. It is cut up, so that every thread gets a share.
const MOST_FIXTURES_PER_TASK: usize = 64;

/// What the threads share.
struct Shared<'a, G> {
    pool: Pool<Competitor<G>>,
    results: &'a mut Results,
    file: &'a mut GamesFile,
    failure: Option<FileError>,
}

/// Adds the games in `file` to the `results`, and then plays those that are still due.
pub(crate) fn play_all<N: Narrator>(
    league: &League<N>,
    entrants: &[Entrant],
    results: &mut Results,
    file: &mut GamesFile,
) -> Result<(), LeagueError> {
    file.read(|line| results.add(line))?;
    let tasks = tasks(results, N::Game::SEATS);
    let games = tasks.iter().map(|task| (task.fixtures.len() * N::Game::SEATS) as u64).sum();
    (league.progress)(Progress::Playing(games));
    let threads = league.machine.threads(tasks.len(), N::Game::SEATS)?;
    let pool = Pool::new(tasks, entrants.len(), most_bots(threads.current_num_threads()));
    let shared = Mutex::new(Shared { pool, results, file, failure: None });
    threads.broadcast(|_| {
        work(league, entrants, &shared);
        // Ending a bot takes a moment, so the lock is not held for it.
        std::iter::from_fn(|| lock(&shared).pool.remove_idle()).for_each(drop);
    });
    lock(&shared).failure.take().map_or(Ok(()), |failure| Err(failure.into()))
}

/// The fixtures that are due, by group.
fn tasks(results: &Results, seats: usize) -> Vec<Task> {
    let mut tasks = Vec::new();
    for mut fixtures in results.schedule.fixtures_by_group() {
        let entries = results.schedule.group(fixtures[0]);
        fixtures.retain(|&fixture| (0..seats).any(|rotation| results.is_due((fixture, rotation))));
        let task = |fixtures: &[u64]| Task { entries: entries.clone(), fixtures: fixtures.into() };
        tasks.extend(fixtures.chunks(MOST_FIXTURES_PER_TASK).map(task));
    }
    tasks
}

/// Plays tasks. It returns when none is left, or the league has been interrupted or has failed.
fn work<N: Narrator>(
    league: &League<N>,
    entrants: &[Entrant],
    shared: &Mutex<Shared<N::Game>>,
) -> Option<()> {
    let unless_failed = || Some(lock(shared)).filter(|shared| shared.failure.is_none());
    while !league.machine.is_stopping() {
        let Assignment { task, bots, to_end } = unless_failed()?.pool.take()?;
        drop(to_end);
        let mut players = Vec::new();
        for (&entry, running) in task.entries.iter().zip(bots) {
            players.push((entry, running.or_else(|| entrants[entry].competitor(league))?));
        }
        let rotations = |&fixture| (0..N::Game::SEATS).map(move |rotation| (fixture, rotation));
        for game @ (_, rotation) in task.fixtures.iter().flat_map(rotations) {
            let due = |results: &Results| {
                results.is_due(game).then(|| (results.deal(game), results.seating(game)))
            };
            let due = due(unless_failed()?.results);
            if let Some((number, seating)) = due {
                players.sort_by_key(|(entry, _)| seating.iter().position(|seated| seated == entry));
                let mut seated = Vec::from_iter(players.iter_mut().map(|(_, player)| player));
                let names =
                    Vec::from_iter(seating.iter().map(|&at| entrants[at].entry.name.clone()));
                let deal = Deal { seed: league.seed, number, rotation };
                let played = play(league, deal, &mut seated, &names)?;
                played.keep_evidence(league, |seat| &entrants[seating[seat.index()]].folder);
                let mut shared = unless_failed()?;
                shared.failure = shared.file.append(&played.line).err();
                shared.results.add(played.line).expect("the game is due, and follows the schedule");
            }
            (league.progress)(Progress::OneDone);
        }
        let mut shared = lock(shared);
        players.into_iter().for_each(|(entry, player)| shared.pool.give_back(entry, player));
    }
    None
}
