//! Simulations and outside bots.

use tabletop_checks::sandbox::Sandbox;

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

const MIXED: &str = "--seed 1 --rotate --seats greedy,random,random,greedy";

#[test]
fn results_do_not_depend_on_threads_and_ranges_add_up() {
    let sim = |more: &str| marble().run(&format!("sim {MIXED} --json {more}")).json();
    let whole = sim("--games 3000 --threads 1");
    assert_eq!(sim("--games 3000 --threads 5"), whole);
    let parts = [sim("--games 1001"), sim("--games 1999 --game-number 1002")];
    for key in [
        "/games",
        "/wins/0",
        "/wins/3",
        "/draws",
        "/rounds",
        "/decisions",
        "/wins_by_seat/1",
        "/wins_by_first_role/seer",
    ] {
        let count = |report: &serde_json::Value| report.pointer(key).unwrap().as_u64().unwrap();
        assert_eq!(parts.iter().map(count).sum::<u64>(), count(&whole), "{key}");
    }
    assert_eq!(whole["decisions"].as_u64(), whole["rounds"].as_u64().map(|rounds| 8 * rounds));
}

#[test]
fn each_game_of_a_sim_is_the_one_that_play_gives() {
    let entries = ["greedy", "random", "random", "greedy"];
    for number in 1..=8 {
        let sim =
            marble().run(&format!("sim {MIXED} --game-number {number} --games 1 --json")).json();
        let entry_at = |seat: usize| (seat + 4 - (number - 1) % 4) % 4;
        let seats = [0, 1, 2, 3].map(|seat| entries[entry_at(seat)]).join(",");
        let play =
            marble().run(&format!("--seed 1 --game-number {number} --seats {seats} --json")).json();
        let winner = play["winner"].as_u64().unwrap() as usize;
        let only = |at: usize| serde_json::json!([0, 1, 2, 3].map(|n| u8::from(n == at)));
        assert_eq!(sim["rounds"], play["rounds"]);
        assert_eq!((&sim["wins_by_seat"], &sim["wins"]), (&only(winner), &only(entry_at(winner))));
    }
}

#[test]
fn the_command_for_the_longest_game_shows_it() {
    let marble = marble();
    let settings = "--multipliers -3,0,1,1,2,3,4 --goal 70 --names Al,Bo,Cy,Di";
    let arguments = format!("sim {MIXED} --games 500 {settings}");
    let report = marble.run(&arguments).ok();
    let json = marble.run(&format!("{arguments} --json")).json();
    for (label, count) in [("0: greedy", &json["wins"][0]), ("3: Di", &json["wins_by_seat"][3])] {
        let row = report.lines().find(|line| line.trim_start().starts_with(label)).unwrap();
        assert!(row.ends_with(&format!(" {count} of 500")), "{row}");
    }
    let command = report.lines().last().unwrap().trim().strip_prefix("marble ").unwrap();
    let shown = marble.run(&format!("{command} --record game --json")).json();
    let header: serde_json::Value =
        serde_json::from_str(marble.read("game").lines().next().unwrap()).unwrap();
    assert_eq!(shown["rounds"], json["longest"]["rounds"]);
    assert_eq!(json["games_by_rounds"].as_array().unwrap().len() - 1, shown["rounds"]);
    assert_eq!(header["game_number"], json["longest"]["game_number"]);
    assert_eq!((&header["rules"]["goal"], &header["names"][0]), (&70.into(), &"Al".into()));
}

#[test]
fn csv_rows_are_in_game_order_whatever_the_threads_and_agree_with_the_report() {
    let marble = marble();
    let sim = |more| {
        marble
            .run(&format!("sim {MIXED} --games 3000 --game-number 5 --goal 60 --json {more}"))
            .json()
    };
    let report = sim("--threads 1 --csv games --rounds-csv rounds");
    let (games, rounds) = (marble.read("games"), marble.read("rounds"));
    assert_eq!(
        (sim("--threads 5 --csv games --rounds-csv rounds"), sim("")),
        (report.clone(), report.clone())
    );
    assert!(marble.read("games") == games && marble.read("rounds") == rounds);

    assert!(
        games
            .starts_with("seed,game_number,entry,seat,first_role,result,rounds,entry_number\n1,5,")
    );
    let numbers =
        games.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse::<u64>().unwrap());
    assert!(numbers.eq((5..3_005).flat_map(|number| [number; 4])));
    assert_eq!(report["wins_by_first_role"]["seer"], games.matches(",seer,win,").count());
    assert_eq!(
        report["wins"][3],
        games.lines().filter(|row| row.contains(",win,") && row.ends_with(",3")).count()
    );
    assert_eq!(
        (&report["rounds"], &report["rules"]["goal"]),
        (&(rounds.lines().count() / 4).into(), &60.into())
    );

    marble.write("notes", "mine");
    marble.run("sim --csv notes").ends(1, &["has other content"]);
    marble.run("sim --csv games --rounds-csv ./games").ends(2, &["different files"]);
}

