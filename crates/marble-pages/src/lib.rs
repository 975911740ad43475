//! Marble Master's table in a browser. Give [`MarblePages`] to a server.

mod board;
mod controls;
mod settings;
mod words;

use marble_core::{Action, SEATS, View, Viewer};
use marble_text::{MarbleNarrator, role_powers, role_title};
use maud::{Markup, html};
use tabletop_pages::html::Tip;
use tabletop_pages::html::parts::{icon, marble};
use tabletop_pages::{Scene, WebGame, error::Result};

/// The board, the controls and the settings.
pub struct MarblePages;

impl WebGame for MarblePages {
    type Narrator = MarbleNarrator;
    const STYLE: &'static str = include_str!("../assets/marble.css");
    const BLURB: &'static str = "Four players, secret roles and seven hidden cards. Pick well, guess who did what, and \
         race to 100 marbles. A game takes about ten minutes.";

    fn asked(view: &View) -> serde_json::Value {
        serde_json::json!(view.asked())
    }

    fn cover() -> Markup {
        html! {
            div.fan {
                span.card.back {}
                span.card.back {}
                span.card.face { span.times { "×7" } b.gain { "+42" } }
                span.card.back {}
                span.card.back {}
            }
            div.spill { @for seat in SEATS { (marble(seat)) } }
        }
    }

    fn settings() -> Markup {
        settings::fields()
    }

    fn check_settings(rules: &serde_json::Value) -> Result<()> {
        settings::check(rules)
    }

    fn latest(scene: &Scene<Self>) -> Markup {
        words::latest(scene)
    }

    fn describe(scene: &Scene<Self>, view: &View, action: Action) -> Markup {
        words::describe(scene, view, action)
    }

    fn tips(scene: &Scene<Self>) -> Vec<Tip> {
        words::tips(scene)
    }

    fn board(scene: &Scene<Self>) -> Markup {
        board::board(scene)
    }

    fn controls(scene: &Scene<Self>, view: &View) -> Markup {
        controls::controls(scene, view)
    }

    fn own_secret(scene: &Scene<Self>) -> Option<Markup> {
        let Viewer::Seat(seat) = scene.viewer() else { return None };
        let role = scene.narrator().known().roles[seat]?;
        Some(html! {
            p.role id={ "role-" (role.to_string()) } {
                (icon(format_args!("role-{role}")))
                span { b { "You are " (role_title(role)) } small { "You " (role_powers(role)) "." } }
            }
        })
    }
}
