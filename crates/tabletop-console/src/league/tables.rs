//! A league's results as they are printed.

use crate::say;
use crate::text::{BOLD, fit, paint, widest};
use tabletop_league::{Grade, Placing, Standings};

pub(super) fn marks(standings: &Standings) -> String {
    let (rows, width) = (standings.by_mark(), names_width(standings));
    let heading = format!("Mark  95% interval  {} Program", fit("Student", width));
    let mut out = format!("\n{}\n", paint(BOLD, heading));
    for Placing { label, grade, .. } in &rows {
        let mark = match grade {
            Grade { mark: Some(mark), mark_low: Some(low), mark_high: Some(high), .. } => {
                format!("{mark:4}  {low:3} to {high:3}")
            }
            _ => "   -".into(),
        };
        say!(out, "{mark:19} {} {}", fit(label, width), grade.program.as_deref().unwrap_or("-"));
    }
    // The fault of one that does not play is told after the ratings.
    for Placing { label, grade, .. } in rows.iter().filter(|row| {
        row.grade.status != Grade::PLAIN && !(row.withdrawn && row.grade.mark <= Some(0))
    }) {
        say!(out, "\n{label}: {}", grade.status);
    }
    out
}

pub(super) fn ratings(standings: &Standings) -> String {
    let width = names_width(standings);
    let heading =
        format!("Rank  {} Rating  95% interval    Games    Won  Forfeits", fit("Entry", width));
    let mut out = format!("\n{}\n", paint(BOLD, heading));
    for row in &standings.rows {
        let rating = match row.rating.zip(row.low.zip(row.high)) {
            Some((rating, (low, high))) => format!("{rating:6.0}  {low:4.0} to {high:4.0}"),
            None => if row.withdrawn { "withdrawn" } else { "absent" }.into(),
        };
        let close = if row.close_to_next { '*' } else { ' ' };
        let won = 100.0 * row.wins as f64 / row.games.max(1) as f64;
        let (name, games, forfeits) = (fit(&row.label, width), row.games, row.forfeits);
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

fn names_width(standings: &Standings) -> usize {
    1 + widest(standings.rows.iter().map(|row| &*row.label).chain(["Student"]))
}
