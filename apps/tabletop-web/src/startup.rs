//! From the flags to a running server, and its end.

use crate::database::Database;
use crate::{Server, addresses, connections, limits, routes};
use crate::{app::App, flags::Flags, log::log, site::Site};
use crate::{table::Services, tables::Tables, throttle::Throttle};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::{num::NonZero, sync::Arc, thread, time::Instant};
use tabletop_pages::{assets::Assets, catalog::Catalog, pacing::Tempo};
use tabletop_text::join;
use tokio::sync::Semaphore;

#[tokio::main]
pub(crate) async fn serve(server: Server) -> Result<()> {
    let flags = Flags::read(&server);
    let Server { program, catalog, .. } = server;
    let stopped = stop_signal()?;
    let card_file = flags.cards.map(|path| read_deck(&path, &catalog)).transpose()?;
    let database = Database::open(&flags.data.map_or_else(|| data_folder(program), Ok)?)?;
    let listener = connections::listen(flags.lan, flags.port).await?;
    let port = listener.local_addr()?.port();

    // One core is left for people's requests.
    let thinkers = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
    let app = Arc::new(App {
        site: Site {
            public_url: flags.public_url,
            lan: flags.lan.then(|| addresses::on_the_lan(port)),
            assets: Assets::new(&catalog),
        },
        tables: Tables::new(Services {
            catalog,
            database,
            thinkers: Semaphore::new(thinkers),
            tempo: Tempo { bot_pause: flags.delay, late_after: flags.late_after },
            started: Instant::now(),
        }),
        card_file,
        max_tables: flags.max_tables,
        new_tables: Throttle::new(flags.tables_per_minute),
        wrong_codes: Throttle::new(limits::WRONG_CODES_PER_MINUTE),
        reviews: Throttle::new(limits::REVIEWS_PER_MINUTE),
        reviewer: Arc::default(),
    });
    // A caller may close the pipe once it has read the first line.
    _ = addresses::announce(&app.site, port, !flags.no_open);

    tokio::spawn(connections::serve(listener, routes::router(Arc::clone(&app))));
    stopped.await;
    // Every move is committed already, and a failure here has been logged.
    _ = app.tables.services.database.checkpoint().await;
    Ok(())
}

fn read_deck(path: &Path, catalog: &Catalog) -> Result<Vec<u8>> {
    let name = path.display();
    let file = tabletop_files::read_up_to(path, limits::HOSTS_DECK_BYTES)
        .with_context(|| format!("cannot read {name}"))?;
    let checked = catalog.games.iter().find_map(|game| Some(game.check_deck?(&file)));
    let warnings = checked
        .context("--cards: no game here has a deck")?
        .map_err(|why| anyhow!(join(why.lines().map(|line| format!("{name}: {line}")), "\n")))?;
    for warning in warnings {
        log(format_args!("warning: {name}: {warning}"));
    }
    Ok(file)
}

fn data_folder(program: &str) -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", program);
    Ok(folders.context("there is no home folder: choose one with --data")?.data_local_dir().into())
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // With a handler, a write past the file size limit fails and can be reported.
    _ = signal(SignalKind::from_raw(signal_hook::consts::SIGXFSZ))?;
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
