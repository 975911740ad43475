//! Whatever stops a game, its result is saved exactly once, and no output replaces another file.

use tabletop_checks::sandbox::Sandbox;

const RESUME: &str = "--resume game --cards deck";

fn strong_deck() -> String {
    (0..6).map(|n| format!("God {n}||200|200|200|200\n")).collect()
}

fn wgg() -> Sandbox {
    let wgg = Sandbox::new(env!("CARGO_BIN_EXE_wgg"));
    wgg.write("deck", strong_deck());
    wgg
}

/// Answers for this many of the Player's rounds as host, and as many as guest.
fn rounds(count: usize) -> String {
    "E\n1\n1\n".repeat(count)
}

fn deck_after_an_unbroken_game() -> String {
    let wgg = wgg();
    wgg.typing("--seed 1 --cards deck", rounds(500)).ok();
    assert!(wgg.read("deck").contains("|0|"));
    wgg.read("deck")
}

#[cfg(unix)]
#[test]
fn a_game_that_was_left_and_then_killed_is_still_saved() {
    let wgg = wgg();
    wgg.typing("--seed 1 --cards deck --record game", rounds(2)).ok();
    let when_left = wgg.read("deck");
    let mut resumed = wgg.start(RESUME);
    resumed.type_in(rounds(2));
    resumed.wait_for("Round 9:");
    resumed.signal(9);
    assert!(wgg.read("deck") == when_left && when_left != strong_deck());

    assert!(wgg.typing(RESUME, rounds(500)).ok().contains("will be saved"));
    assert_eq!(wgg.read("deck"), deck_after_an_unbroken_game());
}

#[test]
fn a_saved_result_does_not_undo_a_reset() {
    for (rounds_played, more) in [(500, ""), (500, "--save"), (2, "")] {
        let wgg = wgg();
        wgg.typing("--seed 1 --cards deck --record game", rounds(rounds_played)).ok();
        wgg.run("cards reset --cards deck").ok();
        wgg.run(&format!("{RESUME} {more}")).ok();
        assert_eq!(wgg.read("deck"), strong_deck());
    }
}

#[test]
fn a_game_that_was_killed_between_its_last_move_and_the_save_is_saved_on_resume() {
    let wgg = wgg();
    wgg.typing("--seed 1 --cards deck --record game", rounds(500)).ok();
    let record = wgg.read("game");
    wgg.write("game", &record[..record.rfind("{\"result\"").unwrap()]);
    wgg.write("deck", strong_deck());
    wgg.run(RESUME).ok();
    assert_eq!((wgg.read("deck"), wgg.read("game")), (deck_after_an_unbroken_game(), record));
}

#[test]
fn the_record_cannot_be_the_card_file_or_a_side_file() {
    let wgg = wgg();
    for name in ["deck", "deck.bak", "./deck.orig", "deck.lock", "deck.conflict", "deck.wgg-tmp"] {
        wgg.run(&format!("--seats random,random --cards deck --save --record {name}"))
            .ends(2, &["the record cannot be"]);
    }
    wgg.run("--record GameCards.dat").ends(2, &["the record cannot be"]);
    assert_eq!(wgg.files(), ["deck"]);
}

#[cfg(unix)]
#[test]
fn output_cannot_be_appended_to_the_card_file() {
    let wgg = wgg();
    for command in ["cards list", "--seats random,random --save", "sim"] {
        wgg.run_script(&format!("$0 {command} --cards deck >>deck")).ends(2, &["redirected"]);
    }
    assert_eq!(wgg.read("deck"), strong_deck());
}

#[cfg(unix)]
#[test]
fn the_command_for_a_failed_game_gives_it_even_after_the_deck_was_saved() {
    let wgg = wgg();
    // It plays the first legal move, but fails at a deal whose first card has lost or gained.
    let bot = r#"while read -r line; do case $line in *'"dealt":{"hands":[[[200,200,200,200]'*) ;;
        *'"dealt"'*) exit 3;;
        '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac; done"#;
    wgg.write("bot", bot);
    let failed =
        wgg.run("--seed 1 --cards deck --save --seats mine,random --bot 'mine=sh bot' --games 5");
    let failed = failed.ends(1, &["\"mine\""]);
    assert_ne!(wgg.read("deck"), strong_deck());
    let again = wgg.run_printed(&failed.err, "to see that game:", "").ends(1, &["\"mine\""]);
    let game = |out: &str| {
        out[out.rfind("Dealer shuffles").unwrap()..].split("The powers").next().unwrap().to_owned()
    };
    assert_eq!(game(&again.out), game(&failed.out));
}
