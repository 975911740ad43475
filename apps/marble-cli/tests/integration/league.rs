//! `league`, with shell scripts as a class's bots.
#![cfg(unix)]

use serde_json::Value;
use std::fs;
use tabletop_checks::sandbox::{Sandbox, wait_until};

const LEAGUE: &str = "league bots --no-sandbox --seed 1 --with random,greedy --json";

/// A bot that plays the first legal move. A shell reads byte by byte, so `grep` reads for it.
pub(crate) const SOUND: &str = r#"grep --line-buffered -o '"legal":\[[^}]*}' |
    while read -r legal; do echo "${legal#*[}"; done"#;

/// A bot that plays the same moves, after running `on_line` for each line.
pub(crate) fn bot(on_line: &str) -> String {
    format!(
        r#"while read -r line; do {on_line}
        case $line in '{{"decide"'*) line=${{line#*'"legal":['}}; echo "${{line%%'}}'*}}}}";; esac; done"#
    )
}

/// A class of three sound bots, and these others. Each notes its process in `pids`.
pub(crate) fn class(others: &[(&str, &str)]) -> Sandbox {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    fs::create_dir(marble.path("bots")).unwrap();
    for (name, script) in [("=Al", SOUND), ("<Bo>", SOUND), ("Zoë, C", SOUND)].iter().chain(others)
    {
        let notes = marble.path("");
        let script = format!(
            "#!/bin/sh
notes='{}'
echo $$ >>$notes/pids
{script}
",
            notes.display()
        );
        marble.write(&format!("bots/{name}.sh"), script);
    }
    marble
}

pub(crate) fn row<'a>(standings: &'a Value, name: &str) -> &'a Value {
    standings["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn results_do_not_depend_on_threads_stops_or_how_the_league_was_extended() {
    let marble = class(&[]);
    let whole = marble.run(&format!("{LEAGUE} --out whole --games 96 --threads 1")).json();
    assert_eq!((&whole["games"], &whole["standings"][0]["name"]), (&120.into(), &"greedy".into()));
    assert!(whole["standings"].as_array().unwrap().iter().all(|row| row["games"] == 96));

    marble.run(&format!("{LEAGUE} --out parts --games 48 --threads 3")).json();
    let log = marble.read("parts/games.jsonl");
    // A crash may cut the log anywhere, even inside a character.
    let cut = log.match_indices('ë').nth(30).unwrap().0 + 1;
    marble.write("parts/games.jsonl", &log.as_bytes()[..cut]);
    assert_eq!(
        marble
            .run("league bots --no-sandbox --with greedy,random --json --out parts --games 96")
            .json(),
        whole
    );
    assert_eq!(marble.read("parts/games.jsonl").lines().count(), 120);

    let started = marble.read("pids");
    fs::remove_file(marble.path("parts/standings.csv")).unwrap();
    assert_eq!(marble.run(&format!("{LEAGUE} --out parts --games 96")).json(), whole);
    assert_eq!(marble.read("pids"), started, "nothing is left to play");
    let (sheet, report) = (marble.read("parts/standings.csv"), marble.read("parts/report.html"));
    assert!(sheet.starts_with("\u{feff}rank,name,rating,low,high,games,wins,forfeits,"));
    assert!(sheet.contains(",'=Al,") && sheet.contains(",\"Zoë, C\","), "{sheet}");
    assert!(report.contains("&lt;Bo&gt;") && !report.contains("<Bo>") && !report.contains("http"));
}

