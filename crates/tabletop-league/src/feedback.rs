//! The page for an entry's author. It is one file, and holds all that it speaks of.

use crate::entry_folder::ForfeitFiles;
use crate::files::name_of;
use crate::html::{page, plot, program};
use crate::marks::{GameCounts, LostGame};
use crate::retelling::{read, retold};
use crate::{entrant::Entrant, play::name_seats, program::Way, standings::Placing};
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use std::{collections::BTreeSet, fs, path::Path};
use tabletop::Game;
use tabletop_session::Review;
use tabletop_text::{Narrator, counted};

pub(crate) fn feedback<N: Narrator>(row: &Placing, entrant: &Entrant) -> String {
    let (grade, even) = (&row.grade, 1.0 / N::Game::SEATS as f64);
    let content = html! {
        @if let Some(mark) = grade.mark { p.mark { "Your mark is " b { (mark) } " out of 100." } }
        p { (grade.status) }
        @if let Some(trial) = &entrant.trial { (program(trial)) }
        @if let (Some(marks), Some(low), Some(high)) = (&grade.marks, grade.mark_low, grade.mark_high) {
            h2 { "How often your bot won" }
            p {
                "Your mark is the mean of these win rates. In each game, a built-in bot had every other seat. "
                "With other luck, your mark would very likely lie between " (low) " and " (high) "."
            }
            (rates("Against", marks.against.iter().map(|(bot, counts)| (bot, counts)), even))
            p { "Each bar is a 95% interval, and the dashed line is an even share. Here are the same games, by the role that your bot began with." }
            (rates("As", marks.by_role.iter(), even))
        }
        h2 { "Faults" }
        (faults::<N>(row, entrant))
        @if let Some(marks) = grade.marks.as_ref().filter(|marks| !marks.lost.is_empty()) {
            h2 { "Games that you lost" }
            p { "Each is told as your bot saw it, and each choice is judged only by what it knew then. The chances are estimates." }
            @for game in &marks.lost { @if let Some(game) = lost_game::<N>(game, &entrant.folder.path) { (game) } }
        }
    };
    page(&format!("{}: feedback for {}", N::TITLE, row.label), content)
}

fn rates<'a>(
    heading: &str,
    rows: impl Iterator<Item = (&'a String, &'a GameCounts)>,
    even: f64,
) -> Markup {
    html! {
        table.rates {
            tr { th.name { (heading) } th { "Won" } th.plot { "0% to 100%" } th { "Games" } }
            @for (name, counts) in rows {
                @let (share, (low, high)) = (counts.rate().share(), counts.rate().interval());
                tr {
                    th.name { (name) }
                    td { b { (format!("{:.0}%", 100.0 * share)) } }
                    (plot([low, share, high], even, 0.0..1.0))
                    td { (counts.games) }
                }
            }
        }
    }
}

fn faults<N: Narrator>(row: &Placing, entrant: &Entrant) -> Markup {
    let kept = entrant
        .folder
        .forfeits()
        .filter_map(|files| Some((fs::read_to_string(&files.cause).ok()?, files)));
    // The same fault in another game says nothing new.
    let mut seen = BTreeSet::new();
    let kept = Vec::from_iter(kept.filter(|(text, _)| seen.insert(text.clone())));
    let has_played = entrant.trial.as_ref().is_some_and(|trial| !trial.withdrawn);
    let way = entrant.trial.as_ref().and_then(|trial| trial.way.as_ref());
    html! {
        @if kept.is_empty() && row.faults.is_empty() { p { "Your bot had none." } }
        @if !has_played && row.grade.marks.is_some() { p { "It failed too many of its trial games to play against the class." } }
        @if has_played && row.forfeits > 0 {
            p {
                "It forfeited " (row.forfeits) " of " (row.games) " games against the class."
                @if row.withdrawn { " That took it out of the class's ranking, which has no part in your mark." }
            }
        }
        @for fault in row.faults.iter().filter(|_| kept.is_empty()) { p { "It " (fault) } }
        @for (text, files) in &kept {
            @let (cause, words) = text.split_once("\n\n").unwrap_or((text, ""));
            section {
                p { (cause.lines().next().unwrap_or("")) }
                @if !words.is_empty() { pre { (words) } }
                @if let Some(game) = stopped_game::<N>(&files.record) { (game) }
                @if let Some(repeat) = way.and_then(|way| how_to_repeat(files, way)) { (repeat) }
            }
        }
    }
}

fn stopped_game<N: Narrator>(record: &Path) -> Option<Markup> {
    let log = read::<N>(record)?;
    let told = retold::<N>(&log, log.header().forfeit.as_ref()?.seat, &[])?;
    Some(html! {
        details {
            summary { "The game, which stopped in round " (log.rounds() + 1) }
            (told)
            p.mistake { b { "Your bot failed here." } }
        }
    })
}

fn how_to_repeat(files: &ForfeitFiles, Way { command, folder }: &Way) -> Option<Markup> {
    let input = fs::read_to_string(&files.input).ok().filter(|input| !input.is_empty())?;
    let name = name_of(&files.input);
    Some(html! {
        p {
            "To repeat it, " a download=(name) href={ "data:text/plain;base64," (BASE64_STANDARD.encode(&input)) } { "save your bot's input" }
            @match folder { Some(folder) => { " in the folder " code { (folder) } }, None => " beside what you handed in" }
            ", and run this there:"
        }
        pre { (command) " < " (name) }
        details { summary { "The input" } pre.input { (input) } }
    })
}

fn lost_game<N: Narrator>(
    LostGame { record, bot, seat }: &LostGame,
    folder: &Path,
) -> Option<Markup> {
    let mut log = read::<N>(&folder.join(record))?;
    name_seats(log.header_mut(), *seat);
    let mistakes = Review::<N>::new(&log, *seat, &[]).ok()?.mistakes;
    let clear = counted(mistakes.len() as u64, "costly choice");
    Some(html! {
        details.lost {
            summary { "Against " (bot) ": " (counted(log.rounds().into(), "round")) ", " (clear) }
            (retold::<N>(&log, *seat, &mistakes)?)
        }
    })
}
