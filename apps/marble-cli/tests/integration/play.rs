//! Watching, playing, recording and resuming, as a user would.

use serde_json::Value;
use tabletop_checks::data;
use tabletop_checks::sandbox::Sandbox;

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

fn autos() -> String {
    "auto\n".repeat(200)
}

#[test]
fn a_seed_gives_the_same_narrated_game_and_replay_tells_it_again() {
    let marble = marble();
    let game = marble.run("--seed 42 --record game").ok();
    assert_eq!(marble.run("--seed 42").ok(), game);
    assert_ne!(marble.run("--seed 42 --game-number 2").ok(), game);
    for form in [
        "[Anny: 20]",
        "[C001: -2]",
        "[C004:  1]",
        "[S0|####]",
        "[S3| -2 ]",
        "(private to Doug) You place",
    ] {
        assert!(game.contains(form), "{form}");
    }
    assert!(game.ends_with("wins and becomes the Marble Master!\n") && !game.contains('\x1b'));
    assert_eq!(format!("Seed: 42\n{}", marble.run("replay game").ok()), game);
    assert_eq!(
        marble.typing("replay - --json", marble.read("game")).ok(),
        marble.run("--seed 42 --json").ok()
    );
    assert!(marble.run("--seed 42 --color always").ok().contains('\x1b'));
}

#[test]
fn a_drawn_seed_is_printed_and_reproduces_the_game() {
    let game = marble().run("").ok();
    let seed: u64 = game.lines().next().unwrap().strip_prefix("Seed: ").unwrap().parse().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(marble().run(&format!("--seed {seed}")).ok(), game);
    marble().run("--json").ends(0, &["Seed: "]).json();
}

#[test]
fn a_person_sees_only_their_own_secrets_and_the_seed_last() {
    let game = marble().typing("play --seed 5", autos()).ok();
    assert!(
        game.contains("(private to Anny)")
            && game.matches("(private to").count() == game.matches("(private to Anny)").count()
    );
    assert!(game.ends_with("Master!\nSeed: 5\n") && game.matches("Seed").count() == 1);
}

#[test]
fn wrong_answers_and_hints_change_nothing_and_auto_is_the_expert() {
    let marble = marble();
    let noise =
        [&b"\n 9 \nAnny Anny\nhelp\nHINT\n\xff\xfe\n"[..], &[b'x'; 1 << 20], b"\n"].concat();
    let out = marble
        .typing(
            "play --seed 5 --record noisy",
            [&noise[..], b"auto\nhint\n", autos().as_bytes()].concat(),
        )
        .ok();
    for reply in
        ["Not allowed: this needs", "not UTF-8", "too long", "estimated chance to win", "Why: "]
    {
        assert!(out.contains(reply), "{reply}");
    }
    marble.run("play --seed 5 --seats expert,greedy,greedy,greedy --record expert").ok();
    assert_eq!(marble.read("noisy").replace("human", "expert"), marble.read("expert"));
}

#[test]
fn all_five_answers_are_read_and_people_get_the_same_hand_overs() {
    let marble = marble();
    let header =
        r#"{"format":1,"game":"marble","names":["Al","Alma","Cy","Di"],"rules":{"max_rounds":1}}"#;
    let play = |roles: &str, answers: &str| {
        marble.write("game", format!("{header}\n{{\"roles\":{roles}}}\n"));
        let out = marble
            .typing(
                "play --resume game --seats human,human,human,human",
                answers.replace(';', "\n"),
            )
            .ok();
        assert!(out.contains("The game is a draw"), "{out}");
        out.lines().filter(|line| line.contains("Enter")).map(String::from).collect::<Vec<_>>()
    };
    let first = play(
        r#"["ordinary","seer","master","gambler"]"#,
        ";;;;;7,5,3, 1 0 -1 -2;;;al ALM c 3;;;6;;;1 0;1;;;2;;;cy,a;cy,al;3;;",
    );
    let moves = r#"{"place":[6,5,4,3,2,1,0]} {"order":[0,1,2,3]} {"pick":6} {"swap":[0,1]} {"pick":1} {"pick":2} {"target":[0,2]} {"pick":3}"#;
    assert!(marble.read("game").replace('\n', " ").contains(moves));
    let second = play(
        r#"["gambler","master","ordinary","seer"]"#,
        ";0 1 2 3;;;7 5 3 1 0 -1 -2;;;;;;;0 1;6;;;1;;;2;;;0 3;3;;",
    );
    assert_eq!((first.len(), &first), (16, &second));
}

