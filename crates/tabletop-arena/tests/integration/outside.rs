//! Outside bots, as an embedder meets them.
#![cfg(unix)]

use marble_core::MarbleMaster;
use std::sync::{Arc, Mutex};
use std::{fs, time::Duration};
use tabletop::{Decider, PlayError, RandomBot, Table};
use tabletop_arena::protocol::Message;
use tabletop_arena::{BotCommand, BotError, Launch, Limits, Notes, OutsideBot, Sim};

/// Runs `each_line` for every line, and answers with the first legal move.
fn launch(each_line: &str) -> Launch {
    let script = format!(
        r#"while read -r line; do {each_line}
        case $line in '{{"decide"'*) n=$((n + 1)); line=${{line#*'"legal":['}}; echo "${{line%%'}}'*}}}}";; esac
        done"#
    );
    Launch::new(BotCommand::new("sh", ["-c", &format!("n=0; {script}")]))
}

fn bot(each_line: &str) -> OutsideBot {
    OutsideBot::with(launch(each_line), Limits::default())
}

fn seats(bot: &mut OutsideBot) -> [Box<dyn Decider<MarbleMaster> + '_>; 4] {
    [Box::new(bot), Box::new(RandomBot), Box::new(RandomBot), Box::new(RandomBot)]
}

fn table() -> Table<MarbleMaster> {
    Table::new(MarbleMaster::default(), 1)
}

fn assert_fails(mut bot: OutsideBot, expected: impl Fn(&BotError) -> bool) {
    let error = table().play(&mut seats(&mut bot)).unwrap_err();
    let PlayError::Stopped { stop, .. } = &error else { panic!("{error}") };
    assert!(BotError::of(stop).is_some_and(expected), "{error}");
}

#[test]
fn a_restarted_process_is_told_the_game_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let crash_once = r#"echo "$line" >>heard
        case $n$line in '2{"decide"'*) [ -e first ] || { mv heard first; exit 3; };; esac"#;
    let launch = Launch { folder: Some(folder.path().into()), ..launch(crash_once) };
    let (mut bot, mut table) = (OutsideBot::with(launch, Limits::default()), table());
    let (mut seats, mut failures) = (seats(&mut bot), 0);
    table.start(&mut seats).unwrap();
    while table.turn().outcome().is_none() && failures < 2 {
        match table.step(&mut seats) {
            Ok(step) => step.tell(&mut seats).unwrap(),
            Err(_) => failures += 1,
        }
    }
    seats[0].close().unwrap();
    let [first, second] = ["first", "heard"].map(|name| {
        let heard = fs::read_to_string(folder.path().join(name)).unwrap();
        let messages = heard.lines().map(|line| serde_json::from_str(line).unwrap());
        messages.filter(|it| !matches!(it, Message::<MarbleMaster>::Decide(_))).collect::<Vec<_>>()
    });
    assert_eq!(failures, 1);
    assert!(matches!(first[..], [Message::Start(_), Message::Event(_), ..]));
    assert!(second.starts_with(&first) && matches!(second.last(), Some(Message::End(_))));
}

#[test]
fn start_up_and_answers_each_have_their_limit() {
    let limit = Duration::from_millis(1);
    assert_fails(
        OutsideBot::with(launch("sleep 600"), Limits::new(None, Some(limit))),
        |error| matches!(error, BotError::StartTimedOut { limit: told, .. } if *told == limit),
    );
    assert_fails(
        OutsideBot::with(
            launch(r#"case $line in '{"decide"'*) sleep 0.004;; esac"#),
            Limits::new(Some(limit), None),
        ),
        |error| matches!(error, BotError::TimedOut { .. }),
    );
}

#[test]
fn a_bot_that_failed_starts_afresh_and_its_notes_are_kept() {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let sink = Arc::clone(&notes);
    let launch = Launch {
        folder: Some(folder.path().into()),
        notes: Some(Notes::new(move |bytes| sink.lock().unwrap().extend_from_slice(bytes))),
        ..launch("[ -e crashed ] || { : >crashed; echo oops >&2; exit 3; }")
    };
    let mut bot = OutsideBot::with(launch, Limits::default());
    assert_eq!([(); 2].map(|()| table().play(&mut seats(&mut bot)).is_ok()), [false, true]);
    assert_eq!(*notes.lock().unwrap(), b"oops\n");
    assert!(bot.answer_times().answers > 0);
}

#[test]
fn a_crash_after_a_game_leaves_that_game_out_whatever_the_threads() {
    let sim = |each_line: &'static str| {
        let sim = Sim::new(MarbleMaster::default(), 1).entry(move || bot(each_line));
        (0..3).fold(sim.rotate(true), |sim, _| sim.entry(|| RandomBot))
    };
    // The bot first has seat 3 in game 4.
    let crash = r#"case $line in '{"start"'*) start=$line;; esac
        case $line$start in '{"end"'*'"seat":3'*) exit 3;; esac"#;
    let before = sim(":").games(3).run().unwrap();
    for threads in [1, 2, 5] {
        let partial = Sim { games: 40, threads, ..sim(crash) }.run_to_failure(()).unwrap();
        let failure = partial.failure.unwrap();
        assert_eq!((failure.game_number, &partial.report), (4, &before));
        assert!(failure.error.to_string().starts_with("seat 3 stopped: exited"), "{failure:?}");
    }
}
