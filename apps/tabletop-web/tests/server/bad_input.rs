//! Bad input gets a clear refusal, and harms no other table.

use crate::browser::Browser;
use crate::players::{marble, play_out, wgg};
use crate::support::{Server, next_text};
use futures_util::{SinkExt, future::join_all};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

const JSON: (&str, &str) = ("content-type", "application/json");

#[tokio::test]
async fn a_table_that_cannot_be_made_is_refused_with_the_reason() {
    let server = Server::start("");
    let mut client = server.client();
    for (request, why) in [
        (json!({"game": "chess"}), "marble or wgg"),
        (json!({"game": "wgg", "seats": []}), "needs 2 players"),
        (json!({"game": "wgg", "seats": ["greedy", "random"]}), "must be human"),
        (json!({"game": "wgg", "seats": ["human", "sh -c x"]}), "no player"),
        (json!({"game": "wgg", "seed": -1}), "\"seed\" must be"),
        (json!({"game": "wgg", "seed": 1.5}), "\"seed\" must be"),
        (json!({"game": "wgg", "rules": {"goal": 5}}), "goal"),
        (json!({"game": "wgg", "deck": "/etc/passwd"}), "the deck is too small"),
        (json!({"game": "marble", "deck": "Zeus||1|2|3|4"}), "has no deck"),
        (json!({"game": "marble", "rules": {"goal": 5}}), "below the goal"),
        (json!({"game": "marble", "rules": {"max_rounds": 100_000}}), "10000 rounds"),
    ] {
        client.call("/tables", None, Some(request)).await.refused(422, why);
    }
    client.send("POST /tables", &[JSON], "[1]").await.refused(400, "not a JSON object");
    client
        .send("POST /tables", &[JSON], format!("{{\"a\":{}", "[".repeat(9_000)))
        .await
        .refused(400, "recursion");
    client.call("/tables", None, None).await.refused(405, "method");
    client.call("/tables/BBBBBB", None, None).await.refused(404, "no table");
    client.call("/assets/..%2Ftables.sqlite", None, None).await.refused(404, "no such file");
}

#[tokio::test]
async fn what_is_past_a_limit_is_refused() {
    let server = Server::start("--max-tables 2");
    let mut client = server.client();
    let made = client.call("/tables", None, Some(wgg("human,human", 1))).await.json(201);
    let seats = format!("/tables/{}/seats", made["table"].as_str().unwrap());
    for (name, status, why) in [
        ("x".repeat(25), 422, "24 characters"),
        ("a\u{202e}b".into(), 422, "control"),
        ("x".repeat(5_000), 413, "too large"),
    ] {
        client.call(&seats, None, Some(json!({"name": name}))).await.refused(status, why);
    }
    client.call(&seats, None, Some(json!({"name": "Kim"}))).await.json(201);
    client.call(&seats, None, Some(json!({"name": "KIM"}))).await.refused(422, "already called");
    assert_eq!(client.send("GET /", &[("cookie", &"x".repeat(17_000))], "").await.status, 431);

    let table = client.table(wgg("human,random", 1)).await;
    client
        .call("/tables", None, Some(wgg("human,human", 1)))
        .await
        .refused(503, "unfinished tables");
    play_out(&mut client, &table).await;
    client.call("/tables", None, Some(wgg("human,human", 1))).await.json(201);
}

#[test]
fn a_client_that_sends_all_of_a_huge_body_before_it_reads_still_gets_the_refusal() {
    use std::io::{BufRead, BufReader, Write};
    let (server, body) = (Server::start(""), vec![b' '; 30 << 20]);
    let chunked = [b"50000\r\n", &body[..0x50000], b"\r\n0\r\n\r\n"].concat();
    let whole = format!("content-length: {}", body.len());
    for (length, body) in [(&*whole, &body), ("transfer-encoding: chunked", &chunked)] {
        let mut stream = std::net::TcpStream::connect(&server.address).unwrap();
        write!(stream, "POST /tables HTTP/1.1\r\nhost: localhost\r\n{length}\r\n\r\n").unwrap();
        let sent = stream.write_all(body);
        assert!(sent.is_ok() || length.contains("chunked"), "{sent:?}");
        assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("413"));
    }
}

