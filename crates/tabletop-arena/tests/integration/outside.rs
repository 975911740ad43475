//! Outside bots, as an embedder meets them.
#![cfg(unix)]

use marble_core::MarbleMaster;
use std::sync::{Arc, Mutex};
use std::{fs, time::Duration};
use tabletop::{Decider, PlayError, RandomBot, Table};
use tabletop_arena::protocol::Message;
use tabletop_arena::{BotCommand, BotError, OutsideBot, Sim, play_with_forfeits};

/// Runs `each_line` for every line, and answers with the first legal move.
fn bot(each_line: &str) -> OutsideBot {
    let script = format!(
        r#"while read -r line; do {each_line}
        case $line in '{{"decide"'*) n=$((n + 1)); line=${{line#*'"legal":['}}; echo "${{line%%'}}'*}}}}";; esac
        done"#
    );
    OutsideBot::new(BotCommand::new("sh", ["-c", &format!("n=0; {script}")]))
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
    let (mut bot, mut table) = (bot(crash_once).current_dir(folder.path()), table());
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
        bot("sleep 600").start_timeout(limit),
        |error| matches!(error, BotError::StartTimedOut { limit: told, .. } if *told == limit),
    );
    assert_fails(
        bot(r#"case $line in '{"decide"'*) sleep 0.004;; esac"#).timeout(limit),
        |error| matches!(error, BotError::TimedOut { .. }),
    );
}

#[test]
fn a_bot_that_forfeits_starts_afresh_and_its_notes_are_kept() {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let sink = Arc::clone(&notes);
    let mut bot = bot("[ -e crashed ] || { : >crashed; echo oops >&2; exit 3; }")
        .current_dir(folder.path())
        .on_stderr(move |bytes| sink.lock().unwrap().extend_from_slice(bytes));
    let forfeits = [(); 2].map(|()| {
        let result = play_with_forfeits(&mut table(), &mut seats(&mut bot), &false.into(), |_| ());
        result.unwrap().forfeits.len()
    });
    assert_eq!(forfeits, [1, 0]);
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
        let partial = sim(crash).games(40).threads(threads).run_to_failure(()).unwrap();
        let failure = partial.failure.unwrap();
        assert_eq!((failure.game_number, &partial.report), (4, &before));
        assert!(failure.error.to_string().starts_with("seat 3 stopped: exited"), "{failure:?}");
    }
}
