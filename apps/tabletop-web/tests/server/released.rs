//! Today's server against the database and the answers of release 0.1.1.

use crate::support::Server;
use serde_json::Value;
use std::fs;
use tabletop_checks::released::{assert_json_keeps, of_0_1_1};

#[tokio::test]
async fn the_json_routes_answer_a_released_cookie_as_they_did() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(of_0_1_1("server/tables.sqlite"), folder.path().join("tables.sqlite")).unwrap();
    let server = Server::start_in(folder, "");
    let mut client = server.client();
    for line in fs::read_to_string(of_0_1_1("server/exchanges.jsonl")).unwrap().lines() {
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
            None => assert_json_keeps(&reply.json(reply.status), &released["json"]),
        }
    }
}
