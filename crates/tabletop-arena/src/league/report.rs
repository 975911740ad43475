//! The standings as a page.

use super::folder::EntryFolder;
use super::standings::{Standing, Standings};
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) fn report(standings: &Standings, game: &str, folders: &[EntryFolder]) -> String {
    let Standings { rows, seed, games, finished, .. } = standings;
    let rated: Vec<_> = rows.iter().filter(|row| !row.withdrawn).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "League results" }
            style { (PreEscaped(include_str!("report.css"))) }
            main {
                h1 { "League results" }
                p {
                    (rows.len()) " entries, " (games) " games of " code { (game) } ", seed " (seed) "."
                    @if !finished { " " b { "The league was stopped before its end." } }
                }
                h2 { "Ratings" }
                p {
                    "The mean rating is 1500, and 400 points more means ten times as many wins. Each bar is a 95% interval. "
                    "A " b { "≈" } " marks an entry that these games cannot tell from the next, so their order may be luck."
                }
                div.wide { (ratings(rows)) }
                h2 { "Who beats whom" }
                p {
                    "Of the games that one of two entries won while both were at the table, the percentage that the row's "
                    "entry won. Columns are numbered by rank."
                }
                div.wide { (head_to_head(&rated)) }
                h2 { "Faults" }
                @for row in rows.iter().filter(|row| !row.faults.is_empty()) { (faults(row, &folders[row.entry])) }
                @if rows.iter().all(|row| row.faults.is_empty()) { p { "No entry had any." } }
            }
        }
    };
    page.into_string()
}

fn ratings(rows: &[Standing]) -> Markup {
    let lowest = rows.iter().filter_map(|row| row.low).fold(1_450.0, f64::min);
    let highest = rows.iter().filter_map(|row| row.high).fold(1_550.0, f64::max);
    let x = |rating: f64| format!("{:.1}%", 2.0 + 96.0 * (rating - lowest) / (highest - lowest));
    html! {
        table.ratings {
            tr {
                th { "Rank" } th.name { "Entry" } th { "Rating" } th { "Interval" } th.plot { "The dashed line is 1500" }
                th { "Games" } th { "Won" } th { "Forfeits" } th { "Each move" }
            }
            @for row in rows {
                tr {
                    td { (row.rank) }
                    th.name { (row.name) @if row.close_to_next { " ≈" } }
                    @if let (Some(rating), Some(low), Some(high)) = (row.rating, row.low, row.high) {
                        td { b { (format!("{rating:.0}")) } }
                        td { (format!("{low:.0} to {high:.0}")) }
                        td.plot {
                            svg aria-hidden="true" {
                                line.mean x1=(x(1_500.0)) x2=(x(1_500.0)) y2="100%" {}
                                line x1=(x(low)) x2=(x(high)) y1="50%" y2="50%" {}
                                circle cx=(x(rating)) cy="50%" r="4.5" {}
                            }
                        }
                    } @else {
                        td.name colspan="3" { a href={ "#faults-" (row.rank) } { "withdrawn" } }
                    }
                    td { (row.games) }
                    td { (format!("{:.1}%", 100.0 * row.wins as f64 / row.games.max(1) as f64)) }
                    td { (row.forfeits) }
                    td { @if let Some(seconds) = row.seconds_per_move { (format!("{:.2} ms", 1e3 * seconds)) } }
                }
            }
        }
    }
}

fn head_to_head(rated: &[&Standing]) -> Markup {
    html! {
        table.grid {
            tr { td {} @for row in rated { th { (row.rank) } } }
            @for (at, row) in rated.iter().enumerate() {
                tr {
                    th.name { (row.rank) " " (row.name) }
                    @for (other, &won) in rated.iter().zip(&row.wins_against) {
                        @let lost = other.wins_against[at];
                        @match (200 * won + won + lost).checked_div(2 * (won + lost)) {
                            Some(percent) => td class={ "s" (percent * 7 / 101) } title={ (won) " to " (lost) } { (percent) },
                            None => td {},
                        }
                    }
                }
            }
        }
    }
}

fn faults(row: &Standing, folder: &EntryFolder) -> Markup {
    html! {
        section id={ "faults-" (row.rank) } {
            h3 { (row.name) }
            p {
                "It forfeited " (row.forfeits) " of " (row.games) " games"
                @if row.withdrawn { ", and was withdrawn. Its games do not count for anyone" }
                ". Its standard error and first forfeits are in " code { "entries/" (folder.name) } "."
            }
            ul { @for fault in &row.faults { li { "It " (fault) } } }
        }
    }
}
