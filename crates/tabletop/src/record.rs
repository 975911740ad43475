//! Games as JSON Lines: a header, one line for each move (chance's too), then the result.
//!
//! ```
//! use marble_core::record::{Header, Reader, Writer};
//! use marble_core::{MarbleMaster, RandomBot, Table};
//!
//! let mut table = Table::new(MarbleMaster::default(), 42);
//! let mut writer = Writer::new(Vec::new());
//! writer.header(&Header::of(&table))?;
//! while table.turn().outcome().is_none() {
//!     writer.step(&table.step(&mut [RandomBot; 4])?)?;
//! }
//!
//! let bytes = writer.into_inner();
//! let mut reader = Reader::<MarbleMaster, _>::new(bytes.as_slice());
//! while let Some(mut replay) = reader.next_game()? {
//!     while let Some(step) = replay.next_step()? {
//!         println!("{:?}", step.events);
//!     }
//!     assert_eq!(replay.game(), table.game());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod header;
mod lines;
mod reader;
mod recorded;
mod writer;

pub use error::{Fault, RecordError};
pub use header::Header;
pub use reader::{Reader, Replay};
pub use recorded::Recorded;
pub use writer::Writer;

use crate::{Game, Seat};
use serde::{Serialize, de::DeserializeOwned};

/// The newest format: the one that is written.
pub const FORMAT: u64 = 1;

/// A game that can be written to a record and read back.
pub trait Recordable: Game {
    /// The game's own keys in a header: all that is needed to begin it.
    type Setup: Serialize + DeserializeOwned;
    /// The game's own keys in a [`Summary`].
    type Standing: Serialize;

    /// How this game began.
    fn setup(&self) -> Self::Setup;

    /// A game that has not begun.
    fn from_setup(setup: Self::Setup) -> Result<Self, Box<dyn std::error::Error + Send + Sync>>;

    /// How things stand now, secrets included.
    fn standing(&self) -> Self::Standing;

    /// The game's result so far, as `replay --json` prints it.
    fn summary(&self) -> Summary<Self::Standing> {
        let outcome = self.turn().outcome();
        Summary {
            finished: outcome.is_some(),
            winner: outcome.and_then(|outcome| outcome.winner),
            rounds: self.rounds(),
            standing: self.standing(),
        }
    }
}

/// A game's result so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary<S> {
    /// Whether the game is over.
    pub finished: bool,
    /// `None` for a draw or an unfinished game.
    pub winner: Option<Seat>,
    /// How many rounds are complete.
    pub rounds: u32,
    /// The game's own keys.
    #[serde(flatten)]
    pub standing: S,
}
