//! The rules, as a state machine.

use serde::{Deserialize, Serialize};
use tabletop::record::Recordable;
use tabletop::{Audience, Game, Interactive, Move, Outcome, Random, Seat, Turn};

/// Two dice, read with the higher first, from the lowest roll to the highest.
const ROLLS: [u8; 21] =
    [31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21];
const LIVES: u8 = 2;

/// A game in progress, with its one secret.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mia {
    lives_lost: [u8; 5],
    /// Whose turn it is.
    mover: u8,
    /// The last claim of this round, and who made it.
    claim: Option<(Seat, u8)>,
    /// The dice under the cup, and who rolled them.
    cup: Option<(Seat, u8)>,
}

/// Chance's move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    roll: u8,
}

/// A player's move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Say what is under the cup, truly or not.
    Claim(u8),
    /// Take the cup, and try to beat the claim.
    Believe,
    /// Lift the cup.
    Doubt,
}

/// All that one seat may know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The seat, if it has the move.
    pub mover: Option<Seat>,
    /// By seat.
    pub lives: [u8; 5],
    /// The claim to beat or to doubt.
    pub claim: Option<u8>,
    /// The dice, if this seat rolled them.
    pub roll: Option<u8>,
}

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    RoundBegan { seat: Seat },
    Rolled { seat: Seat, roll: u8 },
    Claimed { seat: Seat, claim: u8, next: Seat },
    Believed { seat: Seat },
    Doubted { seat: Seat, roll: u8, loser: Seat, lives: u8 },
    Won { seat: Seat },
}

/// Why a move was refused.
#[derive(Debug, thiserror::Error)]
#[error("that move cannot be made now")]
pub struct Illegal;

/// A roll's place from the lowest. No roll at all is lower still.
pub(crate) fn rank(roll: Option<u8>) -> Option<usize> {
    ROLLS.iter().position(|&known| Some(known) == roll)
}

impl View {
    fn moves(&self) -> Vec<Action> {
        let higher = &ROLLS[rank(self.claim).map_or(0, |at| at + 1)..];
        match (self.mover, self.roll) {
            (None, _) => Vec::new(),
            (_, Some(_)) => higher.iter().copied().map(Action::Claim).collect(),
            (_, None) if higher.is_empty() => vec![Action::Doubt],
            (_, None) => vec![Action::Believe, Action::Doubt],
        }
    }
}

impl Mia {
    /// Gives the move to this seat, or to the next that still has a life.
    fn pass_to(&mut self, seat: usize) -> Seat {
        let alive = (seat..).map(|at| at % Self::SEATS).find(|&at| self.lives_lost[at] < LIVES);
        self.mover = alive.expect("the last player keeps a life") as u8;
        Seat::new(self.mover)
    }

    fn lift_the_cup(&mut self, seat: Seat, emit: &mut impl FnMut(Audience, Event)) {
        let cup_and_claim = self.cup.take().zip(self.claim.take());
        let ((_, roll), (claimer, claim)) = cup_and_claim.expect("a doubt follows a claim");
        let loser = if rank(Some(roll)) < rank(Some(claim)) { claimer } else { seat };
        self.lives_lost[loser] += 1;
        let lives = LIVES - self.lives_lost[loser];
        emit(Audience::All, Event::Doubted { seat, roll, loser, lives });
        let next = self.pass_to(loser.index());
        if self.turn().outcome().is_some() {
            emit(Audience::All, Event::Won { seat: next });
        }
    }
}

impl Game for Mia {
    const NAME: &'static str = "mia";
    const SEATS: usize = 5;
    type Rules = ();
    type Action = Action;
    type Chance = Roll;
    type View = View;
    type Event = Event;
    type Illegal = Illegal;

    fn rules(&self) -> &() {
        &()
    }

    fn rounds(&self) -> u32 {
        self.lives_lost.iter().copied().map(u32::from).sum()
    }

    fn turn(&self) -> Turn {
        let mover = Seat::new(self.mover);
        match (self.lives_lost.iter().filter(|&&lost| lost < LIVES).count(), self.cup) {
            (1, _) => Turn::Over(Outcome { winner: Some(mover) }),
            (_, None) => Turn::Chance,
            (_, Some(_)) => Turn::Seat(mover),
        }
    }

    fn view(&self, seat: Seat) -> View {
        View {
            mover: (self.turn() == Turn::Seat(seat)).then_some(seat),
            roll: self.cup.filter(|&(roller, _)| roller == seat).map(|(_, roll)| roll),
            ..self.spectator_view()
        }
    }

    fn spectator_view(&self) -> View {
        let lives = self.lives_lost.map(|lost| LIVES - lost);
        View { mover: None, lives, claim: self.claim.map(|(_, claim)| claim), roll: None }
    }

    fn legal_count(view: &View) -> u32 {
        view.moves().len() as u32
    }

    fn legal_nth(view: &View, n: u32) -> Option<Action> {
        view.moves().get(n as usize).copied()
    }

    fn draw(&self, random: &mut Random) -> Option<Roll> {
        (self.turn() == Turn::Chance).then(|| {
            let [first, second] = [(); 2].map(|()| 1 + random.below(6) as u8);
            Roll { roll: 10 * first.max(second) + first.min(second) }
        })
    }

    fn apply(
        &mut self,
        played: Move<Self>,
        emit: &mut impl FnMut(Audience, Event),
    ) -> Result<(), Illegal> {
        let is_legal = match played {
            Move::Chance(Roll { roll }) => self.turn() == Turn::Chance && ROLLS.contains(&roll),
            Move::Seat(seat, action) => Self::check(&self.view(seat), action).is_ok(),
        };
        if !is_legal {
            return Err(Illegal);
        }
        let seat = Seat::new(self.mover);
        match played {
            Move::Chance(Roll { roll }) => {
                if self.claim.is_none() {
                    emit(Audience::All, Event::RoundBegan { seat });
                }
                self.cup = Some((seat, roll));
                emit(Audience::Only(seat), Event::Rolled { seat, roll });
            }
            Move::Seat(_, Action::Claim(claim)) => {
                self.claim = Some((seat, claim));
                let next = self.pass_to(seat.index() + 1);
                emit(Audience::All, Event::Claimed { seat, claim, next });
            }
            Move::Seat(_, Action::Believe) => {
                self.cup = None;
                emit(Audience::All, Event::Believed { seat });
            }
            Move::Seat(_, Action::Doubt) => self.lift_the_cup(seat, emit),
        }
        Ok(())
    }
}

impl Recordable for Mia {
    type Setup = ();
    type Standing = View;

    fn setup(&self) {}

    fn from_setup((): ()) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self::default())
    }

    fn standing(&self) -> View {
        self.spectator_view()
    }
}

impl Interactive for Mia {
    const HAS_SECRETS: bool = true;

    fn check(view: &View, action: Action) -> Result<(), Illegal> {
        if view.moves().contains(&action) { Ok(()) } else { Err(Illegal) }
    }
}
