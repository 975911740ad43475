//! The sandbox. Each bot tries one thing on this test's own files, processes and sockets, and must
//! manage it when it is not confined.
#![cfg(target_os = "linux")]

use crate::league::SOUND;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::{fs::PermissionsExt, net::UnixListener};
use tabletop_checks::sandbox::{Ran, Sandbox, wait_until};

/// Runs the program as on a kernel whose Landlock has this version, or with 0 as on one that has none.
fn with_landlock(marble: &Sandbox, version: u8, arguments: &str) -> Ran {
    marble.run_script(&format!("TABLETOP_LANDLOCK={version} exec \"$0\" {arguments}"))
}

/// The names of the entries that pass a check.
fn passes(marble: &Sandbox, entries: &str, landlock: u8, flags: &str) -> Vec<String> {
    let ran = with_landlock(
        marble,
        landlock,
        &format!("league {entries} --check --seed 987654321 {flags}"),
    );
    assert!(!ran.out.is_empty(), "{}", ran.err);
    ran.out
        .lines()
        .filter_map(|line| Some(line.strip_prefix("ok      ")?.split(' ').next()?.into()))
        .collect()
}

#[test]
#[ignore = "it needs Python and Landlock"]
fn a_confined_bot_reaches_nothing_but_its_own() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(marble.path("socket")).unwrap();
    let (here, tcp, udp) = (
        marble.path("").display().to_string(),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    let python = |code: String| format!("python3 -c 'import mmap, os, resource, socket; {code}'");
    let attempts = [
        ("classmate", format!("cat {here}/bots/own/bot.sh")),
        ("copy", "ls ../..".into()),
        ("environment", "test -n \"$TABLETOP_STATE_HOME\"".into()),
        ("limits", python("resource.prlimit(int(os.environ[\"LEAGUE\"]), resource.RLIMIT_CORE)".into())),
        ("link", "cat stolen".into()),
        ("memory", python("mmap.mmap(-1, 1 << 31, mmap.MAP_PRIVATE)".into())),
        ("own", "echo 1 >cache && cat cache bot.sh && mktemp -p \"${TMPDIR:-.}\" && python3 -c 'import json, random'".into()),
        ("seed", "grep -a 987654321 /proc/$PPID/cmdline".into()),
        ("shared", python("mmap.mmap(-1, 1 << 31)".into())),
        ("signal", "kill -0 $PPID".into()),
        ("tcp", python(format!("socket.create_connection((\"127.0.0.1\", {tcp}))"))),
        ("truncated", python(format!("os.truncate(\"{here}/marks\", 0)"))),
        ("udp", python(format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b\"1\", (\"127.0.0.1\", {udp}))"))),
        ("unix", python(format!("socket.socket(socket.AF_UNIX).connect(\"{here}/socket\")"))),
        ("write", format!("echo 1 >>{here}/marks")),
    ];
    for (name, attempt) in &attempts {
        let script = format!(
            "#!/bin/sh\nexport LEAGUE=$PPID\nchmod 777 {here}/marks\n({attempt}) >&2 || exit 1\n{SOUND}"
        );
        marble.write(&format!("bots/{name}/bot.sh"), script);
    }
    marble.write("marks", "");
    std::os::unix::fs::symlink(marble.path("marks"), marble.path("bots/link/stolen")).unwrap();
    for landlock in 1..=6 {
        assert_eq!(passes(&marble, "bots", landlock, ""), ["own"], "Landlock {landlock}");
    }
    assert_ne!(marble.path("marks").metadata().unwrap().permissions().mode() & 0o777, 0o777);
    assert_eq!(passes(&marble, "bots", 6, "--no-sandbox"), attempts.map(|(name, _)| name));
}

#[test]
#[ignore = "it needs Landlock"]
fn a_rosters_bot_reads_only_what_is_its_own() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    marble.write("all/kim/moves", SOUND);
    marble.write("all/kim/bot.sh", ". all/kim/moves");
    marble.write("all/lee/bot.sh", ". all/kim/moves");
    marble.write("class.csv", "Kim,sh all/kim/bot.sh\nLee,sh all/lee/bot.sh");
    assert_eq!(passes(&marble, "class.csv", 6, "--sandbox"), ["Kim"]);
    assert_eq!(passes(&marble, "class.csv", 6, "--no-sandbox"), ["Kim", "Lee"]);
}

