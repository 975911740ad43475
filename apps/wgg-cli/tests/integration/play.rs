//! Playing, and what becomes of the card file.

use std::fs;
use tabletop_checks::data;
use tabletop_checks::sandbox::Sandbox;

/// The seed that happens to give the sample game's deal and dice.
const SAMPLE: &str = "--seed 3064523 --cards deck";

fn sample(extension: &str) -> String {
    fs::read_to_string(data(&format!("sample.{extension}"))).unwrap()
}

fn wgg() -> Sandbox {
    let wgg = Sandbox::new(env!("CARGO_BIN_EXE_wgg"));
    wgg.write("deck", sample("dat"));
    wgg
}

fn after_round_1() -> String {
    sample("dat").replace("Agriculture|55", "Agriculture|35").replace("Moon|40", "Moon|60")
}

fn after_the_game() -> String {
    after_round_1().replace("50|15|20", "50|15|0").replace("10|10|50", "10|10|70")
}

fn autos() -> String {
    "auto\n".repeat(300)
}

#[test]
fn the_sample_game_gives_its_text_and_powers() {
    let wgg = wgg();
    let out = wgg.typing(SAMPLE, "E\n3\n2\nN\n").ok();
    assert!(out.contains(&sample("txt")), "{out}");
    assert_eq!(wgg.read("deck"), after_the_game());
    assert_eq!(wgg.run("replay --json").ok(), sample("expected.jsonl"));
}

#[test]
fn answers_may_be_words_and_wrong_ones_are_asked_again() {
    let wgg = wgg();
    let out = wgg
        .typing(SAMPLE, "\nx\nhint\n  eARth \r\n0\nAres\nhelp\ndemeter\nPOSEIDON\nmaybe\nno\n")
        .ok();
    assert_eq!(
        ["not a pillar", "not one of your cards", "answer Y or N", "estimated"]
            .map(|reply| out.matches(reply).count()),
        [2, 2, 1, 1]
    );
    assert_eq!(wgg.read("deck"), after_the_game());
}

#[test]
fn what_a_hint_shows_and_the_start_of_a_name_can_be_typed() {
    let wgg = wgg();
    let out = wgg.typing(SAMPLE, "rules\nE, Earth\ndem\n2, Poseidon\nrules\nN\n").ok();
    assert_eq!(
        (out.matches("WAR OF GREEK GODS:").count(), wgg.read("deck")),
        (2, after_the_game())
    );
}

#[test]
fn closed_pillars_and_cards_at_zero_are_explained() {
    let wgg = wgg();
    let record: Vec<_> = sample("jsonl").lines().map(String::from).collect();
    let worn = [r#""fire":50"#, r#""fire":5"#, r#""fire":20"#, r#""earth":30"#].iter().fold(
        record[0].clone(),
        |header, power| {
            header.replace(power, &format!("{}0", power.trim_end_matches(char::is_numeric)))
        },
    );
    wgg.write("game", format!("{worn}\n{}\n", record[1]));
    let out = wgg.typing("--resume game", "F\nE\n1\n").ok();
    assert!(out.contains("the Fire pillar is closed") && out.contains("no Earth power"), "{out}");
}

#[test]
fn who_saves_and_who_does_not() {
    for (arguments, saves) in [
        ("", true),
        ("--seed 1", false),
        ("--seed 1 --save", true),
        ("--no-save", false),
        ("--seats greedy,random", false),
        ("--seats greedy,random --save", true),
    ] {
        let wgg = wgg();
        let out = wgg.typing(arguments, autos()).ok();
        assert!(out.starts_with("Deck: the starter deck (24 cards). Powers will "));
        assert_eq!(
            (!out.contains("will not be saved"), wgg.path("GameCards.dat").exists()),
            (saves, saves),
            "{arguments}"
        );
    }
}

#[test]
fn leaving_saves_the_completed_rounds() {
    for input in ["E\n3\n", "E\n3\nquit\n2\n"] {
        let wgg = wgg();
        wgg.typing(SAMPLE, input).ok();
        assert_eq!(wgg.read("deck"), after_round_1());
    }
}

