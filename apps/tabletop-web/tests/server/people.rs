//! The score, a review and a hint belong to a person, whoever else comes and goes.

use crate::browser::{Browser, friends, is_over, play_until};
use crate::players::{answer_to, marble, wait_for};
use crate::seats::{FOUR, TWO};
use crate::support::Server;
use serde_json::{Value, json};

#[tokio::test]
async fn those_who_stay_keep_their_wins_and_a_newcomer_has_none_of_the_past() {
    let mut server = Server::start("");
    let (table, mut people) = friends(&server, &format!("{TWO}&seed=4"), ["Kim", "Lee"]).await;
    play_until(&table, &mut people.each_mut(), is_over).await;
    let wins = people[0].json(&table).await["wins"].clone();
    let winner = usize::from(wins[1] == 1);
    assert_eq!(wins[winner], 1);
    people[1 - winner].post(&format!("{table}/leave"), "").await;
    people[winner].post(&format!("{table}/again"), "after=1").await;
    people[winner].post(&format!("{table}/name"), "name=Jo").await;

    server.restart();
    people.iter_mut().for_each(|person| person.client = server.client());
    let mut sam = Browser::new(&server).await;
    sam.post(&format!("{table}/seats"), "name=Sam").await;
    let state = sam.json(&table).await;
    assert_eq!((&state["wins"], &state["game_number"]), (&wins, &json!(2)));
    let review = format!("{table}/games/1/review");
    assert!(!sam.get(&review).await.contains("You made"));
    assert!(!sam.get(&format!("{table}/games/1")).await.contains("tag you"));
    for person in &mut people {
        assert!(person.get(&review).await.contains("You made"));
    }
}

#[tokio::test]
async fn a_move_for_a_deal_that_was_called_off_is_refused_and_a_removed_browser_only_watches() {
    let server = Server::start("");
    let (table, [mut kim, mut lee]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    let id = kim.json(&table).await["prompt"]["id"].clone();
    kim.post(&format!("{table}/remove"), "seat=1&name=Lee").await;
    lee.refused(&format!("{table}/seats"), "name=Lee", 403, "removed").await;
    kim.post(&format!("{table}/bots"), "bot=random").await;
    let answer = format!("prompt={id}&answer=Air");
    kim.refused(&format!("{table}/moves"), &answer, 409, "no longer open").await;
}

#[tokio::test]
async fn one_who_presses_play_again_plays_and_a_game_alone_keeps_its_hints() {
    let server = Server::start("");
    let mut kim = Browser::new(&server).await;
    let table = kim.make("game=wgg&bot=random").await;
    kim.post(&format!("{table}/away"), "away=true").await;
    play_until(&table, &mut [&mut kim], is_over).await;
    kim.post(&format!("{table}/remove"), "seat=1&name=random").await;
    kim.post(&format!("{table}/again"), "after=1").await;
    kim.post(&format!("{table}/bots"), "bot=greedy").await;
    let state = kim.json(&table).await;
    assert_eq!(json!([state["away"][0], state["hints"]]), json!([false, true]));
}

#[tokio::test]
async fn a_hint_outlasts_a_restart() {
    let mut server = Server::start("");
    let (table, mut people) =
        friends(&server, &format!("{FOUR}&hints=true"), ["A", "B", "C", "D"]).await;
    let mut hints = Vec::new();
    for person in &mut people {
        person.try_post(&format!("{table}/hint"), "").await;
        hints.push(person.json(&table).await["prompt"]["hint"].clone());
    }
    assert_eq!(hints.iter().filter(|hint| hint.is_object()).count(), 2);
    server.restart();
    for (person, hint) in people.iter_mut().zip(hints) {
        person.client = server.client();
        assert_eq!(person.json(&table).await["prompt"]["hint"], hint);
    }
}

#[tokio::test]
async fn no_hint_is_called_a_mistake() {
    let server = Server::start("");
    let mut client = server.client();
    for seed in 108..112 {
        let table = client.table(marble("human,bluffer,bluffer,bluffer", seed)).await;
        let is_due = |state: &Value| is_over(state) || !state["prompt"].is_null();
        loop {
            let state = wait_for(&mut client, &table, 0, is_due).await;
            if is_over(&state) {
                break;
            }
            let mut answer = answer_to(&state["prompt"]);
            if state["prompt"]["asked"] != "ready" {
                let hinted = client.post(&table, 0, "/hint", json!({})).await.json(200);
                answer["move"] = hinted["prompt"]["hint"]["move"].clone();
            }
            client.post(&table, 0, "/moves", answer).await.json(200);
        }
        let review = client
            .call(&table.path("/games/1/review"), Some(&table.tokens[0]), None)
            .await
            .json(200);
        assert!(
            review["choices"].as_u64() > Some(0) && review["mistakes"] == json!([]),
            "{review}"
        );
    }
}
