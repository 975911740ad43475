//! A first game at a terminal, and looking back at a prompt.
#![cfg(unix)]

use tabletop_checks::sandbox::Sandbox;
use tabletop_checks::terminal::Terminal;

fn start(marble: &Sandbox, arguments: &str) -> Terminal {
    Terminal::start(&marble.command(&format!("play --delay 0 {arguments}")), 80, 100)
}

/// Everything that was printed, once these answers are given and the person has quit.
fn visit(marble: &Sandbox, arguments: &str, answers: &[&str]) -> String {
    let mut terminal = start(marble, arguments);
    answers.iter().for_each(|answer| _ = terminal.answer(answer));
    let last = terminal.answer("quit");
    assert!(terminal.finish().success());
    last
}

#[test]
fn a_first_game_asks_for_a_name_once_and_tells_the_roles() {
    let marble = Sandbox::new(crate::PROGRAM);
    let first = visit(&marble, "", &["help", "a\u{202e}b", " Zoë  Ann ", "2"]);
    for words in [
        "--name changes it",
        "not a single word",
        "Gambler",
        "Seer",
        "exchange card",
        "\nZoë-Ann, ",
    ] {
        assert!(first.contains(words), "{words}:\n{first}");
    }
    let second = visit(&marble, "", &["greedy"]);
    assert!(
        second.contains("\nZoë-Ann, ")
            && !second.contains("your name")
            && !second.contains("Everyone has a")
    );
    // The bot that had the new name takes the person's usual one.
    let renamed = visit(&marble, "--name beth --seed 1", &[]);
    assert!(renamed.contains("\nbeth, ") && renamed.contains("Anny") && !renamed.contains("Beth"));
    assert!(visit(&marble, "--seed 1", &[]).contains("\nbeth, "));
    assert!(visit(&marble, "--seed 1 --names Kim,Lee,Max,Sam", &[]).contains("\nKim, "));
    assert!(marble.run("play --seed 1").out.contains("\nAnny, "));
    marble.run("play --name Kim --seats human,human,greedy,greedy").ends(2, &["one person"]);
}

#[test]
fn a_person_who_gives_no_name_is_not_asked_again() {
    let marble = Sandbox::new(crate::PROGRAM);
    visit(&marble, "", &["", "1"]);
    assert!(visit(&marble, "", &["1"]).contains("\nAnny, "));
}

#[test]
fn history_is_what_the_seat_has_been_told() {
    let marble = Sandbox::new(crate::PROGRAM);
    for seed in 1..=8 {
        let answers = "auto\n".repeat(4) + "History\nboard\nquit\n";
        let out = marble.typing(&format!("play --seed {seed}"), answers).out;
        let (history, board) =
            out.split_once("History\n").unwrap().1.split_once(": board\n").unwrap();
        let seen = marble.run("replay --as 0").ok();
        assert!(
            history.starts_with(seen.split_once("The record stops here").unwrap().0),
            "{history}"
        );
        assert!(board.contains("(you)") && board.contains("/100"), "{board}");
    }
}

#[test]
fn between_private_screens_only_what_is_public_can_be_looked_at() {
    let marble = Sandbox::new(crate::PROGRAM);
    let mut terminal = start(&marble, "--seed 1 --seats human,human,human,human");
    let (mut shared, mut private) = (0, 0);
    for _ in 0..9 {
        let is_shared = terminal.prompt().trim_end().ends_with("press Enter.");
        terminal.answer("board");
        terminal.answer("history");
        let screen = terminal.prompt();
        let shown = screen.rsplit_once(" board\n").unwrap().1;
        let roles = ["Ordinary", "Seer", " Master\n", " Master (you)", "Gambler"];
        let board = shown.split_once(" history\n").unwrap().0;
        assert_eq!(
            roles.iter().filter(|role| board.contains(*role)).count(),
            usize::from(!is_shared),
            "{shown}"
        );
        assert_eq!(shown.contains("secretly") || shown.contains("(you)"), !is_shared, "{shown}");
        *if is_shared { &mut shared } else { &mut private } += 1;
        terminal.answer("auto");
    }
    assert!(shared >= 3 && private >= 3);
}
