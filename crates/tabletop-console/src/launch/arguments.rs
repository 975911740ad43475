//! What is read from the command line before clap sees it.

use anstream::ColorChoice;
use clap::Command;
use std::ffi::OsString;

/// Moves the command in front of any flags that came before it. They are then that command's
/// flags, and apply or are refused. Left where they were, they would be `play`'s and be ignored.
pub(super) fn command_first(program: &Command, words: &[OsString]) -> Vec<OsString> {
    let needs_value = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        let flag = program.get_arguments().find(|flag| long.is_some() && flag.get_long() == long);
        flag.is_some_and(|flag| {
            flag.get_action().takes_values()
                && flag.get_num_args().is_none_or(|n| n.min_values() > 0)
        })
    };
    let is_command = |word: &OsString| word == "help" || program.find_subcommand(word).is_some();
    let mut words = words.to_vec();
    let found = (1..words.len()).find(|&at| is_command(&words[at]) && !needs_value(&words[at - 1]));
    if let Some(at) = found {
        words[1..=at].rotate_right(1);
    }
    // clap's own `help` command takes no flags.
    if words.get(1).is_some_and(|command| command == "help") {
        split_display(&words).1
    } else {
        words
    }
}

/// What `--plain` and `--color` ask for. Help and usage errors come before those are parsed.
pub(super) fn colour(words: &[OsString]) -> ColorChoice {
    split_display(words).0
}

/// The choice of colour, and the words that are left without the display flags.
fn split_display(mut words: &[OsString]) -> (ColorChoice, Vec<OsString>) {
    let (mut colour, mut others) = (ColorChoice::Auto, Vec::new());
    while let [word, rest @ ..] = words {
        let (value, after) = match (word.to_str(), rest) {
            (Some("--plain"), _) => (Some("never"), rest),
            (Some("--color"), [value, after @ ..]) => (value.to_str(), after),
            (word, _) => (word.and_then(|word| word.strip_prefix("--color=")), rest),
        };
        (colour, words) = match value {
            Some("auto") => (colour, after),
            Some("always") => (ColorChoice::Always, after),
            Some("never") => (ColorChoice::Never, after),
            _ => {
                others.push(word.clone());
                (colour, rest)
            }
        };
    }
    (colour, others)
}
