//! Marble Master's pictures.

mod board;
mod controls;

use super::parts::{icon, marble};
use super::scene::{Asked, Draw, Scene};
use marble_core::{MarbleMaster, Rules, SEATS, Seat, Viewer};
use marble_text::{role_powers, role_title};
use maud::{Markup, html};
use tabletop_text::join;

impl Draw for MarbleMaster {
    const BLURB: &'static str = "Four players, secret roles and seven hidden cards. Pick well, guess who did what, and \
         race to 100 marbles. A game takes about ten minutes.";

    fn mover(scene: &Scene<Self>) -> Option<Seat> {
        scene.turn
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
        let usual = Rules::default();
        html! {
            label.field { span { "Marbles to win" } input type="number" name="rules.goal" placeholder=(usual.goal()); }
            label.field { span { "Marbles at the start" } input type="number" name="rules.start" placeholder=(usual.start()); }
            label.field {
                span { "The seven multipliers" }
                input name="rules.multipliers" placeholder=(join(usual.multipliers(), ", "));
            }
            label.field {
                span { "Rounds before a draw" }
                input type="number" name="rules.max_rounds" placeholder=(usual.max_rounds());
            }
        }
    }

    fn board(scene: &Scene<Self>) -> Markup {
        board::board(scene)
    }

    fn controls(scene: &Scene<Self>, asked: &Asked<Self>) -> Markup {
        controls::controls(scene, asked)
    }

    fn own_secret(scene: &Scene<Self>) -> Option<Markup> {
        let Viewer::Seat(seat) = scene.viewer else { return None };
        let role = scene.narrator.known().roles[seat]?;
        Some(html! {
            p.role id={ "role-" (role.to_string()) } {
                (icon(format_args!("role-{role}")))
                span { b { "You are " (role_title(role)) } small { "You " (role_powers(role)) "." } }
            }
        })
    }
}