#[tokio::test]
async fn markup_in_names_and_decks_stays_text() {
    let server = Server::start("");
    let mut client = server.client();
    let deck: String = (0..6).map(|n| format!("<q x=\"{n}\">|</script><q>|9|9|9|9\n")).collect();
    let made =
        client.call("/tables", None, Some(json!({"game": "wgg", "deck": deck}))).await.json(201);
    let code = made["table"].as_str().unwrap().to_owned();
    let seat = client
        .call(&format!("/tables/{code}/seats"), None, Some(json!({"name": "\"><q>'"})))
        .await
        .json(201);
    let table =
        crate::support::Seated { code, tokens: vec![seat["token"].as_str().unwrap().into()] };
    client.post(&table, 0, "/hint", json!({})).await.json(200);
    let mut pages = vec![client.page(&table, Some(0)).await];
    play_out(&mut client, &table).await;
    pages.push(next_text(&mut client.socket(&table, None, "html").await).await.unwrap());
    pages.push(client.send(&format!("GET {}?step=4", table.path("/games/1")), &[], "").await.text);
    let mut friend = Browser::new(&server).await;
    let other = friend.make("game=wgg&seats=human&seats=human&name=<q>").await;
    pages.push(friend.get("/").await);
    let mut friend = Browser::new(&server).await;
    friend.post(&format!("{other}/seats"), "name=Kim").await;
    pages.push(friend.get("/").await);
    pages.push(client.send("POST /tables", &[], "game=wgg&seats=human&seats=<q>").await.text);
    pages.iter().for_each(|page| assert!(page.contains("&lt;q") && !page.contains("<q"), "{page}"));
}

#[tokio::test]
async fn another_sites_page_or_host_name_is_refused() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,human", 1)).await;
    let (own, live) = (format!("http://{}", server.address), table.path("/live"));
    for origin in
        ["https://other.example", "null", "http://127.0.0.1:1", &format!("{own}.other.example")]
    {
        client
            .send("POST /tables", &[JSON, ("origin", origin)], "{}")
            .await
            .refused(403, "another site");
        assert_eq!(client.try_socket(&live, &[("origin", origin)]).await.err(), Some(403));
    }
    for host in ["other.example", "localhost.other.example"] {
        client.send("GET /", &[JSON, ("host", host)], "").await.refused(403, "host name");
        assert_eq!(client.try_socket(&live, &[("host", host)]).await.err(), Some(403));
    }
    assert_eq!(
        client.try_socket(&live, &[("authorization", "Bearer guess")]).await.err(),
        Some(403)
    );
    assert!(client.try_socket(&live, &[("origin", &own)]).await.is_ok());
}

#[tokio::test]
async fn floods_are_refused_while_a_game_goes_on() {
    let server = Server::start("--tables-per-minute 5");
    let mut client = server.client();
    let (calm, flooded) = (
        client.table(marble("human,greedy,human,greedy", 1)).await,
        client.table(wgg("human,human", 1)).await,
    );
    let flood = async |request: String, headers: &[(&str, &str)], body: &'static str| {
        let one = async |_| server.client().send(&request, headers, body).await.status;
        join_all((0..100).map(one)).await
    };
    let made = flood("POST /tables".into(), &[JSON], r#"{"game":"wgg"}"#).await;
    assert_eq!([201, 429].map(|status| made.iter().filter(|&&got| got == status).count()), [3, 97]);

    let mut sockets = Vec::new();
    for _ in 0..12 {
        sockets.push(client.socket(&flooded, Some(0), "json").await);
        next_text(sockets.last_mut().unwrap()).await.unwrap();
    }
    let bearer = format!("Bearer {}", flooded.tokens[0]);
    assert_eq!(
        client.try_socket(&flooded.path("/live"), &[("authorization", &bearer)]).await.err(),
        Some(429)
    );
    _ = sockets[0].send(Message::text("x".repeat(300))).await;
    for _ in 0..100 {
        _ = sockets[1].send(Message::text("x")).await;
    }
    assert_eq!((next_text(&mut sockets[0]).await, next_text(&mut sockets[1]).await), (None, None));
    sockets[2].send(Message::text("ping")).await.unwrap();
    assert_eq!(next_text(&mut sockets[2]).await.unwrap(), "pong");

    let (guesses, record) =
        tokio::join!(flood("GET /tables/BBBBBB".into(), &[], ""), play_out(&mut client, &calm));
    assert!(
        guesses.iter().filter(|&&status| status == 429).count() > 30 && record.contains("result")
    );
}
