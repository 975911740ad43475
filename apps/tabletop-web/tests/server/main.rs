//! The routes, tested on the real server.

mod bad_input;
mod browser;
mod durability;
mod forms;
mod hosting;
mod large;
mod limits;
mod people;
mod players;
mod playing;
mod released;
mod returning;
mod rival;
mod screens;
mod seats;
mod secrecy;
mod support;
mod twins;
