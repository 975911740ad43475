//! A session as a record, and going on from one.

use super::Session;
use crate::{Answer, RecordedSeries, Score, Seating, SeatingError};
use serde::{Deserialize, Serialize};
use std::io::BufRead;
use tabletop::{Game, Interactive, PlayError, Roster, Seat, record::RecordError, text::excerpt};

const FORMAT: u32 = 1;

/// What [`Session::save`] writes. A record has no room for the last three.
#[derive(Serialize, Deserialize)]
struct SavedSession<A> {
    format: u32,
    record: String,
    earlier: Score,
    held: Vec<Option<Answer<A>>>,
    waits_for_everyone: bool,
}

impl<G: Interactive> Session<G> {
    /// Goes on from the end of a record. The built-in bots then play just as they would have, and
    /// do not think their past moves through again.
    ///
    /// It fails if the record is wrong, lacks its seed or its seats, or seats a bot that `roster`
    /// lacks.
    pub fn resume(record: impl BufRead, roster: Roster<G>) -> Result<Self, RestoreError<G>> {
        let RecordedSeries { last, score, .. } = RecordedSeries::<G>::read(record)?;
        let header = last.header();
        let seed = header.seed.ok_or(RestoreError::Missing("seed"))?;
        let players = header.seats.as_ref().ok_or(RestoreError::Missing("seats"))?;
        let seating = Seating::new(roster, players)?;
        let mut session = Self::from_header(header.clone(), seed, seating).with_score(score);
        for played in last.moves() {
            session.catch_up(played)?;
        }
        Ok(session)
    }

    /// The whole session as JSON: the record, the score, and any answers that are being held. It
    /// has every secret in it.
    pub fn save(&self) -> String {
        let saved = SavedSession {
            format: FORMAT,
            record: self.log.record(),
            earlier: self.earlier.clone(),
            held: self.people.iter().map(|person| person.held).collect(),
            waits_for_everyone: self.waits_for_everyone,
        };
        serde_json::to_string(&saved).expect("moves and numbers are always JSON")
    }

    /// The session that [`save`](Self::save) wrote.
    ///
    /// It fails if the text is damaged, or seats a bot that `roster` lacks.
    pub fn restore(saved: &str, roster: Roster<G>) -> Result<Self, RestoreError<G>> {
        let damaged = |why: String| RestoreError::NotASession(excerpt(&why, 200));
        let SavedSession { format, record, earlier, held, waits_for_everyone } =
            serde_json::from_str::<SavedSession<G::Action>>(saved)
                .map_err(|why| damaged(why.to_string()))?;
        if format != FORMAT {
            return Err(damaged(format!("it is in format {format}; this release reads {FORMAT}")));
        }
        let mut session =
            Self { waits_for_everyone, earlier, ..Self::resume(record.as_bytes(), roster)? };
        for (seat, answer) in Seat::all(G::SEATS).zip(held) {
            if let Some(answer) = answer.filter(|&answer| session.held(seat) != Some(answer)) {
                session.submit(seat, answer).map_err(|why| damaged(format!("{seat}: {why}")))?;
            }
        }
        Ok(session)
    }
}

/// Why a session could not go on from a record or from saved text.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError<G: Game> {
    #[error("this is not a saved session: {0}")]
    NotASession(String),
    /// The record cannot be read.
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the record's header has no \"{0}\", which going on needs")]
    Missing(&'static str),
    /// The recorded players cannot be seated.
    #[error(transparent)]
    Seating(#[from] SeatingError),
    /// A bot failed while it was catching up.
    #[error(transparent)]
    Play(#[from] PlayError<G>),
}
