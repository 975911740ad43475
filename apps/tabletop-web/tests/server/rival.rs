//! A player learns no secret by asking for other seats from more browsers.

use crate::browser::{Browser, between};
use crate::support::{LIMIT, Seated, Server};
use crate::twins::{Script, twins, without_code};
use marble_core::{Random, SEATS};
use serde_json::json;
use std::time::{Duration, Instant};

/// A table in its second round, at which one player has a browser in their seat, and more to spare.
struct Rival {
    table: Seated,
    browsers: Vec<Browser>,
    private_link: String,
}

impl Rival {
    async fn new(server: &Server, script: &Script, seat: usize) -> Self {
        let mut client = server.client();
        let table = client
            .table(json!({"game": "marble", "seats": vec!["human"; 4], "seed": script.seed}))
            .await;
        let (before, turns) = script.rounds[0].split_at(2);
        let waiting =
            SEATS.into_iter().filter(|&seat| before.iter().all(|&(mover, _)| mover != seat));
        let moves = before.iter().chain(turns).map(|&(seat, action)| (seat, json!(action)));
        for (seat, answer) in waiting.map(|seat| (seat, json!({"ready": true}))).chain(moves) {
            let prompt = client.state(&table, Some(seat.index())).await["prompt"]["id"].clone();
            client
                .post(&table, seat.index(), "/moves", json!({"prompt": prompt, "move": answer}))
                .await
                .json(200);
        }
        let mut browsers = Vec::new();
        for _ in 0..3 {
            browsers.push(Browser::new(server).await);
        }
        browsers[0].post(&table.path("/claim"), &format!("token={}", table.tokens[seat])).await;
        Self { table, browsers, private_link: "none".into() }
    }

    async fn post(&mut self, browser: usize, action: &str, form: &str) -> String {
        let browser = &mut self.browsers[browser];
        let device = browser.get(&self.table.path("/device")).await;
        if device.contains("/claim#") {
            self.private_link = between(&device, "/claim#", "\"").into();
        }
        let reply = browser
            .try_post(&self.table.path(action), &form.replace("LINK", &self.private_link))
            .await;
        format!(
            "{} {}",
            reply.status,
            without_code(&reply.text, &self.table).replace(&self.private_link, "")
        )
    }

    async fn all_seen(&mut self) -> String {
        let mut seen = String::new();
        for browser in &mut self.browsers {
            seen += &browser.json(&self.table.path("")).await.to_string();
            for route in ["?poll", "/record", "/games/1", "/games/1/review"] {
                seen += &without_code(&browser.get(&self.table.path(route)).await, &self.table);
            }
        }
        seen.replace(&self.table.code, "CODE")
    }
}

/// Asking and letting in are the likeliest, as it takes both to get another seat. No request makes a
/// move, as a move may rightly show something.
fn random_request(random: &mut Random) -> (&'static str, String) {
    let (seat, number) = (random.below(4), random.below(12));
    match random.below(60) {
        0..15 => ("/ask", format!("seat={seat}")),
        15..40 => ("/admit", format!("number={number}&allow=true")),
        40..42 => ("/admit", format!("number={number}&allow=false")),
        42..46 => ("/claim", "token=LINK&instead=true".into()),
        46..50 => ("/away", format!("away={}", seat == 0)),
        50..52 => ("/seats", String::new()),
        52 => ("/leave", String::new()),
        53 => ("/remove", format!("seat={seat}")),
        54 => ("/bots", "bot=greedy".into()),
        55 => ("/again", "after=1".into()),
        56 => ("/hint", String::new()),
        57 => ("/moves", format!("prompt={number}&answer=ready")),
        58 => ("/name", format!("name=P{number}")),
        _ => (if seat == 0 { "/close" } else { "/forget" }, String::new()),
    }
}

#[tokio::test]
async fn a_player_with_more_browsers_learns_nothing_that_differs_between_twin_games() {
    let server = Server::start("--delay 60 --late-after 0");
    let (mut random, mut cases) = (Random::new(3), Vec::new());
    for seat in (0..4).cycle().take(8) {
        let [first, second] = twins(SEATS[seat].into(), &mut random);
        cases.push([
            Rival::new(&server, &first, seat).await,
            Rival::new(&server, &second, seat).await,
        ]);
    }
    // Now the others are absent, so their seats can be asked for.
    tokio::time::sleep(Duration::from_secs(3)).await;
    let mut were_let_in = 0;
    for [first, second] in &mut cases {
        let mut seen = String::new();
        for _ in 0..100 {
            let (browser, (action, form)) = (random.below(3) as usize, random_request(&mut random));
            assert_eq!(
                first.post(browser, action, &form).await,
                second.post(browser, action, &form).await
            );
            // That a move is late is told a moment after the rest.
            let began = Instant::now();
            loop {
                seen = first.all_seen().await;
                let twin = second.all_seen().await;
                if seen == twin {
                    break;
                }
                assert!(began.elapsed() < LIMIT / 4, "after {action} {form}:\n{seen}\n{twin}");
            }
        }
        were_let_in += usize::from(seen.contains("let another browser take"));
    }
    assert!(were_let_in >= 4, "{were_let_in}");
}
