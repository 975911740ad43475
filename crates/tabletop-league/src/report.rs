//! The teacher's page.

use crate::entry_folder::{ENTRIES, PAGE};
use crate::html::{page, plot, program};
use crate::standings::{Placing, Standings};
use crate::{entrant::Entrant, league::League};
use maud::{Markup, html};
use tabletop_text::Narrator;

pub(crate) fn report<N: Narrator>(
    league: &League<N>,
    standings: &Standings,
    entrants: &[Entrant],
) -> String {
    let Standings { rows, seed, games, finished, .. } = standings;
    let rated: Vec<_> = rows.iter().filter(|row| row.rating.is_some()).collect();
    let passed_over = &league.passed_over;
    let content = html! {
        p {
            (rows.len()) " entries played " (games) " games against each other, with seed " (seed) ". Keep the seed from the class."
            @if !finished { " " b { "The league was stopped before its end." } }
        }
        h2 { "Marks" }
        p {
            "A mark is the mean of an entry's win rates against each built-in bot, so it does not depend on the class. "
            "Each bar is a 95% interval, and each name leads to that student's page."
        }
        div.wide { (marks(standings, entrants)) }
        h2 { "Ratings" }
        p {
            "These come from the games between the entries. The mean is 1500, and 400 points more means ten times as many wins. "
            "A " b { "≈" } " follows an entry that these games cannot tell from the next, so their order may be luck."
        }
        div.wide { (ratings(rows)) }
        h2 { "Who beats whom" }
        p {
            "Of the games that one of two entries won while both were at the table, the percentage that the row's "
            "entry won. Columns are numbered by rank."
        }
        div.wide { (head_to_head(&rated)) }
        h2 { "Faults" }
        @for row in rows.iter().filter(|row| !row.faults.is_empty()) { (faults(row, &entrants[row.entry].entry.folder)) }
        @if rows.iter().all(|row| row.faults.is_empty()) { p { "No entry had any." } }
        @if !passed_over.is_empty() {
            h2 { "Files that are not entries" }
            ul { @for passed in passed_over { li { code { (passed.name) } ": " (passed.why) "." } } }
        }
    };
    page(&format!("{}: the league's results", N::TITLE), content)
}

fn marks(standings: &Standings, entrants: &[Entrant]) -> Markup {
    html! {
        table.ratings.marks {
            tr { th.name { "Student" } th { "Mark" } th { "Interval" } th.plot { "0 to 100" } th.name { "What ran" } }
            @for Placing { label, grade, entry, .. } in standings.by_mark() {
                @let Entrant { entry, trial, .. } = &entrants[*entry];
                tr {
                    th.name { a href={ (ENTRIES) "/" (entry.folder) "/" (PAGE) } { (label) } }
                    @if let (Some(low), Some(mark), Some(high)) = (grade.mark_low, grade.mark, grade.mark_high) {
                        td { b { (mark) } }
                        td { (low) " to " (high) }
                        (plot([low, mark, high].map(f64::from), 50.0, 0.0..100.0))
                    } @else {
                        td colspan="3" {}
                    }
                    td.name {
                        p { (grade.status) }
                        @if let Some(trial) = trial { (program(trial)) }
                        @if !grade.same_as.is_empty() { p { b { "The same files as " (grade.same_as.join("; ")) "." } } }
                    }
                }
            }
        }
    }
}

fn ratings(rows: &[Placing]) -> Markup {
    let lowest = rows.iter().filter_map(|row| row.low).fold(1_450.0, f64::min);
    let highest = rows.iter().filter_map(|row| row.high).fold(1_550.0, f64::max);
    html! {
        table.ratings {
            tr {
                th { "Rank" } th.name { "Entry" } th { "Rating" } th { "Interval" } th.plot { "The dashed line is 1500" }
                th { "Games" } th { "Won" } th { "Forfeits" } th { "Each move" }
            }
            @for row in rows {
                tr {
                    td { (row.rank) }
                    th.name { (row.label) @if row.close_to_next { " ≈" } }
                    @if let (Some(rating), Some(low), Some(high)) = (row.rating, row.low, row.high) {
                        td { b { (format!("{rating:.0}")) } }
                        td { (format!("{low:.0} to {high:.0}")) }
                        (plot([low, rating, high], 1_500.0, lowest..highest))
                    } @else {
                        td.name colspan="3" { @if row.withdrawn { a href={ "#faults-" (row.rank) } { "withdrawn" } } @else { "not in the latest export" } }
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

fn head_to_head(rated: &[&Placing]) -> Markup {
    html! {
        table.grid {
            tr { td {} @for row in rated { th { (row.rank) } } }
            @for (at, row) in rated.iter().enumerate() {
                tr {
                    th.name { (row.rank) " " (row.label) }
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

fn faults(row: &Placing, folder: &str) -> Markup {
    html! {
        section id={ "faults-" (row.rank) } {
            h3 { (row.label) }
            p {
                @if row.games > 0 { "It forfeited " (row.forfeits) " of " (row.games) " games. " }
                @if row.withdrawn { "It was withdrawn, so no game of it counts for anyone. " }
                "The details are in " code { (ENTRIES) "/" (folder) } "."
            }
            ul { @for fault in &row.faults { li { "It " (fault) } } }
        }
    }
}
