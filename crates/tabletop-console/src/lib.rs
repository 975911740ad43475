//! A whole console program for any game: `play`, `replay`, `review`, `games`, `sim`, `league`,
//! `check-port`, `rules` and `completions`, with outside bots, colour, signals and exit codes.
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
//! A program that has flags or commands of its own calls [`launch`], and matches its commands to the
//! functions here.

mod check_port;
mod command_line;
mod console;
mod console_game;
mod error;
mod flags;
mod games;
mod kept;
mod launch;
mod league;
mod plain_program;
mod play;
mod players;
mod presenter;
mod record_file;
mod replay;
mod results;
mod review;
mod rows;
mod rules;
mod screen;
mod signals;
mod sim;
mod terminal;
pub mod text;

pub use check_port::check_port;
pub use clap_complete::Shell;
pub use command_line::CommandLine;
pub use console::Console;
pub use console_game::{ConsoleGame, GameOf};
pub use error::{Halt, usage};
pub use flags::{
    LeagueFlags, PlayFlags, PortFlags, ReplayFlags, ReviewFlags, SimFlags, ThreadFlags, With,
};
pub use games::games;
pub use launch::{completions, launch};
pub use league::league;
pub use plain_program::run;
pub use play::series::{Confirm, Series};
pub use play::{Play, origin::Origin};
pub use record_file::last_game;
pub use replay::replay;
pub use review::review;
pub use rules::rules;
pub use screen::{CATEGORY_COLOURS, SEAT_COLOURS, Screen};
pub use sim::{report::rate_table, sim};
pub use tabletop_files::spreadsheet::{Cells, as_text};
