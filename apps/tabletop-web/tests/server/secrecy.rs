//! Two games that differ only in what a viewer may not know send that viewer the same messages.

use crate::players::{answer_to, marble};
use crate::support::{Client, Seated, Server, Socket, next_text};
use crate::twins::{Script, dealt, twins, without, without_code};
use marble_core::{Game, Random, SEATS, Viewer};
use serde_json::{Value, json};

const CASES: u64 = 20;

/// Reads up to the message that has `end` in it.
async fn messages_until(socket: &mut Socket, end: &str) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    while !messages.last().is_some_and(|last| last.contains(end)) {
        messages.push(next_text(socket).await.unwrap());
    }
    messages
}

/// What the other routes give a browser that has the viewer's seat, their refusals included.
async fn other_answers(client: &mut Client, table: &Seated, viewer: Option<usize>) -> String {
    let token = viewer.map_or("none", |person| &table.tokens[person]);
    let cookies = format!("tabletop_key={:032}; seat_{}={token}", 0, table.code);
    let mut answers = String::new();
    for (request, form) in [
        ("GET /", ""),
        ("GET /own", ""),
        ("GET TABLE?poll", ""),
        ("GET TABLE/games/1/review", ""),
        ("POST TABLE/claim", "token=guess"),
        ("POST TABLE/seats", ""),
        ("POST TABLE/admit", "number=99&allow=true"),
        ("POST TABLE/hurry", "seat=1"),
        ("POST TABLE/remove", "seat=1&name=nobody"),
    ] {
        let request = request.replace("TABLE", &table.path(""));
        let reply = client.send(&request, &[("cookie", &cookies)], form).await;
        // What follows the front page's own part is the same for everyone, but for random ids.
        let own_part = reply.text.split("request_id").next().unwrap();
        answers += &format!("{}{}", reply.status, without(own_part, "data-hour=", ">"));
    }
    answers
}

/// Everything that the viewer is sent while the script is played: each push, and after each move
/// the page and the JSON if they have changed.
async fn all_sent(
    client: &mut Client,
    script: &Script,
    viewer: Option<usize>,
    random: &mut Random,
) -> Vec<String> {
    let table = client.table(json!({"game": "marble", "seats": vec!["human"; 4], "seed": script.seed, "hints": true})).await;
    let mut sockets =
        [client.socket(&table, viewer, "html").await, client.socket(&table, viewer, "json").await];
    let mut sent =
        vec![next_text(&mut sockets[0]).await.unwrap(), next_text(&mut sockets[1]).await.unwrap()];
    let (mut fetched, mut elsewhere) = (Vec::new(), Vec::new());
    for round in &script.rounds {
        // The others answer in any order before a round. The viewer is second, or last in turn.
        let mut people: Vec<_> = (0..4).filter(|&person| Some(person) != viewer).collect();
        random.shuffle(&mut people);
        people.splice(if fetched.is_empty() { 1..1 } else { 3..3 }, viewer);
        let (before, turns) = round.split_at(2);
        let own_move = |person| {
            before.iter().find(|(seat, _)| seat.index() == person).map(|(_, action)| json!(action))
        };
        let before = people
            .into_iter()
            .map(|person| (person, own_move(person).unwrap_or(json!({"ready": true}))));
        let turns = turns.iter().map(|(seat, action)| (seat.index(), json!(action)));
        for (at, (person, answer)) in before.chain(turns).enumerate().collect::<Vec<_>>() {
            let prompt = client.state(&table, Some(person)).await["prompt"].clone();
            if Some(person) != viewer && prompt["asked"] == "swap" {
                client.post(&table, person, "/hint", json!({})).await.json(200);
            }
            client
                .post(&table, person, "/moves", json!({"prompt": prompt["id"], "move": answer}))
                .await
                .json(200);
            let record = client.call(&table.path("/record"), None, None).await;
            let headers: Vec<_> =
                record.headers.iter().filter(|(name, _)| *name != "date").collect();
            fetched.push(format!(
                "{}{}{}{headers:?}",
                client.page(&table, viewer).await,
                client.state(&table, viewer).await,
                record.text,
            ));
            // While one person is awaited before the round, and after the last seat's pick.
            if at == 2 || person == 3 && prompt["asked"] == "pick" {
                elsewhere.push(other_answers(client, &table, viewer).await);
            }
        }
    }
    // The table is put right in ways that everyone is told of. Each push is awaited, as a busy
    // server would send only the latest.
    for (person, action, body, sign) in [
        (3, "/name", json!({"name": "Jo Jo"}), "Jo Jo"),
        (2, "/away", json!({"away": true}), ""),
        (2, "/away", json!({"away": false}), ""),
        (0, "/away", json!({"away": true}), ""),
    ] {
        client.post(&table, person, action, body).await.json(200);
        for socket in &mut sockets {
            sent.extend(messages_until(socket, sign).await);
        }
    }
    for (person, action, body) in
        [(0, "/remove", json!({"seat": 3})), (2, "/leave", json!({})), (0, "/close", json!({}))]
    {
        client.post(&table, person, action, body).await.json(200);
        fetched
            .push(client.page(&table, viewer).await + &other_answers(client, &table, viewer).await);
    }
    fetched.dedup();

    sent.into_iter()
        .chain(fetched)
        .chain(elsewhere)
        .map(|text| without_code(&text, &table))
        .collect()
}

