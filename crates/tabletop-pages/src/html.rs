//! The HTML. Every page of a table is made from one viewer's snapshot.

mod device;
mod home;
mod layout;
mod lobby;
mod log;
mod menu;
mod new_table;
mod notes;
mod own_tables;
mod panel;
pub mod parts;
pub(crate) mod plain;
mod replay;
mod result;
mod review;
mod table;

pub use device::{confirm_link, open_link, private_link};
pub use home::home;
pub use layout::refusal;
pub use notes::Tip;

pub(crate) use home::offer;
pub(crate) use new_table::new_table;
pub(crate) use replay::ReplayPage;
pub(crate) use table::TablePage;
