//! What the pages say: results, decks and settings.

use crate::browser::{Browser, between, friends, is_over, play_until, words};
use crate::forms::upload;
use crate::seats::{FOUR, TWO};
use crate::support::Server;
use marble_core::{Event, MarbleMaster, SEATS, Viewer};
use tabletop_session::RecordedSeries;

#[tokio::test]
async fn a_page_has_one_game_and_a_reset_is_announced_or_refused() {
    let mut server = Server::start("");
    let (table, [mut kim, mut lee]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    let again = format!("{table}/again");
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    kim.post(&again, "after=1&reset=true").await;
    server.restart();
    [kim.client, lee.client] = [server.client(), server.client()];
    let page = lee.get(&table).await;
    assert!(
        page.contains(", game 2</h1>") && page.contains("won game 1") && !page.contains("result-1")
    );
    assert!(page.contains("Kim reset the deck"));

    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    lee.post(&again, "after=2").await;
    kim.refused(&again, "after=2&reset=true", 409, "the deck was not reset").await;
}

#[tokio::test]
async fn the_end_shows_what_each_scored_and_the_roles_that_were_played() {
    let server = Server::start("");
    let form = format!("{FOUR}&seed=1&rules.max_rounds=1");
    let (table, mut people) = friends(&server, &form, ["A", "B", "C", "D"]).await;
    let mut roles = Vec::new();
    for person in &mut people {
        roles.push(person.json(&table).await["view"]["role"].as_str().unwrap().to_owned());
    }
    play_until(&table, &mut people.each_mut(), is_over).await;
    let record = people[0].get(&format!("{table}/record")).await;
    let game = RecordedSeries::<MarbleMaster>::read(record.as_bytes()).unwrap().last;

    let mut known = marble_core::KnownState::new(Default::default());
    game.seen_by(Viewer::Spectator).for_each(|event: &Event| known.observe(event));

    for (seat, name) in SEATS.into_iter().zip(["A", "B", "C", "D"]) {
        let page = people[seat].get(&table).await;
        let lane = words(between(&page, &format!("id=\"lane-{}\"", seat.index()), "</li>"));
        assert!(lane.to_lowercase().contains(&roles[seat]), "{lane}");
        let told = words(&page).to_lowercase().replace("the ", "");
        assert!(told.contains(&format!("{} was {}", name.to_lowercase(), roles[seat])), "{told}");

        let (held, picker) = known.held_by(seat).unwrap();
        let card = between(&page, &format!("id=\"slot-{}\"", held.slot), "</li>");
        assert!(card.contains(&format!(">{name}</bdi>")), "{card}");
        let latest = words(between(&page, "id=\"latest\"", "</p>"));
        assert!(
            latest.contains(&format!("you scored {} × {}", held.slot, held.multiplier)),
            "{latest}"
        );
        assert_eq!(latest.contains("exchanged with"), picker != seat);
    }
}

#[tokio::test]
async fn an_upload_is_refused_if_it_is_empty_and_its_warnings_are_shown() {
    let server = Server::start("");
    let mut kim = Browser::new(&server).await;
    let refused = upload(&mut kim.client, b"").await;
    assert!(refused.status == 422 && refused.text.contains("file is empty"));
    let cards = |powers: &str| (0..6).map(|n| format!("God {n}||{powers}\n")).collect::<String>();
    for (deck, warning) in [
        (format!("# Name|Description|Fire|Air|Water|Earth\n{}", cards("9|8|7|6")), "Line 1"),
        (cards("0|0|7|6"), "The deck is worn"),
    ] {
        let made = upload(&mut kim.client, deck.as_bytes()).await;
        let page = kim.get(made.headers["location"].to_str().unwrap()).await;
        assert!(page.contains("deck has a warning") && page.contains(warning), "{}", words(&page));
    }

    let table = kim.make(&format!("game=wgg&deck={}", cards("0|0|7|6").replace('\n', "%0A"))).await;
    play_until(&table, &mut [&mut kim], is_over).await;
    kim.post(&format!("{table}/again"), "after=1&reset=true").await;
    assert!(kim.get(&table).await.contains("but it was worn from the start"));
}

#[tokio::test]
async fn a_wrong_setting_gets_plain_words_for_its_field() {
    let server = Server::start("");
    let mut kim = Browser::new(&server).await;
    for (setting, field, why) in [
        (
            "start=-5",
            "start",
            "The start must be a whole number from 0 to 99, which is below the goal.",
        ),
        ("goal=10", "start", "from 0 to 9. Left blank it is 20"),
        ("goal=ten", "goal", "The marbles to win must be a whole number from 1 to 1000000."),
        ("multipliers=1+2+3", "multipliers", "Give seven numbers"),
        ("multipliers=×1", "multipliers", "Give seven numbers"),
        ("multipliers=1+2+3+4+5+6+99999", "multipliers", "from -1000 to 1000"),
        ("multipliers=0+0+0+0+0+0+0", "multipliers", "above 0"),
        ("max_rounds=0", "max_rounds", "from 1 to 10000 rounds"),
        ("max_rounds=10001", "max_rounds", "from 1 to 10000 rounds"),
    ] {
        let page = kim.try_post("/tables", &format!("game=marble&rules.{setting}")).await.text;
        assert!(
            page.contains(&format!("data-field=\"rules.{field}\"")) && page.contains(why),
            "{}",
            words(&page)
        );
    }
    let table = kim.make("game=marble&rules.multipliers=×−2+×0+×1+×2+×3+×4+×5").await;
    assert_eq!(kim.json(&table).await["view"]["rules"]["multipliers"][0], -2);
}

#[tokio::test]
async fn a_replay_has_ones_own_side_nearest() {
    let server = Server::start("");
    let (table, [mut kim, mut lee]) = friends(&server, TWO, ["Kim", "Lee"]).await;
    play_until(&table, &mut [&mut kim, &mut lee], is_over).await;
    for (person, far) in [(&mut kim, "1"), (&mut lee, "0")] {
        assert_eq!(
            between(&person.get(&format!("{table}/games/1")).await, "id=\"hand-", "\""),
            far
        );
    }
}
