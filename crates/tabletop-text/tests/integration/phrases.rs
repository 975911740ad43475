//! Commands, hints and marked text.

use tabletop::Advice;
use tabletop_text::{Command, Mark, Text, Typed, alternatives, hint_text, text, win_percent};

#[test]
fn a_command_is_a_whole_word_in_any_case() {
    use Command::{Auto, Help, Hint, Quit, Rules};
    let typed = ["help", "Rules", " HINT", "auto\r\n", "quit"];
    assert_eq!(typed.map(Typed::parse), [Help, Rules, Hint, Auto, Quit].map(Typed::Command));
    assert_eq!(["", "h ", "quit now"].map(Typed::parse), ["", "h", "quit now"].map(Typed::Answer));
}

#[test]
fn a_hint_is_never_certain() {
    let advice = |chance| Advice::new((), chance, "it pays most".into());
    assert_eq!([0.0, 0.426, 1.0].map(|chance| win_percent(&advice(chance))), [1, 43, 99]);
    assert_eq!(
        hint_text("6", &advice(0.5)),
        "Hint: 6 (estimated chance to win: 50%)\nWhy: it pays most."
    );
}

#[test]
fn alternatives_read_well_at_any_length() {
    assert_eq!([0, 1, 2, 3].map(|count| alternatives(0..count)), ["", "0", "0 or 1", "0, 1 or 2"]);
}

#[test]
fn joined_text_keeps_its_words_and_marks() {
    let names = ["<b>", "&"].map(|name| Text::marked(Mark::Strong, name));
    let line = text![Text::join(names, " and "), "."];
    assert_eq!(line.to_string(), "<b> and &.");
    let marks: Vec<_> = line.spans().iter().map(|span| span.mark).collect();
    assert_eq!(marks, [Mark::Strong, Mark::Plain, Mark::Strong, Mark::Plain]);
}
