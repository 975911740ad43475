//! A simulation's report, as tables and a histogram.

use crate::text::{BLUE, BOLD, fit, paint, widest};
use crate::{Screen, say};
use tabletop_arena::{Rate, Report};

const HISTOGRAM_ROWS: usize = 20;
const HISTOGRAM_COLUMNS: usize = 40;

pub(super) fn draw_report(out: &mut String, report: &Report, names: &[String], screen: Screen) {
    say!(out, "Games: {}", report.games);
    let entries = names.iter().zip(&report.wins).enumerate();
    let entries = entries.map(|(at, (name, &wins))| (format!("{at}: {name}"), wins, report.games));
    *out +=
        &rate_table("Wins by entry", entries.chain([("draws".into(), report.draws, report.games)]));

    let title = format!("Game length: mean {:.2} rounds", report.mean_rounds());
    say!(out, "\n{}", paint(BOLD, title));
    let counts = &report.games_by_rounds;
    let shortest = counts.iter().position(|&games| games > 0).unwrap_or(0);
    // The longest thousandth shares the last row, or a long tail would squash all the others.
    let mut beyond = report.games;
    let in_tail = |games: &u64| {
        beyond -= games;
        beyond <= report.games / 1_000
    };
    let tail = counts.iter().position(in_tail).map_or(0, |last| last + 1);
    let step = (tail - shortest).div_ceil(HISTOGRAM_ROWS).max(1);
    let mut ranges: Vec<_> =
        (shortest..tail).step_by(step).map(|from| from..tail.min(from + step)).collect();
    ranges.extend(Some(tail..counts.len()).filter(|tail| !tail.is_empty()));
    let rows: Vec<(_, u64)> =
        ranges.into_iter().map(|range| (range.clone(), counts[range].iter().sum())).collect();
    let most = rows.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let columns = screen.columns.saturating_sub(24).min(HISTOGRAM_COLUMNS);
    for (rounds, games) in rows {
        let label = if rounds.len() == 1 {
            rounds.start.to_string()
        } else {
            format!("{}-{}", rounds.start, rounds.end - 1)
        };
        let length = (columns as f64 * games as f64 / most as f64).round() as usize;
        let bar = if screen.rich { screen.glyph("▇", "#") } else { "#" }.repeat(length);
        say!(out, "  {label:>11} {} {games}", paint(BLUE, fit(&bar, columns)));
    }
}

/// A titled table of rates. Each row is a label, and how many out of how many.
pub fn rate_table(title: &str, rows: impl IntoIterator<Item = (String, u64, u64)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let labels = widest(rows.iter().map(|(label, ..)| label)).min(30);
    let mut out = format!("\n{}, with 95% intervals\n", paint(BOLD, title));
    for (label, hits, trials) in rows {
        let rate = if trials == 0 { "-".into() } else { Rate::new(hits, trials).to_string() };
        let (share, interval) = rate.split_once(' ').unwrap_or((&rate, ""));
        say!(out, "  {} {share:>6} {interval:16} {hits} of {trials}", fit(&label, labels));
    }
    out
}
