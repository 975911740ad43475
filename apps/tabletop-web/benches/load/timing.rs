//! Whether a player can tell the bots' roles from how long the server takes over other things.
//!
//! Three `expert`s play at one table, with the usual pause. Meanwhile the player repeats a request
//! at a second table, and notes the longest delay in each bot's turn. A Seer or a Gambler has two
//! moves to think of, and the others have one.

use crate::support::{Client, Seated, Server, USUAL_LIMITS, next_text};
use marble_core::{Action, MarbleMaster, Move, Seat};
use serde_json::{Value, json};
use std::cell::Cell;
use std::time::{Duration, Instant};
use tabletop_session::RecordedSeries;

const TURNS: usize = 200;
const PROBES: [&str; 3] = ["a hint again", "a new hint", "a page"];

pub(crate) async fn run() {
    for probe in PROBES {
        // The pause is shorter than usual, but the bots have the same time to think in it.
        let flags = format!("{USUAL_LIMITS} --delay 0.3");
        let server = Server::start(&flags);
        let longest = Cell::new(Duration::ZERO);
        let turns = tokio::select! {
            turns = watch_turns(&server, &longest) => turns,
            () = keep_probing(&server, probe, &longest) => unreachable!(),
        };
        let delays: Vec<_> =
            turns.iter().take(TURNS).map(|turn| (turn.longest_delay, turn.has_two_moves)).collect();
        report(probe, delays);
        if probe == PROBES[0] {
            let pauses = turns
                .iter()
                .filter(|turn| !turn.is_first)
                .map(|turn| (turn.length, turn.has_two_moves));
            report("the bot's own pause", pauses.take(TURNS).collect());
        }
    }
}

struct Turn {
    longest_delay: Duration,
    length: Duration,
    /// The first of a round has a longer pause, whatever its role.
    is_first: bool,
    has_two_moves: bool,
}

/// The guess is that the slower turns had two moves, for as many turns as truly did.
fn report(name: &str, mut turns: Vec<(Duration, bool)>) {
    turns.sort_by_key(|&(delay, _)| delay);
    let (all, short) = (turns.len(), turns.iter().filter(|(_, has_two)| !has_two).count());
    let right =
        turns.iter().enumerate().filter(|&(at, &(_, has_two))| has_two == (at >= short)).count();
    // If the order is by chance, the count follows a hypergeometric distribution.
    let (n, a, b) = (all as f64, short as f64, (all - short) as f64);
    let (mean, deviation) = ((a * a + b * b) / n, 2.0 * a * b / (n * (n - 1.0).sqrt()));
    let (low, high) = (mean - 1.96 * deviation, mean + 1.96 * deviation);
    println!(
        "{name}: right in {right} of {all} turns; chance gives {low:.0} to {high:.0}, 19 times in 20"
    );
}

async fn watch_turns(server: &Server, longest: &Cell<Duration>) -> Vec<Turn> {
    let (mut client, mut turns) = (server.client(), Vec::new());
    for seed in 0.. {
        let seats = ["human", "expert", "expert", "expert"];
        let table = client.table(json!({"game": "marble", "seats": seats, "seed": seed})).await;
        let mut socket = client.socket(&table, Some(0), "json").await;
        let (mut seen, mut since, mut picks) = (0, Instant::now(), Vec::new());
        loop {
            let text = next_text(&mut socket).await.unwrap();
            let (length, delay) = (since.elapsed(), longest.take());
            since = Instant::now();
            let state: Value = serde_json::from_str(&text).unwrap();
            let events = state["events"].as_array().unwrap();
            let new_picks = events[seen..].iter().filter(|event| event.get("picked").is_some());
            picks.extend(new_picks.map(|_| (delay, length)));
            seen = events.len();
            if state["state"] == "over" {
                break;
            }
            answer(&mut client, &table, &state["prompt"]).await;
        }
        let record = client.call(&table.path("/record"), None, None).await.text;
        turns.extend(bots_turns(&record, &picks));
        if turns.iter().filter(|turn: &&Turn| !turn.is_first).count() >= TURNS {
            break;
        }
    }
    turns
}

/// The record tells who made each of the `picks`, and what else they did in that turn.
fn bots_turns(record: &str, picks: &[(Duration, Duration)]) -> Vec<Turn> {
    let game = RecordedSeries::<MarbleMaster>::read(record.as_bytes()).unwrap().last;
    let moves = Vec::from_iter(game.moves());
    let pickers = moves.windows(2).filter_map(|pair| match *pair {
        [before, Move::Seat(seat, Action::Pick(_))] => {
            Some((seat, matches!(before, Move::Seat(_, Action::Swap(_) | Action::Target(_)))))
        }
        _ => None,
    });
    assert_eq!(pickers.clone().count(), picks.len());
    let turn =
        |(at, ((seat, has_two_moves), &(longest_delay, length))): (usize, ((Seat, _), _))| {
            (seat.index() > 0).then_some(Turn {
                longest_delay,
                length,
                is_first: at % 4 == 0,
                has_two_moves,
            })
        };
    pickers.zip(picks).enumerate().filter_map(turn).collect()
}

async fn answer(client: &mut Client, table: &Seated, prompt: &Value) {
    if let Some(id) = prompt["id"].as_u64() {
        let legal = prompt["legal"].as_array().unwrap();
        let answer = json!({"prompt": id, "move": legal[id as usize % legal.len()]});
        client.post(table, 0, "/moves", answer).await.json(200);
    }
}

async fn keep_probing(server: &Server, probe: &str, longest: &Cell<Duration>) {
    let mut client = server.client();
    // Hints cost least in this game, which makes them the sharpest probe.
    let deck: String = (0..6).map(|n| format!("c{n}||100000|0|0|0\n")).collect();
    let request = json!({"game": "wgg", "seats": ["human", "human"], "hints": true, "deck": deck, "rules": {"max_rounds": 10_000}});
    let table = client.table(request).await;
    loop {
        let mut asked = (0, client.state(&table, Some(0)).await);
        if asked.1["prompt"].is_null() {
            asked = (1, client.state(&table, Some(1)).await);
        }
        let ((person, state), began) = (asked, Instant::now());
        match probe {
            "a page" => _ = client.page(&table, Some(person)).await,
            _ => _ = client.post(&table, person, "/hint", json!({})).await.json(200),
        }
        longest.set(longest.get().max(began.elapsed()));
        if probe == "a new hint" {
            let answer =
                json!({"prompt": state["prompt"]["id"], "move": state["prompt"]["legal"][0]});
            client.post(&table, person, "/moves", answer).await.json(200);
        }
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
}
