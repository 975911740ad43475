//! Clients that play.

use crate::support::{Client, LIMIT, Seated};
use serde_json::{Value, json};
use std::time::Instant;

pub(crate) fn marble(seats: &str, seed: u64) -> Value {
    json!({"game": "marble", "seats": seats.split(',').collect::<Vec<_>>(), "seed": seed, "rules": {"goal": 50}})
}

pub(crate) fn wgg(seats: &str, seed: u64) -> Value {
    json!({"game": "wgg", "seats": seats.split(',').collect::<Vec<_>>(), "seed": seed})
}

/// A legal move that depends on the prompt alone, so that a game can be played twice alike.
pub(crate) fn answer_to(prompt: &Value) -> Value {
    let (id, legal) = (prompt["id"].as_u64().unwrap(), prompt["legal"].as_array().unwrap());
    json!({"prompt": id, "move": legal[id as usize % legal.len()]})
}

/// Asks until this person's state is as `wanted`.
pub(crate) async fn wait_for(
    client: &mut Client,
    table: &Seated,
    person: usize,
    wanted: impl Fn(&Value) -> bool,
) -> Value {
    let began = Instant::now();
    loop {
        let state = client.state(table, Some(person)).await;
        if wanted(&state) {
            return state;
        }
        assert!(began.elapsed() < LIMIT, "still waiting at {state}");
        tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    }
}

/// Plays the present game to its end, and gives the table's record.
pub(crate) async fn play_out(client: &mut Client, table: &Seated) -> String {
    let began = Instant::now();
    for person in (0..table.tokens.len()).cycle() {
        let state = client.state(table, Some(person)).await;
        if state["state"] == "over" {
            break;
        } else if !state["prompt"].is_null() {
            client.post(table, person, "/moves", answer_to(&state["prompt"])).await.json(200);
        }
        assert!(began.elapsed() < LIMIT, "stuck at {state}");
    }
    client.call(&table.path("/record"), Some(&table.tokens[0]), None).await.text
}