#[test]
fn each_entry_of_a_group_has_every_seat_once() {
    let marble = class(&[]);
    marble.run(&format!("{LEAGUE} --out out --games 32")).json();
    let mut games: Vec<Value> = marble
        .read("out/games.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    games.sort_by_key(|game| game["deal"].as_u64());
    assert_eq!(games.len(), 40);
    for fixture in games.chunks(4) {
        let at = |seat: usize| {
            fixture
                .iter()
                .map(|game| game["seats"][seat].to_string())
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert!((0..4).all(|seat| at(seat).len() == 4 && at(seat) == at(0)));
    }
}

#[test]
fn broken_bots_are_withdrawn_with_their_evidence_and_change_nobodys_rating() {
    let illegal =
        r#"while read -r line; do case $line in '{"decide"'*) echo '{"swap":[3,3]}';; esac; done"#;
    let broken = [
        ("crash", "echo oops >&2; exit 3", "status: 3"),
        ("flood", "yes >&2 & yes", "more than one short line"),
        ("hang", "sleep 600", "start-up limit"),
        ("illegal", illegal, "illegal move"),
    ];
    let marble = class(&broken.map(|(name, script, _)| (name, script)));
    let flags = "--games 32 --bot-start-timeout 2 --threads 4";
    let standings = marble.run(&format!("{LEAGUE} {flags} --out out")).json();
    let without = class(&[]).run(&format!("{LEAGUE} {flags} --out out")).json();
    assert_eq!(
        standings["standings"].as_array().unwrap()[..5],
        without["standings"].as_array().unwrap()[..]
    );
    for (name, _, why) in broken {
        let row = row(&standings, name);
        assert!(
            row["withdrawn"] == true
                && row["rating"].is_null()
                && row["faults"][0].as_str().unwrap().contains(why),
            "{row}"
        );
        assert!(marble.read(&format!("out/entries/{name}/forfeit-1.txt")).contains(why));
        let replayed = marble.run(&format!("replay out/entries/{name}/forfeit-1.jsonl")).ok();
        let end = replayed.split_once("the game is not finished.\n").unwrap().1;
        assert!(end.starts_with(&format!("{name} forfeited here")) && end.contains(why), "{end}");
    }
    assert!(marble.read("out/entries/crash/stderr.txt").starts_with("oops"));
    assert_eq!(marble.read("out/entries/flood/stderr.txt").len(), 64 << 10);
    for pid in marble.read("pids").lines() {
        let process = rustix::process::Pid::from_raw(pid.parse().unwrap()).unwrap();
        assert!(rustix::process::test_kill_process(process).is_err(), "{pid} is left behind");
    }

    let checked = marble
        .run(&format!("league bots --no-sandbox --check {flags}"))
        .ends(1, &["4 of 7 failed"])
        .out;
    assert!(
        checked.contains("ok      =Al")
            && checked.contains("FAILED  crash")
            && checked.contains("| oops")
    );
    class(&[]).run("league bots --no-sandbox --check").ok();
}

#[test]
fn a_bot_that_fails_now_and_then_forfeits_and_one_that_keeps_failing_is_withdrawn() {
    // One fails when its seed ends in 11, 77, 88 or 99. The other passes its trial of eight games.
    let flaky = bot(
        r#"case $line in *'77,"rules"'* | *'88,"rules"'* | *'99,"rules"'* | *'11,"rules"'*) exit 3;; esac"#,
    );
    let worsens = bot(
        r#"case $line in '{"start"'*) echo >>$notes/games; [ $(wc -l <$notes/games) -gt 12 ] && exit 4;; esac"#,
    );
    let exits = bot(r#"case $line in '{"end"'*) exit 0;; esac"#);
    let marble = class(&[("flaky", &flaky), ("worsens", &worsens), ("exits", &exits)]);
    let standings = marble.run(&format!("{LEAGUE} --games 160 --goal 50 --out out")).json();
    assert!(
        row(&standings, "flaky")["withdrawn"] == false && row(&standings, "exits")["forfeits"] == 0
    );
    assert_eq!(standings["standings"][7]["name"], "worsens");
    let cause = row(&standings, "worsens")["faults"][0].as_str().unwrap();
    assert!(cause.contains("status: 4") && cause.contains("forfeited 20 of its first"), "{cause}");
    assert!((20..24).contains(&row(&standings, "worsens")["forfeits"].as_u64().unwrap()));

    let games: Vec<Value> = marble
        .read("out/games.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        standings["games"],
        games.iter().filter(|game| !game["seats"].to_string().contains("worsens")).count()
    );
    let forfeits = games.iter().flat_map(|game| {
        game["forfeits"].as_array().into_iter().flatten().map(move |fault| (game, &fault["seat"]))
    });
    assert!(
        forfeits
            .clone()
            .any(|(game, seat)| game["seats"][seat.as_u64().unwrap() as usize] == "flaky")
    );
    forfeits.for_each(|(game, seat)| assert_ne!(game["winner"], *seat));
}

#[test]
fn ctrl_c_gives_the_standings_so_far_and_a_second_league_is_refused_meanwhile() {
    let marble = class(&[]);
    let command = format!("{LEAGUE} --out out --games 100000");
    let running = marble.start(&command);
    wait_until("some games", || {
        fs::read_to_string(marble.path("out/games.jsonl")).is_ok_and(|log| log.lines().count() > 16)
    });
    marble.run(&command).ends(1, &["another league is using it"]);
    let standings: Value =
        serde_json::from_str(&running.signal(2).ends(130, &["Interrupted"]).out).unwrap();
    assert!(standings["finished"] == false && standings["games"].as_u64().unwrap() >= 4);
}

#[test]
fn a_change_is_refused_by_name() {
    let marble = class(&[]);
    let again = |more: &str| {
        marble.run(&format!("league bots --no-sandbox --out out --games 16 --with random {more}"))
    };
    again("--seed 1").ok();
    for (more, why) in [
        ("--seed 2", "seed is 1, not 2"),
        ("--goal 50", "goal is 100, not 50"),
        ("--bot-timeout 3", "bot-timeout"),
    ] {
        again(more).ends(1, &[why]);
    }
    marble.run("league bots --no-sandbox --out out --with greedy").ends(1, &["\"greedy\" is new"]);
    marble.write("bots/=Al.sh", marble.read("bots/=Al.sh") + "# better\n");
    again("").ends(1, &["\"=Al\" has changed", "--update"]);
    marble
        .run("league bots --no-sandbox --out new --with none")
        .ends(1, &["needs 4 entries, but the league has 3"]);
    marble
        .run("league bots --no-sandbox --out new --with clever")
        .ends(2, &["no built-in bot \"clever\""]);
    assert!(!marble.path("new").exists());
}

#[test]
fn a_low_limit_on_open_files_withdraws_nobody() {
    let names: Vec<_> = (0..27).map(|number| format!("bot{number}")).collect();
    let marble = class(&names.iter().map(|name| (&**name, SOUND)).collect::<Vec<_>>());
    let league = |limit| {
        format!("ulimit -n {limit}; exec \"$0\" {LEAGUE} --games 16 --threads 10 --out out")
    };
    marble.run_script(&league(16)).ends(1, &["could not start a bot", "no entry is blamed"]);
    let standings = marble.run_script(&league(128)).json();
    assert!(
        standings["standings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["games"] == 16 && row["forfeits"] == 0)
    );
}

#[test]
fn a_longer_limit_tries_a_slow_bot_again_and_keeps_the_old_games() {
    let slow = format!("[ -e $notes/is-quick ] || sleep 60\n{SOUND}");
    let marble = class(&[("slow", &slow)]);
    let run = |seconds| {
        marble.run(&format!("{LEAGUE} --games 16 --out out --bot-start-timeout {seconds}")).json()
    };
    let first = run(2);
    assert!(
        row(&first, "slow")["faults"][0]
            .as_str()
            .unwrap()
            .contains("too slow or is in an endless loop")
    );
    let games = marble.read("out/games.jsonl");
    marble.write("is-quick", "");
    assert_eq!(run(2), first);
    assert_eq!(run(30), marble.run(&format!("{LEAGUE} --games 16 --out fresh")).json());
    assert_eq!(marble.read("out/earlier/1/games.jsonl"), games);
    assert!(marble.read("out/entries/slow/index.html").contains("Your bot had none"));
}

#[test]
fn a_missing_interpreter_is_looked_for_again() {
    let marble = class(&[]);
    marble.write(
        "class.csv",
        "Al,sh bots/=Al.sh
Kim,later bots/=Al.sh
Lee,sh bots/=Al.sh",
    );
    let league = "PATH=$PWD/bin:$PATH \"$0\" league class.csv --no-sandbox --with random,greedy --games 16 --json --out out";
    assert_eq!(row(&marble.run_script(league).json(), "Kim")["withdrawn"], true);
    marble.run_script("mkdir bin; ln -s /bin/sh bin/later").ok();
    assert_eq!(row(&marble.run_script(league).json(), "Kim")["games"], 16);
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_drawn_seed_fits_one() {
    let names = ["00123456", "1-2", "1e5", "Mar 3", "TRUE", "R2D2", "May"];
    let marble = class(&names.map(|name| (name, SOUND)));
    let standings =
        marble.run("league bots --no-sandbox --with none --games 1 --json --out out").json();
    assert!(standings["seed"].as_u64().unwrap() < 10u64.pow(15));
    let sheet = marble.read("out/standings.csv");
    for (at, name) in names.iter().enumerate() {
        assert!(
            sheet.contains(&format!(",{}{name},", if at < 5 { "'" } else { "" })),
            "{name} in {sheet}"
        );
    }
}
