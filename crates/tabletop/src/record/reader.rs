//! Reads a record and checks each move with the real engine.

use super::error::{Fault, RecordError, explain};
use super::header::{Header, game_in};
use super::lines::{Kind, Line, Lines};
use crate::{Log, Move, Outcome, Step, Turn, recordable::Recordable};
use serde::{Deserialize, de::DeserializeOwned};
use std::{io::BufRead, marker::PhantomData};

/// The games of a record, one at a time, so that memory does not grow with their number. It ends
/// after the first error, and a record with no game is an error.
///
/// Byte-order marks, any line ends, blank lines and unknown header keys are accepted.
#[derive(Debug)]
pub struct Reader<G, R> {
    lines: Lines<R>,
    /// The header that ended the game before.
    next_header: Option<Line>,
    has_begun: bool,
    header_line: u64,
    has_result: bool,
    game: PhantomData<G>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResultLine {
    result: Outcome,
}

/// The [name](crate::Game::NAME) of the game that a record is of.
pub fn game_name(record: impl BufRead) -> Result<String, RecordError> {
    let header = first_header(&mut Lines::new(record))?;
    game_in(&header.text).map_err(|fault| RecordError { line: header.number, fault })
}

fn first_header(lines: &mut Lines<impl BufRead>) -> Result<Line, RecordError> {
    let why = "a record begins with a line that has \"format\" and \"game\"";
    match lines.next()? {
        Some(line) if line.kind == Kind::Header => Ok(line),
        Some(line) => Err(RecordError { line: line.number, fault: Fault::Header(why.into()) }),
        None => Err(RecordError { line: lines.cut_line.unwrap_or(1), fault: Fault::Empty }),
    }
}

impl<G: Recordable, R: BufRead> Iterator for Reader<G, R> {
    type Item = Result<Log<G>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let header = match std::mem::replace(&mut self.has_begun, true) {
            false => first_header(&mut self.lines),
            true => Ok(self.next_header.take()?),
        };
        Some(header.and_then(|header| self.read_game(&header)))
    }
}

impl<G: Recordable, R: BufRead> Reader<G, R> {
    /// A reader of UTF-8 text.
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source);
        Self {
            lines,
            next_header: None,
            has_begun: false,
            header_line: 0,
            has_result: false,
            game: PhantomData,
        }
    }

    /// The line on which the latest game began.
    pub fn header_line(&self) -> u64 {
        self.header_line
    }

    /// Whether the latest game had its result line.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// The number of the last line, if it was bad JSON with no line end and so was dropped.
    pub fn cut_line(&self) -> Option<u64> {
        self.lines.cut_line
    }

    /// How many bytes have been read, less a [cut line](Self::cut_line). Once every game has
    /// been read, this is where to append.
    pub fn whole_bytes(&self) -> u64 {
        self.lines.whole_bytes
    }

    fn read_game(&mut self, header: &Line) -> Result<Log<G>, RecordError> {
        let at = |line| move |fault| RecordError { line, fault };
        (self.header_line, self.has_result) = (header.number, false);
        let mut log = Log::new(Header::<G>::parse(&header.text).map_err(at(header.number))?);
        let mut game = log.header().game.clone();
        while let Some(line) = self.lines.next()? {
            match line.kind {
                Kind::Move => log.push(&make_move(&mut game, &line.text).map_err(at(line.number))?),
                Kind::Result => {
                    self.check_result(log.outcome(), &line.text).map_err(at(line.number))?
                }
                Kind::Header => {
                    self.next_header = Some(line);
                    break;
                }
            }
        }
        Ok(log)
    }

    fn check_result(&mut self, actual: Option<Outcome>, text: &str) -> Result<(), Fault> {
        let ResultLine { result: recorded } = parse(text, || "a result".into())?;
        if actual != Some(recorded) {
            return Err(Fault::WrongResult { recorded, actual });
        }
        if std::mem::replace(&mut self.has_result, true) {
            return Err(expected_header("the game has its result already"));
        }
        Ok(())
    }
}

fn make_move<G: Recordable>(game: &mut G, text: &str) -> Result<Step<G>, Fault> {
    let played = match game.turn() {
        Turn::Seat(seat) => Move::Seat(seat, parse(text, || format!("a move by {seat}"))?),
        Turn::Chance => Move::Chance(parse(text, || "chance's move".into())?),
        Turn::Over(_) => return Err(expected_header("the game is over")),
    };
    Step::apply(game, played).map_err(|why| Fault::Illegal(Box::new(why)))
}

fn expected_header(why: &str) -> Fault {
    Fault::Unexpected { expected: "the next game's header".into(), why: why.into() }
}

fn parse<T: DeserializeOwned>(text: &str, expected: impl Fn() -> String) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        // The line is known to be JSON, so a syntax error means that its shape is wrong.
        let why = if error.is_data() {
            explain(&error)
        } else {
            format!("the line has too many or too few keys or values (column {})", error.column())
        };
        Fault::Unexpected { expected: expected(), why }
    })
}
