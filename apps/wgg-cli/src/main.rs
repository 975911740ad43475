//! `wgg`: War of Greek Gods at the console.

mod answers;
mod cards;
mod cli;
mod deck_file;
mod findings;
mod narrator;
mod pictures;
mod plain;
mod play;
mod run;
mod sheet;
mod solve;

fn main() -> std::process::ExitCode {
    tabletop_console::launch::<cli::Cli>()
}
