//! What a person sees at a real terminal.
#![cfg(unix)]

use tabletop_checks::data;
use tabletop_checks::sandbox::Sandbox;
use tabletop_checks::terminal::Terminal;

/// The sample game, whose answers are E, 3 and 2.
fn sample(columns: u16, rows: u16) -> (Sandbox, Terminal) {
    let wgg = Sandbox::new(env!("CARGO_BIN_EXE_wgg"));
    wgg.write("deck", std::fs::read(data("sample.dat")).unwrap());
    let command = wgg.command("--seed 3064523 --cards deck --delay 0");
    (wgg, Terminal::start(&command, columns, rows))
}

#[track_caller]
fn assert_shows(screen: &str, picture: &str) {
    assert!(screen.contains(picture.trim_matches('\n')), "not on the screen:\n{picture}\n{screen}");
}

#[test]
fn a_tall_window_gets_cards() {
    let (_wgg, mut terminal) = sample(80, 40);
    assert_shows(
        &terminal.prompt(),
        "
Player
╭ 1 Zeus ────────────────╮╭ 2 Poseidon ────────────╮╭ 3 Demeter ─────────────╮
│ God of the Sky         ││ God of the Sea         ││ Goddess of Agriculture │
│ Earth ▇▇▇▇········  30 ││ Earth ▇▇··········  20 ││ Earth ▇▇▇▇▇▇▇·····  55 │
│ Water ▇▇··········  15 ││ Water ▇▇▇▇▇▇······  50 ││ Water ▇▇▇·········  25 │
│ Air   ▇▇▇▇▇·······  40 ││ Air   ▇▇··········  15 ││ Air   ▇▇··········  15 │
│ Fire  ▇···········  10 ││ Fire  ▇▇··········  20 ││ Fire  ▇▇··········  15 │
╰ total 95 ──────────────╯╰ total 105 ─────────────╯╰ total 110 ─────────────╯
Player, choose a pillar (E, W, A or F): ",
    );
}

#[test]
fn at_80_by_24_the_dice_are_still_there_at_the_next_prompt() {
    let (_wgg, mut terminal) = sample(80, 24);
    terminal.answer("e");
    terminal.answer("3");
    let screen = terminal.answer("2");
    assert_shows(
        &screen,
        "
  ╭ Player ╮  ╭ Dealer ╮
  │ ●      │  │ ●   ●  │
  │        │  │        │  2 against 4: Dealer wins the round.
  │     ●  │  │ ●   ●  │
  ╰────────╯  ╰────────╯
  20 Earth moves from Demeter to Artemis.
    Demeter  ▇▇▇▇▇▇▇············· 55 → 35",
    );
    assert_shows(&screen, "3 Demeter   ▇▇▇▇·······  35  ▇▇▇········  25");
    assert_shows(&terminal.answer("n"), "Score: Player 0, Dealer 1");
    assert!(terminal.finish().success());
}

#[test]
fn at_40_columns_the_hands_are_a_table() {
    let (_wgg, mut terminal) = sample(40, 24);
    terminal.answer("e");
    terminal.answer("3");
    let screen = terminal.prompt();
    assert_shows(&screen, "2 against 4: Dealer wins the round.");
    assert_shows(
        &screen,
        "
Player      Earth  Water    Air   Fire
1 Zeus         30     15     40     10
2 Poseidon     20     50     15     20
3 Demeter      35     25     15     15",
    );
}

#[test]
fn no_line_overflows_the_window() {
    let wgg = Sandbox::new(env!("CARGO_BIN_EXE_wgg"));
    let card =
        |n| format!("{n} 天照大神 of a Very Long Name|{}|9{n}0|0|30|5\n", "word ".repeat(30));
    wgg.write("long", (0..6).map(card).collect::<String>());
    let bots = "--seed 1 --seats random,random --delay 0";
    for (columns, rows) in [(40, 24), (60, 24), (77, 50), (78, 50), (80, 24)] {
        for arguments in [bots, &format!("{bots} --cards long"), "cards list --cards long", "rules"]
        {
            let mut terminal = Terminal::start(&wgg.command(arguments), columns, rows);
            assert!(terminal.finish().success());
            assert_eq!(terminal.overflowing_lines(), [""; 0], "{arguments} at {columns}");
        }
    }
}

#[test]
fn ctrl_c_at_a_prompt_saves_first() {
    let (wgg, mut terminal) = sample(80, 24);
    terminal.answer("e");
    terminal.answer("3");
    terminal.prompt();
    terminal.press("\x03");
    assert!(terminal.finish().signal().is_some() && terminal.echoes());
    assert!(wgg.read("deck").contains("Agriculture|35"));
    assert_shows(
        &terminal.screen().contents(),
        "To go on with this game: wgg play --resume --cards=deck",
    );
}

#[test]
fn an_exhausted_deck_is_restored_on_request() {
    let (wgg, first) = sample(80, 24);
    drop(first);
    wgg.write("worn", wgg.read("deck"));
    wgg.run("--cards worn --seed 1 --seats random,random --games 99 --save --json").ok();
    let mut terminal = Terminal::start(
        &wgg.command("--cards worn --delay 0 --name Kim --seats human,greedy"),
        80,
        24,
    );
    assert_shows(&terminal.answer("y"), "The deck is exhausted. Restore it (Y/N)?");
    assert_shows(&terminal.prompt(), "choose a pillar");
    assert_eq!(wgg.read("worn"), wgg.read("deck"));
}

#[test]
fn a_newcomer_gives_a_name_chooses_a_dealer_and_can_look_back() {
    let wgg = Sandbox::new(env!("CARGO_BIN_EXE_wgg"));
    let mut terminal = Terminal::start(&wgg.command("--delay 0 --record game"), 80, 60);
    assert_shows(&terminal.answer("Kim"), "What is your name");
    assert_shows(&terminal.answer("3"), "3  expert  Hard");
    assert_shows(&terminal.answer("board"), "Kim, choose");
    assert_shows(terminal.answer("quit").rsplit_once("board").unwrap().1, "Dealer");
    assert!(terminal.finish().success());
    assert_shows(&wgg.read("game"), r#""seats":["human","expert"],"names":["Kim","Dealer"]"#);
}
