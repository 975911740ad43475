//! Playing one move at a time.

use super::{Table, check_count, stream_of};
use crate::{Decider, Game, Move, PlayError, Seat, Step, Turn};

impl<G: Game> Table<G> {
    /// Makes chance's move.
    ///
    /// It fails with [`PlayError::NotDue`] if it is not chance's turn.
    pub fn roll(&mut self) -> Result<Step<G>, PlayError<G>> {
        let played = self.draw()?;
        self.make(played)
    }

    /// Makes a move that came from outside, such as a click or a message from `seat`.
    ///
    /// It fails with [`PlayError::Illegal`] if the move is refused. The table is then unchanged.
    pub fn act(&mut self, seat: Seat, action: G::Action) -> Result<Step<G>, PlayError<G>> {
        self.make(Move::Seat(seat, action))
    }

    /// Makes the move that `decider` chooses for the seat whose turn it is.
    ///
    /// It fails if it is no seat's turn, or the decider stops or makes an illegal move.
    pub fn ask(
        &mut self,
        decider: &mut (impl Decider<G> + ?Sized),
    ) -> Result<Step<G>, PlayError<G>> {
        let Turn::Seat(seat) = self.turn() else { return Err(PlayError::NotDue) };
        let played = self.decide(seat, decider)?;
        self.make(played)
    }

    /// Rolls, or asks the right one of `deciders`. Pass the events on with [`Step::tell`].
    ///
    /// It fails if the game is over, there is not one decider for each seat, or the one that is
    /// asked stops or makes an illegal move.
    pub fn step(&mut self, deciders: &mut [impl Decider<G>]) -> Result<Step<G>, PlayError<G>> {
        check_count(deciders)?;
        match self.turn() {
            Turn::Seat(seat) => self.ask(&mut deciders[seat]),
            Turn::Chance | Turn::Over(_) => self.roll(),
        }
    }

    /// Makes a recorded move, and moves the streams on as [`step`](Self::step) would have. After
    /// a record's last move the game goes on as if it had never stopped.
    ///
    /// It fails if the move is illegal, there is not one decider for each seat, or the mover's
    /// fails.
    pub fn catch_up(
        &mut self,
        played: Move<G>,
        deciders: &mut [impl Decider<G>],
    ) -> Result<Step<G>, PlayError<G>> {
        check_count(deciders)?;
        let mut after = self.game.clone();
        let step =
            Step::apply(&mut after, played).map_err(|why| PlayError::Illegal { played, why })?;
        match played {
            Move::Chance(_) => _ = self.draw()?,
            Move::Seat(seat, _) => deciders[seat]
                .catch_up(&self.game.view(seat), &mut self.streams[stream_of(seat)])
                .map_err(|stop| PlayError::Stopped { seat, stop })?,
        }
        self.game = after;
        Ok(step)
    }

    fn make(&mut self, played: Move<G>) -> Result<Step<G>, PlayError<G>> {
        Step::apply(&mut self.game, played).map_err(|why| PlayError::Illegal { played, why })
    }
}
