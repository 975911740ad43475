//! Small pieces of English that more than one front end needs.

use std::fmt::Display;
use tabletop::Advice;

/// Each item's text, with `between` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The items as a choice.
pub fn alternatives(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", join(others, ", ")),
        _ => join(items, ""),
    }
}

/// A number with its noun.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The advice's chance to win in whole percent, from 1 to 99: an estimate is never certain.
pub fn win_percent<A>(advice: &Advice<A>) -> u8 {
    (100.0 * advice.win_chance).round().clamp(1.0, 99.0) as u8
}

/// A hint in two lines. `spelled` is its move as a person would type it.
pub fn hint_text<A>(spelled: &str, advice: &Advice<A>) -> String {
    let percent = win_percent(advice);
    format!("Hint: {spelled} (estimated chance to win: {percent}%)\nWhy: {}.", advice.reason)
}
