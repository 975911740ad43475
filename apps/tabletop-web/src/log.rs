//! The server's log, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

static PROGRAM: OnceLock<&str> = OnceLock::new();

pub(crate) fn name_the_program(name: &'static str) {
    _ = PROGRAM.set(name);
}

/// Writes a line. Unlike `eprintln!`, it does not panic if the disk is full.
pub(crate) fn log(line: impl Display) {
    let line = tabletop::text::excerpt(&line.to_string(), 1_000);
    let program = PROGRAM.get().unwrap_or(&"server");
    _ = io::stderr().write_all(format!("{program}: {line}\n").as_bytes());
}
