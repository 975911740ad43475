//! This test has a process to itself, since no bot can start after it.
#![cfg(unix)]

use marble_core::MarbleMaster;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;
use tabletop::{Decider, Random, Seat, Table};
use tabletop_arena::{BotCommand, Launch, Limits, OutsideBot, kill_outside_bots};

#[test]
fn a_bot_is_killed_with_its_children_and_no_more_start() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = "exec 3>pipe; (echo child >&3; sleep 60; echo survived >&3) & wait";
    let launch = || Launch {
        folder: Some(folder.path().into()),
        ..Launch::new(BotCommand::new("sh", ["-c", script]))
    };
    let new_bot = || OutsideBot::with(launch(), Limits::default());
    let (mut bot, rules) = (new_bot(), Default::default());
    Decider::<MarbleMaster>::start(&mut bot, Seat::new(0), &rules, &mut Random::new(1)).unwrap();
    let mut lines = BufReader::new(File::open(pipe).unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "child");

    kill_outside_bots();
    assert_eq!(lines.next(), None);
    let refused = Table::new(MarbleMaster::default(), 1).start(&mut [(); 4].map(|()| new_bot()));
    assert!(refused.unwrap_err().to_string().contains("the program is ending"));
}
