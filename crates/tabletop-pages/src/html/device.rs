//! Moving a seat to another device.

use super::layout::simple_page;
use super::parts::{copyable, qr_code};
use crate::{code::Code, links::Links};
use maud::{Markup, html};

pub fn private_link(links: &Links, code: Code, token: &str) -> Markup {
    // A browser does not send what follows the #, so the token reaches no proxy's log.
    let address = format!("{}#{token}", links.shared(&links.table(code, "/claim")));
    let content = html! {
        p.lead { "Open this on the other device. Keep it to yourself: whoever has it can play your seat and see your secrets." }
        (qr_code(&address))
        (copyable(&address))
        a.button href=(links.table(code, "")) { "Back to the table" }
    };
    simple_page(links, "Your private link", content)
}

pub fn claim_seat(links: &Links, code: Code) -> Markup {
    let content = html! {
        form.stack method="post" action=(links.table(code, "/claim")) {
            p.lead { "This link brings your seat at table " b { (code.as_str()) } " to this device." }
            label.field #token-field {
                span { "The part of the link after the #" }
                input #token name="token" required autocomplete="off";
            }
            button.primary { "Play here" }
        }
    };
    simple_page(links, "Your seat", content)
}
