//! Making text from users and files safe to print.

/// Whether a terminal would act on this character instead of showing it: control codes, line
/// separators, and the codes that reverse the text after them.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// At most `most` characters of `text`, with control codes spelled out, for use in a message.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut shown = String::new();
    let mut rest = text.chars();
    for c in rest.by_ref().take(most) {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    if rest.next().is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a spreadsheet would run a cell that holds `text`, instead of showing it.
pub fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@'])
}