#[test]
fn a_rounds_rows_say_what_its_transcript_does() {
    let marble = marble();
    marble.run("sim --seed 42 --games 1 --max-rounds 1 --rounds-csv rounds").ok();
    let told = marble.run("--seed 42 --max-rounds 1").ok();
    let rounds = marble.read("rounds");
    assert!(rounds.starts_with(
        "seed,game_number,round,entry,seat,role,turn,slot,multiplier,exchanged,reward,marbles,"
    ));
    for (row, name) in rounds.lines().skip(1).zip(["Anny", "Beth", "Carl", "Doug"]) {
        let [.., role, turn, slot, multiplier, exchanged, reward, marbles, _, _] =
            row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let line_with = |words: &str| told.lines().find(|line| line.contains(words)).unwrap();
        assert!(line_with(&format!("(private to {name}) You are")).to_lowercase().contains(role));
        assert!(
            told.lines()
                .filter(|line| line.contains("'s turn"))
                .nth(turn.parse::<usize>().unwrap() - 1)
                .unwrap()
                .contains(name)
        );
        line_with(&format!("{name} picks slot {slot}: the multiplier is {multiplier}"));
        line_with(&format!("= {reward}, now [{name}: {marbles}]"));
        assert_eq!(line_with("exchange role and card").contains(name), exchanged == "1");
    }
}

#[test]
fn play_repeats_any_game_of_a_rotating_sim_as_its_bot_saw_it() {
    let (marble, table) = (marble(), "--seed 3 --seats greedy,random,careless,random --rotate");
    marble.run(&format!("sim {table} --games 6 --rounds-csv all.csv")).ends(0, &[]);
    let without_entry_numbers = |rows: &str, number: u64| -> Vec<String> {
        let rows = rows.lines().filter(|row| row.starts_with(&format!("3,{number},")));
        rows.map(|row| row.rsplitn(3, ',').last().unwrap().into()).collect()
    };
    for number in 1..=6 {
        marble.run(&format!("play {table} --game-number {number} --record {number}.jsonl")).ok();
        let replay = |flags: &str| marble.run(&format!("replay {number}.jsonl {flags}"));
        let rows = without_entry_numbers(&replay("--rounds-csv -").ok(), number);
        assert!(!rows.is_empty() && rows == without_entry_numbers(&marble.read("all.csv"), number));
        assert_eq!(replay("--as Greedy").ok(), replay(&format!("--as {}", (number - 1) % 4)).ok());
        replay("--as random").ends(2, &["several seats"]);
    }
    marble.run(&format!("play {table} --games 2")).ends(2, &["--rotate"]);
}

#[test]
fn the_rules_are_told_with_the_settings() {
    let rules = marble().run("rules --goal 50 --multipliers 1,2,3,4,5,6,9").ok();
    assert!(rules.contains("20 marbles to 50") && rules.contains("1 2 3 4 5 6 9"), "{rules}");
    marble().run("rules --goal 5").ends(2, &["goal"]);
}

#[test]
fn a_record_on_one_line_gets_its_true_cause() {
    let marble = marble();
    marble.run("--seed 1 --record game.jsonl").ok();
    marble.write("one.jsonl", marble.read("game.jsonl").replace('\n', " "));
    marble.run("replay one.jsonl").ends(1, &["line 1", "a line of its own"]);
}

#[cfg(unix)]
mod on_unix {
    use super::marble;
    use rustix::process::{Pid, test_kill_process};
    use tabletop_checks::sandbox::{Sandbox, wait_until};

    const SEATS: &str = "--seed 1 --bot 'mine=sh bot' --seats random,mine,random,random";

    /// Answers with the first legal move.
    const FIRST_LEGAL: &str = r#"while read -r line; do echo "$line" >>heard; case $line in '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac; done; echo closed >&2"#;

