//! The crate's tests, in one program so that they link once.

mod accidents;
#[path = "../../../../crates/dev/checks/tests/programs/cases.rs"]
mod cases;
mod course_sites;
mod feedback;
mod hand_ins;
mod kept_records;
mod league;
mod marks;
mod newcomer;
mod outside_bots;
mod play;
mod projects;
#[path = "../../../../crates/dev/checks/tests/programs/readme.rs"]
mod readme;
mod released;
#[path = "../../../../crates/dev/checks/tests/programs/releases.rs"]
mod releases;
mod sandbox;
mod series;
mod sim;
#[path = "../../../../crates/dev/checks/tests/programs/starters.rs"]
mod starters;
mod stopping;
mod terminal;
mod updates;

const PROGRAM: &str = env!("CARGO_BIN_EXE_marble");
const SEATS: usize = 4;
