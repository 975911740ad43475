//! People and bots at one table, for any front end. A [`Session`] seats them, collects people's
//! moves, plays the bots, gives hints, and can be saved and restored. It never waits for a person,
//! and knows nothing of terminals or sockets.
//!
//! ```
//! use marble_core::{MarbleMaster, SEATS};
//! use marble_text::MarbleNarrator;
//! use tabletop_session::{Chat, Seating, Session};
//!
//! let seating = Seating::new(marble_bots::roster(), ["human", "greedy", "greedy", "random"])?;
//! let mut session = Session::new(MarbleMaster::default(), 42, seating);
//! let mut chat = Chat::<MarbleNarrator>::new(&session, SEATS[0])?;
//! while session.outcome().is_none() {
//!     session.run()?; // The bots play until a person is needed.
//!     chat.news(&session).iter().for_each(|line| println!("{line}"));
//!     println!("{}", chat.reply(&mut session, "auto")); // Or whatever the person typed.
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | drive buttons or a web page | [`Session::question`], [`Session::submit`], [`Session::events_since`] |
//! | drive typed messages | [`Chat`] |
//! | go on after a restart | [`Session::save`] and [`Session::restore`] |
//! | keep a record on disk as the game goes | [`Journal`] |
//! | play again, with a score | [`Session::next_game`] and [`Score`] |
//! | show a person their costliest choices | [`Review`] |

mod chat;

mod journal;
mod question;
mod review;

mod seating;
mod series;
mod session;

pub use chat::{Chat, Reply, reply};

pub use journal::{Journal, JournalError};
pub use question::{Answer, Question, Refusal};
pub use review::{Mistake, Review, Verdicts};

pub use seating::{HUMAN, Seating, SeatingError, people_in};
pub use series::{RecordedSeries, Score};
pub use session::{Session, saved::RestoreError};
