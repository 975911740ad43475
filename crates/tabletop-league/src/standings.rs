//! The table of results.

use crate::rating::{RatedGame, Ratings};
use crate::results::{Conduct, RankedGame, Results};
use crate::{description::Changes, entrant::Entrant, grade::Grade, league::League, marks::Marks};
use serde::Serialize;
use std::{cmp::Reverse, path::PathBuf};
use tabletop_text::Narrator;

/// A league's results.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standings {
    pub seed: u64,
    /// The games that count: those between entries that were not withdrawn, once each has had every seat.
    pub games: u64,
    /// The players' moves in those games.
    pub decisions: u64,
    /// Whether every game has been played.
    pub finished: bool,
    /// From the highest rating. Those with none come last.
    #[serde(rename = "standings")]
    pub rows: Vec<Placing>,
    /// What an update took in.
    #[serde(skip)]
    pub changes: Changes,
    /// Where the results that this run replaced are kept.
    #[serde(skip)]
    pub earlier: Option<PathBuf>,
    /// What the teacher must know before using the files.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// One entry's results.
#[derive(Clone, Debug, Serialize)]
pub struct Placing {
    /// Its place, from 1.
    pub rank: usize,
    pub name: String,
    /// What people know it by: see [`Entry::label`](crate::Entry::label).
    pub label: String,
    #[serde(flatten)]
    pub grade: Grade,
    /// Its rating, to a tenth of a point. An entry that was withdrawn has none.
    pub rating: Option<f64>,
    /// The low end of the rating's 95% interval.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// Its games that count, or all that it played if it was withdrawn.
    pub games: u64,
    /// Those that it won.
    pub wins: u64,
    /// Those that it forfeited.
    pub forfeits: u64,
    /// Whether it failed so often that it was taken out.
    pub withdrawn: bool,
    /// Whether the games cannot tell it from the entry that is ranked next.
    pub close_to_next: bool,
    /// Its first few different faults, each to follow its name.
    pub faults: Vec<String>,
    /// The mean time for a move. It is left out of the JSON, which a seed reproduces.
    #[serde(skip)]
    pub seconds_per_move: Option<f64>,
    /// By rank, the games that it won with that entry at the table.
    #[serde(skip)]
    pub wins_against: Vec<u64>,
    /// Its number among the league's entries.
    #[serde(skip)]
    pub(crate) entry: usize,
}

impl Standings {
    /// The rows of all but the built-in bots, from the highest mark.
    pub fn by_mark(&self) -> Vec<&Placing> {
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| !row.grade.status.is_empty()));
        rows.sort_by_key(|row| (Reverse(row.grade.mark), &row.label));
        rows
    }

    /// The `marks` go by entry.
    pub(crate) fn new<N: Narrator>(
        league: &League<N>,
        entrants: &[Entrant],
        results: &Results,
        mut marks: Vec<Option<Marks>>,
    ) -> Self {
        let (entries, games) = (&league.entries, counted_games(results));
        let mut counts = vec![[0; 3]; entries.len()];
        let mut beaten = vec![vec![0; entries.len()]; entries.len()];
        for game in &games {
            for &entry in &game.players {
                let own = [true, game.winner == Some(entry), game.forfeited.contains(&entry)];
                counts[entry].iter_mut().zip(own).for_each(|(count, is)| *count += u64::from(is));
                if let Some(winner) = game.winner.filter(|&winner| winner != entry) {
                    beaten[winner][entry] += 1;
                }
            }
        }

        let is_rated =
            |&entry: &usize| !results.conduct[entry].withdrawn && !entries[entry].is_absent;
        let rated = Vec::from_iter((0..entries.len()).filter(is_rated));
        let ratings = fit(&rated, &games);
        let number = |entry: usize| rated.binary_search(&entry).ok();
        let tenths = |rating: f64| (10.0 * rating).round() / 10.0;
        let rating = |entry: usize| Some(tenths(ratings.rating(number(entry)?)));
        let mut order = Vec::from_iter(0..entries.len());
        order.sort_by_key(|&entry| {
            (
                Reverse(rating(entry).map(|rating| (10.0 * rating).round() as i64)),
                &entries[entry].name,
            )
        });

        let row = |(at, &entry): (usize, &usize)| {
            let Conduct { games, wins, forfeits, withdrawn, .. } = results.conduct[entry];
            let Conduct { timed: [moves, microseconds], ref causes, .. } = results.conduct[entry];
            let [games, wins, forfeits] =
                if withdrawn { [games, wins, forfeits] } else { counts[entry] };
            let (low, high) = number(entry).map(|own| ratings.interval(own)).unzip();
            let with_next = number(entry).zip(order.get(at + 1).and_then(|&next| number(next)));
            Placing {
                rank: at + 1,
                name: entries[entry].name.clone(),
                label: entries[entry].label.clone(),
                grade: Grade::new(&entrants[entry], marks[entry].take(), entrants),
                rating: rating(entry),
                low: low.map(tenths),
                high: high.map(tenths),
                games,
                wins,
                forfeits,
                withdrawn,
                close_to_next: with_next
                    .is_some_and(|(own, next)| !ratings.are_distinct(own, next)),
                faults: causes.clone(),
                seconds_per_move: (moves > 0).then(|| microseconds as f64 / 1e6 / moves as f64),
                wins_against: order.iter().map(|&other| beaten[entry][other]).collect(),
                entry,
            }
        };
        Self {
            seed: league.seed,
            games: games.len() as u64,
            decisions: games.iter().fold(0, |sum, game| game.decisions.saturating_add(sum)),
            finished: !league.machine.is_stopping(),
            rows: order.iter().enumerate().map(row).collect(),
            ..Self::default()
        }
    }
}

/// Part of a fixture would favour whoever had the lucky seat, and a withdrawn entry's games would
/// favour whoever met it.
fn counted_games(results: &Results) -> Vec<&RankedGame> {
    let games = Vec::from_iter(results.games.iter().map(|(&(fixture, _), game)| (fixture, game)));
    let counts = |fixture: &&[(u64, &RankedGame)]| {
        let players = &fixture[0].1.players;
        fixture.len() == players.len() && !results.has_withdrawn(players)
    };
    games.chunk_by(|a, b| a.0 == b.0).filter(counts).flatten().map(|&(_, game)| game).collect()
}

/// Each entry's number in the ratings is its place among the `rated`.
fn fit(rated: &[usize], games: &[&RankedGame]) -> Ratings {
    let number = |entry: &usize| rated.binary_search(entry).ok();
    let renumbered = |game: &&RankedGame| {
        let mut players = Vec::from_iter(game.players.iter().filter_map(number));
        players.sort();
        players
    };
    let players = Vec::from_iter(games.iter().map(renumbered));
    let won = games.iter().zip(&players).filter_map(|(game, players)| {
        Some(RatedGame { deal: game.deal, players, winner: number(&game.winner?)? })
    });
    Ratings::fit(rated.len(), &Vec::from_iter(won))
}