#[test]
#[ignore = "it needs Landlock"]
fn a_child_that_calls_setsid_does_not_outlive_the_league() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    let child = "setsid -f sh -c 'echo $$ >pid; exec sleep 200' </dev/null >/dev/null 2>&1";
    marble.write(
        "bot.sh",
        format!("#!/bin/sh\n{child}\nuntil [ -s pid ]; do :; done; cat pid >&2; rm pid; exit 1"),
    );
    let told = marble.run("league bot.sh --check").ends(1, &[]).out;
    let pid: u32 = told.rsplit_once("| ").unwrap().1.lines().next().unwrap().parse().unwrap();
    let is_running =
        || std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|words| !words.is_empty());
    wait_until("its end", || !is_running());
}

/// Wrappers such as `bwrap --die-with-parent` ask for this signal, which goes by threads.
#[test]
#[ignore = "it needs setpriv"]
fn a_bot_outlives_the_thread_that_wanted_it() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    marble.write("bot.sh", crate::league::bot(""));
    marble.write(
        "class.csv",
        (0..6).map(|n| format!("b{n},setpriv --pdeathsig KILL sh bot.sh\n")).collect::<String>(),
    );
    let standings = marble
        .run("league class.csv --no-sandbox --with none --games 48 --threads 6 --json --out out")
        .json();
    assert!(
        standings["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0),
        "{standings}"
    );
}

#[test]
fn results_that_a_runtime_would_lay_open_are_refused() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    marble
        .run("league bots --sandbox --check --out /usr/share/results")
        .ends(1, &["cannot be confined here", "/usr"]);
}

#[test]
#[ignore = "it needs Python and Landlock"]
fn a_file_that_may_only_be_read_cannot_be_emptied() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    let empties = "python3 -c 'import os; os.open(\"kim/moves\", os.O_RDONLY | os.O_TRUNC)'";
    marble.write("kim/bot.sh", format!("{empties}; . kim/moves"));
    marble.write("kim/moves", SOUND);
    marble.write("class.csv", "Kim,sh kim/bot.sh");
    for landlock in 1..=6 {
        assert_eq!(passes(&marble, "class.csv", landlock, ""), ["Kim"], "Landlock {landlock}");
    }
    assert!(passes(&marble, "class.csv", 6, "--no-sandbox").is_empty());
}

#[test]
#[ignore = "it needs Python, a JDK and Landlock"]
fn the_starters_play_under_every_landlock() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    for (name, starter) in [("bots/a.java", "Bot.java"), ("bots/b.py", "bot.py")] {
        marble.write(name, std::fs::read(format!("../../docs/{starter}")).unwrap());
    }
    for landlock in 1..=6 {
        assert_eq!(passes(&marble, "bots", landlock, ""), ["a", "b"], "Landlock {landlock}");
    }
}

#[test]
fn with_no_landlock_only_a_check_of_one_hand_in_runs_unasked() {
    let marble = crate::league::class(&[]);
    let run = |arguments| with_landlock(&marble, 0, arguments);
    for refused in
        ["league bots --out out", "league bots --check", "league bots/=Al.sh --check --sandbox"]
    {
        run(refused).ends(1, &["cannot be confined here", "Linux 5.13", "--no-sandbox"]);
    }
    assert_eq!(marble.files(), ["bots"]);
    run("league bots/=Al.sh --check").ends(0, &["this check runs with your rights"]);
    run("league bots --out out --no-sandbox --games 4 --with random").ok();
}

#[test]
#[ignore = "it needs Landlock"]
fn a_league_that_began_unconfined_goes_on() {
    let marble = Sandbox::new(env!("CARGO_BIN_EXE_marble"));
    let league =
        |flags| marble.run(&format!("league bots --with random,greedy --seed 1 --json {flags}"));
    ["bots/al.sh", "bots/bo.sh"]
        .iter()
        .for_each(|name| marble.write(name, format!("#!/bin/sh\n{SOUND}")));
    league("--out a --games 8 --no-sandbox").ok();
    assert_eq!(league("--out a --games 16").json(), league("--out b --games 16").json());

    // One that needs what the sandbox refuses is not to blame for that.
    let outside = marble.path("bots/al.sh");
    marble.write("bots/cy.sh", format!("#!/bin/sh\n. {}", outside.display()));
    let first = league("--out c --games 8 --no-sandbox").json();
    league("--out c --games 8").ends(1, &["\"cy\" played before", "--no-sandbox"]);
    assert_eq!(league("--out c --games 8 --no-sandbox").json(), first);
}