#[test]
fn a_resumed_game_saves_only_over_its_own_deck() {
    let wgg = wgg();
    wgg.typing(&format!("{SAMPLE} --record game"), "E\n3\n").ok();
    let unfinished = wgg.read("game");
    assert!(wgg.typing("--resume game", "2\n").ok().contains("will not be saved"));
    assert_eq!((wgg.read("deck"), wgg.path("GameCards.dat").exists()), (after_round_1(), false));

    wgg.write("game", &unfinished);
    wgg.typing("--resume game --cards deck", "2\n").ok();
    assert_eq!(wgg.read("deck"), after_the_game());

    wgg.write("game", &unfinished);
    assert!(wgg.typing("--resume game --cards deck --save", "1\n").ok().contains("moved on"));
    assert_eq!(wgg.read("deck"), after_the_game());
    wgg.run("--resume game --cards other").ends(2, &["comes from the record"]);
}

#[test]
fn an_unseeded_run_is_reproduced_elsewhere_after_the_deck_moves_on() {
    let (home, elsewhere) = (wgg(), Sandbox::new(env!("CARGO_BIN_EXE_wgg")));
    let answers = format!("{}Y\n{}", autos(), autos());
    let first = home.typing("", &answers).ends(0, &[]);
    let record =
        first.err.lines().find_map(|line| line.strip_prefix("The record is kept in ")).unwrap();
    home.typing("", autos()).ok();
    let again = elsewhere.typing(&format!("--from '{record}'"), &answers).ok();
    let games =
        |out: &str| out[out.find("Seed").unwrap()..out.rfind("Game Ends").unwrap()].to_owned();
    assert_eq!((games(&again), again.matches("Game Ends").count()), (games(&first.out), 2));
    assert_eq!(elsewhere.files(), [""; 0]);
}

#[test]
fn bots_resume_at_any_line_to_the_same_record() {
    let wgg = wgg();
    wgg.run("--seed 2 --seats expert,random --games 3 --ties reroll --record whole").ok();
    let record = wgg.read("whole");
    for (end, _) in record.match_indices('\n') {
        wgg.write("cut", &record[..=end]);
        wgg.run(&format!(
            "--resume cut --games {}",
            4 - record[..end].matches("\"format\"").count()
        ))
        .ok();
        assert_eq!(wgg.read("cut"), record);
    }
}

#[test]
fn a_deck_wears_out_and_is_reset() {
    let wgg = wgg();
    let worn_out = wgg.run("--cards deck --seed 1 --seats random,random --games 99 --save --json");
    assert_eq!(
        worn_out
            .ends(0, &["worn", "exhausted", "wgg cards reset --cards=deck"])
            .out
            .lines()
            .count(),
        20
    );
    wgg.run("--cards deck").ends(1, &["exhausted", "cards reset"]);
    wgg.run("cards check --cards deck").ends(0, &["exhausted"]);
    wgg.run("cards reset --cards deck").ok();
    assert_eq!(wgg.read("deck"), sample("dat"));
}

#[test]
fn a_bad_deck_is_reported_before_play_and_left_alone() {
    let wgg = wgg();
    wgg.write("bad", "Zeus|Sky|1|2|x|4\n");
    wgg.write("small", "Zeus|Sky|1|2|3|4\n");
    assert_eq!(wgg.run("--cards bad").ends(1, &["bad: line 1: Air"]).out, "");
    wgg.run("--cards missing").ends(1, &["cannot read missing"]);
    wgg.run("sim --cards small").ends(1, &["at least 6 cards"]);
    wgg.run("--ties never").ends(2, &["draw, reroll"]);
    assert_eq!(wgg.files(), ["bad", "deck", "small"]);
}

#[test]
fn a_second_program_is_told_and_an_edit_during_play_is_kept() {
    let wgg = wgg();
    let mut first = wgg.start(SAMPLE);
    first.wait_for("Choose a pillar");
    wgg.run(SAMPLE).ends(1, &["in use"]);
    wgg.run("cards remove Zeus --cards deck").ends(1, &["in use"]);
    wgg.run("sim --cards deck --games 1").ok();
    wgg.write("deck", sample("dat") + "Nike||1|1|1|1\n");
    first.type_in("E\n3\n2\nN\n");
    first.finish().ends(0, &["edited during play", "deck.conflict"]);
    assert_eq!(
        (wgg.read("deck"), wgg.read("deck.conflict")),
        (sample("dat") + "Nike||1|1|1|1\n", after_the_game())
    );
}

#[cfg(unix)]
mod on_unix {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    use tabletop_checks::sandbox::{Running, wait_until};

