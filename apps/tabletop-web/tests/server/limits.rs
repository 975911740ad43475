//! What one address can take of the server is bounded, and the limits are those of the manual.

use crate::large::{big_deck, finish, long_games, long_table};
use crate::players::{marble, play_out, wait_for, wgg};
use crate::support::{Server, USUAL_LIMITS, next_text};
use futures_util::{SinkExt, future::join_all};
use serde_json::{Value, json};
use std::time::Duration;
use tabletop_session::RecordedSeries;
use tokio_tungstenite::tungstenite::Message;
use wgg_core::WarOfGods;

const JSON: (&str, &str) = ("content-type", "application/json");

fn query(server: &Server, sql: &str) -> i64 {
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database.query_row(sql, [], |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn further_games_store_no_deck_and_their_record_is_whole() {
    let mut server = Server::start("");
    let mut request = big_deck();
    request["deck"] =
        (1..=1_000).map(|n| format!("c{n}|a, \"b\"|90|90|90|90\n")).collect::<String>().into();
    let mut table = server.client().table(request).await;
    let mut decks = Vec::new();
    for game in 1..=8 {
        let mut client = server.client();
        if game == 5 {
            // The game is called off, and dealt again with a name that needs escaping.
            client.post(&table, 1, "/leave", json!({})).await.json(200);
            let seat =
                client.call(&table.path("/seats"), None, Some(json!({"name": "K\"m"}))).await;
            table.tokens[1] = seat.json(201)["token"].as_str().unwrap().into();
        }
        decks.push(client.call(&table.path("/GameCards.dat"), None, None).await.text);
        finish(&mut client, &table).await.unwrap();
        client.post(&table, 0, "/again", json!({"reset": game == 6})).await.json(200);
        if game % 2 == 1 {
            server.restart();
        }
    }
    assert!(query(&server, "SELECT sum(length(line)) FROM lines WHERE game_number > 1") < 5_000);

    let record = server.client().call(&table.path("/record"), None, None).await.text;
    let headers: Vec<_> =
        record.match_indices("{\"format\"").map(|(at, _)| at).chain([record.len()]).collect();
    assert_eq!(headers.len(), decks.len() + 1);
    for (range, deck) in headers.windows(2).zip(&decks) {
        let game =
            RecordedSeries::<WarOfGods>::read(&record.as_bytes()[range[0]..range[1]]).unwrap().last;
        assert_eq!(
            game.header().game.starting_deck(),
            wgg_store::CardFile::parse(deck.as_bytes()).unwrap().deck()
        );
    }
    assert!(decks[6] == decks[0] && decks[5] != decks[0]);
    assert_eq!(
        server.client().send(&format!("GET {}", table.path("/games/5")), &[], "").await.status,
        200
    );
}

#[tokio::test]
async fn what_is_left_unread_is_refused_in_the_end_and_ordinary_games_go_on() {
    let server = Server::start(USUAL_LIMITS);
    let mut client = server.client();
    let big = client.table(big_deck()).await;
    finish(&mut client, &big).await.unwrap();
    let mut unread = Vec::new();
    while let (200, download) = client.leave_unread(&big.path("/record")).await.unwrap() {
        unread.push(download);
        assert!(unread.len() < 50);
    }
    assert!(unread.len() >= 22);
    client.call(&big.path("/record"), None, None).await.refused(429, "downloads open");
    assert_eq!(client.try_socket(&big.path("/live?format=json"), &[]).await.err(), Some(429));
    let ordinary = client.table(wgg("human,human", 1)).await;
    assert!(play_out(&mut client, &ordinary).await.contains("result"));

    drop(unread);
    let began = std::time::Instant::now();
    while client.call(&big.path("/record"), None, None).await.status != 200 {
        assert!(began.elapsed() < crate::support::LIMIT);
    }
}

#[tokio::test]
async fn a_long_game_is_restored_for_all_who_ask_and_goes_on() {
    let server = Server::start_in(long_games(1, 1_000, "random"), "");
    let table = long_table(0);
    let states = join_all((0..12).map(async |_| server.client().state(&table, None).await)).await;
    assert!(states.iter().all(|state| state["view"]["round"] == 1_001), "{}", states[0]["view"]);
    let mut client = server.client();
    client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    wait_for(&mut client, &table, 0, |state| state["view"]["round"] != 1_001).await;
}

#[tokio::test]
async fn an_address_that_has_stored_too_much_is_refused_and_others_are_not() {
    let server = Server::start(&format!("{USUAL_LIMITS} --public-url http://localhost"));
    let mut client = server.client();
    let padding = "\"".repeat(250);
    let deck: String = (0..950).map(|n| format!("c{n}|a{padding}|9|9|9|9\n")).collect();
    let table =
        client.table(json!({"game": "wgg", "seats": ["human", "human"], "deck": deck})).await;
    let (mut token, mut refusal) = (table.tokens[1].clone(), None);
    // Each time that the first game is dealt again, its header is written twice.
    for _ in 0..70 {
        client.call(&table.path("/leave"), Some(&token), Some(json!({}))).await;
        let reply = client.call(&table.path("/seats"), None, Some(json!({}))).await;
        if reply.status != 201 {
            refusal = Some(reply);
            break;
        }
        token = reply.json(201)["token"].as_str().unwrap().into();
    }
    refusal.expect("64 MB were written").refused(429, "has stored as much");
    client
        .call("/tables", None, Some(wgg("human,human", 1)))
        .await
        .refused(429, "has stored as much");
    let other = [JSON, ("x-forwarded-for", "192.0.2.1")];
    client.send("POST /tables", &other, r#"{"game":"wgg"}"#).await.json(201);
}

#[tokio::test]
async fn playing_again_counts_against_the_most_tables() {
    let server = Server::start("--max-tables 1");
    let mut client = server.client();
    let first = client.table(wgg("human,random", 1)).await;
    play_out(&mut client, &first).await;
    let second = client.table(wgg("human,random", 1)).await;
    client.post(&first, 0, "/again", json!({})).await.refused(503, "unfinished tables");
    play_out(&mut client, &second).await;
    for _ in 0..2 {
        client.post(&first, 0, "/again", json!({"after": 1})).await.json(200);
    }
}

#[tokio::test]
async fn one_address_cannot_take_all_the_unfinished_tables() {
    let server = Server::start(&format!("{USUAL_LIMITS} --public-url http://localhost"));
    let mut client = server.client();
    client.call("/tables", None, Some(wgg("human,human", 1))).await.json(201);
    let copy = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
                INSERT INTO tables SELECT i, i, game, meta, 0, changed_at, made_by FROM n, tables WHERE id = 1";
    rusqlite::Connection::open(server.database()).unwrap().execute(copy, []).unwrap();
    client
        .call("/tables", None, Some(wgg("human,human", 1)))
        .await
        .refused(429, "too many unfinished");
    let other = [JSON, ("x-forwarded-for", "192.0.2.1")];
    client.send("POST /tables", &other, r#"{"game":"wgg"}"#).await.json(201);
}

#[tokio::test]
async fn a_table_that_nobody_attends_rests_until_someone_comes() {
    let server = Server::start("--late-after 1 --delay 0.02");
    let (mut client, mut request) = (server.client(), marble("human,random,random,random", 1));
    request["rules"] = json!({"goal": 1_000_000, "max_rounds": 10_000});
    let table = client.table(request).await;
    client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    let lines = || query(&server, "SELECT count(*) FROM lines");
    let mut before = 0;
    for tries in 0.. {
        tokio::time::sleep(Duration::from_secs(1)).await;
        if std::mem::replace(&mut before, lines()) == before {
            break;
        }
        assert!(tries < 30, "it plays on");
    }
    let round = client.state(&table, None).await["view"]["round"].clone();
    wait_for(&mut client, &table, 0, |state| state["view"]["round"] != round).await;
}

#[tokio::test]
async fn a_move_is_late_even_if_its_table_was_not_in_memory() {
    let mut server = Server::start("--late-after 1");
    let table = server.client().table(wgg("human,human", 1)).await;
    server.restart();
    tokio::time::sleep(Duration::from_millis(1_100)).await;
    server.client().post(&table, 1, "/hurry", json!({})).await.json(200);
}

#[tokio::test]
async fn a_forwarded_address_counts_without_its_port() {
    let server = Server::start("--tables-per-minute 1 --public-url http://localhost");
    for (address, status) in [
        ("192.0.2.1:50001", 201),
        ("192.0.2.2:50001", 201),
        ("192.0.2.9, 192.0.2.1:50002", 429),
        ("192.0.2.2", 429),
        ("[2001:db8::1]:443", 201),
        ("2001:db8::2", 429),
        ("[2001:db8:1::1]", 201),
    ] {
        let headers = [JSON, ("x-forwarded-for", address)];
        let reply = server.client().send("POST /tables", &headers, r#"{"game":"wgg"}"#).await;
        assert_eq!(reply.status, status, "{address}");
    }
}

#[tokio::test]
async fn a_socket_may_send_thirty_messages_and_no_more() {
    let server = Server::start("");
    let table = server.client().table(wgg("human,human", 1)).await;
    let mut socket = server.client().socket(&table, None, "json").await;
    next_text(&mut socket).await.unwrap();
    for sent in 1..=31 {
        socket.send(Message::text("ping")).await.unwrap();
        assert_eq!(next_text(&mut socket).await.as_deref(), (sent <= 30).then_some("pong"));
    }
}

#[tokio::test]
async fn only_a_deck_may_be_large_however_it_is_escaped() {
    let server = Server::start("");
    let mut client = server.client();
    let no_deck: Value = json!({"game": "wgg", "name": "Kim", "other": "x".repeat(200_000)});
    client.call("/tables", None, Some(no_deck)).await.refused(413, "too large");
    for (kibibytes, status) in [(255, 201), (257, 413)] {
        let card = |n| format!("c{n:04}|{}|9|9|9|99\n", "λ".repeat(120));
        let body = json!({"game": "wgg", "deck": (0..4 * kibibytes).map(card).collect::<String>()});
        let reply =
            client.send("POST /tables", &[JSON], body.to_string().replace('λ', "\\u03bb")).await;
        assert_eq!(reply.status, status, "{}", reply.text);
        assert_eq!(reply.headers["keep-alive"], "timeout=20");
    }
}
