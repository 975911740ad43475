//! Today's server against the databases and the answers of each release.

use crate::{browser::Browser, support::Server};
use serde_json::Value;
use std::{collections::BTreeSet, fs};
use tabletop_checks::released::{assert_json_keeps, stored_by};

/// What `expert` advises is no promise, so only the keys of a hint are compared.
fn without_advice(mut answer: Value) -> Value {
    if let Some(Value::Object(hint)) = answer.pointer_mut("/prompt/hint") {
        hint.values_mut().for_each(|value| *value = Value::Null);
    }
    answer
}

#[tokio::test]
async fn the_json_routes_answer_a_released_cookie_as_they_did() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(stored_by("0.1.1", "server/tables.sqlite"), folder.path().join("tables.sqlite"))
        .unwrap();
    let server = Server::start_in(folder, "");
    let mut client = server.client();
    for line in fs::read_to_string(stored_by("0.1.1", "server/exchanges.jsonl")).unwrap().lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let mut headers = vec![("accept", "application/json")];
        headers.extend(released["cookie"].as_str().map(|cookie| ("cookie", cookie)));
        let (method, body) = match &released["body"] {
            Value::Null => ("GET", String::new()),
            body => ("POST", body.to_string()),
        };
        let request = format!("{method} {}", released["path"].as_str().unwrap());
        let reply = client.send(&request, &headers, body).await;
        assert_eq!(reply.status, released["status"], "{request}: {}", reply.text);
        match released["text"].as_str() {
            Some(text) => assert_eq!(reply.text, text),
            None => assert_json_keeps(
                &without_advice(reply.json(reply.status)),
                &without_advice(released["json"].clone()),
            ),
        }
    }
}

#[tokio::test]
async fn a_released_cookie_keeps_its_seat_and_its_place_on_the_front_page() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(stored_by("0.1.1", "server/tables.sqlite"), folder.path().join("tables.sqlite"))
        .unwrap();
    let mut server = Server::start_in(folder, "");
    // The second start finds the database migrated already.
    server.restart();
    let exchanges = fs::read_to_string(stored_by("0.1.1", "server/exchanges.jsonl")).unwrap();
    let released = exchanges.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cookies: BTreeSet<_> =
        released.filter_map(|it| Some(it["cookie"].as_str()?.to_owned())).collect();
    assert!(cookies.len() > 1);
    for cookie in cookies {
        let (name, token) = cookie.split_once('=').unwrap();
        let table = name.replace("seat_", "/tables/");
        let mut browser = Browser::new(&server).await;
        browser.cookies.insert(name.into(), token.into());
        browser.make("game=wgg").await;
        assert!(browser.get("/").await.contains(&table));
        assert!(browser.get(&format!("{table}/device")).await.contains(token));
        browser.post(&format!("{table}/forget"), "").await;
        assert!(!browser.get("/").await.contains(&table));
        let state = browser.json(&table).await;
        assert!(state["seat"].is_number() && state["maker"] == 0, "{state}");
    }
}

#[tokio::test]
async fn a_browser_key_of_0_1_2_keeps_its_tables_its_results_and_its_held_answer() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(stored_by("0.1.2", "server/tables.sqlite"), folder.path().join("tables.sqlite"))
        .unwrap();
    let server = Server::start_in(folder, "");
    let released = fs::read_to_string(stored_by("0.1.2", "server/browser.json")).unwrap();
    let released: Value = serde_json::from_str(&released).unwrap();
    let headers =
        [("accept", "application/json"), ("cookie", released["cookie"].as_str().unwrap())];
    for (path, answer) in released["answers"].as_object().unwrap() {
        let reply = server.client().send(&format!("GET {path}"), &headers, String::new()).await;
        match serde_json::from_str(answer.as_str().unwrap()) {
            Ok(json) => assert_json_keeps(&reply.json(200), &json),
            Err(_) => assert_eq!(reply.text, *answer, "{path}"),
        }
    }
}
