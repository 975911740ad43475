//! A person's evening at a terminal: choosing opponents, game after game, and a review.
#![cfg(unix)]

use tabletop_checks::sandbox::Sandbox;
use tabletop_checks::terminal::Terminal;

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

fn start(marble: &Sandbox, arguments: &str) -> Terminal {
    Terminal::start(&marble.command(arguments), 80, 40)
}

/// Takes every hint, and gives the screen that offers the next game.
fn play_to_the_end(terminal: &mut Terminal) -> String {
    loop {
        let screen = terminal.prompt();
        if screen.trim_end().ends_with("Next game (Y/N)?") {
            return screen;
        }
        terminal.press("auto\r");
    }
}

#[test]
fn a_newcomer_is_offered_the_ladder_and_told_how_to_repeat_the_game() {
    let marble = marble();
    let mut terminal = start(&marble, "play --goal 30 --names Kim,Lee,Max,Sam --delay 0");
    let menu = terminal.answer("5");
    assert!(menu.contains("3  bluffer   Medium") && menu.contains("4  expert    Hard"), "{menu}");
    assert!(terminal.answer("").contains("Type a bot's number or name"));
    play_to_the_end(&mut terminal);
    terminal.press("y\r");
    play_to_the_end(&mut terminal);
    terminal.press("n\r");
    assert!(terminal.finish().success());
    assert_eq!(terminal.overflowing_lines().len(), 2, "only the command and the path are too long");

    let (printed, label) =
        (terminal.raw().replace('\r', ""), "To play this game again from the start:");
    assert!(printed.contains("--game-number 2 --seats human,bluffer,bluffer,bluffer"), "{printed}");
    let second = marble.run("replay --game-number 2").ok();
    marble.write("autos", "auto\n".repeat(500));
    marble.run_printed(&printed, label, "--record again <autos").ends(0, &[]);
    assert_eq!(marble.run("replay again").ok(), second);

    let menu = start(&marble, "play --name Kim").prompt();
    assert!(menu.contains(" of 2)"), "{menu}");
}

#[test]
fn a_seed_or_seats_skip_the_ladder() {
    for (flags, seats) in [
        ("--seed 8", "human,greedy,greedy,greedy"),
        ("--seats human,random,greedy,random --name Kim", "human,random,greedy,random"),
    ] {
        let marble = marble();
        let mut terminal = start(&marble, &format!("play {flags} --delay 0"));
        assert!(!terminal.answer("quit").contains("play against"));
        assert!(
            terminal.finish().success() && terminal.raw().contains(&format!("--seats {seats}"))
        );
    }
}

#[test]
fn the_score_is_kept_from_game_to_game_and_after_resuming() {
    let total = |screen: &str| -> u32 {
        let line = screen.lines().rfind(|line| line.contains("Score:")).unwrap();
        line.split([' ', ',']).filter_map(|word| word.parse::<u32>().ok()).sum()
    };
    let marble = marble();
    let mut terminal = start(&marble, "play --seed 8 --goal 40 --delay 0");
    assert_eq!(total(&play_to_the_end(&mut terminal)), 1);
    terminal.press("y\r");
    assert_eq!(total(&play_to_the_end(&mut terminal)), 2);
    terminal.press("y\r");
    terminal.answer("quit");
    assert!(terminal.finish().success());
    assert_eq!(total(&play_to_the_end(&mut start(&marble, "play --resume --delay 0"))), 3);
}

#[test]
fn a_review_is_offered_after_a_game() {
    let marble = marble();
    // Anny is the Gambler, and taking Beth's card would win the game.
    let lines = [
        r#"{"format":1,"game":"marble","seed":1,"seats":["human","greedy","greedy","greedy"],"rules":{"goal":50}}"#,
        r#"{"roles":["gambler","ordinary","master","seer"]}"#,
        r#"{"order":[1,2,3,0]}"#,
        r#"{"place":[0,1,2,3,4,5,6]}"#,
        r#"{"pick":6}"#,
        r#"{"pick":1}"#,
        r#"{"swap":[2,3]}"#,
        r#"{"pick":2}"#,
    ];
    marble.write("game", lines.join("\n") + "\n");
    let mut terminal = start(&marble, "play --resume game --delay 0");
    terminal.answer("Carl Doug");
    assert!(play_to_the_end(&mut terminal).contains("Type review"));
    terminal.press("review\r");
    terminal.answer("n");
    assert!(terminal.finish().success());
    let shown = terminal.raw();
    assert!(
        shown.contains("Round 1: target two players")
            && shown.contains(r#"You chose "Carl Doug". Choosing "Anny Beth" would"#),
        "{shown}"
    );
    assert!(
        marble
            .run("review game")
            .ok()
            .contains(r#"You chose "Carl Doug". Choosing "Anny Beth" would"#)
    );
}
