//! The part of the front page that is one browser's own.

use super::parts::{hidden, icon};
use crate::own_tables::{BotResults, OwnTable, OwnTables};
use crate::{catalog::Catalog, room::Occupant, visitor::Links};
use maud::{Markup, html};
use tabletop::Seat;
use tabletop_text::{counted, join};

/// Any more are folded away, so that the games stay in reach.
const SHOWN: usize = 4;

pub(super) fn own_tables(links: &Links, catalog: &Catalog, own: &OwnTables) -> Markup {
    let mut tables = Vec::from_iter(&own.tables);
    // Bots can wait, so unfinished games with friends come first.
    tables.sort_by_key(|table| table.is_over || !table.has_friends());
    let (shown, folded) = tables.split_at(tables.len().min(SHOWN));
    let list = |tables: &[&OwnTable]| html! { ul { @for table in tables { (row(links, catalog, table)) } } };
    html! {
        @if !own.tables.is_empty() || own.forgotten.is_some() {
            section #own .sheet.own aria-labelledby="own-title" {
                h2 #own-title { "Your tables" }
                @if let Some(code) = own.forgotten {
                    form.notice.row method="post" action=(links.table(code, "/forget")) data-send {
                        span { "Table " (code.as_str()) " is off your list." }
                        (hidden("forget", "false"))
                        button.quiet { "Undo" }
                    }
                }
                (list(shown))
                @if !folded.is_empty() {
                    details { summary { (counted(folded.len() as u64, "more table")) } (list(folded)) }
                }
            }
        }
        @if !own.results.is_empty() {
            section #results .sheet.own aria-labelledby="results-title" {
                h2 #results-title { "Your results" }
                @for game in &catalog.games {
                    @let mut tallies = Vec::from_iter(own.results.iter().filter(|tally| tally.game == game.name));
                    @let rank = |tally: &BotResults| game.opponents.iter().position(|opponent| opponent.bot == tally.bot);
                    @let () = tallies.sort_by_key(|tally| rank(tally));
                    @if !tallies.is_empty() { h3 { (game.title) } }
                    ul.tallies {
                        @for tally in tallies {
                            li {
                                (rank(tally).map_or(&*tally.bot, |at| game.opponents[at].level)) " "
                                b { "won " (tally.won) " of " (tally.played) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn row(links: &Links, catalog: &Catalog, table: &OwnTable) -> Markup {
    let title = catalog.find(&table.game).map_or("A game", |game| game.title);
    let others = Seat::all(table.room.seats.len()).filter(|&seat| seat != table.seat);
    let (people, bots): (Vec<_>, Vec<_>) =
        others.map(|seat| &table.room.seats[seat]).partition(|other| other.is_person());
    let friends = join(people.iter().filter_map(|other| other.shown_name()), ", ");
    let levels = catalog.find(&table.game).map_or(&[][..], |game| game.opponents);
    let level = |bot: &&Occupant| {
        levels
            .iter()
            .find(|level| level.bot == bot.player)
            .map_or(bot.player.clone(), |level| level.level.into())
    };
    let mut bots = Vec::from_iter(bots.iter().map(level));
    bots.dedup();
    html! {
        li id={ "table-" (table.code.as_str()) } {
            a href=(links.table(table.code, "")) {
                span {
                    b { (title) }
                    small {
                        @match (table.round(), table.state()) {
                            (Some(round), _) => { "Round " (round) },
                            (_, "waiting") => "Waiting for players",
                            (_, "over") => "Finished",
                            _ => "In play",
                        }
                        @if !friends.is_empty() { ", with " (friends) }
                        @else if people.is_empty() { ", against " (bots.join(" and ")) }
                    }
                    small { (table.code.as_str()) span data-hour=(table.hour) {} }
                }
                @if table.is_own_turn() { span.tag.you { "your turn" } }
            }
            form method="post" action=(links.table(table.code, "/forget")) data-send {
                button.tool aria-label={ "Take table " (table.code.as_str()) " off this list" } { (icon("cross")) }
            }
        }
    }
}
