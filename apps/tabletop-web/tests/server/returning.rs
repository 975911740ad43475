//! People who are late, change their device, or lose their browser.

use crate::browser::{Browser, between, friends, is_over, play_until, words};
use crate::players::{answer_to, marble, play_out, wait_for};
use crate::seats::{FOUR, TWO};
use crate::support::{LIMIT, Server, next_text};
use serde_json::json;
use std::time::{Duration, Instant};

async fn private_link(browser: &mut Browser, table: &str) -> String {
    format!("token={}", between(&browser.get(&format!("{table}/device")).await, "/claim#", "\""))
}

#[tokio::test]
async fn a_private_link_moves_the_seat_once_and_the_old_device_only_watches() {
    let server = Server::start("");
    let (table, [mut phone, ..]) = friends(&server, FOUR, ["Kim", "Lee", "Max", "Sam"]).await;
    let (claim, link) = (format!("{table}/claim"), private_link(&mut phone, &table).await);
    let mut socket = phone.socket(&table).await;
    assert!(next_text(&mut socket).await.unwrap().contains("own-secret"));

    let mut tablet = Browser::new(&server).await;
    let preview = tablet.try_post(&claim, &format!("{link}&preview=true")).await.text;
    assert!(
        words(&preview).contains("brings Kim's seat")
            && tablet.json(&table).await["seat"].is_null()
    );
    tablet.post(&claim, &link).await;
    assert_eq!(tablet.json(&table).await["seat"], 0);
    for page in [next_text(&mut socket).await.unwrap(), phone.get(&table).await] {
        assert!(page.contains("moved to another device") && !page.contains("own-secret"), "{page}");
    }

    phone.post(&claim, &private_link(&mut tablet, &table).await).await;
    assert!(next_text(&mut socket).await.unwrap().contains("own-secret"));
    tablet.refused(&claim, &link, 403, "only once").await;
}

#[tokio::test]
async fn a_friends_link_asks_before_it_replaces_ones_own_seat() {
    let server = Server::start("");
    let (table, [mut kim, mut lee, mut max, _]) =
        friends(&server, FOUR, ["Kim", "Lee", "Max", "Sam"]).await;
    let (claim, link) = (format!("{table}/claim"), private_link(&mut lee, &table).await);
    let question = words(&kim.try_post(&claim, &link).await.text);
    assert!(
        question.contains("brings Lee's seat") && question.contains("already sit here as Kim"),
        "{question}"
    );
    assert_eq!(
        json!([kim.json(&table).await["seat"], lee.json(&table).await["seat"]]),
        json!([0, 1])
    );

    kim.post(&claim, &format!("{link}&instead=true")).await;
    let state = kim.json(&table).await;
    assert_eq!((&state["seat"], &state["away"][0]), (&json!(1), &json!(true)));
    assert!(max.get(&table).await.contains("Kim has taken Lee's seat"));
}

