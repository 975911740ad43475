//! What a person sees at a real terminal.
#![cfg(unix)]

use tabletop_checks::sandbox::Sandbox;
use tabletop_checks::terminal::Terminal;

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

fn start(marble: &Sandbox, arguments: &str) -> Terminal {
    Terminal::start(&marble.command(arguments), 80, 24)
}

/// Anny is the Seer, and her turn comes after Beth has picked the 7 in slot 6.
fn at_annys_turn(marble: &Sandbox, seats: &str) {
    let lines = [
        &format!(r#"{{"format":1,"game":"marble","seats":[{seats}]}}"#),
        r#"{"roles":["seer","ordinary","master","gambler"]}"#,
        r#"{"place":[0,1,2,3,4,5,6]}"#,
        r#"{"order":[1,0,2,3]}"#,
        r#"{"pick":6}"#,
    ];
    marble.write("game", lines.join("\n") + "\n");
}

const ALONE: &str = r#""human","greedy","greedy","greedy""#;
const TWO_PEOPLE: &str = r#""human","greedy","human","greedy""#;

#[track_caller]
fn assert_shows(screen: &str, picture: &str) {
    assert!(screen.contains(picture.trim_matches('\n')), "not on the screen:\n{picture}\n{screen}");
}

#[test]
fn the_table_at_80_columns() {
    let marble = marble();
    at_annys_turn(&marble, ALONE);
    let mut terminal = start(&marble, "play --resume game --delay 0");
    let screen = terminal.answer("0 1");
    assert_shows(&screen, "  Anny ▇▇▇▇▇▇························  20/100  Seer (you)\n  Beth ▇");
    assert_shows(&screen, "Anny, choose two slots to see and swap (two of 0 1 2 3 4 5): ");
    assert_shows(
        &terminal.answer("0"),
        "
  ╭ slot 0 ╮ ╭ slot 1 ╮ ╭ slot 2 ╮ ╭ slot 3 ╮ ╭ slot 4 ╮ ╭ slot 5 ╮ ╭ slot 6 ╮
  │  × -1  │ │  × -2  │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │  × 7   │
  │   0    │ │   -2   │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │  +42   │
  │ (seen) │ │ (seen) │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │ ░░░░░░ │ │  Beth  │
  ╰────────╯ ╰────────╯ ╰────────╯ ╰────────╯ ╰────────╯ ╰────────╯ ╰────────╯
Anny, pick a slot (0, 1, 2, 3, 4 or 5): ",
    );
    terminal.wait_for("Round 2");
    // The arrow joins the marbles before the round to those after it.
    assert!(terminal.raw().contains("  20 → 62  "), "{}", terminal.raw());
}

#[test]
fn the_table_at_40_columns() {
    let marble = marble();
    at_annys_turn(&marble, ALONE);
    let screen = Terminal::start(&marble.command("play --resume game"), 40, 24).prompt();
    assert_shows(
        &screen,
        "
╰────────╯╰────────╯╰────────╯╰────────╯
╭ slot 4 ╮╭ slot 5 ╮╭ slot 6 ╮
│ ░░░░░░ ││ ░░░░░░ ││  × 7   │
│ ░░░░░░ ││ ░░░░░░ ││  +42   │
│ ░░░░░░ ││ ░░░░░░ ││  Beth  │",
    );
}

#[test]
fn no_line_overflows_the_window() {
    for columns in [40, 60, 72, 77, 80] {
        for arguments in
            ["--seed 1 --delay 0 --names Wolfeschlegelsteinhausen,天照大神,C,D", "rules"]
        {
            let mut terminal = Terminal::start(&marble().command(arguments), columns, 24);
            assert!(terminal.finish().success());
            assert_eq!(terminal.overflowing_lines(), [""; 0], "{columns}");
        }
    }
}

#[test]
fn a_private_screen_is_cleared_before_the_keyboard_is_passed_on() {
    let marble = marble();
    at_annys_turn(&marble, TWO_PEOPLE);
    let mut terminal = start(&marble, "play --resume game --delay 0");
    let is_secret = |screen: &str| screen.contains("You are") || screen.contains("secretly");
    let shared = terminal.answer("");
    assert!(shared.contains("Pass the keyboard to Anny") && !is_secret(&shared), "{shared}");
    assert_shows(&terminal.answer("0 1"), "You are the Seer");
    terminal.answer("0");
    assert_shows(&terminal.answer(""), "You secretly swap slots 0 and 1");

    let shared = terminal.answer("");
    assert!(shared.contains("Pass the keyboard to Carl") && !is_secret(&shared), "{shared}");
    let carls = terminal.answer("quit");
    assert!(carls.contains("You are the Master") && !carls.contains("Seer"), "{carls}");
    terminal.finish();
    assert!(!is_secret(&terminal.screen().contents()));
    // A screen model keeps no scrollback to look at, so look for the code that erases it.
    let after_last_secret = terminal.raw().rsplit("(placed)").next().unwrap().to_owned();
    assert!(after_last_secret.contains("\x1b[2J\x1b[3J"));
}

#[test]
fn a_second_enter_does_not_show_the_next_persons_screen() {
    for display in ["", "--plain"] {
        let marble = marble();
        at_annys_turn(&marble, TWO_PEOPLE);
        let mut terminal = start(&marble, &format!("play --resume game --delay 0 {display}"));
        for answer in ["", "0 1", "0", "\r\r"] {
            terminal.answer(answer);
        }
        terminal.wait_for("Pass the keyboard to Carl");
        terminal.answer("quit");
        assert!(terminal.finish().success());
        assert!(!terminal.raw().contains("the Master"), "{}", terminal.raw());
    }
}

#[test]
fn arrow_keys_edit_the_answer_and_recall_nobodys_last() {
    let marble = marble();
    at_annys_turn(&marble, ALONE);
    let mut terminal = start(&marble, "play --resume game --delay 0");
    terminal.answer(" 4\x1b[D\x1b[D3");
    terminal.answer("\x1b[A25\x7f");
    terminal.wait_for("Round 2");
    assert!(marble.read("game").contains("{\"swap\":[3,4]}\n{\"pick\":2}\n"));
}

#[test]
fn pasted_lines_are_answers_in_turn() {
    let marble = marble();
    at_annys_turn(&marble, ALONE);
    let mut terminal = start(&marble, "play --resume game --delay 0");
    terminal.prompt();
    terminal.press("3 4\r2\r");
    terminal.wait_for("Round 2");
    assert!(marble.read("game").contains("{\"swap\":[3,4]}\n{\"pick\":2}\n"));
}

#[test]
fn ctrl_c_at_a_prompt_ends_by_the_signal_and_leaves_the_terminal_as_it_was() {
    let marble = marble();
    let script = "for n in 1 2; do echo run $n; $0 play --seed 1 --delay 0; done";
    let mut terminal = Terminal::start(&marble.script(script), 80, 24);
    terminal.prompt();
    assert!(!terminal.echoes());
    terminal.press("\x03");
    assert!(terminal.finish().signal().is_some());
    assert!(terminal.echoes() && !terminal.raw().contains("run 2"));
}

#[test]
fn step_waits_for_enter_before_each_turn() {
    let marble = marble();
    at_annys_turn(&marble, ALONE);
    let mut terminal = start(&marble, "replay game --step");
    assert!(!terminal.answer("").contains("Beth picks"));
    assert_shows(
        &terminal.answer(""),
        "Beth picks slot 6: 6 × 7 = +42.\n(Enter for the next turn)",
    );
    assert!(terminal.finish().success());
    assert_shows(&terminal.screen().contents(), "the game is not finished");
}

#[test]
fn delay_holds_the_next_turn_back_except_in_plain_text() {
    let marble = marble();
    let mut paused = start(&marble, "--seed 1 --delay 60");
    paused.wait_for("Round 1");
    let mut plain = start(&marble, "--seed 1 --delay 60 --plain");
    assert!(plain.finish().success());
    assert_eq!(plain.raw().replace("\r\n", "\n"), marble.run("--seed 1").ok());

    // The plain game has been played to its end, and the other has not had its first pick.
    paused.press("\x03");
    assert!(paused.finish().signal().is_some() && !paused.raw().contains("picks"));
}

#[test]
fn no_color_keeps_the_pictures_and_an_ascii_locale_gets_them_in_ascii() {
    let drawn = |name: &str, value: &str| {
        let marble = marble();
        let mut command = marble.command("--seed 1 --delay 0");
        let mut terminal = Terminal::start(command.env(name, value), 80, 24);
        terminal.finish();
        (terminal.screen().contents(), terminal.raw())
    };
    let (coloured, without) = (drawn("NO_COLOR", ""), drawn("NO_COLOR", "1"));
    assert!(coloured.1.contains("\x1b[36m") && !without.1.contains('\x1b'));
    assert!(coloured.0.contains('▇') && coloured.0 == without.0);
    let ascii = drawn("LC_ALL", "C").1;
    assert!(ascii.is_ascii() && ascii.contains("--------+"));
}

#[test]
fn help_and_usage_errors_have_no_colour() {
    let marble = marble();
    for arguments in ["--help", "--seed x", "--help --plain", "--color never help sim"] {
        let mut terminal = start(&marble, arguments);
        assert_eq!(terminal.finish().success(), arguments.contains("help"), "{arguments}");
        assert!(!terminal.raw().contains('\x1b'), "{arguments}");
    }
}

#[test]
fn replay_asks_before_it_shows_the_secrets_of_a_game_that_can_be_resumed() {
    let marble = marble();
    marble.typing("play --seed 8", "auto\n").ok();
    for (answer, shown) in [("n", false), ("y", true)] {
        let mut terminal = start(&marble, "replay");
        assert_shows(&terminal.answer(answer), "can still be resumed");
        assert!(terminal.finish().success());
        assert_eq!(terminal.raw().contains("secretly"), shown);
    }
    let mut own_view = start(&marble, "replay --as Anny");
    assert!(own_view.finish().success() && own_view.raw().contains("Round 1"));
}

#[test]
fn at_80_by_24_what_came_of_a_pick_is_on_the_screen_at_the_next_prompt() {
    let mut recaps = 0;
    for seed in 1..=12 {
        let marble = marble();
        let seats = "human,greedy,greedy,greedy";
        let mut terminal =
            start(&marble, &format!("play --seed {seed} --seats {seats} --name Kim --delay 0"));
        while !terminal.prompt().lines().last().unwrap().contains("pick a slot") {
            terminal.answer("auto");
        }
        terminal.answer("auto");
        let screen = terminal.prompt();
        assert!(screen.contains("Kim   20 →") || screen.contains("Kim scores"), "{screen}");
        recaps += usize::from(screen.contains("Last round: Kim picks slot"));
        assert!(screen.contains("Kim picks slot"), "{screen}");
    }
    assert!((1..12).contains(&recaps), "only what has scrolled away is told again");
}