#[tokio::test]
async fn twin_games_send_a_viewer_the_same_bytes_in_the_same_messages() {
    // No bot may move in a seat that is left, as the twins would then part.
    let server = Server::start("--delay 60");
    let (mut client, mut random) = (server.client(), Random::new(1));
    let mut roles_tried = std::collections::BTreeSet::new();
    for case in 0..CASES {
        let person = Some(case as usize % 5).filter(|&person| person < SEATS.len());
        let scripts =
            twins(person.map_or(Viewer::Spectator, |person| SEATS[person].into()), &mut random);
        let first = all_sent(&mut client, &scripts[0], person, &mut random).await;
        let second = all_sent(&mut client, &scripts[1], person, &mut random).await;

        first
            .iter()
            .zip(&second)
            .for_each(|(first, second)| assert_eq!(first, second, "case {case}"));
        assert!(first.len() == second.len() && first.len() > 15, "case {case}");
        roles_tried
            .insert(serde_json::from_str::<Value>(&first[1]).unwrap()["view"]["role"].to_string());
    }
    assert_eq!(roles_tried.len(), 5, "each role, and a spectator: {roles_tried:?}");
}

#[tokio::test]
async fn the_comparison_sees_a_secret_that_the_viewer_does_know() {
    let server = Server::start("");
    let (mut client, mut random) = (server.client(), Random::new(2));
    let scripts = twins(Viewer::Spectator, &mut random);
    let [first, second] = scripts.each_ref().map(|script| dealt(script.seed, Viewer::Referee).0);
    let insider = SEATS.iter().position(|&seat| first.view(seat) != second.view(seat));
    assert_ne!(
        all_sent(&mut client, &scripts[0], insider, &mut random).await,
        all_sent(&mut client, &scripts[1], insider, &mut random).await
    );
}

#[tokio::test]
async fn the_wait_before_a_round_does_not_show_whether_a_bot_has_a_move() {
    let server = Server::start("--delay 0.05");
    let mut client = server.client();
    let (mut told, mut bot_roles) = (Vec::new(), std::collections::BTreeSet::new());
    let role = |seed, seat| dealt(seed, Viewer::Referee).0.view(seat).role().unwrap();
    for seed in (0..100).filter(|&seed| role(seed, SEATS[0]) == marble_core::Role::Master) {
        bot_roles.insert(role(seed, SEATS[3]).to_string());
        let table = client.table(marble("human,human,human,expert", seed)).await;
        let mut socket = client.socket(&table, Some(0), "json").await;
        let mut sent = vec![next_text(&mut socket).await.unwrap()];
        for person in [1, 2, 0] {
            let prompt = client.state(&table, Some(person)).await["prompt"].clone();
            client.post(&table, person, "/moves", answer_to(&prompt)).await.json(200);
        }
        sent.extend(messages_until(&mut socket, "turn_began").await);
        sent.pop();
        told.push(sent);
    }
    assert_eq!(bot_roles.len(), 3);
    assert!(told.iter().all(|sent| *sent == told[0] && sent.len() == 2));
}

#[tokio::test]
async fn a_token_is_stored_only_as_a_hash_and_no_page_has_the_seed() {
    let mut server = Server::start("");
    let table = server.client().table(marble("human,human,greedy,greedy", 987_654_321)).await;
    let page = server.client().page(&table, Some(0)).await;
    assert!(
        page.contains("chose the seed")
            && !page.contains("987654321")
            && !page.contains(&table.tokens[0])
    );
    server.kill();
    let files = server
        .folder
        .path()
        .read_dir()
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
    assert!(stored.contains(&table.code) && !stored.contains(&table.tokens[0]));
}
