//! The HTML. Every page of a table is made from one viewer's snapshot.

mod device;
mod home;
mod layout;
mod lobby;
mod new_table;
mod panel;
pub mod parts;
pub(crate) mod plain;
mod replay;
mod review;
mod table;

pub use device::{claim_seat, private_link};
pub use home::{OwnTable, home};
pub use layout::refusal;

pub(crate) use home::offer;
pub(crate) use new_table::new_table;
pub(crate) use replay::replay;
pub(crate) use review::review;
pub(crate) use table::{live_part, table};
