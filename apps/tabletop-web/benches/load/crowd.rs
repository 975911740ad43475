//! Tables of four people, each person with a socket.

use crate::support::{Client, Seated, Server};
use futures_util::{StreamExt, future::join_all};
use marble_core::{Game, MarbleMaster, Random, Rules, SEATS};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use tabletop_session::{Answer, Seating, Session};
use tokio::sync::watch;

/// The connections that post moves at once.
const POSTERS: usize = 32;
/// At each table in one run: about one round.
const MOVES_PER_RUN: usize = 10;
const GOAL: u32 = 1_000;

pub(crate) struct Crowd {
    address: String,
    tables: Vec<Party>,
}

struct Party {
    table: Seated,
    /// The moves that are still to make, each with its person.
    script: VecDeque<(usize, Value)>,
    /// By person, when their socket last got a message.
    pushes: Vec<watch::Receiver<Instant>>,
}

impl Crowd {
    pub(crate) async fn seat(server: &Server, format: &str, count: usize) -> Self {
        let (mut client, mut tables) = (server.client(), Vec::new());
        for seed in 0..count as u64 {
            let request = json!({"game": "marble", "seats": vec!["human"; 4], "seed": seed, "rules": {"goal": GOAL}});
            let (table, mut pushes) = (client.table(request).await, Vec::new());
            for person in 0..SEATS.len() {
                let (mut socket, (pushed, push)) = (
                    client.socket(&table, Some(person), format).await,
                    watch::channel(Instant::now()),
                );
                tokio::spawn(async move {
                    while let Some(Ok(message)) = socket.next().await {
                        if message.is_text() {
                            pushed.send_replace(Instant::now());
                        }
                    }
                });
                pushes.push(push);
            }
            tables.push(Party { table, script: script(seed), pushes });
        }
        Self { address: server.address.clone(), tables }
    }

    /// Plays a round at every table as fast as it can. A move counts when its mover has the push.
    pub(crate) async fn moves_per_second(&mut self) -> f64 {
        let (began, address, count) = (Instant::now(), &self.address, self.tables.len());
        let post = async |tables: &mut [Party]| {
            let mut client = Client::new(address);
            for _ in 0..MOVES_PER_RUN {
                for party in &mut *tables {
                    party.make_move(&mut client).await;
                }
            }
        };
        join_all(self.tables.chunks_mut(count.div_ceil(POSTERS)).map(post)).await;
        (count * MOVES_PER_RUN) as f64 / began.elapsed().as_secs_f64()
    }

    /// Makes so many moves, one at a time, going round the tables.
    pub(crate) async fn latencies(&mut self, moves: usize) -> Vec<Duration> {
        let (mut client, mut times) = (Client::new(&self.address), Vec::new());
        for at in (0..self.tables.len()).cycle().take(moves) {
            times.push(self.tables[at].make_move(&mut client).await);
            tokio::time::sleep(Duration::from_millis(4)).await;
        }
        times
    }
}

impl Party {
    /// The time from posting the next move until its mover's socket has a message.
    async fn make_move(&mut self, client: &mut Client) -> Duration {
        let ((person, answer), began) = (self.script.pop_front().unwrap(), Instant::now());
        assert_eq!(client.post(&self.table, person, "/moves", answer).await.status, 200);
        *self.pushes[person].wait_for(|&pushed| pushed > began).await.unwrap() - began
    }
}

/// Random answers for the table with this seed. A session of our own says what the server will ask.
fn script(seed: u64) -> VecDeque<(usize, Value)> {
    let game = MarbleMaster::new(Rules::builder().goal(GOAL).build().unwrap());
    let mut session =
        Session::new(game, seed, Seating::new(marble_bots::roster(), ["human"; 4]).unwrap());
    let mut random = Random::new(seed);
    let next = |_| {
        session.run().unwrap();
        let (seat, question) =
            SEATS.into_iter().find_map(|seat| Some((seat, session.question(seat)?))).unwrap();
        let action = (!question.wants_ready())
            .then(|| MarbleMaster::random_legal(&question.view, &mut random).unwrap());
        session.submit(seat, action.map_or(Answer::Ready, Answer::Move)).unwrap();
        let answer = action.map_or(json!({"ready": true}), |action| json!(action));
        (seat.index(), json!({"prompt": question.id, "move": answer}))
    };
    (0..8 * MOVES_PER_RUN).map(next).collect()
}
