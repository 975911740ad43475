//! The command line.

use crate::{limits::per_address::TABLES_PER_MINUTE, site::PublicUrl};
use clap::{CommandFactory, FromArgMatches, Parser};
use std::{net::IpAddr, path::PathBuf, time::Duration};
use tabletop_pages::catalog::Catalog;
use tabletop_text::{join, seconds};

#[derive(Debug, Parser)]
#[command(max_term_width = 80, disable_help_subcommand = true)]
pub(crate) struct Flags {
    /// The port; 0 takes any free one [default: 8100, or the next that is free]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// Let other devices on the network play, and print a QR code for them
    #[arg(long)]
    pub(crate) lan: bool,
    /// The address that people use, behind a reverse proxy
    #[arg(long, value_name = "URL")]
    pub(crate) public_url: Option<PublicUrl>,
    /// The address of a reverse proxy on another machine, whose X-Forwarded-For is believed
    #[arg(long, value_name = "IP", requires = "public_url")]
    pub(crate) proxy: Vec<IpAddr>,
    /// Where tables are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    pub(crate) data: Option<PathBuf>,
    /// The deck that tables start from; it is never written
    #[arg(long, value_name = "FILE")]
    pub(crate) cards: Option<PathBuf>,
    /// The pause between bots' turns
    #[arg(long, value_name = "SECONDS", default_value = "0.9", value_parser = |text: &str| seconds(text, 0.0..=60.0))]
    pub(crate) delay: Duration,
    /// How long until a move is late, and a silent player is absent
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = |text: &str| seconds(text, 0.0..=86_400.0))]
    pub(crate) late_after: Duration,
    /// The most unfinished tables
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_tables: u32,
    /// The most new tables from one address in a minute; raising it raises an address's other limits too
    #[arg(long, value_name = "N", default_value_t = TABLES_PER_MINUTE)]
    pub(crate) tables_per_minute: u32,
    /// Delete tables that have been idle for so many days [default: keep them all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) keep_days: Option<u32>,
    /// Let only those who know the password in this file make tables
    #[arg(long, value_name = "FILE")]
    pub(crate) password_file: Option<PathBuf>,
    /// Open no browser
    #[arg(long)]
    pub(crate) no_open: bool,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Copy all the tables to a new file, even while the server is running
    Backup {
        /// The file to make
        file: PathBuf,
    },
    /// Put a backup in place of the tables, which are kept in a subfolder
    Restore {
        /// The backup
        file: PathBuf,
    },
}

impl Flags {
    /// Reads the command line, or exits with the help or an error.
    pub(crate) fn read(
        program: &'static str,
        version: Option<&'static str>,
        catalog: &Catalog,
    ) -> Self {
        let titles = join(catalog.games.iter().map(|game| game.title), " and ");
        let about = format!("{titles} in a browser, each person on their own phone");
        let has_deck = catalog.games.iter().any(|game| game.check_deck.is_some());
        let command = Self::command()
            .name(program)
            .version(version)
            .long_about(format!("{about}\n\nThe first line of output is the address to open."))
            .about(about)
            .mut_arg("cards", |flag| flag.hide(!has_deck));
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }
}
