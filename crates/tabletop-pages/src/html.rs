//! The HTML. Every page of a table is made from one viewer's snapshot.

mod device;
mod home;
mod layout;
mod lobby;
mod log;
pub(crate) mod looking_back;
mod menu;
pub(crate) mod new_table;
mod notes;
pub(crate) mod offer;
mod own_tables;
mod panel;
pub mod parts;
pub(crate) mod plain;
mod replay;
mod result;
mod review;
pub(crate) mod table;

pub use device::{confirm_link, open_link, private_link};
pub use home::home;
pub use layout::refusal;
pub use plain::Tip;
