//! The log, on standard error. Nothing that is given to it may hold a token, a seed or a role.

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

/// Lines are written until the result is dropped. A program's own subscriber is left in place.
pub(crate) fn start() -> WorkerGuard {
    // If nobody reads the log, it loses lines rather than stop the server.
    let writer = NonBlockingBuilder::default().buffered_lines_limit(4_000);
    let (writer, guard) = writer.finish(std::io::stderr());
    let wanted = std::env::var("RUST_LOG").ok().and_then(|levels| levels.parse().ok());
    let wanted = wanted.unwrap_or_else(|| Targets::new().with_default(Level::INFO));
    let lines = fmt::layer().with_target(false).with_writer(writer);
    _ = tracing_subscriber::registry().with(lines).with(wanted).try_init();
    // A panic's message could quote a game.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "the server has a bug");
    }));
    guard
}
