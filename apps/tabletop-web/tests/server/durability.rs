//! Nothing that was acknowledged is lost, and a failure says what it is.

use crate::players::{answer_to, marble, play_out, wgg};
use crate::support::{Client, Failure, PROGRAM, Seated, Server};
use futures_util::future::join_all;
use serde_json::Value;
use std::{fs, process::Command, time::Duration};
use tabletop::Random;

const KILLS: u32 = 200;

/// One table's people, who go on playing whatever happens to the server.
struct Party {
    request: Value,
    table: Seated,
    /// By person, the latest prompt whose answer was acknowledged.
    acknowledged: Vec<Option<u64>>,
    /// A move that got no reply, and must be sent again.
    unanswered: Option<(usize, Value)>,
    moves: u32,
}

impl Party {
    async fn new(client: &mut Client, request: Value) -> Self {
        let table = client.table(request.clone()).await;
        Self {
            request,
            acknowledged: vec![None; table.tokens.len()],
            table,
            unanswered: None,
            moves: 0,
        }
    }

    /// Plays until the game is over, or the server is gone.
    async fn play(&mut self, mut client: Client) -> Result<(), Failure> {
        for person in (0..self.table.tokens.len()).cycle() {
            if let Some((mover, answer)) = self.unanswered.clone() {
                let token = Some(&*self.table.tokens[mover]);
                client
                    .try_call(&self.table.path("/moves"), token, Some(answer.clone()))
                    .await?
                    .json(200);
                (self.acknowledged[mover], self.unanswered) = (answer["prompt"].as_u64(), None);
                self.moves += 1;
            }
            let state = client
                .try_call(&self.table.path(""), Some(&self.table.tokens[person]), None)
                .await?
                .json(200);
            if state["state"] == "over" {
                break;
            } else if let Some(id) = state["prompt"]["id"].as_u64() {
                assert!(Some(id) > self.acknowledged[person], "an acknowledged move was lost");
                self.unanswered = Some((person, answer_to(&state["prompt"])));
            }
        }
        Ok(())
    }
}

#[tokio::test]
async fn two_hundred_kills_lose_no_acknowledged_move_and_apply_none_twice() {
    let (mut server, mut random) = (Server::start(""), Random::new(1));
    let request = |number: u64| match number % 3 {
        0 => marble("human,human,human,human", number),
        1 => marble("human,greedy,human,random", number),
        _ => wgg("human,random", number),
    };
    let (mut playing, mut finished) = (Vec::new(), Vec::new());
    let mut caught_in_flight = 0;
    for _ in 0..KILLS {
        while playing.len() < 3 {
            playing.push(
                Party::new(&mut server.client(), request((playing.len() + finished.len()) as u64))
                    .await,
            );
        }
        let games = join_all(
            playing.iter_mut().map(|party| party.play(server.client())).collect::<Vec<_>>(),
        );
        let kill = async {
            tokio::time::sleep(Duration::from_millis(5 + u64::from(random.below(25)))).await;
            server.kill();
        };
        let (ended, ()) = tokio::join!(games, kill);
        caught_in_flight += playing.iter().filter(|party| party.unanswered.is_some()).count();
        let mut ended = ended.into_iter();
        finished.extend(playing.extract_if(.., |_| ended.next().unwrap().is_ok()));
        server.restart();
    }

    let moves: u32 = playing.iter().chain(&finished).map(|party| party.moves).sum();
    println!(
        "{moves} moves in {} games; {caught_in_flight} were in flight at a kill",
        playing.len() + finished.len()
    );
    assert!(caught_in_flight > 0);
    let unbroken = Server::start("");
    for mut party in playing.into_iter().chain(finished) {
        party.play(server.client()).await.unwrap();
        let twin = unbroken.client().table(party.request).await;
        assert_eq!(
            play_out(&mut server.client(), &party.table).await,
            play_out(&mut unbroken.client(), &twin).await
        );
    }
}

