//! Reads a record and checks each move with the real engine.

use super::error::{Fault, RecordError, explain};
use super::lines::{Kind, Line, Lines};
use super::{Header, Recordable};
use crate::{Move, Outcome, Step, Turn};
use serde::{Deserialize, de::DeserializeOwned};
use std::{io::BufRead, marker::PhantomData};

/// Reads a record one line at a time, so memory does not grow with its length.
///
/// Byte-order marks, any line ends, blank lines and unknown header keys are accepted.
#[derive(Debug)]
pub struct Reader<G, R> {
    lines: Lines<R>,
    /// The header that ended the game before.
    next_header: Option<Line>,
    games: u64,
    game: PhantomData<G>,
}

/// One game of a record, being replayed.
#[derive(Debug)]
pub struct Replay<'a, G, R> {
    reader: &'a mut Reader<G, R>,
    header: Header<G>,
    header_line: u64,
    game: G,
    has_result: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResultLine {
    result: Outcome,
}

impl<G: Recordable, R: BufRead> Reader<G, R> {
    /// A reader of UTF-8 text.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), next_header: None, games: 0, game: PhantomData }
    }

    /// The next game, or `None` after the last. Unread moves of the game before are skipped.
    ///
    /// It fails if a line cannot be read, the header is bad or of another game, or the record has
    /// no game.
    pub fn next_game(&mut self) -> Result<Option<Replay<'_, G, R>>, RecordError> {
        while let Some(line) = self.next_line_of_game()? {
            if self.games == 0 {
                let why = "a record begins with a line that has \"format\" and \"game\"";
                return Err(RecordError { line: line.number, fault: Fault::Header(why.into()) });
            }
        }
        let Some(Line { number: line, text, .. }) = self.next_header.take() else {
            let empty = RecordError { line: self.cut_line().unwrap_or(1), fault: Fault::Empty };
            return if self.games == 0 { Err(empty) } else { Ok(None) };
        };
        self.games += 1;
        let header = Header::<G>::parse(&text).map_err(|fault| RecordError { line, fault })?;
        let game = header.game.clone();
        Ok(Some(Replay { reader: self, header, header_line: line, game, has_result: false }))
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

    fn next_line_of_game(&mut self) -> Result<Option<Line>, RecordError> {
        if self.next_header.is_none() {
            match self.lines.next()? {
                Some(line) if line.kind == Kind::Header => self.next_header = Some(line),
                other => return Ok(other),
            }
        }
        Ok(None)
    }
}

impl<G: Recordable, R: BufRead> Replay<'_, G, R> {
    /// How the game began.
    pub fn header(&self) -> &Header<G> {
        &self.header
    }

    /// The number of the header's line.
    pub fn header_line(&self) -> u64 {
        self.header_line
    }

    /// The game after the moves read so far.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Whether the result line has been read.
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// Checks and makes the next move. `None` where the game's record stops.
    ///
    /// It fails if a line cannot be read, its move is illegal, or its result is not what the moves
    /// give.
    pub fn next_step(&mut self) -> Result<Option<Step<G>>, RecordError> {
        while let Some(Line { number, kind, text }) = self.reader.next_line_of_game()? {
            let at = |fault| RecordError { line: number, fault };
            if kind == Kind::Move {
                return self.make_move(&text).map(Some).map_err(at);
            }
            self.check_result(&text).map_err(at)?;
        }
        Ok(None)
    }

    fn make_move(&mut self, text: &str) -> Result<Step<G>, Fault> {
        let played = match self.game.turn() {
            Turn::Seat(seat) => Move::Seat(seat, parse(text, || format!("a move by {seat}"))?),
            Turn::Chance => Move::Chance(parse(text, || "chance's move".into())?),
            Turn::Over(_) => return Err(expected_header("the game is over")),
        };
        Step::apply(&mut self.game, played).map_err(|why| Fault::Illegal(Box::new(why)))
    }

    fn check_result(&mut self, text: &str) -> Result<(), Fault> {
        let ResultLine { result: recorded } = parse(text, || "a result".into())?;
        let actual = self.game.turn().outcome();
        if actual != Some(recorded) {
            return Err(Fault::WrongResult { recorded, actual });
        }
        if std::mem::replace(&mut self.has_result, true) {
            return Err(expected_header("the game has its result already"));
        }
        Ok(())
    }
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
