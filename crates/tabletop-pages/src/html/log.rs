//! What has happened, in words.

use super::parts::overlay;
use crate::{room::News, scene::NarratedScene};
use maud::{Markup, html};
use tabletop_text::Narrator;

pub(super) const SEEDED: &str =
    "This table's maker chose the seed, and so could know this game's luck and secrets.";

/// This round and the last, from the latest, with the `news` of what was done to the table.
pub(super) fn log<N: Narrator>(scene: &NarratedScene<N>, news: &[News], is_seeded: bool) -> Markup {
    let events = scene.log.iter().map(|logged| {
        let id = format!("event-{}-{}", scene.game_number, logged.number);
        (
            logged.public,
            html! { li.secret[logged.entry.is_secret] id=(id) { (scene.tell(logged)) } },
        )
    });
    let news = news
        .iter()
        .map(|news| (news.after, html! { li.news id={ "news-" (news.number) } { (news.text) } }));
    let mut lines: Vec<_> = events.chain(news).collect();
    lines.sort_by_key(|&(public_events, _)| public_events);
    let content = html! {
        ol #log-lines tabindex="0" aria-labelledby="log-title" {
            @for (_, line) in lines.iter().rev() { (line) }
            @if is_seeded { li.news #seeded { (SEEDED) } }
        }
    };
    overlay("log", "What happened", content)
}
