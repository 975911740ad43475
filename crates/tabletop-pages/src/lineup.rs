//! Which person had each seat in each game. The score, a review and "you" all follow from this.

use serde::{Deserialize, Serialize};
use tabletop::{Outcome, Seat};
use tabletop_session::Score;

/// Someone who has sat at a table, or a bot. It outlasts their name, their seat and their device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person(pub(crate) u32);

/// The games that the same people played in the same seats, one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Lineup {
    first_game: u32,
    people: Vec<Person>,
    score: Score,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineups(Vec<Lineup>);

impl Lineups {
    /// Those from `first_game` on, who have this `score` so far.
    pub(crate) fn since(first_game: u32, people: Vec<Person>, score: Score) -> Self {
        Self(vec![Lineup { first_game, people, score }])
    }

    /// Notes who is dealt this game, in place of anyone who was before it was called off.
    pub(crate) fn deal(&mut self, game: u32, people: Vec<Person>) {
        self.0.retain(|lineup| lineup.first_game < game);
        if self.0.last().is_none_or(|last| last.people != people) {
            self.0.push(Lineup { first_game: game, people, score: Score::default() });
        }
    }

    /// Counts the game that was dealt last, if it has ended.
    pub(crate) fn count(&mut self, outcome: Option<Outcome>) {
        self.0.last_mut().into_iter().for_each(|last| last.score.add(outcome));
    }

    /// By seat. `None` for a game that no lineup goes back to.
    pub(crate) fn of(&self, game: u32) -> Option<&[Person]> {
        Some(&self.0.iter().rfind(|lineup| lineup.first_game <= game)?.people)
    }

    pub(crate) fn wins(&self, person: Person) -> u64 {
        let wins = |lineup: &Lineup| Some(lineup.score.wins(seat_of(&lineup.people, person)?));
        self.0.iter().filter_map(wins).sum()
    }

    pub(crate) fn total(&self, count: impl Fn(&Score) -> u64) -> u64 {
        self.0.iter().map(|lineup| count(&lineup.score)).sum()
    }
}

pub(crate) fn seat_of(people: &[Person], person: Person) -> Option<Seat> {
    Seat::all(people.len()).find(|&seat| people[seat] == person)
}