#[test]
fn a_game_resumed_at_any_line_or_within_one_ends_as_the_unbroken_one() {
    let marble = marble();
    let whole =
        marble.run("--seed 3 --goal 60 --seats expert,greedy,random,greedy --record whole").ok();
    let record = marble.read("whole");
    for (at, (end, _)) in record.match_indices('\n').enumerate() {
        marble.write("cut", &record[..record.len().min(end + [0, 1, 5][at % 3])]);
        assert_eq!(marble.run("--resume cut").ok(), whole);
        assert_eq!(marble.read("cut"), record);
    }
}

#[test]
fn a_record_saved_by_an_editor_is_resumed_whole() {
    let marble = marble();
    let result = marble.run("--seed 3 --record whole --json").ok();
    let start = format!(
        "\u{feff}{}",
        marble.read("whole").lines().take(9).collect::<Vec<_>>().join("\r\n")
    );
    for end in ["", "\r\n\r\n", "\r\n{\"pi"] {
        marble.write("cut", format!("{start}{end}"));
        assert_eq!(marble.run("--resume cut --json").ok(), result);
        assert_eq!(marble.run("replay cut --json").ok(), result);
        assert!(marble.read("cut").starts_with(&start));
    }
    marble.write("wide", start.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    marble.run("replay wide").ok();
    marble.run("--resume wide").ends(1, &["UTF-16"]);
}

#[test]
fn a_persons_game_is_kept_replayed_resumed_and_tried_again() {
    let (marble, unbroken) = (marble(), marble());
    marble.run("replay").ends(1, &["no game has been kept"]);
    marble.typing("play --seed 8", "auto\nauto\nquit\n").ends(0, &["The record is kept in"]);
    assert!(marble.run("replay").ok().contains("not finished"));
    let resumed = marble.typing("play --resume", autos()).ok();
    assert!(resumed.contains("Round 1") && !resumed.contains("(private to Beth)"));
    let game = unbroken.typing("play --seed 8 --record game", autos()).ok();
    assert_eq!(marble.run("replay").ok(), unbroken.run("replay game").ok());
    assert_eq!(unbroken.typing("play --from game", autos()).ok(), game);
    assert_eq!(marble.files(), [""; 0]);
}

#[test]
fn records_that_differ_in_anothers_secrets_look_alike_to_a_seat() {
    let marble = marble();
    let record = |roles: &str, round: &str| {
        format!(
            "{{\"format\":1,\"game\":\"marble\"}}\n{{\"roles\":{roles}}}\n{}\n",
            round.replace(' ', "\n")
        )
    };
    marble.write("one", record(r#"["ordinary","seer","master","gambler"]"#, r#"{"place":[0,1,2,3,4,5,6]} {"order":[1,3,0,2]} {"swap":[0,6]} {"pick":6} {"target":[1,2]} {"pick":5}"#));
    marble.write("two", record(r#"["ordinary","gambler","seer","master"]"#, r#"{"order":[1,3,0,2]} {"place":[6,2,1,4,3,5,0]} {"target":[0,3]} {"pick":6} {"pick":5}"#));
    assert_eq!(marble.run("replay one --as 0").ok(), marble.run("replay two --as anny").ok());
    assert_ne!(marble.run("replay one --as Beth").ok(), marble.run("replay two --as Beth").ok());
}

#[test]
fn the_originals_games_replay_to_its_results() {
    let lines = |text: &str| {
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let out = marble().run(&format!("replay --json '{}'", data("original.jsonl"))).ok();
    assert_eq!(
        lines(&out),
        lines(&std::fs::read_to_string(data("original.expected.jsonl")).unwrap())
    );
}

#[test]
fn bad_usage_is_status_2_and_a_bad_file_status_1() {
    let marble = marble();
    marble.run("--seed 1 --record game").ok();
    for (arguments, why) in [
        ("--seed x", "--seed"),
        ("--goal 10", "below the goal"),
        ("--multipliers -1,2", "seven multipliers"),
        ("--names A,a,B,C", "twice"),
        ("--seats human,random", "needs 4 players"),
        ("--seats human,random,random,clever", "no player \"clever\""),
        ("--bot human=x", "taken"),
        ("play --json", "between bots"),
        ("play --games 2", "between bots"),
        ("--resume game --seed 2", "comes from the record"),
        ("--resume game --goal 50", "comes from the record"),
        ("--resume game --seats random,random,random,random", "comes from the record"),
        ("--seed 1 replay game", "--seed"),
        ("--record x sim", "--record"),
        ("--seed 1 sim", "write the command sim before --seed"),
        ("--record -", "needs a file"),
        ("replay game --as Zed", "nobody is called"),
        ("sim --seats human,random,random,random", "for bots"),
        ("sim --game-number 18446744073709551615 --games 2", "2^64"),
    ] {
        marble.run(arguments).ends(2, &[why]);
    }
    marble.write("named", r#"{"format":1,"game":"marble","names":["\u001b[2J","b","c","d"]}"#);
    marble.write("illegal", marble.read("game").replacen("pick", "pock", 1));
    marble.run("--record game").ends(1, &["already has content"]);
    marble.run("replay missing").ends(1, &["cannot read missing"]);
    marble.run("--resume illegal").ends(1, &["illegal: line ", "pock"]);
    assert!(
        !marble.run("replay named").ends(1, &["named: line 1: bad header"]).err.contains('\x1b')
    );
    marble.run(&format!("replay '{}'", data("sample.jsonl"))).ends(1, &["line 1", "\"wgg\""]);
}

#[test]
fn the_rules_fit_one_screen_and_any_prompt_shows_them_with_its_settings() {
    let rules = marble().run("rules").ok();
    assert!(rules.lines().count() < 24 && rules.lines().all(|line| line.len() <= 80), "{rules}");
    assert!(rules.contains("from 20 marbles to 100") && rules.contains("is +42"));
    assert!(marble().typing("play --goal 50", "rules\n").ok().contains("from 20 marbles to 50"));
}

#[test]
fn a_seed_that_a_json_tool_rounded_gets_a_warning() {
    let marble = marble();
    assert_eq!(marble.run("--seed 18446744073709551557 --record game --json").err, "");
    assert_eq!(marble.run("--from game --json").ends(0, &[]).err, "Seed: 18446744073709551557\n");
    marble.write("rounded", marble.read("game").replace("551557", "550000"));
    for arguments in ["--from rounded", "--resume rounded"] {
        marble.run(arguments).ends(0, &["warning: the record's seed does not give", "2^53"]);
    }
}

#[cfg(unix)]
#[test]
fn streams_that_never_answer_or_never_listen_end_the_run() {
    let marble = marble();
    let script = |script| marble.run_script(script);
    script("yes | $0 play >/dev/null").ends(1, &["did not answer"]);
    script("$0 play </dev/zero").ends(1, &["does not end"]);
    assert_eq!(script("($0 --games 100000000; echo $? >&2) | head -n 1").err, "0\n");
}

#[test]
fn a_run_with_a_person_prints_the_command_that_repeats_it() {
    let (marble, answers) = (marble(), "auto\n".repeat(200));
    for settings in ["", "--goal 40 --names A,B,C,D --seats greedy,human,random,greedy --no-record"]
    {
        let first = marble.typing(&format!("play {settings}"), &answers).ends(0, &[]);
        marble.write("answers", &answers);
        let again = marble.run_printed(&first.err, "again from the start:", "<answers").ok();
        let game =
            |out: &str| out[out.find("Round 1").unwrap()..out.rfind(" wins").unwrap()].to_owned();
        assert_eq!(game(&again), game(&first.out));
    }
}

#[test]
fn a_record_may_have_long_names_but_not_millions_of_them() {
    let marble = marble();
    let header =
        |names: &str| format!("{{\"format\":1,\"game\":\"marble\",\"names\":[{names}]}}\n");
    let long = "é".repeat(100);
    marble.write(
        "long",
        header(&format!(r#""{long}","B","C","D""#))
            + r#"{"roles":["seer","ordinary","master","gambler"]}"#,
    );
    assert!(marble.run("replay long").ok().contains(&long));
    if cfg!(target_os = "linux") {
        marble.write("crowd", header(&(r#""a","#.repeat(16_000_000) + r#""a""#)));
        marble
            .run_script("ulimit -d 400000; exec \"$0\" replay crowd")
            .ends(1, &["line 1", "names"]);
    }
}
