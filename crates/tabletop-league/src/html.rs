//! What the report and the feedback pages have in common.

use crate::trial::Trial;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::ops::Range;

pub(crate) fn page(title: &str, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("report.css"))) }
            main { h1 { (title) } (content) }
        }
    };
    page.into_string()
}

/// A cell with a value in its interval, and a dashed line at `mean`.
pub(crate) fn plot([low, value, high]: [f64; 3], mean: f64, axis: Range<f64>) -> Markup {
    let x = |at: f64| format!("{:.1}%", 2.0 + 96.0 * (at - axis.start) / (axis.end - axis.start));
    html! {
        td.plot {
            svg aria-hidden="true" {
                line.mean x1=(x(mean)) x2=(x(mean)) y2="100%" {}
                line x1=(x(low)) x2=(x(high)) y1="50%" y2="50%" {}
                circle cx=(x(value)) cy="50%" r="4.5" {}
            }
        }
    }
}

/// Which program ran, and what else there is to know of the hand-in.
pub(crate) fn program(trial: &Trial) -> Markup {
    html! {
        @match (&trial.program, trial.withdrawn) {
            (Some(name), false) => p { "The program that played is " code { (name) } "." },
            (Some(name), true) => p { "The program that came nearest to playing is " code { (name) } "." },
            (None, true) => p { "No program played." },
            (None, false) => {},
        }
        @if !trial.remarks.is_empty() { ul { @for remark in &trial.remarks { li { (remark) } } } }
    }
}
