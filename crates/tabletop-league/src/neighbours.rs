//! Where no course site says whose each file is, a program takes along those beside it that it names.

use crate::files::{extension_of, stem_of, text_of};
use crate::languages::{PYTHON, interpreter};
use std::{path::Path, process::Command};

/// What a script that reads its input has in it.
const READING: [&str; 7] =
    ["stdin", "input(", "fileinput", "readline", "open(0", "readFileSync(0", "serve("];

/// Whether a file seems to be somebody's whole bot, which no other bot may be given.
pub(crate) fn seems_a_bot(name: &str, file: &Path) -> bool {
    match &*extension_of(name) {
        "java" => text_of(file).contains("void main"),
        "py" | "js" | "mjs" => {
            let text = text_of(file);
            READING.iter().any(|sign| text.contains(sign))
        }
        _ => interpreter(name, file).is_some(),
    }
}

/// `found`, and those of the `others` that they name or that those name in turn.
pub(crate) fn with_those_named<T>(
    mut found: Vec<T>,
    mut others: Vec<T>,
    name_of: impl Fn(&T) -> String,
    text_of: impl Fn(&T) -> String,
) -> Vec<T> {
    let mut read = 0;
    while let Some(text) = found.get(read).map(&text_of) {
        let is_named = |other: &mut T| {
            let name = name_of(other);
            let is_a_module = ["", "py", "js", "mjs", "java"].contains(&&*extension_of(&name));
            has_word(&text, &if is_a_module { stem_of(&name) } else { name.clone() })
                && !hides_a_module(&name)
        };
        found.extend(others.extract_if(.., is_named));
        read += 1;
    }
    found
}

/// Whether a file of this name would hide one of Python's own modules.
fn hides_a_module(name: &str) -> bool {
    let finds = "import importlib.util as u, sys; sys.exit(not u.find_spec(sys.argv[1]))";
    let ask = || Command::new(PYTHON).args(["-I", "-c", finds, &stem_of(name)]).output();
    extension_of(name) == "py" && ask().is_ok_and(|ran| ran.status.success())
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}
