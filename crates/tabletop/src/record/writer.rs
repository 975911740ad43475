//! Writes a record as the game goes.

use super::{Header, Recordable};
use crate::{Game, Move, Outcome, Step};
use serde::Serialize;
use std::io::{self, Write};

/// Writes each line whole and flushes it, so that a crash loses at most one move.
#[derive(Debug)]
pub struct Writer<W> {
    sink: W,
}

impl<W: Write> Writer<W> {
    /// A writer that appends to `sink`.
    pub fn new(sink: W) -> Self {
        Self { sink }
    }

    /// Begins a game.
    pub fn header<G: Recordable>(&mut self, header: &Header<G>) -> io::Result<()> {
        self.line(&header.keys())
    }

    /// Writes the step's move, and the result if it ended the game.
    pub fn step<G: Game>(&mut self, step: &Step<G>) -> io::Result<()> {
        self.played(&step.played)?;
        step.outcome.map_or(Ok(()), |outcome| self.result(outcome))
    }

    /// Writes a move alone, with no result after it.
    pub fn played<G: Game>(&mut self, played: &Move<G>) -> io::Result<()> {
        match played {
            Move::Seat(_, action) => self.line(action),
            Move::Chance(chance) => self.line(chance),
        }
    }

    /// Writes the result alone, for a record that stopped just short of it.
    pub fn result(&mut self, outcome: Outcome) -> io::Result<()> {
        self.line(&serde_json::json!({ "result": outcome }))
    }

    /// Gives the sink back.
    pub fn into_inner(self) -> W {
        self.sink
    }

    fn line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.sink.write_all(&line)?;
        self.sink.flush()
    }
}

/// A game's lines, each with its line end.
pub fn to_text<G: Recordable>(
    header: Option<&Header<G>>,
    moves: &[Move<G>],
    outcome: Option<Outcome>,
) -> String {
    let mut writer = Writer::new(Vec::new());
    let mut write = || {
        header.map_or(Ok(()), |header| writer.header(header))?;
        moves.iter().try_for_each(|played| writer.played(played))?;
        outcome.map_or(Ok(()), |outcome| writer.result(outcome))
    };
    write().expect("headers and moves are always JSON");
    String::from_utf8(writer.sink).expect("JSON is UTF-8")
}
