//! The manual's starter bots. Both programs' tests include this.

use std::process::Command;
use tabletop_checks::sandbox::Sandbox;

fn passes_the_check_and_beats_random(interpreter: &str, file: &str) -> Sandbox {
    let program = Sandbox::new(crate::PROGRAM);
    program.write(file, std::fs::read(format!("../../docs/{file}")).unwrap());
    program.run(&format!("league {file} --check")).ok();
    let seats = format!("--seats example{}", ",random".repeat(crate::SEATS - 1));
    let bot = format!("--bot 'example={interpreter} {file}'");
    let report =
        program.run(&format!("sim --seed 1 --games 400 --rotate --json {seats} {bot}")).json();
    let wins: Vec<_> =
        report["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()).collect();
    assert!(wins[1..].iter().all(|others| 2 * wins[0] >= 3 * others), "{wins:?}");
    program
}

#[test]
#[ignore = "it needs Python"]
fn the_python_starter_plays_well() {
    passes_the_check_and_beats_random("python3", "bot.py");
}

#[test]
#[ignore = "it needs a JDK"]
fn the_java_starter_plays_well_and_has_no_warnings() {
    let folder = passes_the_check_and_beats_random("java", "Bot.java");
    let mut javac = Command::new("javac");
    assert!(
        javac
            .args(["-Xlint:all", "-Werror"])
            .arg(folder.path("Bot.java"))
            .status()
            .unwrap()
            .success()
    );
}
