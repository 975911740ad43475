//! What a seat may know. A view is a copy of the public board and of one seat's own notes, so a
//! secret has no way into it.

mod json;

use crate::board::{Board, Notes, Pick, Swap};
use crate::{Action, Card, Decision, Illegal, Pair, Role, Rules, SEATS, Slot, legal};
use tabletop::{Outcome, Seat};

/// All that one seat, or a spectator, may know of the present state. What happened in earlier
/// rounds is in the events.
///
/// In the examples below, seats 0 to 3 are Ordinary, Seer, Master and Gambler. Unless an example
/// makes its own `table`, the moves so far are `place 0 1 2 3 4 5 6`, `order 3 1 0 2`, `target 0 2`,
/// `pick 6` and `swap 4 5`, and the Seer is about to pick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) board: Board,
    pub(crate) notes: Notes,
    pub(crate) seat: Option<Seat>,
    pub(crate) asked: Option<Decision>,
}

impl View {
    /// Whose view this is: `None` for a spectator's.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[1]).seat(), Some(SEATS[1]));
    /// ```
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The settings.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).rules().goal(), 100);
    /// ```
    pub fn rules(&self) -> &Rules {
        &self.board.rules
    }

    /// What this seat must decide now: `None` when it is not its turn.
    ///
    /// ```
    /// # use marble_core::{Decision, SEATS};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[1]).asked(), Some(Decision::Pick));
    /// assert_eq!(table.view(SEATS[0]).asked(), None);
    /// ```
    #[inline]
    pub fn asked(&self) -> Option<Decision> {
        self.asked
    }

    /// The round, counted from 1. Once the game is over, the last one.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).round(), 1);
    /// ```
    pub fn round(&self) -> u32 {
        self.board.rounds + u32::from(self.board.ending.is_none())
    }

    /// How the game ended, if it has.
    ///
    /// ```
    /// # use marble_core::{MarbleMaster, RandomBot, SEATS, Table};
    /// let mut table = Table::new(MarbleMaster::default(), 42);
    /// let outcome = table.play(&mut [RandomBot; 4])?;
    /// assert_eq!(table.view(SEATS[0]).outcome(), Some(outcome));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.ending.map(|(outcome, _)| outcome)
    }

    /// This seat's role: `None` for a spectator, or before the deal.
    ///
    /// ```
    /// # use marble_core::{Role, SEATS};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[1]).role(), Some(Role::Seer));
    /// ```
    pub fn role(&self) -> Option<Role> {
        self.notes.role
    }

    /// Every seat's role, once the game is over.
    ///
    /// ```
    /// # use marble_core::{MarbleMaster, RandomBot, SEATS, Table};
    /// let mut table = Table::new(MarbleMaster::default(), 42);
    /// table.play(&mut [RandomBot; 4])?;
    /// assert_eq!(table.view(SEATS[0]).roles(), table.game().roles());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn roles(&self) -> Option<[Role; 4]> {
        self.board.ending.map(|(_, roles)| roles)
    }

    /// Each seat's marbles.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).marbles(), [20; 4]);
    /// ```
    pub fn marbles(&self) -> [u32; 4] {
        self.board.marbles
    }

    /// The seats whose turns have begun in this round, first to last.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).turns(), [SEATS[3], SEATS[1]]);
    /// ```
    pub fn turns(&self) -> &[Seat] {
        self.board.turns.begun()
    }

    /// As much of the order as this seat knows: all of it for the Gambler who chose it.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[3]).order().len(), 4); // The Gambler.
    /// assert_eq!(table.view(SEATS[0]).order().len(), 2);
    /// ```
    pub fn order(&self) -> &[Seat] {
        self.notes.order.as_ref().map_or(self.turns(), |order| order)
    }

    /// The targets, for the Gambler who chose them.
    ///
    /// ```
    /// # use marble_core::{Pair, SEATS};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[3]).targets(), Some(Pair::new(SEATS[0], SEATS[2])));
    /// assert_eq!(table.view(SEATS[0]).targets(), None);
    /// ```
    pub fn targets(&self) -> Option<Pair<Seat>> {
        self.notes.targets
    }

    /// The card in each slot as it was placed, for the Master, who is not told of the swap.
    ///
    /// ```
    /// # use marble_core::{Card, SEATS};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[2]).placed(), Some(Card::ALL));
    /// ```
    pub fn placed(&self) -> Option<[Card; 7]> {
        self.notes.placed
    }

    /// The swap, for the Seer who made it.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[1]).swapped().unwrap().multipliers, [5, 3]);
    /// ```
    pub fn swapped(&self) -> Option<Swap> {
        self.notes.swapped
    }

    /// The unpicked slots, in ascending order.
    ///
    /// ```
    /// # use marble_core::{SEATS, Slot};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).open_slots(), &Slot::ALL[..6]);
    /// ```
    #[inline]
    pub fn open_slots(&self) -> &'static [Slot] {
        legal::open_slots(self.board.turns.open)
    }

    /// What each seat has picked in this round.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).picks()[SEATS[3]].unwrap().reward(), 42);
    /// ```
    pub fn picks(&self) -> [Option<Pick>; 4] {
        *self.board.turns.picks()
    }

    /// Who picked `slot` in this round.
    ///
    /// ```
    /// # use marble_core::{SEATS, Slot};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// assert_eq!(table.view(SEATS[0]).picked_by(Slot::ALL[6]), Some(SEATS[3]));
    /// ```
    pub fn picked_by(&self, slot: Slot) -> Option<Seat> {
        SEATS.into_iter().find(|&seat| self.picks()[seat].is_some_and(|p| p.slot == slot))
    }

    /// By slot, the multiplier that this seat last saw there in this round. What the Master saw
    /// can be out of date, because it is not told of the swap.
    ///
    /// ```
    /// # use marble_core::SEATS;
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// let seen_by_seer = table.view(SEATS[1]).multipliers();
    /// assert_eq!(seen_by_seer, [None, None, None, None, Some(5), Some(3), Some(7)]);
    /// ```
    #[inline]
    pub fn multipliers(&self) -> [Option<i16>; 7] {
        let placed = self.placed().map(|cards| cards.map(|c| Some(self.rules().multiplier(c))));
        // Indexing by a `Slot` would borrow the array, and the compiler would then copy it to
        // return it. The bots call this for every decision, so that copy is worth avoiding.
        let mut seen = placed.unwrap_or_default();
        if let Some(Swap { slots, multipliers }) = self.swapped() {
            for (slot, multiplier) in slots.both().into_iter().zip(multipliers) {
                seen[slot.index()] = Some(multiplier);
            }
        }
        for pick in self.board.turns.picks().iter().flatten() {
            seen[pick.slot.index()] = Some(pick.multiplier);
        }
        seen
    }

    /// Whether the game would accept `action` from this seat now, and if not, why.
    ///
    /// ```
    /// # use marble_core::{Action, Illegal, SEATS, Slot};
    /// # let table = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/example.rs"));
    /// let (view, slot) = (table.view(SEATS[1]), Slot::ALL[6]);
    /// assert_eq!(view.check(Action::Pick(slot)), Err(Illegal::AlreadyPicked(slot)));
    /// ```
    ///
    /// # Errors
    /// The rule that the move would break.
    pub fn check(&self, action: Action) -> Result<(), Illegal> {
        match self.seat.zip(self.asked) {
            None => Err(Illegal::NotYourTurn),
            Some((_, asked)) if asked == action.decision() => self.board.turns.check(action),
            Some((seat, asked)) => Err(Illegal::WrongDecision(seat, asked)),
        }
    }

    #[inline]
    pub(crate) fn legal_moves(&self) -> &'static [Action] {
        legal::moves(self.asked, self.board.turns.open)
    }
}
