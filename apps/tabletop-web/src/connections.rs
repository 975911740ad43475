//! Listening, and serving each connection within the limits.

use crate::account::{Lease, Quota};
use crate::app::App;
use crate::limits::{CONNECTIONS, HEADER_BYTES, PATIENCE};
use anyhow::Context;
use axum::{Router, http::Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::{sync::Arc, time::Duration};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_io_timeout::TimeoutStream;

const DEFAULT_PORTS: std::ops::Range<u16> = 8100..8120;
/// The system would otherwise keep megabytes for each client that does not read.
const SYSTEM_BUFFER_BYTES: u32 = 32 << 10;
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n{\"error\":\"too many connections\"}";

/// A client's connection. It counts against the limits until the last copy is dropped, so a
/// WebSocket keeps one.
pub(crate) struct Connection {
    pub(crate) peer: IpAddr,
    _of_the_server: Lease,
    /// A proxy has no limit of its own, as each request counts for the address that it is from.
    _of_the_address: Option<Lease>,
}

/// Listens on `port`, or else on the first of the default ports that is free.
pub(crate) fn listen(lan: bool, port: Option<u16>) -> anyhow::Result<TcpListener> {
    let address = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    for default in DEFAULT_PORTS.filter(|_| port.is_none()) {
        match bind(address, default) {
            // Windows reserves ranges of ports for its own services.
            Err(error)
                if matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => {}
            bound => return bound.with_context(|| format!("cannot listen on port {default}")),
        }
    }
    let port = port.unwrap_or(0);
    bind(address, port).with_context(|| format!("cannot listen on port {port}"))
}

fn bind(address: Ipv4Addr, port: u16) -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    // On Windows this would let two servers have one port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SYSTEM_BUFFER_BYTES)?;
    socket.set_recv_buffer_size(SYSTEM_BUFFER_BYTES)?;
    socket.bind((address, port).into())?;
    socket.listen(1_024)
}

pub(crate) async fn serve(listener: TcpListener, app: Arc<App>, router: Router) -> ! {
    // The usual limit on open files is far below ours on connections.
    _ = rlimit::increase_nofile_limit(CONNECTIONS as u64 + 100);
    let all = Quota::new(CONNECTIONS);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match admit(&app, &all, peer.ip()) {
                Some(connection) => _ = tokio::spawn(serve_one(stream, connection, router.clone())),
                None => {
                    let account = app.accounts.of(peer.ip());
                    if account.logged_refusals.take_one() {
                        tracing::warn!(from = %account.address, why = "too many connections", "refused");
                    }
                    _ = stream.into_std().map(|mut stream| stream.write(BUSY));
                }
            },
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::error!(why = %error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

fn admit(app: &App, all: &Quota, peer: IpAddr) -> Option<Arc<Connection>> {
    let of_the_address = match app.site.may_be_the_proxy(peer) {
        true => None,
        false => Some(app.accounts.of(peer).connections.lease(1)?),
    };
    Some(Arc::new(Connection {
        peer,
        _of_the_server: all.lease(1)?,
        _of_the_address: of_the_address,
    }))
}

async fn serve_one(stream: TcpStream, connection: Arc<Connection>, router: Router) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(HEADER_BYTES);
    // Otherwise a reply might be copied to a buffer that no account pays for.
    http.writev(true);
    // A connection that breaks is the client's trouble.
    _ = http.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades().await;
}
