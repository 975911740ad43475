//! Tables that releases 0.1.1 and 0.1.2 stored. They knew seats and not people, and began the score
//! again whenever a seat changed hands.

use crate::lineup::{Lineups, Person};
use crate::{room::Room, snapshot::Player};
use serde::Deserialize;
use tabletop_session::Score;

#[derive(Deserialize)]
struct OldRoom {
    /// The score of the games before the present one.
    earlier: Option<Score>,
}

impl Room {
    /// Reads a room that any release has stored.
    pub fn read(json: &str) -> Option<Self> {
        let mut room: Self = serde_json::from_str(json).ok()?;
        if room.lineups == Lineups::default() {
            let score = serde_json::from_str::<OldRoom>(json).ok()?.earlier.unwrap_or_default();
            let (people, counted) = (room.number_people(), score.games().try_into().ok()?);
            if room.game_number > 0 {
                room.lineups =
                    Lineups::since(room.game_number.saturating_sub(counted), people, score);
            }
        }
        Some(room)
    }
}

/// Who played a game from before the first lineup. Only the `names` in its record can tell.
pub(crate) fn people_called(names: &[String], players: &[Player]) -> Vec<Person> {
    let person = |(then, now): (&String, &Player)| {
        Some(now.person).filter(|_| now.name.as_ref() == Some(then))
    };
    names.iter().zip(players).map(|seat| person(seat).unwrap_or_default()).collect()
}
