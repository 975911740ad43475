//! The commands that the README and the rules show. Both programs' tests include this.

use std::{fs, path::Path};
use tabletop_checks::sandbox::Sandbox;

#[test]
fn the_manuals_commands_play_to_the_end_and_print_what_it_shows() {
    let name = Path::new(crate::PROGRAM).file_stem().unwrap().to_str().unwrap();
    let pages = ["README.md", "docs/war-of-greek-gods.md"];
    let manual = pages.map(|page| fs::read_to_string(format!("../../{page}")).unwrap()).concat();
    let (lines, mut commands) = (Vec::from_iter(manual.lines()), 0);
    for pair in lines.windows(2) {
        let command = pair[0].trim_start_matches("$ ").split(" #").next().unwrap();
        let Some(rest) = command.strip_prefix(&format!("cargo run -p {name}-cli")) else {
            continue;
        };
        let program = Sandbox::new(crate::PROGRAM);
        program.write("data/sample-game.jsonl", fs::read("../../data/sample-game.jsonl").unwrap());
        let out = program.typing(rest.trim_start_matches(" -- "), "auto\n".repeat(500)).ok();
        match pair[0].starts_with('$') {
            true => assert_eq!(out.trim_end(), pair[1]),
            false => assert!(out.contains(" wins") && !out.contains("not finished"), "{out}"),
        }
        commands += 1;
    }
    assert!(commands >= 2);
}
