//! The server's pages, served inside the browser. The scripts in `page` give this each request, and
//! keep what it says to store. `.ci/offline-page` makes them all into one file.

mod lasting_deck;
mod messages;
mod migration;
mod saved;
mod site;
mod table;
mod tables;

pub use site::Site;
