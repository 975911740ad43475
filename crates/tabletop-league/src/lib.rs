//! Marks a class's bots and ranks them, whatever the broken ones among them do.
//!
//! ```
//! use marble_core::MarbleMaster;
//! use marble_text::MarbleNarrator;
//! use tabletop_league::{Entry, League};
//!
//! # let folder = tempfile::tempdir()?;
//! # let results = folder.path();
//! // `Entries::read` finds outside programs in a folder, an archive or a roster file.
//! let entries = ["random", "careless", "greedy", "bluffer"].map(Entry::built_in);
//! let league = League::<MarbleNarrator>::new(MarbleMaster::default(), entries.into());
//! let standings = League { seed: 1, games: 200, ..league }.run(results)?;
//! assert_eq!(standings.rows[0].name, "bluffer");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod candidates;
mod class_games;
mod competitor;
mod deals;
mod description;
mod entrant;
mod entries;
mod entry;
mod entry_folder;
mod error;
mod failure;
mod feedback;
mod files;
mod fingerprint;
mod folder;
mod forfeit;
mod games_file;
mod grade;
mod hand_in;
mod html;
mod in_place;
mod languages;
mod league;
mod lock;
mod machine;
mod marks;
mod migration;
mod neighbours;
mod play;
mod pool;
mod program;
mod publish;
mod rating;
mod report;
mod results;
mod retelling;
mod run;
mod sandbox;
mod schedule;
mod sheets;
mod standings;
mod stderr;
mod trial;
mod workspace;

pub use description::Changes;
pub use entries::{Entries, PassedOver};
pub use entry::Entry;
pub use error::LeagueError;
pub use failure::FaultKind;
pub use forfeit::{Forfeit, play_with_forfeits};
pub use grade::Grade;
pub use league::{League, Progress, USUAL_GAMES};
pub use machine::Machine;
pub use program::Way;
pub use rating::{RatedGame, Ratings};
pub use sandbox::{Sandbox, enter_sandbox_if_asked};
pub use standings::{Placing, Standings};
pub use trial::{TRIAL_SEED, Trial};
pub use workspace::remove_workspaces;
