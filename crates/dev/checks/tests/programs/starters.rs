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

/// In Marble Master, each notes the picks that it is told of, and places the cards in reverse.
#[test]
#[ignore = "it needs Python and a JDK"]
fn a_student_can_watch_events_and_change_the_placement() {
    let python = [
        (r#""multiplier": 7}.""""#, "\"\"\"\n    print('saw', name, file=sys.stderr)"),
        ("return [0, 1, 2, 3, 4, 5, 6]", "return [6, 5, 4, 3, 2, 1, 0]"),
    ];
    let java = [
        ("Json event) {", r#"Json event) { System.err.println("saw " + name);"#),
        ("of(0, 1, 2, 3, 4, 5, 6)", "of(6, 5, 4, 3, 2, 1, 0)"),
    ];
    for (interpreter, file, changes) in [("python3", "bot.py", python), ("java", "Bot.java", java)]
    {
        let program = Sandbox::new(crate::PROGRAM);
        let starter = std::fs::read_to_string(format!("../../docs/{file}")).unwrap();
        program
            .write(file, changes.iter().fold(starter, |text, (old, new)| text.replace(old, new)));
        let seats = ["mine"; crate::SEATS].join(",");
        let play = format!(
            "play --seed 1 --json --record game --seats {seats} --bot 'mine={interpreter} {file}'"
        );
        program.run(&play).ends(0, &["saw round_began", "saw ended"]);
        let record = program.read("game");
        assert_eq!(record.contains(r#"{"place":[6,5,4,3,2,1,0]}"#), record.contains(r#""marble""#));
    }
}

#[test]
#[ignore = "it needs a JDK"]
fn the_java_reader_reads_a_record() {
    let program = Sandbox::new(crate::PROGRAM);
    let seats = ["random"; crate::SEATS].join(",");
    program.run(&format!("play --seed 1 --seats {seats} --record game")).ok();
    let record = program.read("game").replacen('{', r#"{ "note": "\u0041 \"b\", {$c\\}", "#, 1);
    program.write("game", format!("\u{feff}{}", record.replace('\n', "\r\n")));
    let read =
        Command::new("java").arg("../../docs/GameRecord.java").arg(program.path("game")).output();
    let read = String::from_utf8(read.unwrap().stdout).unwrap();
    assert!(read.starts_with(r#"{note=A "b", {$c\}, format=1, "#), "{read}");
    let plain = |line: &str| line.replace(['{', '}', '"', ':', ' '], "");
    let moves = record.lines().skip(1).filter(|line| !line.contains("result"));
    assert!(read.lines().skip(1).map(plain).eq(moves.map(plain)), "{read}");
}
