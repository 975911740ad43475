//! A server at which people play any tabletop games, each on their own phone. It keeps its tables in
//! SQLite, and has JSON routes too.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     tabletop_web::Server::new("marbles-web").game::<marble_pages::MarblePages>().run()
//! }
//! ```

mod account;
mod addresses;
mod app;
mod connections;
mod database;

mod flags;
mod housekeeping;
mod limits;
mod lock;
mod log;
mod password;
mod routes;
mod site;
mod startup;
mod table;
mod tables;
mod token;

pub use tabletop_pages::{GameOf, Scene, WebGame};

use flags::Flags;
use std::io::{self, Write};
use std::process::ExitCode;
use tabletop_pages::catalog::Catalog;

/// A program that serves some games.
#[must_use]
pub struct Server {
    program: &'static str,
    version: Option<&'static str>,
    catalog: Catalog,
}

impl Server {
    /// `program` is what the user types to run it. Its data folder has that name too.
    pub fn new(program: &'static str) -> Self {
        Self { program, version: None, catalog: Catalog::default() }
    }

    /// Adds a game to the front page.
    pub fn game<W: WebGame>(mut self) -> Self {
        self.catalog.add::<W>();
        self
    }

    /// Sets the front page's heading.
    pub fn title(mut self, title: &'static str) -> Self {
        self.catalog.title = title;
        self
    }

    /// Sets the line under that heading.
    pub fn tagline(mut self, tagline: &'static str) -> Self {
        self.catalog.tagline = tagline;
        self
    }

    /// Sets what `--version` prints. Without this there is no such flag.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Reads this process's command line, and serves until it is stopped. Return the result from
    /// `main`.
    pub fn run(self) -> ExitCode {
        let Self { program, version, catalog } = self;
        let flags = Flags::read(program, version, &catalog);
        let Err(error) = startup::run(program, flags, catalog) else { return ExitCode::SUCCESS };
        for line in format!("{error:#}").lines() {
            // Unlike `eprintln!`, this does not panic if the terminal has closed.
            _ = writeln!(io::stderr(), "{program}: {}", tabletop::text::excerpt(line, 1_000));
        }
        ExitCode::FAILURE
    }
}
