//! The crate's tests, in one program so that they link once.

#[path = "../../../../crates/dev/checks/tests/programs/cases.rs"]
mod cases;
mod commands;
mod play;
#[path = "../../../../crates/dev/checks/tests/programs/readme.rs"]
mod readme;
mod released;
#[path = "../../../../crates/dev/checks/tests/programs/releases.rs"]
mod releases;
mod saving_once;
#[path = "../../../../crates/dev/checks/tests/programs/starters.rs"]
mod starters;
mod terminal;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wgg");
const SEATS: usize = 2;
