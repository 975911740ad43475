//! The largest things that a visitor may have. The load benchmark uses these too.

use crate::support::{Client, Seated};
use marble_core::{MarbleMaster, Rules, Seat};
use rusqlite::params;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tabletop_session::{Seating, Session};
use tempfile::TempDir;

/// Two people's games of one round each, with 10,000 cards.
pub(crate) fn big_deck() -> Value {
    let deck: String = (1..=10_000).map(|n| format!("c{n}||10|10|10|10\n")).collect();
    json!({"game": "wgg", "seats": ["human", "human"], "rules": {"max_rounds": 1}, "deck": deck})
}

/// Plays until the present game is over. `None` if a request is refused.
pub(crate) async fn finish(client: &mut Client, table: &Seated) -> Option<()> {
    for token in table.tokens.iter().cycle() {
        let reply = client.try_call(&table.path(""), Some(token), None).await.ok()?;
        let state: Value =
            serde_json::from_str(&reply.text).ok().filter(|_| reply.status == 200)?;
        if state["state"] == "over" {
            break;
        } else if let Some(id) = state["prompt"]["id"].as_u64() {
            let answer = json!({"prompt": id, "move": state["prompt"]["legal"][0]});
            let reply = client.try_call(&table.path("/moves"), Some(token), Some(answer)).await;
            reply.ok().filter(|reply| reply.status == 200)?;
        }
    }
    Some(())
}

/// The table at this position in a folder of [`long_games`].
pub(crate) fn long_table(position: usize) -> Seated {
    let code = format!("22222{}", &"23456789BCDFGHJKMNPQRSTVWXYZ"[position..][..1]);
    Seated { code, tokens: vec!["0".repeat(32)] }
}

/// A folder in schema 1, with `count` tables at which a person and three `expert`s have played so many
/// of 10,000 rounds. To save hours, the moves are those of another `bot`.
pub(crate) fn long_games(count: usize, rounds: u32, bot: &str) -> TempDir {
    let rules = Rules::builder().goal(1_000_000).max_rounds(10_000).build().unwrap();
    let seating = Seating::new(marble_bots::roster(), [bot; 4]).unwrap();
    let mut session = Session::new(MarbleMaster::new(rules), 1, seating);
    while tabletop::Game::rounds(session.game()) < rounds {
        session.advance().unwrap().expect("the goal is out of reach");
    }
    let players = ["human", "expert", "expert", "expert"];
    let record = session.log().record().replacen(
        &json!([bot; 4].to_vec()).to_string(),
        &json!(players).to_string(),
        1,
    );
    let token: String =
        Sha256::digest(&long_table(0).tokens[0]).iter().map(|byte| format!("{byte:02x}")).collect();
    let seats = Seat::all(4).zip(["Anny", "Beth", "Carl", "Doug"]).map(|(seat, name)| {
        let token = (seat.index() == 0).then_some(&token);
        json!({"away": false, "name": name, "player": players[seat.index()], "token": token})
    });
    let meta = json!({
        "earlier": {"draws": 0, "wins": {}}, "game_number": 1, "hints": false, "seed": null,
        "seats": seats.collect::<Vec<_>>(),
    });

    let folder = TempDir::new().unwrap();
    let mut db = rusqlite::Connection::open(folder.path().join("tables.sqlite")).unwrap();
    let db = db.transaction().unwrap();
    db.execute_batch(include_str!("../../src/database/schema-1.sql")).unwrap();
    for (number, line) in (0..).zip(record.lines()) {
        let mut insert = db.prepare_cached("INSERT INTO lines VALUES (0, 1, ?, ?)").unwrap();
        insert.execute(params![number, line]).unwrap();
    }
    for id in 0..count as u32 {
        let row = params![
            id,
            long_table(id as usize).code,
            meta.to_string(),
            session.outcome().is_some()
        ];
        db.execute("INSERT INTO tables VALUES (?, ?, 'marble', ?, ?, unixepoch())", row).unwrap();
        db.execute("INSERT INTO starts VALUES (?, ?, NULL)", params![id, json!(rules).to_string()])
            .unwrap();
        let copy = "INSERT INTO lines SELECT ?1, 1, line_number, line FROM lines WHERE table_id = 0 AND ?1 > 0";
        db.execute(copy, [id]).unwrap();
    }
    db.commit().unwrap();
    folder
}
