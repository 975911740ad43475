//! Moving a seat to another device.

use super::layout::simple_page;
use super::parts::{copyable, hidden, qr_code};
use crate::{code::Code, visitor::Links};
use maud::{Markup, html};

pub fn private_link(links: &Links, code: Code, token: &str) -> Markup {
    // A browser does not send what follows the #, so the token reaches no proxy's log.
    let address = format!("{}#{token}", links.shared(&links.table(code, "/claim")));
    let content = html! {
        p.lead { "Open this on the other device. Your seat then moves there, and this one only watches." }
        (qr_code(&address))
        (copyable("link", &address))
        p { "Keep it to yourself: whoever has it can play your seat and see your secrets." }
        a.button href=(links.table(code, "")) { "Back to the table" }
    };
    simple_page(links, "Your private link", content)
}

/// The script fills this in from the address, and sends it.
pub fn open_link(links: &Links, code: Code) -> Markup {
    let content = html! {
        form.stack method="post" action=(links.table(code, "/claim")) data-send {
            p.lead { "A private link brings a seat at table " b { (code.as_str()) } " to this device." }
            (hidden("preview", "true"))
            label.field {
                span { "The part of the link after the #" }
                input #token name="token" required autocomplete="off";
            }
            button.primary { "Go on" }
            a.button href=(links.table(code, "")) { "Go to the table" }
        }
    };
    simple_page(links, "A private link", content)
}

/// Says `whose` seat the link brings. `own` is the name at the seat that this browser has already.
pub fn confirm_link(
    links: &Links,
    code: Code,
    token: &str,
    whose: &str,
    own: Option<&str>,
) -> Markup {
    let table = links.table(code, "");
    let content = html! {
        form.stack method="post" action=(links.table(code, "/claim")) data-send {
            (hidden("token", token))
            p.lead {
                "This link brings " b { bdi { (whose) } } "'s seat at table " b { (code.as_str()) }
                " to this device. The device that has it now will only watch."
            }
            @if let Some(own) = own {
                p.notice {
                    "You already sit here as " b { bdi { (own) } } ". To take the other seat you must give "
                    "yours up, and everyone will be told."
                }
                (hidden("instead", "true"))
                a.button.primary href=(table) { "Keep my own seat" }
                button.danger { span { "Give it up, and play as " bdi { (whose) } } }
            } @else {
                button.primary { "Play here" }
                a.button href=(table) { "Only watch" }
            }
        }
    };
    simple_page(links, "A private link", content)
}
