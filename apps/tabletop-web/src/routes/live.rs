//! The WebSocket, which pushes a whole snapshot whenever the viewer's changes.

use super::{guard::Open, visit::Visit};
use crate::account::Lease;
use crate::limits::{
    MESSAGE_BYTES, MESSAGES_PER_HEARTBEAT, SOCKETS_PER_SEAT, SPECTATORS_PER_TABLE,
};
use axum::Extension;
use axum::extract::RawQuery;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use std::time::Duration;
use tabletop::Seat;
use tabletop_pages::error::{Result, too_many};
use tabletop_pages::{fields::Fields, room::Membership, visitor::Visitor};
use tokio::time::{Instant, interval_at, timeout};

/// A socket that has been silent for two of these, or has not taken a message in one, is dead.
const HEARTBEAT: Duration = Duration::from_secs(20);
/// A reader that takes longer than this over a snapshot skips to the latest.
const SLOW: Duration = Duration::from_millis(250);

pub(super) async fn connect(
    visit: Visit,
    Extension(open): Extension<Open>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let as_json = Fields::from_query(query).text("format")? == "json";
    let seat = visit.look().0.seat();
    if visit.table.feeds.subscribers(seat) >= most_sockets(seat) {
        return Err(too_many("too many pages are open at this table"));
    }
    let memory = visit.client.account.memory(memory_for(if as_json {
        visit.table.feeds.size()
    } else {
        0
    }))?;
    // The default buffers would take 256 KiB for each socket.
    let upgrade = upgrade.read_buffer_size(MESSAGE_BYTES).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        let _open = open;
        visit.client.account.light.meter(push(socket, &visit, as_json, memory)).await;
        // The seat was attended until now.
        visit.look();
    }))
}

/// A socket has a copy of what it is sending, and never gives that buffer back.
fn memory_for(longest_message: usize) -> usize {
    3 * longest_message
}

fn most_sockets(seat: Option<Seat>) -> usize {
    if seat.is_some() { SOCKETS_PER_SEAT } else { SPECTATORS_PER_TABLE }
}

/// Sends snapshots until the socket closes or misbehaves.
async fn push(
    mut socket: WebSocket,
    visit: &Visit,
    as_json: bool,
    mut _memory: Lease,
) -> Option<()> {
    let feeds = &visit.table.feeds;
    let subscribe = || {
        let (membership, snapshot, updates) = feeds.subscribe(&visit.credentials);
        // Sockets that connect at the same moment all pass the first check.
        let seat = membership.seat();
        (feeds.subscribers(seat) <= most_sockets(seat)).then_some((
            membership,
            Some(snapshot),
            updates,
        ))
    };
    let visitor = visit.client.visitor(Membership::Stranger);
    let (mut membership, mut unsent, mut updates) = subscribe()?;
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    let (mut heard, mut last_heard, mut is_pinged) = (0, Instant::now(), false);
    let mut longest = 0;
    loop {
        let mut is_behind = false;
        if let Some(snapshot) = unsent.take() {
            let (visitor, began) = (Visitor { membership, ..visitor.clone() }, Instant::now());
            let text = visit.draw(move || match as_json {
                true => snapshot.json(membership),
                false => snapshot.live_part(&visitor).into_string(),
            });
            let text = text.await.ok()?;
            if text.len() > longest {
                longest = text.len();
                drop(_memory);
                _memory = match visit.client.account.memory(memory_for(longest)) {
                    Ok(memory) => memory,
                    Err(refusal) => return close(socket, &refusal.why).await,
                };
            }
            send(&mut socket, Message::text(text)).await?;
            is_behind = began.elapsed() > SLOW && !updates.is_empty();
        }
        if !is_behind {
            tokio::select! {
                update = updates.recv() => {
                    // If the seat has changed hands, this update is for whoever has it now.
                    is_behind = update.is_err() || feeds.membership(&visit.credentials) != membership;
                    unsent = update.ok();
                }
                message = socket.recv() => {
                    let message = message?.ok()?;
                    // The answer to our own ping does not count.
                    let is_an_answer = matches!(message, Message::Pong(_)) && std::mem::take(&mut is_pinged);
                    heard += u32::from(!is_an_answer);
                    last_heard = Instant::now();
                    if heard > MESSAGES_PER_HEARTBEAT {
                        return close(socket, "too many messages were sent").await;
                    }
                    // A page cannot see the protocol's own pings, so it sends one as text.
                    if message == Message::text("ping") {
                        send(&mut socket, Message::text("pong")).await?;
                    }
                }
                _ = heartbeat.tick() => {
                    if last_heard.elapsed() > 2 * HEARTBEAT {
                        return None;
                    }
                    (heard, is_pinged) = (0, true);
                    send(&mut socket, Message::Ping(Default::default())).await?;
                }
            }
        }
        if is_behind {
            drop(updates);
            (membership, unsent, updates) = subscribe()?;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(HEARTBEAT, socket.send(message)).await.ok()?.ok()
}

async fn close(mut socket: WebSocket, why: &str) -> Option<()> {
    let frame = CloseFrame { code: close_code::POLICY, reason: why.into() };
    send(&mut socket, Message::Close(Some(frame))).await
}
