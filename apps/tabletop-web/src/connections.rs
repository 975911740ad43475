//! Listening, and serving each connection within the limits.

use crate::limits::{CONNECTIONS, CONNECTIONS_PER_ADDRESS, HEADER_BYTES, SENDING_TIME};
use crate::log::log;
use crate::throttle::household;
use anyhow::Context;
use axum::{Router, http::Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};

const DEFAULT_PORTS: std::ops::Range<u16> = 8100..8120;
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n{\"error\":\"too many connections\"}";

/// A client's connection. It counts against the limits until the last copy is dropped, so a
/// WebSocket keeps one.
#[derive(Debug)]
pub(crate) struct Connection {
    pub(crate) peer: IpAddr,
    open: Arc<Mutex<Open>>,
}

#[derive(Debug, Default)]
struct Open {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl Connection {
    fn admit(peer: IpAddr, open: &Arc<Mutex<Open>>) -> Option<Arc<Self>> {
        let Open { total, by_address } = &mut *open.lock().unwrap_or_else(PoisonError::into_inner);
        let from_peer = by_address.get(&household(peer)).copied().unwrap_or(0);
        (*total < CONNECTIONS && from_peer < CONNECTIONS_PER_ADDRESS).then(|| {
            *total += 1;
            by_address.insert(household(peer), from_peer + 1);
            Arc::new(Self { peer, open: Arc::clone(open) })
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let (mut open, address) =
            (self.open.lock().unwrap_or_else(PoisonError::into_inner), household(self.peer));
        open.total -= 1;
        if let Some(count @ 2..) = open.by_address.remove(&address) {
            open.by_address.insert(address, count - 1);
        }
    }
}

/// Listens on `port`, or else on the first of the default ports that is free.
pub(crate) async fn listen(lan: bool, port: Option<u16>) -> anyhow::Result<TcpListener> {
    let address = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    for default in DEFAULT_PORTS.filter(|_| port.is_none()) {
        match TcpListener::bind((address, default)).await {
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            bound => return bound.with_context(|| format!("cannot listen on port {default}")),
        }
    }
    let port = port.unwrap_or(0);
    TcpListener::bind((address, port))
        .await
        .with_context(|| format!("cannot listen on port {port}"))
}

pub(crate) async fn serve(listener: TcpListener, router: Router) -> ! {
    // The usual limit on open files is far below ours on connections.
    _ = rlimit::increase_nofile_limit(CONNECTIONS as u64 + 100);
    let open = Arc::default();
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match Connection::admit(peer.ip(), &open) {
                Some(connection) => _ = tokio::spawn(serve_one(stream, connection, router.clone())),
                None => {
                    _ = stream.into_std().map(|mut stream| std::io::Write::write(&mut stream, BUSY))
                }
            },
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                log(format_args!("cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

async fn serve_one(stream: TcpStream, connection: Arc<Connection>, router: Router) {
    _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SENDING_TIME).max_buf_size(HEADER_BYTES);
    // A connection that breaks is the client's trouble.
    _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}
