//! The pictures of War of Greek Gods.

mod board;

use super::parts::icon;
use super::scene::{Asked, Draw, Scene};
use board::die;
use maud::{Markup, html};
use wgg_core::{Die, Element, Rules, Seat, WarOfGods, opponent};

impl Draw for WarOfGods {
    const BLURB: &'static str = "Two sides, three gods each, and dice. Choose where to fight, and drain a god's power to \
         win. A game takes a minute or two, and the wounds last.";

    fn mover(scene: &Scene<Self>) -> Option<Seat> {
        let known = scene.narrator.known();
        Some(if known.sent[known.host].is_some() { opponent(known.host) } else { known.host })
    }

    fn cover() -> Markup {
        let [.., third, _, _, sixth] = Die::ALL;
        html! {
            div.temple {
                @for element in Element::ALL {
                    span class={ "pillar " (element.name()) } { span.emblem { (icon(element)) } (icon("column")) }
                }
            }
            div.spill { (die(sixth)) (die(third)) }
        }
    }

    fn settings() -> Markup {
        html! {
            label.field {
                span { "Equal dice" }
                select name="rules.ties" {
                    option value="draw" { "End the round" }
                    option value="reroll" { "Are rolled again" }
                }
            }
            label.field {
                span { "Rounds before a draw" }
                input type="number" name="rules.max_rounds" placeholder=(Rules::default().max_rounds());
            }
        }
    }

    fn board(scene: &Scene<Self>) -> Markup {
        board::board(scene)
    }

    fn controls(_: &Scene<Self>, asked: &Asked<Self>) -> Markup {
        html! {
            p.how {
                @match asked.view.pillar() {
                    None => "Tap a pillar on the table.",
                    Some(pillar) => { "Tap one of your gods, to send it to the " (pillar.name()) " pillar." },
                }
            }
        }
    }
}
