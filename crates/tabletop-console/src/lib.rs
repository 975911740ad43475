//! A whole console program for any game: `play`, `replay`, `review`, `games`, `sim`, `league`,
//! `rules` and `completions`, with outside bots, colour, signals and exit codes.
//!
//! ```no_run
//! struct Marbles;
//!
//! impl tabletop_console::ConsoleGame for Marbles {
//!     type Narrator = marble_text::MarbleNarrator;
//!     const PROGRAM: &'static str = "marbles";
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     tabletop_console::run::<Marbles>()
//! }
//! ```
//!
//! Whatever these pages do not show is internal, and may change in any release.

mod app;
mod commands;
mod console;
mod console_game;
mod error;
mod flags;
mod history;
mod kept_records;
mod launch;
mod league;
mod plain_app;
mod play;
mod players;
mod presenter;
mod recall;
mod record_file;
mod replay;
mod results;
mod review;
mod rules;
mod screen;
mod selection;
mod shell;
mod signals;
mod sim;
mod state_folder;
mod terminal;
pub mod text;

pub use console_game::{ConsoleGame, GameOf};
pub use plain_app::run;
pub use screen::Screen;

// For the programs that have flags and commands of their own.
pub use {
    app::{App, NoCommands},
    console::Console,
    error::{Halt, usage},
    flags::{LeagueFlags, PlayFlags, SimFlags, ThreadFlags},
    launch::launch,
    league::league,
    play::{AfterGame, Origin, Play, Series},
    record_file::last_game,
    screen::{CATEGORY_COLOURS, SEAT_COLOURS},
    shell::Words,
    sim::{CsvColumns, GameStatistics, rate_table, sim},
};

/// Adds a formatted line to a `String`.
#[macro_export]
macro_rules! say {
    ($out:expr) => {
        $out.push('\n')
    };
    ($out:expr, $($format:tt)+) => {{
        $out.push_str(&format!($($format)+));
        $out.push('\n');
    }};
}
