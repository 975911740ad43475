//! A browser's key, repeated requests, names, and putting a table right.

use crate::browser::{Browser, between, friends, is_over, play_until, words};
use crate::players::{answer_to, marble, wgg};
use crate::support::{Server, next_text};
use serde_json::{Value, json};

pub(crate) const TWO: &str = "game=wgg&seats=human&seats=human";
pub(crate) const FOUR: &str = "game=marble&seats=human&seats=human&seats=human&seats=human";

#[tokio::test]
async fn a_browser_that_sends_everything_twice_gets_one_table_and_one_seat() {
    let server = Server::start("");
    let (table, [mut kim, mut lee]) = friends(&server, FOUR, ["Kim", "Lee"]).await;
    assert_eq!(kim.json("/own").await["tables"].as_array().unwrap().len(), 1);
    lee.post(&format!("{table}/bots"), "seat=3&bot=random").await;
    let state = lee.json(&table).await;
    assert_eq!((&state["names"], &state["seat"]), (&json!(["Kim", "Lee", null, null]), &json!(1)));
    lee.refused(&format!("{table}/bots"), "seat=3&bot=expert", 409, "not free").await;
    kim.post(&format!("{table}/bots"), "bot=greedy").await;
    assert_eq!(kim.json(&table).await["seats"], json!(["human", "human", "greedy", "random"]));
}

#[tokio::test]
async fn a_program_repeats_a_request_safely_with_an_id() {
    let server = Server::start("");
    let mut client = server.client();
    let id = "0f8fad5b-d9cb-469f-a165-70867728950e";
    let mut twice = async |path: &str, body: Value| {
        let first = client.call(path, None, Some(body.clone())).await.json(201);
        assert_eq!(client.call(path, None, Some(body)).await.json(201), first);
        first
    };
    let made =
        twice("/tables", json!({"game": "marble", "seats": vec!["human"; 4], "request_id": id}))
            .await;
    let seats = format!("/tables/{}/seats", made["table"].as_str().unwrap());
    assert_eq!(twice(&seats, json!({"name": "Kim", "request_id": id})).await["seat"], 0);
    assert_eq!(twice(&seats, json!({"request_id": id.replace('0', "1")})).await["seat"], 1);
    assert_ne!(twice("/tables", json!({"game": "wgg", "request_id": id})).await, made);
    client
        .call(&seats, None, Some(json!({"request_id": "1"})))
        .await
        .refused(422, "random characters");
}

#[tokio::test]
async fn a_program_with_a_cookie_jar_gets_a_key_and_a_new_seat_each_time() {
    let server = Server::start("");
    let (table, _) = friends(&server, FOUR, ["Kim"]).await;
    let (mut client, sit) = (server.client(), format!("POST {table}/seats"));
    let seated = client.send(&sit, &[("accept", "application/json")], "{}").await;
    let cookie = seated.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    assert!(cookie.starts_with("tabletop_key="));
    let jar = [("accept", "application/json"), ("cookie", cookie)];
    assert_eq!(client.send(&sit, &jar, "{}").await.json(201)["seat"], 2);
    assert_eq!(client.send(&format!("GET {table}"), &jar, "").await.json(200)["seat"], 1);
    assert_eq!(client.send("GET /own", &jar, "").await.json(200)["tables"][0]["seat"], 1);
}