    fn assert_ended(marble: &Sandbox, pid_file: &str) {
        for pid in marble.read(pid_file).lines() {
            // An orphan that nobody has reaped yet has ended too.
            let zombie = || {
                std::fs::read_to_string(format!("/proc/{pid}/stat"))
                    .is_ok_and(|stat| stat.contains(") Z"))
            };
            let process = Pid::from_raw(pid.parse().unwrap()).unwrap();
            wait_until("the bot's process to end", || {
                test_kill_process(process).is_err() || zombie()
            });
        }
    }

    #[test]
    fn a_sim_stops_when_its_rows_cannot_be_written() {
        let script = "ulimit -f 64; exec $0 sim --seed 1 --games 1000000000000 --csv games.csv";
        marble().run_script(script).ends(1, &["cannot write games.csv"]);
    }

    #[test]
    fn a_second_sim_may_not_write_the_same_file() {
        let marble = marble();
        let first = marble.start("sim --seed 1 --games 1000000000000 --threads 1 --csv games.csv");
        wait_until("rows", || marble.path("games.csv").metadata().is_ok_and(|file| file.len() > 0));
        marble.run("sim --seed 2 --games 1 --rounds-csv games.csv").ends(1, &["another run"]);
        first.signal(2).ends(130, &[]);
        assert!(marble.read("games.csv").lines().skip(1).all(|row| row.starts_with("1,")));
    }

