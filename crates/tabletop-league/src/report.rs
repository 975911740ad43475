//! The standings as a page.

use crate::entry_folder::{EntryFolder, PAGE};
use crate::html::{page, plot, program};
use crate::standings::{Placing, Standings};
use crate::{league::League, trial::Trial};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::Narrator;

pub(crate) fn report<N: Narrator>(
    league: &League<N>,
    standings: &Standings,
    trials: &[Trial],
    folders: &[EntryFolder],
) -> String {
    let Standings { rows, seed, games, finished, .. } = standings;
    let rated: Vec<_> = rows.iter().filter(|row| !row.withdrawn).collect();
    let feedback = |row: &Placing| {
        let has_page = !league.entries[row.entry].is_built_in();
        has_page.then(|| format!("entries/{}/{}", folders[row.entry].name, PAGE))
    };
    let passed_over = &league.passed_over;
    let content = html! {
        p {
            (rows.len()) " entries, " (games) " games of " code { (N::Game::NAME) } ", seed " (seed) "."
            @if !finished { " " b { "The league was stopped before its end." } }
        }
        h2 { "Ratings" }
        p {
            "The mean rating is 1500, and 400 points more means ten times as many wins. Each bar is a 95% interval. "
            "A " b { "≈" } " marks an entry that these games cannot tell from the next, so their order may be luck."
        }
        div.wide { (ratings(rows, feedback)) }
        h2 { "Who beats whom" }
        p {
            "Of the games that one of two entries won while both were at the table, the percentage that the row's "
            "entry won. Columns are numbered by rank."
        }
        div.wide { (head_to_head(&rated)) }
        h2 { "Faults" }
        @for row in rows.iter().filter(|row| !row.faults.is_empty()) { (faults(row, &folders[row.entry])) }
        @if rows.iter().all(|row| row.faults.is_empty()) { p { "No entry had any." } }
        h2 { "Programs" }
        div.wide { table.programs {
            @for entry in &league.entries {
                @if let Some(trial) = trials.iter().find(|trial| trial.name == entry.name()) {
                    tr { th.name { (entry.label()) } td.name { (program(trial)) } }
                }
            }
        } }
        @if !passed_over.is_empty() {
            h2 { "Files that are not entries" }
            ul { @for passed in passed_over { li { code { (passed.name) } ": " (passed.why) "." } } }
        }
    };
    page("League results", content)
}

fn ratings(rows: &[Placing], feedback: impl Fn(&Placing) -> Option<String>) -> Markup {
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
                    th.name { a href=[feedback(row)] { (row.label) } @if row.close_to_next { " ≈" } }
                    @if let (Some(rating), Some(low), Some(high)) = (row.rating, row.low, row.high) {
                        td { b { (format!("{rating:.0}")) } }
                        td { (format!("{low:.0} to {high:.0}")) }
                        (plot([low, rating, high], 1_500.0, lowest..highest))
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

fn faults(row: &Placing, folder: &EntryFolder) -> Markup {
    html! {
        section id={ "faults-" (row.rank) } {
            h3 { (row.label) }
            p {
                @if row.games > 0 { "It forfeited " (row.forfeits) " of " (row.games) " games. " }
                @if row.withdrawn { "It was withdrawn, so no game of it counts for anyone. " }
                "The details are in " code { "entries/" (folder.name) } "."
            }
            ul { @for fault in &row.faults { li { "It " (fault) } } }
        }
    }
}
