//! Games through the JSON routes.

use crate::players::{answer_to, marble, play_out, wait_for, wgg};
use crate::support::{Seated, Server, next_text};
use marble_core::MarbleMaster;
use serde_json::{Value, json};
use tabletop::Move;
use tabletop_session::{RecordedSeries, Review, Seating, Session};
use wgg_core::WarOfGods;

#[tokio::test]
async fn a_table_waits_for_its_people_and_then_asks_them_all_at_once() {
    let server = Server::start("");
    let mut client = server.client();
    let made =
        client.call("/tables", None, Some(marble("human,greedy,human,human", 1))).await.json(201);
    let mut table =
        Seated { code: made["table"].as_str().unwrap().to_lowercase(), tokens: Vec::new() };
    for (name, seat) in [("Beth", 0), ("Mary  Ann", 2), ("", 3)] {
        assert_eq!(client.state(&table, None).await["state"], "waiting");
        let seated =
            client.call(&table.path("/seats"), None, Some(json!({"name": name}))).await.json(201);
        assert_eq!((&seated["seat"], seated["token"].as_str().unwrap().len()), (&json!(seat), 32));
        table.tokens.push(seated["token"].as_str().unwrap().into());
    }
    client
        .call(&table.path("/seats"), None, Some(json!({"name": "Late"})))
        .await
        .refused(409, "taken");

    let watching = client.state(&table, None).await;
    assert_eq!(watching["names"], json!(["Beth", "Carl", "Mary-Ann", "Doug"]));
    assert_eq!(
        (&watching["state"], &watching["seat"], &watching["prompt"]),
        (&json!("playing"), &Value::Null, &Value::Null)
    );
    for person in 0..3 {
        let state = client.state(&table, Some(person)).await;
        let asked = match state["view"]["role"].as_str().unwrap() {
            "master" => "place",
            "gambler" => "order",
            _ => "ready",
        };
        assert_eq!(state["prompt"]["asked"], asked);
        assert_eq!(state["prompt"]["legal"] == json!([{"ready": true}]), asked == "ready");
    }
}

#[tokio::test]
async fn a_seeded_table_plays_the_game_that_the_console_does() {
    let server = Server::start("");
    let (mut client, seats) = (server.client(), "human,random,human,expert");
    let table = client.table(marble(seats, 42)).await;
    assert_eq!(client.call(&table.path("/record"), None, None).await.text, "");
    let served =
        RecordedSeries::<MarbleMaster>::read(play_out(&mut client, &table).await.as_bytes())
            .unwrap()
            .last;

    let seating = Seating::new(marble_bots::roster(), seats.split(',')).unwrap();
    let mut session = Session::new(served.header().game.clone(), 42, seating).without_ready_check();
    for played in served.moves() {
        if let Move::Seat(seat, action) = played
            && session.seating().is_person(seat)
        {
            session.submit(seat, action).unwrap();
        }
        assert_eq!(session.advance().unwrap().unwrap().played, played);
    }
    assert!(served.outcome().is_some() && session.outcome().is_some());
}

#[tokio::test]
async fn a_move_is_taken_once_and_only_from_its_seat() {
    let server = Server::start("");
    let mut client = server.client();
    let (table, other) =
        (client.table(wgg("human,human", 1)).await, client.table(wgg("human,human", 1)).await);
    let id = client.state(&table, Some(0)).await["prompt"]["id"].clone();
    let (earth, moves) = (json!({"prompt": id, "move": {"pillar": "earth"}}), table.path("/moves"));

    client.call(&moves, None, Some(earth.clone())).await.refused(401, "needs a seat");
    client.call(&moves, Some(&other.tokens[0]), Some(earth.clone())).await.refused(403, "token");
    client.post(&table, 1, "/moves", earth.clone()).await.refused(409, "no longer open");
    for (illegal, why) in [
        (json!({"send": 0}), "pillar"),
        (json!({"ready": true}), "a move to make"),
        (json!({"pick": 1}), "not a move"),
    ] {
        client
            .post(&table, 0, "/moves", json!({"prompt": id, "move": illegal}))
            .await
            .refused(422, why);
    }
    client.post(&table, 0, "/moves", earth.clone()).await.json(200);
    let next = client.state(&table, Some(0)).await["prompt"].clone();
    client.post(&table, 0, "/moves", answer_to(&next)).await.json(200);

    let state = client.state(&table, Some(0)).await;
    client.post(&table, 0, "/moves", earth).await.json(200);
    client
        .post(&table, 0, "/moves", json!({"prompt": id, "move": {"pillar": "fire"}}))
        .await
        .refused(409, "no longer open");
    assert_eq!(client.state(&table, Some(0)).await, state);
}

#[tokio::test]
async fn the_socket_pushes_what_a_get_would_give() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,human", 1)).await;
    let mut socket = client.socket(&table, Some(1), "json").await;
    for _ in 0..2 {
        let pushed: Value = serde_json::from_str(&next_text(&mut socket).await.unwrap()).unwrap();
        assert_eq!(pushed, client.state(&table, Some(1)).await);
        let prompt = client.state(&table, Some(0)).await["prompt"].clone();
        client.post(&table, 0, "/moves", answer_to(&prompt)).await.json(200);
    }
}

