//! How people have done against each opponent, in the kept games and in those before them.

use crate::{
    ConsoleGame, GameOf,
    kept::{self, state_folder},
};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use tabletop::{Log, Seat, record::Header};
use tabletop_session::{HUMAN, people_in};
use tabletop_text::{Narrator, join};

/// One person's part in one finished game. A line of the results file holds one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// With the seed and the game's number, this tells the same game from another.
    record: u32,
    seed: Option<u64>,
    game_number: u64,
    #[serde(flatten)]
    pairing: Pairing,
    pub(crate) won: bool,
}

/// A person, and who they played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Pairing {
    /// `None` for someone who played alone against bots.
    pub(crate) name: Option<String>,
    /// Each kind of opponent once, in alphabetical order.
    pub(crate) against: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WinCount {
    won: u64,
    played: u64,
}

impl WinCount {
    pub(crate) fn add(&mut self, won: bool) {
        self.won += u64::from(won);
        self.played += 1;
    }
}

impl fmt::Display for WinCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "won {} of {}", self.won, self.played)
    }
}

impl Pairing {
    pub(crate) fn new(players: &[String], seat: Seat, name: Option<&str>) -> Self {
        let others = players.iter().enumerate().filter(|&(at, _)| at != seat.index());
        let against: BTreeSet<_> = others.map(|(_, player)| player.clone()).collect();
        let name = name.filter(|_| against.contains(HUMAN)).map(String::from);
        Self { name, against: against.into_iter().collect() }
    }

    pub(crate) fn opponents(&self) -> String {
        join(
            self.against.iter().map(|player| if player == HUMAN { "people" } else { player }),
            ", ",
        )
    }
}

/// A result for each person in `game`, or none if it is not over.
pub(crate) fn of_game<C: ConsoleGame>(record: u32, game: &Log<GameOf<C>>) -> Vec<GameResult> {
    let (header, outcome) = (game.header(), game.outcome());
    let names = C::Narrator::names_in(header).ok();
    let result = |seat| {
        let name = names.as_ref().map(|names| &names[seat]);
        let pairing = Pairing::new(header.seats.as_deref()?, seat, name);
        let won = outcome?.winner == Some(seat);
        let Header { seed, game_number, .. } = *header;
        Some(GameResult { record, seed, game_number, pairing, won })
    };
    people_in(header).filter_map(result).collect()
}

fn file(program: &str) -> Result<PathBuf> {
    Ok(state_folder(program)?.join("results.jsonl"))
}

/// Replaces the oldest records with their results. One that is being played stays, and so does one
/// whose results cannot be stored.
pub(crate) fn archive_old_records<C: ConsoleGame>() {
    for old in kept::surplus::<C>().into_iter().flatten() {
        if File::open(&old.path).is_ok_and(|file| file.try_lock().is_ok())
            && archive::<C>(&old).is_ok()
        {
            _ = fs::remove_file(old.path);
        }
    }
}

fn archive<C: ConsoleGame>(record: &kept::KeptRecord<GameOf<C>>) -> Result<()> {
    // The first line end closes any line that a crash left open.
    let mut lines = String::from("\n");
    for result in record.games.iter().flat_map(|game| of_game::<C>(record.number, game)) {
        lines += &(serde_json::to_string(&result)? + "\n");
    }
    let mut file = File::options().create(true).append(true).open(file(C::PROGRAM)?)?;
    file.write_all(lines.as_bytes())?;
    Ok(file.sync_data()?)
}

/// Every result so far. A game that is both kept and archived counts once.
pub(crate) fn win_counts<C: ConsoleGame>(
    kept: &[kept::KeptRecord<GameOf<C>>],
) -> BTreeMap<Pairing, WinCount> {
    let archived = file(C::PROGRAM).ok().and_then(|file| fs::read(file).ok()).unwrap_or_default();
    let lines = archived.split(|&byte| byte == b'\n');
    let mut results: BTreeSet<GameResult> =
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    for record in kept {
        results.extend(record.games.iter().flat_map(|game| of_game::<C>(record.number, game)));
    }
    let mut win_counts = BTreeMap::<_, WinCount>::new();
    for result in results {
        win_counts.entry(result.pairing).or_default().add(result.won);
    }
    win_counts
}