#[tokio::test]
async fn a_form_is_a_repeat_only_if_it_has_the_same_answer() {
    let server = Server::start("");
    let (table, [mut kim, _]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    let (id, moves) = (kim.json(&table).await["prompt"]["id"].clone(), format!("{table}/moves"));
    kim.post(&moves, &format!("prompt={id}&answer=Air")).await;
    kim.refused(&moves, &format!("prompt={id}&answer=Fire"), 409, "no longer open").await;
}

#[tokio::test]
async fn no_seat_is_lost_to_more_games_or_to_another_pages_cookie() {
    let server = Server::start("");
    let (first, [mut kim, _]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    for _ in 0..40 {
        kim.make("game=wgg").await;
    }
    kim.cookies.extend(
        [("a_town", "Tromsø"), ("b", "%ff")].map(|(name, value)| (name.into(), value.into())),
    );
    assert_eq!(kim.json(&first).await["seat"], 0);
    assert!(kim.get("/").await.contains(&first));
    assert_eq!(kim.json("/own").await["tables"].as_array().unwrap().len(), 41);
}

#[tokio::test]
async fn another_sites_request_does_not_replace_the_key() {
    let server = Server::start("");
    let refused = server
        .client()
        .send("POST /tables", &[("origin", "https://other.example")], "game=wgg")
        .await;
    assert!(refused.status == 403 && !refused.headers.contains_key("set-cookie"));
}

#[tokio::test]
async fn the_front_page_has_the_round_the_turn_and_the_results_and_can_forget_a_table() {
    let server = Server::start("");
    let (table, [mut kim, mut lee]) =
        friends(&server, &format!("{TWO}&seed=4"), ["Kim", "Lee"]).await;
    play_until(&table, &mut [&mut kim, &mut lee], |state| state["view"]["round"] == 2).await;
    let [waiting, asked] = [words(&kim.get("/").await), words(&lee.get("/").await)];
    assert!(waiting.contains("Round 2, with Lee") && !waiting.contains("your turn"), "{waiting}");
    assert!(
        asked.contains(&format!("Round 2, with Kim{}your turn", between(&table, "/tables/", "/"))),
        "{asked}"
    );

    kim.post(&format!("{table}/forget"), "").await;
    assert!(!kim.get("/").await.contains(&table) && lee.get("/").await.contains(&table));
    assert_eq!(kim.json(&table).await["seat"], 0);
    kim.post(&format!("{table}/forget"), "forget=false").await;
    assert!(kim.get("/").await.contains(&table));

    let solo = kim.make("game=wgg&bot=random").await;
    for game in 1..=3 {
        play_until(&solo, &mut [&mut kim], is_over).await;
        kim.post(&format!("{solo}/again"), &format!("after={game}")).await;
    }
    let won = kim.json(&solo).await["wins"][0].clone();
    // Neither a game that a bot finishes nor one against a person counts.
    kim.post(&format!("{solo}/away"), "away=true").await;
    play_until(&solo, &mut [&mut kim], is_over).await;
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    kim.post(&format!("{solo}/forget"), "").await;
    let results = json!([{"game": "wgg", "bot": "random", "played": 3, "won": won}]);
    assert_eq!(kim.json("/own").await["results"], results);
    assert!(words(&kim.get("/").await).contains(&format!("Easy won {won} of 3")));
}

#[tokio::test]
async fn names_are_shown_as_typed_and_can_be_seen_and_told_apart() {
    let server = Server::start("");
    let (table, [mut ash]) = friends(&server, FOUR, ["Ash"]).await;
    let (mut other, seats) = (Browser::new(&server).await, format!("{table}/seats"));
    for (name, why) in [
        ("Ash\u{200b}", "already called Ash"),
        ("ash \u{200d}", "already called Ash"),
        ("\u{410}sh", "already called Ash"),
        ("\u{2800}", "can be seen"),
        ("\u{3164}\u{200b}", "can be seen"),
        ("A\u{202a}l", "control"),
    ] {
        other.refused(&seats, &format!("name={name}"), 422, why).await;
    }
    assert!(other.get("/").await.contains("Your name"));
    other.make("game=wgg").await;

    other.post(&seats, "name=Mary++Ann,+Jr").await;
    for name in ["👩\u{200d}🚀", "علی\u{200c}رضا"] {
        Browser::new(&server).await.post(&seats, &format!("name={name}")).await;
    }
    let state = ash.json(&table).await;
    assert_eq!(
        state["typed_names"],
        json!(["Ash", "Mary Ann, Jr", "👩\u{200d}🚀", "علی\u{200c}رضا"])
    );
    assert_eq!(state["names"][1], "Mary-Ann-Jr");
    assert!(words(&other.get("/").await).contains("You play as Mary Ann, Jr"));

    other.refused(&format!("{table}/name"), "name=ASH", 422, "already called").await;
    other.post(&format!("{table}/name"), "name=Jo+Jo").await;
    let page = words(&ash.get(&table).await);
    assert!(
        page.contains("Mary Ann, Jr is now called Jo Jo.") && !page.contains("Mary-Ann"),
        "{page}"
    );
}

#[tokio::test]
async fn before_the_game_people_stand_up_and_the_maker_removes_them() {
    let server = Server::start("");
    let (table, [mut kim, mut lee, mut max]) = friends(&server, FOUR, ["Kim", "Lee", "Max"]).await;
    let [remove, leave] = ["remove", "leave"].map(|action| format!("{table}/{action}"));
    lee.refused(&remove, "seat=2", 403, "maker").await;
    kim.refused(&remove, "seat=4", 422, "no such seat").await;
    kim.post(&remove, "seat=1&name=Lee").await;
    assert!(lee.get(&table).await.contains("removed you") && !lee.get("/").await.contains(&table));

    Browser::new(&server).await.post(&format!("{table}/seats"), "name=Sam").await;
    kim.post(&remove, "seat=1&name=Lee").await;
    max.post(&leave, "").await;
    kim.post(&format!("{table}/bots"), "seat=3&bot=greedy").await;
    kim.post(&remove, "seat=3&name=greedy").await;
    kim.post(&leave, "").await;
    max.post(&format!("{table}/seats"), "name=Max").await;
    let state = max.json(&table).await;
    assert_eq!((&state["names"], &state["maker"]), (&json!(["Max", "Sam", null, null]), &json!(1)));
    assert_eq!(state["seats"], json!(vec!["human"; 4]));
}

#[tokio::test]
async fn a_wrong_joiner_who_began_the_game_is_removed_and_it_is_dealt_again() {
    let mut server = Server::start("");
    let form = "game=marble&seats=human&seats=human&seats=greedy&seats=greedy&seed=1&rules.goal=40";
    let (table, [mut kim, mut wrong]) = friends(&server, form, ["Kim", "Wrong"]).await;
    let mut socket = wrong.socket(&table).await;
    assert!(next_text(&mut socket).await.unwrap().contains("own-secret"));
    kim.answer(&table).await;
    kim.post(&format!("{table}/remove"), "seat=1").await;
    let told = next_text(&mut socket).await.unwrap();
    assert!(told.contains("removed you") && !told.contains("own-secret"), "{told}");

    server.restart();
    kim.client = server.client();
    wrong.client = server.client();
    assert_eq!(kim.json(&table).await["state"], "waiting");
    wrong.refused(&format!("{table}/away"), "away=true", 403, "no longer").await;
    let mut lee = Browser::new(&server).await;
    lee.post(&format!("{table}/seats"), "name=Lee").await;
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    let record = kim.get(&format!("{table}/record")).await;
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert!(header["names"][1] == "Lee" && header["seed"] != 1, "{header}");
    assert_eq!(record.matches("\"format\"").count(), 1);
}

#[tokio::test]
async fn a_seat_that_is_freed_in_mid_game_goes_to_a_bot_and_to_nobody_else_until_the_next() {
    let server = Server::start("");
    let (table, [mut kim, mut lee]) =
        friends(&server, &format!("{TWO}&seed=4"), ["Kim", "Lee"]).await;
    play_until(&table, &mut [&mut kim, &mut lee], |state| state["view"]["round"] == 2).await;
    kim.post(&format!("{table}/remove"), "seat=1").await;
    let mut sam = Browser::new(&server).await;
    sam.refused(&format!("{table}/seats"), "name=Sam", 409, "taken").await;
    sam.refused(&format!("{table}/ask"), "seat=1", 409, "o person has that seat").await;
    play_until(&table, &mut [&mut kim], is_over).await;
    let worn = kim.get(&format!("{table}/GameCards.dat")).await;

    kim.post(&format!("{table}/again"), "after=1").await;
    sam.post(&format!("{table}/seats"), "name=Sam").await;
    let state = sam.json(&table).await;
    assert_eq!(
        json!([state["game_number"], state["wins"], state["away"]]),
        json!([2, [0, 0], [false, false]])
    );
    assert_eq!(kim.get(&format!("{table}/GameCards.dat")).await, worn);
    let replay = kim.get(&format!("{table}/games/1")).await;
    assert!(replay.contains("Lee") && !replay.contains("Sam"));
}

#[tokio::test]
async fn a_closed_table_stays_closed_and_keeps_its_finished_games() {
    let mut server = Server::start("--max-tables 1");
    let (table, [mut kim, mut lee]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    kim.post(&format!("{table}/again"), "after=1").await;
    lee.refused(&format!("{table}/close"), "", 403, "maker").await;
    kim.post(&format!("{table}/close"), "").await;
    server.restart();
    lee.client = server.client();
    assert!(words(&lee.get(&table).await).contains("Kim closed it"));
    assert_eq!(lee.json(&table).await["state"], "closed");
    lee.refused(&format!("{table}/away"), "away=true", 409, "closed").await;
    assert_eq!(lee.get(&format!("{table}/record")).await.matches("\"format\"").count(), 1);
    assert!(!lee.get("/").await.contains(&table));
    lee.make("game=wgg").await;
}

#[tokio::test]
async fn the_new_actions_answer_in_json() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,human", 1)).await;
    for (person, action, body) in
        [(1, "/name", json!({"name": "Jo Jo"})), (1, "/leave", json!({})), (0, "/close", json!({}))]
    {
        for _ in 0..2 {
            assert_eq!(
                client.post(&table, person, action, body.clone()).await.json(200),
                json!({"ok": true})
            );
        }
    }
    let state = client.state(&table, Some(1)).await;
    assert_eq!((&state["standing"], &state["seat"]), (&json!("left"), &Value::Null));
    assert_eq!(state["news"][0], "Dealer is now called Jo Jo.");
}

#[tokio::test]
async fn a_placement_outlasts_leaving_the_seat_to_a_bot_and_a_restart() {
    let mut server = Server::start("");
    let table = server.client().table(marble("human,human,human,human", 1)).await;
    let mut client = server.client();
    let mut master = 0;
    while client.state(&table, Some(master)).await["view"]["role"] != "master" {
        master += 1;
    }
    let placing = answer_to(&client.state(&table, Some(master)).await["prompt"]);
    client.post(&table, master, "/moves", placing.clone()).await.json(200);
    client.post(&table, master, "/away", json!({"away": true})).await.json(200);
    server.restart();
    let mut client = server.client();
    client.post(&table, master, "/away", json!({"away": false})).await.json(200);
    for person in (0..4).filter(|&person| person != master) {
        let answer = answer_to(&client.state(&table, Some(person)).await["prompt"]);
        client.post(&table, person, "/moves", answer).await.json(200);
    }
    assert_eq!(
        client.state(&table, Some(master)).await["view"]["placed"],
        placing["move"]["place"]
    );
}

#[tokio::test]
async fn any_form_of_a_link_leads_to_its_table() {
    let server = Server::start("");
    let (table, [mut kim]) = friends(&server, TWO, ["Kim"]).await;
    let code = between(&table, "/tables/", "/");
    for path in [format!("/t/{code}/"), format!("/join?code=http://pc/t/{code}/")] {
        assert_eq!(
            server.client().send(&format!("GET {path}"), &[], "").await.headers["location"],
            table
        );
    }
    assert!(kim.get(&format!("{table}/")).await.contains("Waiting for 1"));
    for link in [
        "http://pc/t/CODE/",
        "https://pc/t/games/t/CODE?x=1/2",
        "pc/tables/CODE/games/1#log",
        "CODE/",
    ] {
        assert_eq!(kim.post("/join", &format!("code={}", link.replace("CODE", code))).await, table);
    }
    let private = format!("{table}/claim#00ff");
    assert_eq!(kim.post("/join", &format!("code=http://pc{private}")).await, private);
}
