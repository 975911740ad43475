//! The rules, laid out for one screen.

use crate::text::{pad, widest};
use crate::{Console, ConsoleGame, GameOf, Screen};
use tabletop::Game;
use tabletop_text::{Narrator, Paragraph};

/// The `rules` command. `more` is what the program has to add, such as how to start it.
pub fn rules<C: ConsoleGame>(
    console: &Console,
    settings: &<GameOf<C> as Game>::Rules,
    more: Option<&str>,
) -> anyhow::Result<()> {
    let more = more.map_or_else(|| format!("Play with: {} play", C::PROGRAM), String::from);
    let at_a_prompt = match C::Narrator::roster().has_advisor() {
        true => "At a prompt, help explains it, hint gives advice, and auto plays that advice.",
        false => "At a prompt, help explains it.",
    };
    let screen = console.screen();
    let rules = lay_out::<C>(screen, settings);
    let footer = fill(screen, "", &format!("{more}\n{at_a_prompt}"));
    console.print_unwrapped(&format!("{rules}\n{footer}"));
    Ok(())
}

pub(crate) fn lay_out<C: ConsoleGame>(
    screen: Screen,
    rules: &<GameOf<C> as Game>::Rules,
) -> String {
    let title = format!("{}: ", C::Narrator::TITLE.to_uppercase());
    paragraphs(screen, &title, &C::Narrator::explain(rules))
}

/// The first of them begins with the `title`.
pub(crate) fn paragraphs(screen: Screen, title: &str, paragraphs: &[Paragraph]) -> String {
    let labels = widest(paragraphs.iter().filter_map(|paragraph| paragraph.label));
    let mut out = String::new();
    for Paragraph { label, text } in paragraphs {
        out += &match label {
            Some(label) => fill(screen, &format!("  {} ", pad(label, labels)), text),
            None if out.is_empty() => fill(screen, "", &format!("{title}{text}")),
            None => format!("\n{}", fill(screen, "", text)),
        };
    }
    out
}

/// `text` in lines that fit, the first after `label` and the others under the first.
fn fill(screen: Screen, label: &str, text: &str) -> String {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(screen.columns).initial_indent(label);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.subsequent_indent(&indent)) + "\n"
}
