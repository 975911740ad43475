//! A record from anywhere, opened to be stepped through.

use crate::error::{Result, invalid, not_found};
use crate::html::replay::ReplayPage;
use crate::{GameOf, WebGame, fields::Fields, finished::FinishedGame, visitor::Links};
use maud::Markup;
use tabletop::record::Reader;

/// The games of a record, whichever kind of game they are.
pub trait OpenedRecord {
    /// The game with this `number`, at the step that the `query` names.
    fn replay(&self, links: &Links, number: u32, query: &Fields) -> Result<Markup>;

    /// The number of the last line, if a crash cut it off and so it was dropped.
    fn cut_line(&self) -> Option<u64>;
}

struct Games<W: WebGame> {
    games: Vec<FinishedGame<GameOf<W>>>,
    cut_line: Option<u64>,
}

pub(crate) fn read<W: WebGame>(record: &[u8]) -> Result<Box<dyn OpenedRecord>> {
    let (mut reader, mut games) = (Reader::new(record), Vec::new());
    for (number, log) in (1..).zip(&mut reader) {
        games.push(FinishedGame { number, log: log.map_err(invalid)?, stand_ins: Vec::new() });
    }
    Ok(Box::new(Games::<W> { games, cut_line: reader.cut_line() }))
}

impl<W: WebGame> OpenedRecord for Games<W> {
    fn replay(&self, links: &Links, number: u32, query: &Fields) -> Result<Markup> {
        let game = self.games.iter().find(|game| game.number == number);
        let game = game.ok_or_else(|| not_found("the record has no such game"))?;
        ReplayPage::<W> { links, table: None, games: self.games.len() as u32 }.replay(game, query)
    }

    fn cut_line(&self) -> Option<u64> {
        self.cut_line
    }
}
