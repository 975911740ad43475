//! The rules of a game, as a state machine with explicit chance.

use crate::{Audience, Random, Seat};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{error::Error, fmt::Debug};

/// A game in progress: a small value that can be cloned, compared and sent to another thread.
///
/// The value holds every secret, so it belongs to the referee. Players get a
/// [`view`](Self::view) and the events that are for them.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The game's name in records and in the bot protocol.
    const NAME: &'static str;
    /// How many play.
    const SEATS: usize;

    /// The settings, which are public.
    type Rules: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// A seat's move.
    type Action: Copy + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// Chance's move: a deal or a roll.
    type Chance: Copy + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// All that one seat may know of the present state.
    type View: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// Something that happened.
    type Event: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// Why a move was refused.
    type Illegal: Error + Send + Sync + 'static;

    /// The settings.
    fn rules(&self) -> &Self::Rules;

    /// How many rounds are complete.
    fn rounds(&self) -> u32;

    /// Who moves next. This is the referee's knowledge: it can give a hidden role away.
    fn turn(&self) -> Turn;

    /// What `seat` may know. A seat that is not at the table gets the spectator's view.
    fn view(&self, seat: Seat) -> Self::View;

    /// What everyone may know, which is safe to show to all.
    fn spectator_view(&self) -> Self::View;

    /// How many moves the view's seat can make: none when it is not its turn.
    fn legal_count(view: &Self::View) -> u32;

    /// The legal move with this index. The order never changes, because seeds depend on it.
    fn legal_nth(view: &Self::View, n: u32) -> Option<Self::Action>;

    /// Every legal move, in the order of [`legal_nth`](Self::legal_nth).
    fn legal(view: &Self::View) -> impl Iterator<Item = Self::Action> {
        (0..Self::legal_count(view)).filter_map(|n| Self::legal_nth(view, n))
    }

    /// A legal move chosen evenly, as [`RandomBot`](crate::RandomBot) does.
    #[inline]
    fn random_legal(view: &Self::View, random: &mut Random) -> Option<Self::Action> {
        Self::legal_nth(view, random.below(Self::legal_count(view)))
    }

    /// Draws chance's move, if it is chance's turn, without making it.
    fn draw(&self, random: &mut Random) -> Option<Self::Chance>;

    /// Makes a move and reports what happened through `emit`.
    ///
    /// An illegal move changes nothing and emits nothing. A seat that moves out of turn is told
    /// only that, so a refusal gives no secret away.
    fn apply(
        &mut self,
        played: Move<Self>,
        emit: &mut impl FnMut(Audience, Self::Event),
    ) -> Result<(), Self::Illegal>;
}

/// One move, by a seat or by chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub enum Move<G: Game> {
    /// A seat's action.
    Seat(Seat, G::Action),
    /// A deal or a roll.
    Chance(G::Chance),
}

impl<G: Game> Copy for Move<G> {}

impl<G: Game> Move<G> {
    /// The seat that made the move, unless chance did.
    pub fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat, _) = self { Some(seat) } else { None }
    }
}

/// Who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// This seat decides.
    Seat(Seat),
    /// Cards are dealt or dice are rolled.
    Chance,
    /// Nobody: the game has ended.
    Over(Outcome),
}

impl Turn {
    /// How the game ended, if it has.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            Self::Seat(_) | Self::Chance => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    // serde reads a missing `Option` key as `None` unless it has `deserialize_with`. Requiring the
    // key keeps a misspelt one from being read as a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Seat>,
}