    #[test]
    fn ctrl_c_prints_the_results_so_far() {
        let marble = marble();
        marble.write("bot", format!("echo $$ >pid; {FIRST_LEGAL}"));
        let running = marble.start(&format!("sim {SEATS} --threads 1 --games 1000000000 --json"));
        wait_until("two games", || {
            std::fs::read_to_string(marble.path("heard"))
                .is_ok_and(|heard| heard.matches("{\"start\"").count() > 2)
        });
        let ran = running.signal(2).ends(130, &["Interrupted after"]);
        assert!(
            serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["games"].as_u64().unwrap()
                >= 2
        );
        assert_ended(&marble, "pid");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_sim_under_nohup_outlives_its_terminal() {
        let marble = marble();
        marble.write("bot", format!("[ $PPID -gt 1 ] && kill -HUP $PPID; {FIRST_LEGAL}"));
        let script = marble.script(&format!("exec nohup $0 sim {SEATS} --games 3 --json"));
        assert_eq!(tabletop_checks::sandbox::Running::new(script).finish().json()["games"], 3);
    }

    #[test]
    fn a_bot_hears_the_protocol_and_only_its_own_secrets() {
        let marble = marble();
        marble.write("bot", FIRST_LEGAL);
        marble.run(&format!("sim {SEATS} --games 6 --threads 1")).ends(0, &["closed"]);
        let heard: Vec<serde_json::Value> =
            marble.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let of_kind =
            |kind: &'static str| heard.iter().filter_map(move |message| message.get(kind));
        assert_eq!((of_kind("start").count(), of_kind("end").count()), (6, 6));
        let start = &heard[0]["start"];
        assert_eq!(
            serde_json::json!([
                start["protocol"],
                start["game"],
                start["seat"],
                start["rules"]["goal"],
                start["seed"]
            ]),
            serde_json::json!([1, "marble", 1, 100, null])
        );
        for secret in ["role_given", "placed", "ordered", "swapped", "targeted"] {
            let seats: Vec<_> = of_kind("event")
                .filter_map(|event| event.get(secret))
                .map(|event| &event["seat"])
                .collect();
            assert!(!seats.is_empty() && seats.iter().all(|&seat| seat == 1), "{secret}");
        }
        for (asked, listed) in [("place", 1), ("order", 24), ("target", 6)] {
            let decide = of_kind("decide").find(|decide| decide["view"]["asked"] == asked).unwrap();
            assert_eq!(decide["legal"].as_array().unwrap().len(), listed);
        }
    }

    #[test]
    fn each_way_for_a_bot_to_fail_is_named_and_leaves_nothing_behind() {
        let answer = |text: &str| {
            format!(r#"while read -r line; do case $line in '{{"decide"'*) {text};; esac; done"#)
        };
        for (script, why) in [
            ("echo oops >&2; exit 3".into(), &["oops", "exit status: 3"][..]),
            ("exec >&-; sleep 600".into(), &["closed its input or output"]),
            (answer("printf half; sleep 600"), &["within 500ms", "`half`"]),
            ("sleep 600 & echo $! >>pid; wait".into(), &["did not read its input", "nothing"]),
            (r#"yes '{"pick":0}'"#.into(), &["more than one short line", "pick"]),
            ("tr '\\0' x </dev/zero".into(), &["more than one short line", "xxx"]),
            (answer(r"printf '\033[2Jhi\n'"), &[r"`\u{1b}[2Jhi`", "not a move"]),
            (answer(r#"echo '{"swap":[3,3]}'"#), &[r#"`{"swap":[3,3]}`"#, "illegal move"]),
        ] {
            for command in ["play --record game", "sim"] {
                let marble = marble();
                marble.write("bot", format!("echo $$ >>pid; {script}"));
                let seconds = if why[0].contains("within") || why[0].contains("did not read") {
                    "0.5"
                } else {
                    "60"
                };
                let limits = format!("--bot-timeout {seconds} --bot-start-timeout {seconds}");
                let ran = marble.run(&format!("{command} {SEATS} --game-number 4 {limits}"));
                let err = ran.ends(1, why).ends(1, &["game 4: the bot \"mine\""]).err;
                marble
                    .run_printed(&err, "to see that game:", "")
                    .ends(1, why)
                    .ends(1, &["game 4: the bot \"mine\" at seat 1"]);
                assert_ended(&marble, "pid");
                if command != "sim" {
                    marble.run("replay game").ok();
                }
            }
        }
        marble()
            .run("sim --bot mine=./missing --seats mine,random,random,random")
            .ends(1, &["game 1", "\"mine\"", "could not be started: ./missing"]);
    }

    /// Writes a bot that exits in this game, which it knows by its `start`.
    fn failing_in_game(marble: &Sandbox, number: usize) {
        marble.write("bot", FIRST_LEGAL);
        marble.run(&format!("sim {SEATS} --games {number} --threads 1")).ok();
        let heard = marble.read("heard");
        let start = heard.lines().rfind(|line| line.starts_with(r#"{"start""#)).unwrap();
        let fail = format!(r#"do [ "$line" = '{start}' ] && exit 3; "#);
        marble.write("bot", FIRST_LEGAL.replacen("do ", &fail, 1));
    }

    #[test]
    fn a_bot_that_fails_late_loses_none_of_the_games_before() {
        let marble = marble();
        failing_in_game(&marble, 7);
        let before = marble.run(&format!("sim {SEATS} --games 6 --json")).ok();
        let words = ["Stopped after 6 of 9 games", "game 7: the bot"];
        assert_eq!(
            marble.run(&format!("sim {SEATS} --games 9 --json")).ends(1, &words).out,
            before
        );
        assert!(
            marble.run(&format!("sim {SEATS} --games 9")).ends(1, &words).out.contains("Games: 6")
        );
    }

    #[test]
    fn the_command_for_a_failed_game_gives_that_game_however_the_run_began() {
        let marble = marble();
        marble.write("bot", "read start; read event; read event; read more; exit 3");
        marble.write("no seed\x1b", r#"{"format":1,"game":"marble","rules":{"goal":40}}"#);
        let seats = SEATS.strip_prefix("--seed 1").unwrap();
        for from in ["'no seed\x1b'", "- <'no seed\x1b'"] {
            let failed = marble.run_script(&format!("$0 {seats} --from {from}")).ends(1, &[]);
            assert!(!failed.err.contains('\x1b'));
            let again = marble.run_printed(&failed.err, "to see that game:", "").ends(1, &["mine"]);
            let opening = |out: &str| out[..out.find("Round 1").unwrap()].to_owned();
            assert_eq!(opening(&again.out), opening(&failed.out));
        }
    }

    #[test]
    fn play_blames_a_crash_on_end_on_the_game_that_ended() {
        let marble = marble();
        marble.write(
            "bot",
            FIRST_LEGAL.replace("case $line in", r#"case $line in '{"end"'*) exit 3;;"#),
        );
        let failed = marble.run(&format!("play {SEATS} --games 3 --json")).ends(1, &["game 1: "]);
        marble
            .run_printed(&failed.err, "to see that game:", "")
            .ends(1, &["game 1: ", "status: 3"]);
    }

    #[test]
    fn a_bot_that_outstays_the_run_is_ended() {
        let marble = marble();
        marble.write("bot", format!("echo $$ >pid; {FIRST_LEGAL}; sleep 600"));
        marble.run(&format!("play {SEATS}")).ok();
        assert_ended(&marble, "pid");
    }
}
