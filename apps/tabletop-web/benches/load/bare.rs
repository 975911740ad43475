//! The least that a server could do for a move: commit one row, and push one message.

use axum::extract::State;
use axum::extract::ws::{Message, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Router, response::Response, serve::ListenerExt};
use rusqlite::Connection;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use tokio::sync::mpsc;

struct Bare {
    database: Mutex<Connection>,
    /// By the `Authorization` header.
    sockets: Mutex<HashMap<String, mpsc::UnboundedSender<String>>>,
}

/// Runs in the folder that it was started in, on threads of its own.
pub(crate) fn serve() {
    let database = Connection::open("bare.sqlite").unwrap();
    database
        .execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (seat, move)",
        )
        .unwrap();
    let made = async || {
        (StatusCode::CREATED, format!(r#"{{"table":"BARE","token":"{}"}}"#, rand::random::<u64>()))
    };
    let router = Router::new()
        .route("/tables", post(made))
        .route("/tables/BARE/seats", post(made))
        .route("/tables/BARE/live", get(live))
        .route("/tables/BARE/moves", post(commit_and_push))
        .with_state(Arc::new(Bare { database: Mutex::new(database), sockets: Mutex::default() }));
    let serve = async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        println!("http://{}", listener.local_addr().unwrap());
        axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), router)
            .await
            .unwrap();
    };
    std::thread::spawn(|| tokio::runtime::Runtime::new().unwrap().block_on(serve)).join().unwrap();
}

fn seat(headers: &HeaderMap) -> String {
    headers["authorization"].to_str().unwrap().into()
}

async fn live(
    State(bare): State<Arc<Bare>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (sender, mut messages) = mpsc::unbounded_channel();
    bare.sockets.lock().unwrap().insert(seat(&headers), sender);
    upgrade.read_buffer_size(256).on_upgrade(async move |mut socket| {
        while let Some(message) = messages.recv().await {
            _ = socket.send(Message::text(message)).await;
        }
    })
}

async fn commit_and_push(State(bare): State<Arc<Bare>>, headers: HeaderMap, body: String) {
    let commit = move || {
        let (seat, database) = (seat(&headers), bare.database.lock().unwrap());
        database
            .prepare_cached("INSERT INTO moves VALUES (?, ?)")
            .unwrap()
            .execute([&seat, &body])
            .unwrap();
        drop(database);
        bare.sockets.lock().unwrap()[&seat].send(body).unwrap();
    };
    tokio::task::spawn_blocking(commit).await.unwrap();
}
