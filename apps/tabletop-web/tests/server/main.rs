//! The routes, tested on the real server.

mod bad_input;
mod durability;
mod forms;
mod players;
mod playing;
mod released;
mod secrecy;
mod support;
