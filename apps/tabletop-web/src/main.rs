//! `tabletop-web`: both games in a browser.

mod addresses;
mod app;
mod assets;
mod code;
mod connections;
mod database;
mod flags;
mod game;
mod json;
mod limits;
mod pages;
mod refusal;
mod routes;
mod site;
mod table;
mod tables;
mod throttle;
mod token;

use anyhow::{Context, Result};
use app::App;
use clap::Parser;
use database::Database;
use flags::Flags;
use refusal::log;
use site::Site;
use std::path::{Path, PathBuf};
use std::{num::NonZero, process::ExitCode, sync::Arc, thread};
use table::Services;
use tables::Tables;
use throttle::Throttle;
use tokio::sync::Semaphore;

#[tokio::main]
async fn main() -> ExitCode {
    let Err(error) = run(Flags::parse()).await else { return ExitCode::SUCCESS };
    format!("{error:#}").lines().for_each(log);
    ExitCode::FAILURE
}

async fn run(flags: Flags) -> Result<()> {
    let stopped = stop_signal()?;
    let card_file = flags.cards.as_deref().map(read_deck).transpose()?;
    let database = Database::open(&flags.data.map_or_else(data_folder, Ok)?)?;
    let listener = connections::listen(flags.lan, flags.port).await?;
    let port = listener.local_addr()?.port();

    // One core is left for people's requests.
    let thinkers = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
    let (bot_pause, late_after) = (flags.delay, flags.late_after);
    let app = Arc::new(App {
        site: Site {
            public_url: flags.public_url,
            lan: flags.lan.then(|| addresses::on_the_lan(port)),
        },
        tables: Tables::new(Services {
            database,
            thinkers: Semaphore::new(thinkers),
            bot_pause,
            late_after,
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

fn read_deck(path: &Path) -> Result<Vec<u8>> {
    let file = wgg_store::load(path)?;
    file.deck().playable().with_context(|| path.display().to_string())?;
    for warning in file.warnings() {
        log(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(file.bytes().into())
}

fn data_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "tabletop-web");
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
