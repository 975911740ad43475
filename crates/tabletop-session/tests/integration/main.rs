//! The crate's tests, in one program so that they link once.

mod chat_example;
mod released;
mod review;
mod session;
