//! Who has each seat.

use tabletop::{Bot, Game, Roster, Seat, record::Header, text::excerpt};
use tabletop_text::{Names, join};

/// The player that stands for a person, wherever players are named.
pub const HUMAN: &str = "human";

/// A player for each seat: [`HUMAN`], or a bot from a roster.
#[derive(Clone, Debug)]
pub struct Seating<G: Game> {
    roster: Roster<G>,
    players: Vec<String>,
    names: Option<Names>,
}

/// Why players cannot be seated. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeatingError {
    #[error("the game needs {seats} players, not {given}")]
    Count {
        /// How many seats the game has.
        seats: usize,
        /// How many were given.
        given: usize,
    },
    #[error("there is no player \"{player}\": choose from {}", join(.known, ", "))]
    Unknown {
        /// What was asked for.
        player: String,
        known: Vec<String>,
    },
}

impl<G: Game> Seating<G> {
    /// Seats `players` in order. Case, and spaces round them, are ignored.
    ///
    /// It fails if there is not one for each seat, or one is not in the roster.
    pub fn new(
        roster: Roster<G>,
        players: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, SeatingError> {
        let given: Vec<_> = players.into_iter().collect();
        check_count::<G>(given.len())?;
        let known: Vec<_> = [HUMAN].into_iter().chain(roster.names()).map(String::from).collect();
        let find = |player: &str| {
            let found = known.iter().find(|known| known.eq_ignore_ascii_case(player.trim()));
            let unknown =
                || SeatingError::Unknown { player: excerpt(player, 40), known: known.clone() };
            found.cloned().ok_or_else(unknown)
        };
        let players = given.iter().map(|player| find(player.as_ref())).collect::<Result<_, _>>()?;
        Ok(Self { roster, players, names: None })
    }

    /// Says what the players are called. Without this, each game has names of its own.
    ///
    /// It fails if there is not one name for each seat.
    pub fn named(self, names: Names) -> Result<Self, SeatingError> {
        check_count::<G>(names.as_slice().len())?;
        Ok(Self { names: Some(names), ..self })
    }

    /// The players by seat, spelled as the roster spells them.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The seats that people have.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        Seat::all(G::SEATS).filter(|&seat| self.is_person(seat))
    }

    /// Whether a person has this seat.
    pub fn is_person(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player == HUMAN)
    }

    /// Where the bots and the advisor come from.
    pub fn roster(&self) -> &Roster<G> {
        &self.roster
    }

    pub(crate) fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }

    /// New bots by seat, with `None` for a person.
    pub(crate) fn bots(&self) -> Vec<Option<Bot<G>>> {
        let bot = |player: &String| (player != HUMAN).then(|| self.roster.bot(player)).flatten();
        self.players.iter().map(bot).collect()
    }
}

fn check_count<G: Game>(given: usize) -> Result<(), SeatingError> {
    if given == G::SEATS { Ok(()) } else { Err(SeatingError::Count { seats: G::SEATS, given }) }
}

/// The seats that people had in a recorded game.
pub fn people_in<G: Game>(header: &Header<G>) -> impl Iterator<Item = Seat> {
    let players = Seat::all(G::SEATS).zip(header.seats.iter().flatten());
    players.filter(|(_, player)| *player == HUMAN).map(|(seat, _)| seat)
}
