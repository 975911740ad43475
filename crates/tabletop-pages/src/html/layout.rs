//! What every page has round its content.

use super::parts::{icon, sentence};
use crate::visitor::Links;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) fn page(links: &Links, title: &str, body: Markup) -> Markup {
    let asset = |name: &str| links.to(format_args!("/assets/{name}?{}", links.version()));
    // With the version as its folder, the scripts that this one imports have the version too.
    let script = links.to(format_args!("/assets/{}/app.js", links.version()));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) }
                link rel="icon" href=(asset("icon.svg"));
                link rel="stylesheet" href=(asset("style.css"));
                script type="module" src=(script) {}
            }
            body {
                (PreEscaped(include_str!("../../assets/sprites.svg")))
                (body)
                div #announcer .unseen aria-live="polite" {}
                div #toast role="alert" {}
            }
        }
    }
}

/// The bar at the top: the way home, the page's title, and its `tools`.
pub(super) fn top_bar(links: &Links, title: &str, tools: Markup) -> Markup {
    html! {
        header.bar {
            a.home href=(links.to("/")) aria-label="Front page" { (icon("logo")) }
            h1 { (title) }
            (tools)
        }
    }
}

/// A page with one sheet of paper on it.
pub(super) fn simple_page(links: &Links, title: &str, content: Markup) -> Markup {
    page(
        links,
        title,
        html! { (top_bar(links, title, html! {})) main.narrow { div.sheet.stack { (content) } } },
    )
}

/// The script shows the reason beside the `field` instead, or over the page that it is on.
pub fn refusal(links: &Links, why: &str, field: Option<&str>) -> Markup {
    let content = html! {
        div #refusal .stack data-field=[field] {
            @for line in why.lines() { p.lead { (sentence(line.trim_end_matches(':'))) } }
        }
        div.actions {
            button.primary.needs-script type="button" data-back { "Go back" }
            a.button href=(links.to("/")) { "Front page" }
        }
    };
    simple_page(links, "That did not work", content)
}
