//! Small pieces that several pages use.

use maud::{Markup, html};
use qrcode::{Color, QrCode};
use std::fmt::Display;
use tabletop::{Game, Seat};
use tabletop_text::{Narrator, Opponent};

/// How many seats have a marble of their own. Further seats use them again.
const MARBLES: usize = 6;

/// A picture from the page's sprite sheet. It is decoration, so words must go with it.
pub fn icon(name: impl Display) -> Markup {
    html! { svg.icon aria-hidden="true" { use href={ "#" (name.to_string()) } {} } }
}

/// A seat's marble. Each has a pattern of its own, as well as a colour.
pub fn marble(seat: Seat) -> Markup {
    html! { svg.marble aria-hidden="true" { use href={ "#marble-" (seat.index() % MARBLES) } {} } }
}

pub fn seat_class(seat: Seat) -> String {
    format!("seat-{}", seat.index() % MARBLES)
}

/// How much longer `text` is than the `room` that it has, so that a style can make it fit.
pub fn overflow(text: &str, room: usize) -> Option<&'static str> {
    match text.chars().count() {
        length if 2 * length > 3 * room => Some("much"),
        length => (length > room).then_some("little"),
    }
}

/// The rules are written in ASCII, for any terminal. A browser can show the proper sign.
pub(super) fn with_times_signs(text: &str) -> String {
    text.replace(" x ", " × ")
}

/// `text` with a capital letter and a full stop.
pub(super) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}{}", characters.as_str(), if text.ends_with('.') { "" } else { "." })
}

/// The choices of a bot, from the weakest, with the usual one chosen if `choose` is set.
pub(super) fn bot_options<N: Narrator>(choose: bool) -> Markup {
    let roster = N::roster();
    html! {
        @for bot in roster.names() {
            option value=(bot) selected[choose && bot == N::USUAL_OPPONENT] {
                (Opponent::named::<N>(bot).map_or("A", |opponent| opponent.level)) " bot (" (bot) ")"
            }
        }
    }
}

pub(super) fn hidden(name: &str, value: impl Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value.to_string()); }
}

pub(super) fn name_field(name: &str) -> Markup {
    html! {
        label.field {
            span { "Your name" }
            input name="name" value=(name) maxlength=(crate::limits::NAME_CHARACTERS) autocomplete="nickname";
        }
    }
}

pub(super) fn password_field() -> Markup {
    html! {
        label.field {
            span { "The host's password" }
            input type="password" name="password" required autocomplete="current-password";
            small { "It is needed once, to make tables. Joining a table needs none." }
        }
    }
}

/// A link that opens the overlay with this id.
pub(super) fn opener(id: &str, label: &str) -> Markup {
    html! { a.link href={ "#" (id) } aria-haspopup="dialog" { (label) } }
}

pub(super) fn button_opener(id: &str, label: &str) -> Markup {
    html! { a.button href={ "#" (id) } aria-haspopup="dialog" { (label) } }
}

/// An opener that is a picture with a word.
pub(super) fn tool(id: &str, picture: &str, label: &str) -> Markup {
    html! { a.tool href={ "#" (id) } aria-haspopup="dialog" { (icon(picture)) span { (label) } } }
}

/// A sheet that opens over the page. Older phones have neither `dialog` nor `popover`.
pub(super) fn overlay(id: &str, title: &str, content: Markup) -> Markup {
    html! {
        div.overlay id=(id) {
            section.sheet role="dialog" aria-labelledby={ (id) "-title" } tabindex="-1" {
                header {
                    h2 id={ (id) "-title" } { (title) }
                    a.button.quiet href="#" data-close { "Close" }
                }
                (content)
            }
        }
    }
}

pub(super) fn rules<N: Narrator>(id: &str, rules: &<N::Game as Game>::Rules) -> Markup {
    let content = html! {
        @for paragraph in N::explain(rules) {
            @match paragraph.label {
                Some(label) => p.item { b { (label) } " " (with_times_signs(&paragraph.text)) },
                None => p { (with_times_signs(&paragraph.text)) },
            }
        }
    };
    overlay(id, &format!("How to play {}", N::TITLE), content)
}

pub(super) fn qr_code(address: &str) -> Markup {
    let Ok(code) = QrCode::new(address) else { return html! {} };
    let (width, modules) = (code.width(), code.to_colors().into_iter().enumerate());
    let dark = modules.filter(|&(_, colour)| colour == Color::Dark);
    let path: String =
        dark.map(|(at, _)| format!("M{} {}h1v1h-1z", at % width, at / width)).collect();
    html! {
        svg.qr role="img" aria-label="The link as a QR code" viewBox={ "-4 -4 " (width + 8) " " (width + 8) } {
            path d=(path) {}
        }
    }
}

/// A link with a button that copies it.
pub(super) fn copyable(id: &str, address: &str) -> Markup {
    html! {
        div.copyable {
            input id=(id) readonly value=(address) aria-label="The link";
            button.needs-script type="button" data-copy=(id) { "Copy" }
        }
    }
}
