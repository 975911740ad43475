//! Mia at the console.

struct Console;

impl tabletop_console::ConsoleGame for Console {
    type Narrator = example_game::MiaNarrator;
    const PROGRAM: &'static str = "example-game";
}

fn main() -> std::process::ExitCode {
    tabletop_console::run::<Console>()
}
