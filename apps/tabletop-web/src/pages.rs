//! The HTML. Every page of a table is made from one viewer's snapshot.

mod device;
mod home;
mod layout;
mod lobby;
mod marble;
mod new_table;
mod panel;
mod parts;
mod replay;
mod review;
mod scene;
mod table;
mod wgg;

pub(crate) use device::{claim_seat, private_link};
pub(crate) use home::{OwnTable, home};
pub(crate) use layout::refusal;
pub(crate) use new_table::new_table;
pub(crate) use replay::replay;
pub(crate) use review::review;
pub(crate) use scene::Draw;
pub(crate) use table::{live_part, table};
