//! What the `marble` and `wgg` programs share: flags, prompts, colour, exit codes, and the
//! `play`, `replay` and `sim` commands. A program brings its game's words as a [`Narrator`].
//!
//! ```
//! use tabletop_console::text::{fit, width};
//!
//! assert_eq!(width(&fit("天照大神", 7)), 7); // Wide characters line up.
//! ```
//!
//! **This crate is internal.** It is outside the promise of stability, and may change in any
//! release.

mod console;
mod flags;
mod kept;
mod launch;
mod look;
mod narrator;
mod person;
mod play;
mod record_file;
mod replay;
mod seating;
mod signals;
mod sim;
mod stage;
pub mod text;

pub use console::{Console, Halt, Prompt};
pub use flags::{LookFlags, PlayFlags, ReplayFlags, SimFlags, ThreadFlags};
pub use launch::{Program, completions, launch, usage};
pub use look::Look;
pub use narrator::{Cue, Narrator};
pub use play::{Origin, Play, Series};
pub use record_file::{Recorded, last_game};
pub use replay::replay;
pub use seating::command_line;
pub use sim::{Findings, rate_table, sim};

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
