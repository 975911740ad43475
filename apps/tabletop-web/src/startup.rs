//! From the flags to a running server, and its end.

use crate::database::{Database, backup};
use crate::flags::{Command, Flags};
use crate::table::Shared;
use crate::{account::Accounts, app::App, password::Password, site::Site, tables::Tables};
use crate::{addresses, connections, housekeeping, limits, log, routes};
use anyhow::{Context, Result, anyhow};
#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tabletop_pages::{assets::Assets, catalog::Catalog, pacing::Tempo};
use tabletop_text::join;
use tokio::{runtime::Runtime, task::JoinSet, time::Instant};

pub(crate) fn run(program: &str, flags: Flags, catalog: Catalog) -> Result<()> {
    let folder = flags.data.clone().map_or_else(|| data_folder(program), Ok)?;
    // With a handler, a write past the file size limit fails and can be reported.
    #[cfg(unix)]
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let (_log, runtime) = (log::start(), Runtime::new()?);
    let served = runtime.block_on(async {
        let stop = stop_signal()?;
        match &flags.command {
            Some(Command::Backup { file }) => {
                backup::back_up(&folder, file, stop).await.context("no backup was made")
            }
            Some(Command::Restore { file }) => {
                let kept =
                    backup::restore(&folder, file, stop).await.context("nothing was restored")?;
                let kept = kept.map(|kept| format!(" What they replace is in {}", kept.display()));
                _ = writeln!(io::stdout(), "The tables are restored.{}", kept.unwrap_or_default());
                Ok(())
            }
            None => serve(catalog, flags, &folder, stop).await,
        }
    });
    // A review that is under way is not worth waiting for.
    runtime.shutdown_background();
    served
}

async fn serve(
    catalog: Catalog,
    flags: Flags,
    folder: &Path,
    mut stopped: JoinSet<()>,
) -> Result<()> {
    let card_file = flags.cards.map(|path| read_deck(&path, &catalog)).transpose()?;
    let (database, salt) = Database::open(folder, flags.max_tables)?;
    let password = flags.password_file.map(|path| {
        Password::read(&path, salt).with_context(|| format!("cannot use {}", path.display()))
    });
    let password = password.transpose()?;
    let listener = connections::listen(flags.lan, flags.port)?;
    let port = listener.local_addr()?.port();
    let (catalog, database) = (Arc::new(catalog), Arc::new(database));
    let tables = Tables::new(Shared {
        catalog: Arc::clone(&catalog),
        database: Arc::clone(&database),
        tempo: Tempo { bot_pause: flags.delay, late_after: flags.late_after },
        started: Instant::now(),
    });
    let app = Arc::new(App {
        site: Site {
            public_url: flags.public_url,
            lan: flags.lan.then(|| addresses::on_the_lan(port)),
            proxies: flags.proxy,
            assets: Assets::new(&catalog),
        },
        catalog,
        database,
        tables,
        accounts: Accounts::new(flags.tables_per_minute)?,
        card_file,
        password,
    });
    // A caller may close the pipe once it has read the first line.
    _ = addresses::announce(&app.site, port, !flags.no_open);
    tracing::info!(port, data = ?folder, "started");

    tokio::spawn(housekeeping::run(Arc::clone(&app), flags.keep_days));
    tokio::spawn(connections::serve(listener, Arc::clone(&app), routes::router(Arc::clone(&app))));
    stopped.join_next().await;
    app.database.close().await?;
    tracing::info!("stopped");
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
        tracing::warn!("{name}: {warning}");
    }
    Ok(file)
}

fn data_folder(program: &str) -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", program);
    Ok(folders.context("there is no home folder: choose one with --data")?.data_local_dir().into())
}

/// A task for each signal that stops the server, which ends when that comes.
fn stop_signal() -> Result<JoinSet<()>> {
    let mut signals = JoinSet::new();
    #[cfg(unix)]
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        if !tabletop_files::is_ignored_signal(number) {
            let mut signal = tokio::signal::unix::signal(number.into())?;
            signals.spawn(async move { _ = signal.recv().await });
        }
    }
    // In case they are all ignored.
    signals.spawn(std::future::pending());
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
        let (mut interrupt, mut quit) = (ctrl_c()?, ctrl_break()?);
        let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
        signals.spawn(async move { _ = interrupt.recv().await });
        signals.spawn(async move { _ = quit.recv().await });
        signals.spawn(async move { _ = close.recv().await });
        signals.spawn(async move { _ = shutdown.recv().await });
    }
    Ok(signals)
}
