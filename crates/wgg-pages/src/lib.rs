//! The table of War of Greek Gods in a browser. Give [`WggPages`] to a server.

mod board;
mod deck;
mod words;

use board::die;
use maud::{Markup, html};
use tabletop_pages::html::{Tip, parts::icon};
use tabletop_pages::{Scene, WebGame, deck::Deck};
use wgg_core::{Action, Die, Element, Rules, Seat, View, WarOfGods, opponent};

/// The board, the controls, the settings and the deck.
pub struct WggPages;

impl WebGame for WggPages {
    type Narrator = wgg_text::WggNarrator;
    const STYLE: &'static str = include_str!("../assets/wgg.css");
    const DECK: Option<Deck<WarOfGods>> = Some(deck::GAME_CARDS);
    const BLURB: &'static str = "Two sides, three gods each, and dice. Choose where to fight, and drain a god's power to \
         win. A game takes a minute or two, and the wounds last.";

    fn mover(scene: &Scene<Self>) -> Option<Seat> {
        let known = scene.narrator().known();
        Some(if known.sent[known.host].is_some() { opponent(known.host) } else { known.host })
    }

    fn asked(view: &View) -> serde_json::Value {
        serde_json::json!(view.asked())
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
                input inputmode="numeric" name="rules.max_rounds" placeholder=(Rules::default().max_rounds());
            }
        }
    }

    fn board(scene: &Scene<Self>) -> Markup {
        board::board(scene)
    }

    fn latest(scene: &Scene<Self>) -> Markup {
        words::latest(scene).unwrap_or_default()
    }

    fn describe(scene: &Scene<Self>, view: &View, action: Action) -> Markup {
        words::describe(scene, view, action)
    }

    fn tips(scene: &Scene<Self>) -> Vec<Tip> {
        words::tips(scene)
    }

    fn controls(_: &Scene<Self>, view: &View) -> Markup {
        html! {
            p.how {
                @match view.pillar() {
                    None => "Tap a pillar on the table.",
                    Some(pillar) => { "Tap your god for the " (pillar.name()) " pillar." },
                }
            }
        }
    }
}
