//! The panel beside the board, which says what just happened and what happens next.

use super::parts::{
    button_opener, hidden, icon, marble, opener, overlay, sentence, tool, with_times_signs,
};
use super::table::TablePage;
use crate::room::{Departure, Membership};
use crate::{GameOf, Scene, WebGame, snapshot::Prompt};
use maud::{Markup, html};
use tabletop::{Game, Interactive};
use tabletop_text::{Narrator, win_percent};

impl<W: WebGame> TablePage<'_, W> {
    pub(super) fn panel(&self, scene: &Scene<W>) -> Markup {
        html! {
            @if scene.hinted().is_none() { p #latest .latest { (W::latest(scene)) } }
            @match scene.asked {
                Some((prompt, view)) => (self.question(scene, prompt, view)),
                None => (self.waiting(scene)),
            }
        }
    }

    fn question(
        &self,
        scene: &Scene<W>,
        prompt: &Prompt<GameOf<W>>,
        view: &<GameOf<W> as Game>::View,
    ) -> Markup {
        let words = scene.narrator().prompt(view);
        let task = sentence(words.task);
        let task = task.trim_end_matches('.');
        let help = html! {
            @if let Some(hint) = &prompt.hint {
                p.item { b { "Why this hint? " } (sentence(&hint.reason)) }
            }
            p { (with_times_signs(words.explanation)) }
        };
        html! {
            div.stack.secret[GameOf::<W>::HAS_SECRETS] id={ "prompt-" (prompt.id) } data-prompt {
                @if let Some(hint) = &prompt.hint {
                    div #hint .hint {
                        p.latest {
                            b { "Hint: " (W::describe(scene, view, hint.action)) span.stop { "." } } " "
                            "About " (win_percent(hint)) "% to win. " (opener("help", "Why?"))
                        }
                        (self.form("/moves", html! {
                            (hidden("prompt", prompt.id))
                            button.quiet name="answer" value=(scene.narrator().spell(view, hint.action)) { "Play it" }
                        }))
                    }
                }
                div.heading {
                    h2 #status tabindex="-1" { (task) }
                    (tool("help", "question", "Explain"))
                    @if self.table.allows_hints && !prompt.wants_ready && prompt.hint.is_none() {
                        (self.form("/hint", html! { button.tool { (icon("lamp")) span { "Hint" } } }))
                    }
                }
                form #move .stack method="post" action=(self.link("/moves")) data-live {
                    (hidden("prompt", prompt.id))
                    (W::controls(scene, view))
                }
                (overlay("help", task, help))
            }
            @if GameOf::<W>::HAS_SECRETS { p.lead.if-covered { "It is your turn. Uncover your secrets to play." } }
        }
    }

    fn waiting(&self, scene: &Scene<W>) -> Markup {
        html! {
            div #waiting .heading {
                h2 #status tabindex="-1" {
                    @match W::mover(scene) {
                        Some(seat) => { (marble(seat)) span { bdi { (scene.name(seat)) } " is playing" } },
                        None if scene.is_before_round => "Waiting for the round to begin",
                        None => "Waiting for the others",
                    }
                }
                span.thinking aria-hidden="true" { i {} i {} i {} }
            }
            @match self.table.seat {
                None => (self.membership()),
                Some(seat) if self.table.players[seat].away => {
                    p.explanation {
                        "A bot is playing your seat."
                        @if self.table.players[seat].is_promised { b { " Unless you take it back, another browser has it from the next game." } }
                    }
                    (self.taking_back())
                },
                Some(_) if self.table.delays.late => (self.hurry()),
                Some(_) => {},
            }
        }
    }

    fn hurry(&self) -> Markup {
        let table = self.table;
        let form =
            |buttons| self.form("/hurry", html! { (hidden("progress", table.progress)) (buttons) });
        let replace = html! {
            @for &seat in &table.replaceable {
                button name="seat" value=(seat.index()) { span { "Let a bot play for " bdi { (table.name(seat)) } } }
            }
        };
        let once = html! { button { "Have a bot make this move" } };
        html! {
            div #hurry .stack {
                @if table.replaceable.len() <= 1 {
                    (form(html! { (replace) (once) }))
                } @else {
                    (form(html! { (button_opener("replace", "Someone has gone")) (once) }))
                    (overlay("replace", "Who has gone?", html! {
                        p { "Before a round, it is a secret who has yet to answer. A bot plays for whoever you choose, until they return." }
                        (form(replace))
                    }))
                }
            }
        }
    }

    /// Tells someone with no seat why they have none.
    pub(super) fn membership(&self) -> Markup {
        const REPLACED: &str =
            "While you were absent, a player let another browser take your seat. ";
        let membership = self.visitor.membership;
        let why = match membership {
            Membership::Departed(Departure::Left, _) => "You left your seat. ",
            Membership::Departed(Departure::Removed, _) => "The table's maker removed you. ",
            Membership::Departed(Departure::Moved, _) => "Your seat has moved to another device. ",
            Membership::Departed(Departure::Replaced, _) | Membership::Displaced(_) => REPLACED,
            Membership::Departed(Departure::TurnedDown, _) => "You were not let in. ",
            Membership::Admitted(_) => "You have been let in, and play from the next game. ",
            _ => "",
        };
        html! {
            p #membership .explanation {
                b { (why) }
                @match membership {
                    Membership::Asking { number } => {
                        "You have asked for a seat. Tell a player that yours is " b { "request " (number) } ", so that they can let you in."
                    },
                    Membership::Admitted(_) => "A bot finishes this one, as its secrets were dealt to another browser.",
                    Membership::Displaced(_) => {},
                    Membership::Departed(Departure::Removed, _) => "You can only watch.",
                    _ => { "You are watching, and see only what is public. " (opener("ask", "Lost your seat?")) },
                }
            }
            @if let Membership::Displaced(_) = membership { (self.taking_back()) }
        }
    }

    fn taking_back(&self) -> Markup {
        self.form(
            "/away",
            html! { button.primary name="away" value="false" { "Take my seat back" } },
        )
    }
}
