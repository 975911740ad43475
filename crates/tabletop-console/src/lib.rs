//! What the `marble` and `wgg` programs share: flags, prompts, colour, signals, exit codes, and
//! the commands that both have, from `play` to `league`. A program brings its pictures as a [`ConsoleGame`].
//!
//! ```
//! use tabletop_console::text::{fit, width};
//!
//! assert_eq!(width(&fit("天照大神", 7)), 7); // Wide characters line up.
//! ```
//!
//! **This crate is internal.** It is outside the promise of stability, and may change in any
//! release.

#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]

mod console;
mod error;
mod flags;
mod game;
mod games;
mod kept_records;
mod launch;
mod league;
mod play;
mod players;
mod presenter;
mod record_file;
mod replay;
mod results;
mod review;
mod rules;
mod screen;
mod shell;
mod signals;
mod sim;
mod terminal;
pub mod text;

pub use console::Console;
pub use error::{Halt, usage};
pub use flags::{
    DisplayFlags, LeagueFlags, PlayFlags, ReplayFlags, ReviewFlags, SimFlags, ThreadFlags,
};
pub use game::ConsoleGame;
pub use games::games;
pub use launch::{Program, completions, launch};
pub use league::league;
pub use play::{AfterGame, Origin, Play, Series};
pub use record_file::last_game;
pub use replay::replay;
pub use review::review;
pub use rules::rules;
pub use screen::{CATEGORY_COLOURS, SEAT_COLOURS, Screen};
pub use shell::Words;
pub use sim::{CsvColumns, GameStatistics, rate_table, sim};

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
