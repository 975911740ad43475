//! The standings as a sheet and as a page.

use super::folder::EntryFolder;
use super::standings::{Standing, Standings};
use crate::spreadsheet::{BYTE_ORDER_MARK, text_cell};
use std::fmt::Write;

pub(super) fn csv(standings: &Standings) -> String {
    let mut out = format!(
        "{BYTE_ORDER_MARK}rank,name,rating,low,high,games,wins,forfeits,microseconds_per_move,withdrawn\r\n"
    );
    for row in &standings.rows {
        // Whole numbers read the same whether a country writes a decimal point or a comma.
        let microseconds = row.seconds_per_move.map(|seconds| 1e6 * seconds);
        let [rating, low, high, time] = [row.rating, row.low, row.high, microseconds].map(whole);
        let cause = row
            .faults
            .first()
            .filter(|_| row.withdrawn)
            .map(|cause| text_cell(cause))
            .unwrap_or_default();
        let (name, Standing { rank, games, wins, forfeits, .. }) = (text_cell(&row.name), row);
        _ = write!(
            out,
            "{rank},{name},{rating},{low},{high},{games},{wins},{forfeits},{time},{cause}\r\n"
        );
    }
    out
}

pub(super) fn html(standings: &Standings, game: &str, folders: &[EntryFolder]) -> String {
    let rated: Vec<_> = standings.rows.iter().filter(|row| !row.withdrawn).collect();
    let Standings { seed, games, .. } = standings;
    let state =
        if standings.finished { "" } else { " <b>The league was stopped before its end.</b>" };
    let (entries, style) = (standings.rows.len(), include_str!("output/report.css"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>League results</title><style>{style}</style>
<main><h1>League results</h1>
<p>{entries} entries, {games} games of <code>{game}</code>, seed {seed}.{state}</p>
<h2>Ratings</h2>
<p>The mean rating is 1500, and 400 points more means ten times as many wins. Each bar is a 95% interval.
A <b>≈</b> marks an entry that these games cannot tell from the next, so their order may be luck.</p>
{}
<h2>Who beats whom</h2>
<p>Of the games that one of two entries won while both were at the table, the percentage that the row's entry won.
Columns are numbered by rank.</p>
{}
<h2>Faults</h2>
{}
</main></html>
"#,
        ratings(&standings.rows, &rated),
        head_to_head(&rated),
        faults(&standings.rows, folders),
    )
}

fn ratings(rows: &[Standing], rated: &[&Standing]) -> String {
    let lowest = rated.iter().filter_map(|row| row.low).fold(1_450.0, f64::min);
    let highest = rated.iter().filter_map(|row| row.high).fold(1_550.0, f64::max);
    let x = |rating: f64| format!("{:.1}%", 2.0 + 96.0 * (rating - lowest) / (highest - lowest));
    let mut out = String::from(
        "<div class=wide><table class=ratings><tr><th>Rank<th class=name>Entry<th>Rating<th>Interval<th class=plot>\
         The dashed line is 1500<th>Games<th>Won<th>Forfeits<th>Each move\n",
    );
    for row in rows {
        let close = if row.close_to_next { " ≈" } else { "" };
        _ = write!(out, "<tr><td>{}<th class=name>{}{close}", row.rank, escaped(&row.name));
        _ = match row.rating.zip(row.low.zip(row.high)) {
            Some((rating, (low, high))) => write!(
                out,
                r#"<td><b>{rating:.0}</b><td>{low:.0} to {high:.0}<td class=plot><svg aria-hidden="true"><line class="mean" x1="{0}" x2="{0}" y2="100%"/><line x1="{1}" x2="{2}" y1="50%" y2="50%"/><circle cx="{3}" cy="50%" r="4.5"/></svg>"#,
                x(1_500.0),
                x(low),
                x(high),
                x(rating)
            ),
            None => write!(
                out,
                "<td colspan=3 class=name><a href=\"#faults-{}\">withdrawn</a>",
                row.rank
            ),
        };
        let won = 100.0 * row.wins as f64 / row.games.max(1) as f64;
        let time = row
            .seconds_per_move
            .map(|seconds| format!("{:.2} ms", 1e3 * seconds))
            .unwrap_or_default();
        _ = writeln!(out, "<td>{}<td>{won:.1}%<td>{}<td>{time}", row.games, row.forfeits);
    }
    out + "</table></div>"
}

fn head_to_head(rated: &[&Standing]) -> String {
    let mut out = String::from("<div class=wide><table class=grid><tr><td>");
    rated.iter().for_each(|row| _ = write!(out, "<th>{}", row.rank));
    for (at, row) in rated.iter().enumerate() {
        _ = write!(out, "\n<tr><th class=name>{} {}", row.rank, escaped(&row.name));
        for (other, &won) in rated.iter().zip(&row.wins_against) {
            let lost = other.wins_against[at];
            _ = match (200 * won + won + lost).checked_div(2 * (won + lost)) {
                Some(percent) => write!(
                    out,
                    "<td class=s{} title=\"{won} to {lost}\">{percent}",
                    percent * 7 / 101
                ),
                None => write!(out, "<td>"),
            };
        }
    }
    out + "</table></div>"
}

fn faults(rows: &[Standing], folders: &[EntryFolder]) -> String {
    let mut out = String::new();
    for row in rows.iter().filter(|row| !row.faults.is_empty()) {
        let Standing { rank, forfeits, games, .. } = row;
        let fate = if row.withdrawn {
            ", and was withdrawn. Its games do not count for anyone"
        } else {
            ""
        };
        _ = write!(
            out,
            "<section id=faults-{rank}><h3>{}</h3><p>It forfeited {forfeits} of {games} games{fate}. \
             Its standard error and first forfeits are in <code>entries/{}</code>.</p><ul>",
            escaped(&row.name),
            escaped(&folders[row.entry].name),
        );
        row.faults.iter().for_each(|fault| _ = write!(out, "<li>It {}", escaped(fault)));
        out += "</ul></section>\n";
    }
    if out.is_empty() { "<p>No entry had any.</p>".into() } else { out }
}

fn whole(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.0}")).unwrap_or_default()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