    #[test]
    fn a_signal_saves_the_completed_rounds() {
        for signal in [1, 2, 15] {
            let wgg = wgg();
            let mut running = wgg.start(SAMPLE);
            running.type_in("E\n3\n");
            running.wait_for("Dealer sent Ares");
            assert_eq!(running.signal(signal).signal, Some(signal));
            assert_eq!(wgg.read("deck"), after_round_1());
        }
    }

    #[test]
    fn a_closed_pipe_saves_the_completed_rounds() {
        let wgg = wgg();
        let mut child = wgg
            .command(SAMPLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"E\n").unwrap();
        let (mut output, mut read) = (BufReader::new(child.stdout.take().unwrap()), Vec::new());
        while !read.ends_with(b"(1,2,3): ") {
            assert_ne!(output.read_until(b' ', &mut read).unwrap(), 0);
        }
        drop(output);
        input.write_all(b"3\n").unwrap();
        // Another test's child shares the pipe while it is being started, so one write may get through.
        tabletop_checks::sandbox::wait_until("its end", || input.write_all(b"\n").is_err());
        assert_eq!((child.wait().unwrap().code(), wgg.read("deck")), (Some(0), after_round_1()));
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_prints_the_powers() {
        let wgg = wgg();
        let padded = format!("{}# {}\n", sample("dat"), "x".repeat(40_000));
        wgg.write("deck", &padded);
        let mut running = Running::new(wgg.script(&format!("ulimit -f 32; exec $0 {SAMPLE}")));
        running.type_in("E\n3\n2\nY\n");
        running.finish().ends(
            1,
            &["cannot write deck", "could not be saved", "Ares – God of War E:20 W:10 A:10 F:70"],
        );
        assert_eq!(
            (wgg.read("deck"), wgg.files()),
            (padded, ["deck", "deck.lock"].map(String::from).into())
        );
    }

    #[test]
    fn a_kill_during_saves_leaves_a_whole_deck_and_no_lock() {
        let wgg = wgg();
        wgg.write(
            "deck",
            (0..2_000).map(|n| format!("God {n}|d|30|30|30|30\n")).collect::<String>(),
        );
        for run in 0..12 {
            let before = wgg.read("deck");
            let running = wgg.start(&format!(
                "--cards deck --seed {run} --seats random,random --games 100000 --save"
            ));
            wait_until("a save", || wgg.read("deck") != before);
            wait_until("the next save to begin", || {
                run % 2 == 0 || wgg.path("deck.wgg-tmp").exists()
            });
            assert_eq!(running.signal(9).status, None);
            for name in ["deck", "deck.bak", "deck.orig"] {
                assert_eq!(wgg_store::load(wgg.path(name)).unwrap().deck().totals().0, [60_000; 4]);
            }
        }
    }

    #[test]
    fn a_broken_bot_leaves_the_record_and_the_deck_good() {
        let wgg = wgg();
        wgg.write(
            "bot",
            r#"while read -r line; do case $line in '{"decide"'*) echo '{"send":1}';; esac; done"#,
        );
        let ran = wgg.typing(
            &format!("{SAMPLE} --seats human,mine --bot 'mine=sh bot' --record game"),
            "E\n3\n",
        );
        ran.ends(1, &["\"mine\"", "illegal move", "wgg replay game"]);
        assert_eq!(
            (wgg.read("deck"), &wgg.run("replay game --json").json()["rounds"]),
            (after_round_1(), &1.into())
        );
    }
}

#[test]
fn the_printed_command_repeats_a_game_whatever_has_been_saved_since() {
    for flags in ["", "--no-record", "--ties reroll --seats human,random --record own"] {
        let wgg = wgg();
        wgg.run("cards init").ok();
        wgg.write("answers", autos());
        let first = wgg.typing(flags, autos()).ends(0, &[]);
        // More games than are kept, so that the first one's record has gone.
        (0..if flags.is_empty() { 21 } else { 1 }).for_each(|_| _ = wgg.typing("", "auto\n"));
        wgg.typing("", autos()).ok();
        let deck = wgg.read("GameCards.dat");
        let again = wgg.run_printed(&first.err, "again from the start:", "<answers").ok();
        let game =
            |out: &str| out[out.find("Seed").unwrap()..out.find("Game Ends").unwrap()].to_owned();
        assert_eq!(game(&again), game(&first.out), "{flags}");
        assert_eq!(wgg.read("GameCards.dat"), deck);
    }
}
