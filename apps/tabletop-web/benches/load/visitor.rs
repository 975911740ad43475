//! One address that uses every route as hard as it can, and takes no notice of refusals.

use crate::large::{big_deck, finish, long_table};
use crate::support::{Client, Seated};
use futures_util::{StreamExt, future::join_all};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::BTreeMap, io::Read, net::Ipv4Addr, time::Duration};

pub(crate) const LOADS: [&str; 13] = [
    "pages",
    "health",
    "changes",
    "uploads",
    "big-games",
    "long-games",
    "restores",
    "reviews",
    "downloads",
    "sockets",
    "spectators",
    "bots",
    "connections",
];
pub(crate) const LONG_GAMES: usize = 12;
/// The requests that each load has under way, which is as many as may wait.
const AT_ONCE: usize = 64;

/// It stops by itself after this long, in case the benchmark is stuck.
const LONGEST: Duration = Duration::from_secs(120);

struct Visitor {
    server: String,
    /// How often each status came. 0 stands for no answer.
    answers: RefCell<BTreeMap<u16, u32>>,
}

/// Goes on until its input is closed, and then prints the answers that it got.
pub(crate) async fn visit(server: &str, load: &str) {
    let visitor = Visitor { server: server.into(), answers: RefCell::default() };
    let loads = LOADS.into_iter().filter(|&name| name == load || load == "all");
    tokio::select! {
        _ = join_all(loads.map(|load| visitor.put(load))) => unreachable!("no load ends"),
        () = tokio::time::sleep(LONGEST) => std::process::exit(1),
        _ = tokio::task::spawn_blocking(|| std::io::stdin().read(&mut [0])) => {}
    }
    println!("the visitor's answers: {:?}", visitor.answers.borrow());
}

impl Visitor {
    async fn put(&self, load: &str) {
        let (long, marble) =
            (long_table(0), |seats: [&str; 4]| json!({"game": "marble", "seats": seats}));
        match load {
            "pages" => {
                let table = self.finished(marble(["human", "random", "random", "random"])).await;
                let front = [
                    "/",
                    "/own",
                    "/new/wgg",
                    "/assets/idiomorph.esm.js",
                    "/t/BBBBBB",
                    "/join?code=x",
                    "/tables/BBBBBB",
                ];
                let own = ["", "?poll", "/device", "/claim", "/games/1?step=30", "/record"]
                    .map(|rest| table.path(rest));
                let paths: Vec<_> = front.into_iter().map(String::from).chain(own).collect();
                self.repeat(async |client, n| {
                    self.get(client, &table, &paths[n % paths.len()]).await
                })
                .await;
            }
            "health" => {
                self.repeat(async |client, _| self.get(client, &long, "/health").await).await
            }
            "changes" => {
                let table = self.table(marble(["human"; 4])).await;
                let routes = [
                    "name", "away", "moves", "hurry", "again", "seats", "bots", "ask", "admit",
                    "remove", "claim", "forget",
                ];
                self.repeat(async |client, n| {
                    let body = json!({"name": format!("N{n}"), "away": n % 5 == 0, "seat": 1, "prompt": n, "move": {"pick": 1}, "number": 1, "bot": "random"});
                    let route = routes[n % routes.len()];
                    let body = if route == "remove" { json!({"seat": 1, "name": "nobody"}) } else { body };
                    self.post(client, &table, &table.path(&format!("/{route}")), body).await;
                })
                .await;
            }
            "uploads" => {
                let bodies = [big_deck(), json!({"game": "wgg", "rules": vec![0; 700_000]})]
                    .map(|body| body.to_string());
                let json = [("content-type", "application/json")];
                self.repeat(async |client, n| {
                    let reply = client.try_send("POST /tables", &json, bodies[n % 2].clone()).await;
                    self.note(reply.map_or(0, |reply| reply.status));
                })
                .await;
            }
            "big-games" => {
                let play = async |_| {
                    let (table, mut client) = (self.table(big_deck()).await, self.client());
                    loop {
                        finish(&mut client, &table).await;
                        self.post(&mut client, &table, &table.path("/again"), json!({})).await;
                        self.get(&mut client, &table, &table.path("/GameCards.dat")).await;
                    }
                };
                join_all((0..8).map(play)).await;
            }
            "long-games" => {
                self.repeat(async |client, n| match n % 3 {
                    0 => self.get(client, &long, &long.path("")).await,
                    1 => self.note(
                        client.try_call(&long.path(""), None, None).await.map_or(0, |it| it.status),
                    ),
                    _ => {
                        self.post(
                            client,
                            &long,
                            &long.path("/name"),
                            json!({"name": format!("N{n}")}),
                        )
                        .await
                    }
                })
                .await;
            }
            "restores" => {
                self.repeat(async |client, n| {
                    self.get(client, &long, &long_table(n % LONG_GAMES).path("")).await
                })
                .await;
            }
            "reviews" => {
                let table = long_table(1);
                while finish(&mut self.client(), &table).await.is_none() {}
                let paths = ["/games/1/review", "/games/1?step=80000"].map(|rest| table.path(rest));
                self.repeat(async |client, n| self.get(client, &table, &paths[n % 2]).await).await;
            }
            "downloads" => {
                let table = self.finished(big_deck()).await;
                let paths = [table.path("/record"), table.path("/GameCards.dat"), long.path("")];
                let unread = RefCell::new(Vec::new());
                self.repeat(async |client, n| match client.leave_unread(&paths[n % 3]).await {
                    Ok((200, stream)) => {
                        self.note(200);
                        unread.borrow_mut().push(stream);
                    }
                    refused => self.note(refused.map_or(0, |(status, _)| status)),
                })
                .await;
            }
            "sockets" => {
                let unread = RefCell::new(Vec::new());
                self.repeat(async |client, _| {
                    let socket = client.try_socket(&long.path("/live?format=json"), &[]).await;
                    self.note(
                        socket
                            .map(|socket| unread.borrow_mut().push(socket))
                            .map_or_else(|status| status, |()| 101),
                    );
                })
                .await;
            }
            "spectators" => {
                let tables = join_all((0..4).map(|_| self.table(marble(["human"; 4])))).await;
                for table in tables.iter().cycle().take(800) {
                    self.watch(table).await;
                }
                self.repeat(async |client, n| {
                    let table = &tables[n % tables.len()];
                    self.post(
                        client,
                        table,
                        &table.path("/name"),
                        json!({"name": format!("N{n}")}),
                    )
                    .await;
                })
                .await;
            }
            "bots" => {
                let mut request = marble(["human", "expert", "expert", "expert"]);
                request["rules"] = json!({"goal": 1_000_000, "max_rounds": 10_000});
                let (mut tables, mut client) = (Vec::new(), self.client());
                for _ in 0..100 {
                    let table = self.table(request.clone()).await;
                    self.watch(&table).await;
                    self.post(&mut client, &table, &table.path("/away"), json!({"away": true}))
                        .await;
                    tables.push(table);
                }
                self.repeat(async |client, n| {
                    let table = &tables[n % tables.len()];
                    self.post(client, table, &table.path("/hint"), json!({})).await;
                })
                .await;
            }
            _ => {
                let idle = RefCell::new(Vec::new());
                // The server turns away those past its limit, and the visitor keeps trying.
                self.repeat(async |client, _| {
                    match client.leave_unread("/assets/icon.svg").await {
                        Ok((200, stream)) if idle.borrow().len() < 1_900 => {
                            self.note(200);
                            idle.borrow_mut().push(stream);
                        }
                        other => self.note(other.map_or(0, |(status, _)| status)),
                    }
                })
                .await;
            }
        }
    }