/// A limit on the size of files stands for a full disk: a write fails part of the way through.
#[cfg(unix)]
#[tokio::test]
async fn a_move_that_cannot_be_stored_is_refused_and_can_be_made_later() {
    let mut server = Server::start("");
    let table = server
        .client()
        .table(serde_json::json!({"game": "marble", "seats": vec!["human"; 4], "seed": 1}))
        .await;
    server.restart_with(crate::support::under_ulimit("-f 512"));

    let mut client = server.client();
    let mut refused = None;
    for person in (0..4).cycle().take(2_000) {
        let before = client.state(&table, Some(person)).await;
        if !before["prompt"].is_null() {
            let reply = client.post(&table, person, "/moves", answer_to(&before["prompt"])).await;
            if reply.status != 200 {
                reply.refused(503, "could not store this");
                assert_eq!(client.state(&table, Some(person)).await, before);
                client
                    .post(&table, person, "/moves", answer_to(&before["prompt"]))
                    .await
                    .refused(503, "could not store");
                refused = Some((person, before));
                break;
            }
        }
    }
    let (person, before) = refused.expect("the disk filled");
    server.restart();
    assert_eq!(server.client().state(&table, Some(person)).await, before);
    assert!(play_out(&mut server.client(), &table).await.contains("result"));
}

#[tokio::test]
async fn a_damaged_table_says_so_and_harms_no_other() {
    for damage in [
        "UPDATE lines SET line = '{\"roles\":[\"seer\"' WHERE line_number = 1 AND table_id = (SELECT id FROM tables WHERE code = ?)",
        "DELETE FROM lines WHERE line_number = 1 AND table_id = (SELECT id FROM tables WHERE code = ?)",
        "DELETE FROM lines WHERE table_id = (SELECT id FROM tables WHERE code = ?)",
        "DELETE FROM lines WHERE line_number > 5 AND table_id = (SELECT id FROM tables WHERE code = ?)",
        "UPDATE tables SET meta = 'x' WHERE code = ?",
        "UPDATE tables SET game = 'chess' WHERE code = ?",
    ] {
        let mut server = Server::start("");
        let broken = server.client().table(marble("human,random,random,random", 1)).await;
        let sound = server.client().table(wgg("human,random", 1)).await;
        play_out(&mut server.client(), &broken).await;
        server.kill();
        rusqlite::Connection::open(server.database())
            .unwrap()
            .execute(damage, [&broken.code])
            .unwrap();
        server.restart();
        server
            .client()
            .call(&broken.path(""), None, None)
            .await
            .refused(500, "this table is damaged");
        let log = server.log_with("this table is damaged: ").await;
        assert!(log.contains(&format!("table={}", broken.code)) && !log.contains("seer"), "{log}");
        assert!(play_out(&mut server.client(), &sound).await.contains("result"));
    }
}

#[test]
fn a_folder_that_is_in_use_or_cannot_be_read_is_refused() {
    let mut server = Server::start("");
    let (folder, database) = (server.folder.path().to_owned(), server.database());
    let refusal = |why: &str| {
        let second =
            Command::new(PROGRAM).args(["--port", "0", "--data"]).arg(&folder).output().unwrap();
        let error = String::from_utf8(second.stderr).unwrap();
        assert!(second.status.code() == Some(1) && error.contains(why), "{error}");
    };
    refusal("another server is using it");
    server.kill();
    rusqlite::Connection::open(&database).unwrap().pragma_update(None, "user_version", 99).unwrap();
    refusal("schema 99, from a later release");
    fs::write(&database, "not a database, but long enough to have a header").unwrap();
    refusal("not a database");
}

/// `tables.json` has each table's tokens, what each person saw, and the record once it is played out.
#[tokio::test]
async fn a_database_of_schema_1_opens_and_plays_on() {
    let (data, folder) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/schema-1"), tempfile::tempdir().unwrap());
    fs::copy(format!("{data}/tables.sqlite"), folder.path().join("tables.sqlite")).unwrap();
    let stored: Vec<Value> =
        serde_json::from_slice(&fs::read(format!("{data}/tables.json")).unwrap()).unwrap();
    let server = Server::start_in(folder, "");
    let mut client = server.client();
    assert_eq!(stored.len(), 4);
    for stored in stored {
        let tokens = serde_json::from_value(stored["tokens"].clone()).unwrap();
        let table = Seated { code: stored["code"].as_str().unwrap().into(), tokens };
        for (person, seen) in stored["states"].as_array().unwrap().iter().enumerate() {
            let state = client.state(&table, Some(person)).await;
            seen.as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(state[key], *value, "{key}"));
        }
        if let Some(record) = stored["record"].as_str() {
            assert_eq!(play_out(&mut client, &table).await, record);
        }
    }
}
