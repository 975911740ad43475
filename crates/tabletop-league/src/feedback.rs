//! The page for an entry's author.

use crate::html::{page, plot, program};
use crate::marks::{GameCounts, LostGame, Marks};
use crate::{entry_folder::EntryFolder, standings::Placing, trial::Trial};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_arena::Rate;
use tabletop_text::Narrator;

pub(crate) fn feedback<N: Narrator>(
    row: &Placing,
    trial: Option<&Trial>,
    marks: Option<&Marks>,
    folder: &EntryFolder,
) -> String {
    let even = 1.0 / N::Game::SEATS as f64;
    let content = html! {
        @if row.withdrawn { p { b { "Your bot was withdrawn from the league." } " Its faults are below." } }
        @if let Some(trial) = trial { h2 { "Your program" } (program(trial)) }
        @if let Some(marks) = marks {
            h2 { "Against the built-in bots" }
            p {
                "In these games every other seat was a built-in bot, so they do not depend on your class. Each bar is a 95% "
                "interval, and the dashed line is an even share of " (format!("{:.0}%", 100.0 * even)) "."
            }
            (rates("Opponent", marks.against.iter().map(|(bot, counts)| (bot, counts)), even))
            h2 { "By role" }
            p { "The same games, by the role with which your bot began." }
            (rates("Role", marks.by_role.iter(), even))
        }
        h2 { "Faults" }
        (faults(row, folder, N::Game::NAME))
        @if let Some(marks) = marks.filter(|marks| !marks.lost.is_empty()) {
            h2 { "Games that you lost" }
            p { "Each choice is judged only by what your bot knew then. The chances are estimates by the best built-in bot." }
            @for game in &marks.lost { (lost_game(game, N::Game::NAME)) }
        }
    };
    page(&format!("Feedback for {}", row.label), content)
}

fn rates<'a>(
    heading: &str,
    rows: impl Iterator<Item = (&'a String, &'a GameCounts)>,
    even: f64,
) -> Markup {
    html! {
        div.wide { table.ratings {
            tr { th.name { (heading) } th { "Won" } th { "Interval" } th.plot { "From 0% to 100%" } th { "Games" } th { "Forfeits" } }
            @for (name, counts) in rows {
                @let rate = Rate::new(counts.wins, counts.games);
                @let (low, high) = rate.interval();
                tr {
                    th.name { (name) }
                    td { b { (format!("{:.0}%", 100.0 * rate.share())) } }
                    td { (format!("{:.0} to {:.0}", 100.0 * low, 100.0 * high)) }
                    (plot([low, rate.share(), high], even, 0.0..1.0))
                    td { (counts.games) }
                    td { (counts.forfeits) }
                }
            }
        } }
    }
}

fn faults(row: &Placing, folder: &EntryFolder, game: &str) -> Markup {
    let read = |file: std::path::PathBuf| {
        Some((std::fs::read_to_string(&file).ok()?, file.with_extension("jsonl")))
    };
    let mut kept: Vec<_> = folder.forfeit_files().filter_map(read).collect();
    // The same fault in another game says nothing new.
    kept.dedup_by_key(|(text, _)| text.split_once("the bot ").map(|(_, fault)| fault.to_owned()));
    html! {
        @if kept.is_empty() && row.faults.is_empty() { p { "Your bot had none." } }
        @if row.games > 0 && row.forfeits > 0 { p { "It forfeited " (row.forfeits) " of " (row.games) " games in the league." } }
        @for fault in row.faults.iter().filter(|_| kept.is_empty()) { p { "It " (fault) } }
        @for (text, record) in &kept {
            @let (cause, words) = text.split_once("\n\n").unwrap_or((text, ""));
            section {
                p { (cause.lines().next().unwrap_or("")) }
                @if !words.is_empty() { pre { (words) } }
                @if let Some(name) = record.file_name().filter(|_| record.exists()) { (replay(game, &name.to_string_lossy(), "")) }
            }
        }
    }
}

fn lost_game(LostGame { record, bot, seat, name, costliest }: &LostGame, game: &str) -> Markup {
    html! {
        section.lost {
            h3 { "Against " (bot) ", as " (name) }
            (replay(game, record, &format!(" --as {seat}")))
            @if costliest.is_empty() { p { "Your bot made no clear mistake in it." } }
            ul { @for [heading, text] in costliest { li { b { (heading) "." } " " (text) } } }
        }
    }
}

fn replay(game: &str, record: &str, flags: &str) -> Markup {
    html! { p { "To see it: " code { (game) " replay " a href=(record) { (record) } (flags) } } }
}