#[tokio::test]
async fn a_lost_seat_is_given_back_only_while_its_holder_is_absent_and_everyone_is_told() {
    let server = Server::start("--late-after 0");
    let (table, [mut kim, mut lost, mut max, mut sam]) =
        friends(&server, FOUR, ["Kim", "Lee", "Max", "Sam"]).await;
    let [ask, admit] = ["ask", "admit"].map(|action| format!("{table}/{action}"));
    let role = lost.json(&table).await["view"]["role"].clone();
    let _sams_page = sam.socket(&table).await;
    let (mut lee, mut spy) = (Browser::new(&server).await, Browser::new(&server).await);
    lee.refused(&ask, "seat=1", 409, "in use").await;
    kim.refused(&ask, "seat=1", 409, "already have a seat").await;
    let began = Instant::now();
    while lee.try_post(&ask, "seat=1").await.status != 303 {
        assert!(began.elapsed() < LIMIT);
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    lee.post(&ask, "seat=1").await;
    spy.refused(&ask, "seat=3", 409, "in use").await;
    spy.refused(&ask, "seat=1", 409, "omeone else is asking").await;

    // Max is absent as he is asked for, but is back before anyone answers.
    while spy.try_post(&ask, "seat=2").await.status != 303 {
        assert!(began.elapsed() < LIMIT);
    }
    let requests = max.json(&table).await["requests"].clone();
    let [for_lee, for_max] = [0, 1].map(|at| format!("number={}", requests[at]["number"]));
    kim.refused(&admit, &format!("{for_max}&allow=true"), 409, "in use").await;
    lee.refused(&admit, &format!("{for_lee}&allow=true"), 401, "needs a seat").await;
    max.post(&admit, &format!("{for_max}&allow=false")).await;
    assert!(spy.get(&table).await.contains("not let in"));
    assert!(lee.json(&table).await["view"]["role"].is_null());

    kim.post(&admit, &format!("{for_lee}&allow=true")).await;
    let page = lee.get(&table).await;
    assert!(page.contains("play from the next game") && !page.contains("own-secret"));
    for number in 0..25 {
        kim.post(&format!("{table}/name"), &format!("name=Kim+{number}")).await;
    }
    assert!(max.get(&table).await.contains("Kim let another browser take Lee's seat"));

    // A bot plays the seat, whose secrets stay with the browser that was dealt them.
    assert_eq!(lost.json(&table).await["view"]["role"], role);
    play_until(&table, &mut [&mut kim, &mut max, &mut sam], is_over).await;
    kim.post(&format!("{table}/again"), "after=1").await;
    assert!(lee.json(&table).await["view"]["role"].is_string());
    assert!(lee.get("/").await.contains(&table));
    let page = lost.get(&table).await;
    assert!(page.contains("While you were absent") && !page.contains("own-secret"));
    lost.refused(&format!("{table}/away"), "away=false", 403, "no longer").await;
}

#[tokio::test]
async fn one_who_is_let_in_plays_at_once_only_without_secrets_and_the_first_browser_can_come_back()
{
    let server = Server::start("--late-after 0 --delay 60");
    let secret = "game=marble&seats=human&seats=human&seats=greedy&seats=greedy";
    for (form, seat_meanwhile) in [(TWO, json!(1)), (secret, json!(null))] {
        let (table, [mut kim, mut lee]) = friends(&server, form, ["Kim", "Lee"]).await;
        let (mut other, began) = (Browser::new(&server).await, Instant::now());
        while other.try_post(&format!("{table}/ask"), "seat=1").await.status != 303 {
            assert!(began.elapsed() < LIMIT);
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        let number = kim.json(&table).await["requests"][0]["number"].clone();
        kim.post(&format!("{table}/admit"), &format!("number={number}&allow=true")).await;
        assert_eq!(other.json(&table).await["seat"], seat_meanwhile);
        assert!(lee.get(&table).await.contains("Take my seat back"));
        lee.post(&format!("{table}/away"), "away=false").await;
        assert_eq!(lee.json(&table).await["seat"], 1);
        assert!(other.json(&table).await["seat"].is_null());
        assert!(kim.get(&table).await.contains("the first has taken it back"));
    }
    let table = Browser::new(&server).await.make("game=wgg").await;
    let mut cleared = Browser::new(&server).await;
    cleared.refused(&format!("{table}/ask"), "seat=0", 409, "start a new game").await;
}

#[tokio::test]
async fn a_late_seat_goes_to_a_bot_until_its_person_returns_and_the_log_and_review_know() {
    let mut server = Server::start("--late-after 0");
    let (table, [mut kim, mut lee]) =
        friends(&server, &format!("{TWO}&seed=4"), ["Kim", "Lee"]).await;
    play_until(&table, &mut [&mut kim], |state| state["late"] == true).await;
    let (hurry, progress) = (format!("{table}/hurry"), kim.json(&table).await["progress"].clone());
    kim.refused(&hurry, "seat=0", 409, "not late").await;
    kim.post(&hurry, &format!("progress={progress}&seat=1")).await;
    play_until(&table, &mut [&mut kim], |state| {
        state["view"]["round"] == 2 && !state["prompt"].is_null()
    })
    .await;

    server.restart();
    [kim.client, lee.client] = [server.client(), server.client()];
    lee.post(&format!("{table}/away"), "away=false").await;
    let page = words(&lee.get(&table).await);
    assert!(
        page.contains("Kim had a bot play for Lee") && page.contains("A bot moved for you"),
        "{page}"
    );
    assert_eq!(words(&kim.get(&table).await).matches("A bot made this move for Lee").count(), 3);
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    let review = format!("{table}/games/1/review");
    assert!(lee.get(&review).await.contains("A bot made 3 moves for you"));
    assert_eq!(kim.json(&review).await["by_bot"], 0);
}

#[tokio::test]
async fn a_review_judges_none_of_a_bots_moves() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(marble("human,random,random,random", 1)).await;
    client.post(&table, 0, "/away", json!({"away": true})).await.json(200);
    play_out(&mut client, &table).await;
    let review =
        client.call(&table.path("/games/1/review"), Some(&table.tokens[0]), None).await.json(200);
    assert!(review["choices"] == 0 && review["by_bot"].as_u64() > Some(0), "{review}");
}

/// Whoever is awaited, and whoever is then left to a bot, the one who waits is shown the same.
#[tokio::test]
async fn giving_a_seat_to_a_bot_before_a_round_does_not_show_who_was_awaited() {
    let server = Server::start("--late-after 0 --delay 60");
    let mut client = server.client();
    let mut shown = Vec::new();
    let mut roles = std::collections::BTreeSet::new();
    for awaited in 1..4 {
        let table = client
            .table(json!({"game": "marble", "seats": vec!["human"; 4], "seed": 1, "hints": true}))
            .await;
        for person in 0..4 {
            let state = client.state(&table, Some(person)).await;
            let hint = client.post(&table, person, "/hint", json!({})).await;
            // People choose as the bot would, so that only who chose differs.
            let mut answer = answer_to(&state["prompt"]);
            if hint.status == 200 {
                answer["move"] = hint.json(200)["prompt"]["hint"]["move"].clone();
            }
            if person == awaited {
                roles.insert(state["prompt"]["asked"].to_string());
            } else {
                client.post(&table, person, "/moves", answer).await.json(200);
            }
        }
        let state = wait_for(&mut client, &table, 0, |state| state["late"] == true).await;
        let before = client.page(&table, Some(0)).await;
        assert_eq!(before.matches("Let a bot play for").count(), 3);
        client.post(&table, 0, "/hurry", json!({"seat": 2})).await.json(200);
        let mut after = client.state(&table, Some(0)).await;
        after["late"].take();
        shown.push(
            format!("{state}{after}{}", between(&before, "id=\"page\"", "id=\"rules\""))
                .replace(&table.code, ""),
        );
    }
    assert!(roles.len() > 1 && shown.iter().all(|it| *it == shown[0]), "{roles:?} {shown:#?}");
}
