//! A record from anywhere, opened to be stepped through.

use crate::error::{ErrorKind, Result, invalid};
use crate::{GameOf, WebGame, catalog::Catalog, fields::Fields, finished::FinishedGame};
use crate::{html::ReplayPage, limits::RECORD_BYTES, links::Links};
use maud::Markup;
use tabletop::record::{Fault, Reader, RecordError, Recorded};

/// The games of a record, whichever kind of game they are.
pub trait OpenedRecord {
    /// The game with this `number`, at the step that the `query` names.
    fn replay(&self, links: &Links, number: u32, query: &Fields) -> Result<Markup>;
    /// The number of the last line, if a crash cut it off and so it was dropped.
    fn cut_line(&self) -> Option<u64>;
}

pub(crate) type Opened = Result<Box<dyn OpenedRecord>, RecordError>;

/// Reads and checks a record of any of the catalog's games.
pub fn open(catalog: &Catalog, file: &[u8]) -> Result<Box<dyn OpenedRecord>> {
    if file.len() > RECORD_BYTES {
        let why = format!("that is too large: a record may have {} MiB", RECORD_BYTES >> 20);
        return Err(ErrorKind::TooLarge.because(why));
    }
    // A byte-order mark overrules this, as PowerShell saves output in UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    // The game that gets furthest is the one that the record is for.
    let progress = |opened: &Opened| match opened {
        Ok(_) => (u64::MAX, true),
        Err(error) => (error.line, !matches!(error.fault, Fault::OtherGame { .. })),
    };
    let best =
        catalog.games.iter().map(|game| (game.open_record)(text.as_bytes())).max_by_key(progress);
    best.ok_or_else(|| invalid("there are no games"))?.map_err(invalid)
}

struct Games<W: WebGame> {
    games: Vec<FinishedGame<W>>,
    cut_line: Option<u64>,
}

pub(crate) fn read<W: WebGame>(file: &[u8]) -> Opened {
    let mut reader = Reader::<GameOf<W>, _>::new(file);
    let mut games = Vec::new();
    while let Some(mut replay) = reader.next_game()? {
        games.push(FinishedGame::<W>::new(games.len() as u32 + 1, Recorded::read(&mut replay)?));
    }
    Ok(Box::new(Games { games, cut_line: reader.cut_line() }))
}

impl<W: WebGame> OpenedRecord for Games<W> {
    fn replay(&self, links: &Links, number: u32, query: &Fields) -> Result<Markup> {
        let game = self.games.iter().find(|game| game.number == number);
        let game =
            game.ok_or_else(|| ErrorKind::NotFound.because("the record has no such game"))?;
        ReplayPage::<W> { links, table: None, games: self.games.len() as u32 }.replay(game, query)
    }

    fn cut_line(&self) -> Option<u64> {
        self.cut_line
    }
}
