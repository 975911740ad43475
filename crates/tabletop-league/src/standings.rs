//! The table of results.

use crate::entry::Entry;
use crate::rating::{RatedGame, Ratings};
use crate::results::{Conduct, RankedGame, Results};
use serde::Serialize;
use tabletop_files::spreadsheet::{BYTE_ORDER_MARK, Cells, Terminator, as_text};

const COLUMNS: &str =
    "rank,name,rating,low,high,games,wins,forfeits,microseconds_per_move,withdrawn";

/// A league's results.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    pub seed: u64,
    /// The games that count: those of whole deals between entries that were not withdrawn.
    pub games: u64,
    /// The players' moves in those games.
    pub decisions: u64,
    /// Whether every game has been played.
    pub finished: bool,
    /// The best first, and the withdrawn last.
    #[serde(rename = "standings")]
    pub rows: Vec<Placing>,
    /// Each file that could not be replaced, and where its new content is instead.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// One entry's results.
#[derive(Clone, Debug, Serialize)]
pub struct Placing {
    /// Its place, from 1.
    pub rank: usize,
    pub name: String,
    /// What people know it by: see [`Entry::label`].
    pub label: String,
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
    /// The table as a CSV file.
    pub(crate) fn sheet(&self) -> String {
        let mut sheet = Cells::new(Terminator::CRLF);
        for row in &self.rows {
            cells(row).iter().fold(&mut sheet, Cells::add).end_row();
        }
        format!("{BYTE_ORDER_MARK}{COLUMNS}\r\n{}", sheet.into_text())
    }

    pub(crate) fn new(seed: u64, entries: &[Entry], results: &Results, finished: bool) -> Self {
        let games = counted_games(results);
        let (mut counts, mut beaten) =
            (vec![[0; 3]; entries.len()], vec![vec![0; entries.len()]; entries.len()]);
        for (_, game) in &games {
            for &entry in &game.players {
                let own = [true, game.winner == Some(entry), game.forfeited.contains(&entry)];
                counts[entry].iter_mut().zip(own).for_each(|(count, is)| *count += u64::from(is));
                if let Some(winner) = game.winner.filter(|&winner| winner != entry) {
                    beaten[winner][entry] += 1;
                }
            }
        }

        let (mut rated, mut withdrawn): (Vec<_>, Vec<_>) =
            (0..entries.len()).partition(|&entry| !results.conduct[entry].withdrawn);
        let numbers: Vec<_> =
            (0..entries.len()).map(|entry| rated.binary_search(&entry).unwrap_or(0)).collect();
        let ratings = fit(rated.len(), &numbers, &games);
        let tenths = |rating: f64| (10.0 * rating).round() / 10.0;
        let rating = |entry: usize| tenths(ratings.rating(numbers[entry]));
        rated.sort_by(|&a, &b| {
            rating(b).total_cmp(&rating(a)).then(entries[a].name().cmp(entries[b].name()))
        });
        withdrawn.sort_by_key(|&entry| entries[entry].name());
        let order = [&rated[..], &withdrawn].concat();

        let row = |(at, &entry): (usize, &usize)| {
            let Conduct { games, wins, forfeits, withdrawn, .. } = results.conduct[entry];
            let Conduct { timed: [moves, microseconds], ref causes, .. } = results.conduct[entry];
            let [games, wins, forfeits] =
                if withdrawn { [games, wins, forfeits] } else { counts[entry] };
            let (low, high) = (!withdrawn).then(|| ratings.interval(numbers[entry])).unzip();
            Placing {
                rank: at + 1,
                name: entries[entry].name().into(),
                label: entries[entry].label().into(),
                rating: (!withdrawn).then(|| rating(entry)),
                low: low.map(tenths),
                high: high.map(tenths),
                games,
                wins,
                forfeits,
                withdrawn,
                close_to_next: rated
                    .get(at + 1)
                    .is_some_and(|&next| !ratings.are_distinct(numbers[entry], numbers[next])),
                faults: causes.clone(),
                seconds_per_move: (moves > 0).then(|| microseconds as f64 / 1e6 / moves as f64),
                wins_against: order.iter().map(|&other| beaten[entry][other]).collect(),
                entry,
            }
        };
        let decisions = games.iter().fold(0, |sum, (_, game)| game.decisions.saturating_add(sum));
        Self {
            seed,
            warnings: Vec::new(),
            games: games.len() as u64,
            decisions,
            finished,
            rows: order.iter().enumerate().map(row).collect(),
        }
    }
}

/// Part of a deal would favour whoever had the lucky seat, and a withdrawn entry's games would
/// favour whoever met it.
fn counted_games<'a>(results: &'a Results) -> Vec<(u64, &'a RankedGame)> {
    let games: Vec<_> = results.games.iter().map(|(&(deal, _), game)| (deal, game)).collect();
    let counts = |deal: &&[(u64, &RankedGame)]| {
        deal.len() == deal[0].1.players.len() && !results.has_withdrawn(&deal[0].1.players)
    };
    games.chunk_by(|a, b| a.0 == b.0).filter(counts).flatten().copied().collect()
}

/// `numbers` has, by entry, its number among the `rated`.
fn fit(rated: usize, numbers: &[usize], games: &[(u64, &RankedGame)]) -> Ratings {
    let renumbered = |(_, game): &(u64, &RankedGame)| {
        let mut players: Vec<_> = game.players.iter().map(|&entry| numbers[entry]).collect();
        players.sort();
        players
    };
    let players: Vec<_> = games.iter().map(renumbered).collect();
    let won = games.iter().zip(&players).filter_map(|(&(deal, game), players)| {
        Some(RatedGame { deal, players, winner: numbers[game.winner?] })
    });
    Ratings::fit(rated, &won.collect::<Vec<_>>())
}

fn cells(row: &Placing) -> Vec<String> {
    // Whole numbers read the same whether a country writes a decimal point or a comma.
    let whole = |number: Option<f64>| number.map(|n| format!("{n:.0}")).unwrap_or_default();
    let cause = row.faults.first().filter(|_| row.withdrawn);
    vec![
        row.rank.to_string(),
        as_text(&row.label),
        whole(row.rating),
        whole(row.low),
        whole(row.high),
        row.games.to_string(),
        row.wins.to_string(),
        row.forfeits.to_string(),
        whole(row.seconds_per_move.map(|seconds| 1e6 * seconds)),
        as_text(cause.map_or("", String::as_str)),
    ]
}