    fn client(&self) -> Client {
        let mut client = Client::new(&self.server);
        client.from = Ipv4Addr::new(127, 0, 0, 2);
        client
    }

    fn note(&self, status: u16) {
        *self.answers.borrow_mut().entry(status).or_default() += 1;
    }

    async fn repeat(&self, step: impl AsyncFn(&mut Client, usize)) {
        let repeat = async |first: usize| {
            let mut client = self.client();
            for n in (first..).step_by(AT_ONCE + 3) {
                step(&mut client, n).await;
                // The time that a reply and the next request take on the way.
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        join_all((0..AT_ONCE).map(repeat)).await;
    }

    async fn get(&self, client: &mut Client, table: &Seated, path: &str) {
        let token = format!("Bearer {}", table.tokens[0]);
        let reply = client.try_send(&format!("GET {path}"), &[("authorization", &token)], "").await;
        self.note(reply.map_or(0, |reply| reply.status));
    }

    async fn post(&self, client: &mut Client, table: &Seated, path: &str, body: Value) {
        let reply = client.try_call(path, Some(&table.tokens[0]), Some(body)).await;
        self.note(reply.map_or(0, |reply| reply.status));
    }

    async fn watch(&self, table: &Seated) {
        if let Ok(mut socket) = self.client().try_socket(&table.path("/live"), &[]).await {
            self.note(101);
            tokio::spawn(async move { while socket.next().await.is_some() {} });
        }
    }

    /// Asks until something is made.
    async fn insist(&self, path: &str, body: &Value, key: &str) -> String {
        loop {
            match self.client().try_call(path, None, Some(body.clone())).await {
                Ok(reply) if reply.status == 201 => {
                    return reply.json(201)[key].as_str().unwrap().into();
                }
                refused => self.note(refused.map_or(0, |reply| reply.status)),
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    async fn table(&self, request: Value) -> Seated {
        let mut table =
            Seated { code: self.insist("/tables", &request, "table").await, tokens: Vec::new() };
        for _ in request["seats"].as_array().unwrap().iter().filter(|seat| *seat == "human") {
            table.tokens.push(self.insist(&table.path("/seats"), &json!({}), "token").await);
        }
        table
    }

    async fn finished(&self, request: Value) -> Seated {
        let table = self.table(request).await;
        while finish(&mut self.client(), &table).await.is_none() {}
        table
    }
}
