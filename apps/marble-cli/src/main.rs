//! `marble`: Marble Master at the console.

mod answers;
mod cli;
mod findings;
mod names;
mod narrator;
mod pictures;
mod plain;
mod sheet;

fn main() -> std::process::ExitCode {
    tabletop_console::launch::<cli::Cli>()
}