#[tokio::test]
async fn powers_and_the_score_carry_over_and_each_game_has_a_secret_seed() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,greedy", 7)).await;
    let fresh = client.call(&table.path("/GameCards.dat"), None, None).await.text;
    client.post(&table, 0, "/again", json!({})).await.refused(409, "not over");
    let first_record = play_out(&mut client, &table).await;
    let first = RecordedSeries::<WarOfGods>::read(first_record.as_bytes()).unwrap().last;
    let worn = client.call(&table.path("/GameCards.dat"), None, None).await.text;
    assert_eq!(
        *wgg_store::CardFile::parse(worn.as_bytes()).unwrap().deck(),
        first.last_position().deck()
    );

    for _ in 0..2 {
        client.post(&table, 0, "/again", json!({"after": 1})).await.json(200);
    }
    let state = client.state(&table, Some(0)).await;
    assert_eq!((&state["game_number"], &state["seeded"]), (&json!(2), &json!(false)));
    assert_eq!(client.call(&table.path("/record"), None, None).await.text, first_record);
    client.call(&table.path("/games/2"), None, None).await.refused(404, "only when it is over");

    let series =
        RecordedSeries::<WarOfGods>::read(play_out(&mut client, &table).await.as_bytes()).unwrap();
    assert_eq!(*series.last.header().game.starting_deck(), first.last_position().deck());
    assert!(series.last.header().seed.unwrap() > 1 << 32);
    let wins = client.state(&table, None).await["wins"].clone();
    assert_eq!(wins[0].as_u64().unwrap() + wins[1].as_u64().unwrap(), 2);

    client.post(&table, 0, "/again", json!({"reset": true})).await.json(200);
    assert_eq!(client.call(&table.path("/GameCards.dat"), None, None).await.text, fresh);
    assert_ne!(worn, fresh);
}

#[tokio::test]
async fn hints_need_the_makers_leave_when_several_people_play() {
    let server = Server::start("");
    let mut client = server.client();
    let without = client.table(wgg("human,human", 1)).await;
    client.post(&without, 0, "/hint", json!({})).await.refused(403, "without hints");
    for request in
        [wgg("human,greedy", 1), json!({"game": "wgg", "seats": ["human", "human"], "hints": true})]
    {
        let table = client.table(request).await;
        let prompt = client.post(&table, 0, "/hint", json!({})).await.json(200)["prompt"].clone();
        assert!(prompt["legal"].as_array().unwrap().contains(&prompt["hint"]["move"]));
    }
}

#[tokio::test]
async fn a_bot_makes_a_move_only_once_it_is_late() {
    for (late_after, is_late) in [("600", false), ("0.05", true)] {
        let server = Server::start(&format!("--late-after {late_after}"));
        let mut client = server.client();
        let table = client.table(marble("human,human,human,human", 1)).await;
        let prompt = client.state(&table, Some(0)).await["prompt"].clone();
        client.post(&table, 0, "/moves", answer_to(&prompt)).await.json(200);
        wait_for(&mut client, &table, 0, |state| state["late"] == is_late).await;
        client.post(&table, 1, "/hurry", json!({})).await.refused(409, "nobody else's move");
        let hurried = client.post(&table, 0, "/hurry", json!({})).await;
        assert_eq!(hurried.status, if is_late { 200 } else { 409 });
        assert_eq!(
            client.state(&table, None).await["view"]["turns"].as_array().unwrap().len(),
            usize::from(is_late)
        );
    }
}

#[tokio::test]
async fn a_seat_is_left_to_a_bot_and_taken_back() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,human", 1)).await;
    client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    let prompt =
        wait_for(&mut client, &table, 1, |state| !state["prompt"].is_null()).await["prompt"]
            .clone();
    client.post(&table, 0, "/away", json!({"away": false})).await.json(200);
    assert_eq!(prompt["asked"], "send");
    assert!(play_out(&mut client, &table).await.contains("result"));
}

#[tokio::test]
async fn tables_start_from_the_servers_deck_which_is_never_written() {
    let (folder, deck) =
        (tempfile::tempdir().unwrap(), std::fs::read(tabletop_checks::data("sample.dat")).unwrap());
    std::fs::write(folder.path().join("deck"), &deck).unwrap();
    let server = Server::start_in(folder, "--cards deck");
    let table = server.client().table(wgg("human,random", 1)).await;
    let record = play_out(&mut server.client(), &table).await;
    assert_eq!(record.matches("\"description\"").count(), 6);
    assert_eq!(std::fs::read(server.folder.path().join("deck")).unwrap(), deck);
}

#[tokio::test]
async fn a_review_is_for_ones_own_seat_once_the_game_is_over() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(marble("human,greedy,human,bluffer", 3)).await;
    let (review, token) = (table.path("/games/1/review"), Some(&*table.tokens[1]));
    client.call(&review, token, None).await.refused(404, "only when it is over");
    let record = play_out(&mut client, &table).await;
    client.call(&review, None, None).await.refused(401, "needs a seat");
    client.call(&table.path("/games/1?as=4"), token, None).await.refused(422, "no such seat");

    let served = client.call(&review, token, None).await.json(200);
    let game = RecordedSeries::<MarbleMaster>::read(record.as_bytes()).unwrap().last;
    let seat = marble_core::SEATS[2];
    let expected = Review::<marble_text::MarbleNarrator>::new(&game, seat, &[]).unwrap();
    assert_eq!(served["choices"], expected.choices);
    assert_eq!(served["mistakes"][0]["better"], json!(expected.mistakes[0].better.advice.action));
}
