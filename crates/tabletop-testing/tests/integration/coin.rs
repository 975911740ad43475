//! A tiny game that can be broken in many ways. Seat 0 sees a coin, each seat calls it, and the
//! last of five tosses decides.

use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU32, Ordering};
use tabletop::record::Recordable;
use tabletop::{Audience, Game, Interactive, Move, Outcome, Random, Seat, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fault {
    #[default]
    None,
    NeverEnds,
    ViewIndexesBySeat,
    UsesAGlobal,
    ListsAnIllegalMove,
    MiscountsMoves,
    AcceptsAMoveOutOfTurn,
    ChecksNothing,
    RefusalChangesTheGame,
    RefusalMakesAnEvent,
    DrawsOutOfTurn,
    WinnerHasNoSeat,
    TellsEveryoneTheCoin,
    ShowsEveryoneTheCoin,
    ShowsTheCoinLater,
    ForgetsItsSetup,
    ViewLosesAField,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Coin {
    fault: Fault,
    moves: u32,
    coin: Option<Call>,
    call: Option<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Call {
    Heads,
    Tails,
    Edge,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Event {
    Tossed(Call),
    Called(Call),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    fault: Fault,
    is_due: bool,
    coin: Option<Call>,
    call: Option<Call>,
    #[serde(skip)]
    unsaved: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    rules: Rules,
}

#[derive(Serialize, Deserialize)]
struct Rules {
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
#[error("not now")]
pub(crate) struct NotNow;

impl Coin {
    pub(crate) fn with(fault: Fault) -> Self {
        Self { fault, ..Self::default() }
    }
}

impl Game for Coin {
    const NAME: &'static str = "coin";
    const SEATS: usize = 2;
    type Rules = ();
    type Action = Call;
    type Chance = Call;
    type View = View;
    type Event = Event;
    type Illegal = NotNow;

    fn rules(&self) -> &() {
        &()
    }

    fn rounds(&self) -> u32 {
        self.moves / 3
    }

    fn turn(&self) -> Turn {
        if self.rounds() == 5 && self.fault != Fault::NeverEnds {
            let winner = u8::from(self.call == self.coin);
            let winner = if self.fault == Fault::WinnerHasNoSeat { 2 } else { winner };
            return Turn::Over(Outcome { winner: Some(Seat::new(winner)) });
        }
        match self.moves % 3 {
            0 => Turn::Chance,
            caller => Turn::Seat(Seat::new(caller as u8 - 1)),
        }
    }

    fn view(&self, seat: Seat) -> View {
        if self.fault == Fault::ViewIndexesBySeat {
            _ = [0; Self::SEATS][seat.index()];
        }
        let sees = seat.index() == 0
            || self.fault == Fault::ShowsEveryoneTheCoin
            || self.fault == Fault::ShowsTheCoinLater && self.moves % 3 == 2;
        View {
            fault: self.fault,
            is_due: self.turn() == Turn::Seat(seat),
            coin: self.coin.filter(|_| sees),
            call: self.call,
            unsaved: self.fault == Fault::ViewLosesAField,
        }
    }

    fn spectator_view(&self) -> View {
        self.view(Seat::new(2))
    }

    fn legal_count(view: &View) -> u32 {
        match view.fault {
            _ if !view.is_due => 0,
            Fault::ListsAnIllegalMove => 3,
            Fault::MiscountsMoves => 1,
            _ => 2,
        }
    }

    fn legal_nth(view: &View, n: u32) -> Option<Call> {
        let listed = if view.fault == Fault::ListsAnIllegalMove { 3 } else { 2 };
        [Call::Heads, Call::Tails, Call::Edge][..listed]
            .get(n as usize)
            .copied()
            .filter(|_| view.is_due)
    }

    fn draw(&self, random: &mut Random) -> Option<Call> {
        static TOSSES: AtomicU32 = AtomicU32::new(0);
        let side = match self.fault {
            Fault::UsesAGlobal => TOSSES.fetch_add(1, Ordering::Relaxed) % 2,
            _ => random.below(2),
        };
        let is_due = self.turn() == Turn::Chance || self.fault == Fault::DrawsOutOfTurn;
        is_due.then_some([Call::Heads, Call::Tails][side as usize])
    }

    fn apply(
        &mut self,
        played: Move<Self>,
        emit: &mut impl FnMut(Audience, Event),
    ) -> Result<(), NotNow> {
        match (played, self.turn()) {
            (Move::Chance(coin), Turn::Chance) => {
                self.coin = Some(coin);
                let is_told = self.fault == Fault::TellsEveryoneTheCoin;
                let audience = if is_told { Audience::All } else { Audience::Only(Seat::new(0)) };
                emit(audience, Event::Tossed(coin));
            }
            (Move::Seat(seat, call), Turn::Seat(due))
                if call != Call::Edge
                    && (seat == due || self.fault == Fault::AcceptsAMoveOutOfTurn) =>
            {
                self.call = Some(call);
                emit(Audience::All, Event::Called(call));
            }
            _ => {
                match self.fault {
                    Fault::RefusalChangesTheGame => self.moves += 1,
                    Fault::RefusalMakesAnEvent => emit(Audience::All, Event::Called(Call::Edge)),
                    _ => {}
                }
                return Err(NotNow);
            }
        }
        self.moves += 1;
        Ok(())
    }
}

impl Recordable for Coin {
    type Setup = Setup;
    type Standing = ();

    fn setup(&self) -> Setup {
        let fault = if self.fault == Fault::ForgetsItsSetup { Fault::None } else { self.fault };
        Setup { rules: Rules { fault } }
    }

    fn from_setup(setup: Setup) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self::with(setup.rules.fault))
    }

    fn standing(&self) {}
}

impl Interactive for Coin {
    const HAS_SECRETS: bool = true;

    fn check(view: &View, call: Call) -> Result<(), NotNow> {
        let is_legal = view.is_due && call != Call::Edge || view.fault == Fault::ChecksNothing;
        if is_legal { Ok(()) } else { Err(NotNow) }
    }
}
