//! A game with its random streams: played to the end, or a step at a time.

mod person;
mod saved;

use crate::step::{tell_each, tell_event, tell_outcome};
use crate::{Audience, Decider, Game, Move, Outcome, PlayError, Random, Seat, Step, Turn, Watcher};

/// A game and its random streams: one for chance and one for each seat, so that changing a
/// player never changes the deal or the dice.
///
/// [`play`](Self::play) runs it to the end. A GUI or server uses [`roll`](Self::roll),
/// [`act`](Self::act) and [`ask`](Self::ask) instead, and can save it with serde at any step.
///
/// ```
/// use marble_core::{MarbleMaster, RandomBot, Table, Turn, Viewer};
///
/// let mut table = Table::new(MarbleMaster::default(), 42);
/// loop {
///     let step = match table.turn() {
///         Turn::Chance => table.roll()?,
///         Turn::Seat(_) => table.ask(&mut RandomBot)?,
///         Turn::Over(_) => break,
///     };
///     step.seen_by(Viewer::Spectator).for_each(|event| println!("{event:?}"));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table<G: Game> {
    game: G,
    seed: u64,
    game_number: u64,
    /// Chance's stream, then each seat's.
    streams: Box<[Random]>,
}

impl<G: Game> Table<G> {
    /// A table for game 1 of `seed`.
    pub fn new(game: G, seed: u64) -> Self {
        Self::numbered(game, seed, 1)
    }

    /// A table for any game of `seed`. Each number has streams of its own.
    pub fn numbered(game: G, seed: u64, game_number: u64) -> Self {
        let mut streams = vec![Random::new(seed); 1 + G::SEATS].into_boxed_slice();
        Random::restart(&mut streams, seed, game_number);
        Self { game, seed, game_number, streams }
    }

    /// Becomes what [`numbered`](Self::numbered) gives for the same seed, without allocating.
    #[inline]
    pub fn restart(&mut self, game: &G, game_number: u64) {
        self.game.clone_from(game);
        self.game_number = game_number;
        Random::restart(&mut self.streams, self.seed, game_number);
    }

    /// The game, with all its secrets.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The seed. It gives every secret away.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which game of the seed this is.
    pub fn game_number(&self) -> u64 {
        self.game_number
    }

    /// Who moves next: see [`Game::turn`].
    pub fn turn(&self) -> Turn {
        self.game.turn()
    }

    /// What `seat` may know: see [`Game::view`].
    pub fn view(&self, seat: Seat) -> G::View {
        self.game.view(seat)
    }

    /// Starts the deciders, one for each seat, and plays from here to the end.
    ///
    /// It fails if there is not one decider for each seat, or one of them stops or makes an illegal
    /// move.
    pub fn play(&mut self, deciders: &mut [impl Decider<G>]) -> Result<Outcome, PlayError<G>> {
        Ok(self.play_watched(deciders, &mut ())?.expect("nothing stops the game"))
    }

    /// Like [`play`](Self::play), and shows each event and move to `watcher`, such as a
    /// [`Log`](crate::Log). The result is `None` if the watcher stopped the game before its end.
    #[inline]
    pub fn play_watched<D: Decider<G>>(
        &mut self,
        deciders: &mut [D],
        watcher: &mut impl Watcher<G>,
    ) -> Result<Option<Outcome>, PlayError<G>> {
        self.start(deciders)?;
        // When nobody listens, the compiler can leave out the work of building events.
        if deciders.iter().any(D::listens) {
            self.play_moves(deciders, watcher, |all, to, event| tell_event(all, to, event))
        } else {
            self.play_moves(deciders, watcher, |_, _, _| Ok(()))
        }?;
        let Some(outcome) = self.turn().outcome() else { return Ok(None) };
        tell_outcome(deciders, outcome)?;
        Ok(Some(outcome))
    }

    /// Tells each decider its seat and the rules. [`play`](Self::play) does this itself.
    ///
    /// It fails if there is not one decider for each seat, or one of them fails. The others are
    /// still told.
    #[inline]
    pub fn start(&mut self, deciders: &mut [impl Decider<G>]) -> Result<(), PlayError<G>> {
        check_count(deciders)?;
        tell_each(deciders, |seat, decider| {
            decider.start(seat, self.game.rules(), &mut self.streams[stream_of(seat)])
        })
    }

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

    /// Makes a move and tells `watcher` of it. That is quicker than collecting its events in a [`Step`].
    #[inline]
    pub fn apply(
        &mut self,
        played: Move<G>,
        watcher: &mut impl Watcher<G>,
    ) -> Result<(), G::Illegal> {
        self.game.apply(played, &mut |audience, event| watcher.event(audience, &event))?;
        watcher.moved(&played, &self.game);
        Ok(())
    }

    fn make(&mut self, played: Move<G>) -> Result<Step<G>, PlayError<G>> {
        Step::apply(&mut self.game, played).map_err(|why| PlayError::Illegal { played, why })
    }

    #[inline]
    fn play_moves<D: Decider<G>>(
        &mut self,
        deciders: &mut [D],
        watcher: &mut impl Watcher<G>,
        tell: impl Fn(&mut [D], Audience, &G::Event) -> Result<(), PlayError<G>>,
    ) -> Result<(), PlayError<G>> {
        loop {
            let played = match self.turn() {
                Turn::Seat(seat) => self.decide(seat, &mut deciders[seat])?,
                Turn::Chance => self.draw()?,
                Turn::Over(_) => return Ok(()),
            };
            let mut told = Ok(());
            let applied = self.game.apply(played, &mut |audience, event| {
                watcher.event(audience, &event);
                // One decider's failure does not keep the event from the others.
                if let (Err(error), Ok(())) = (tell(deciders, audience, &event), &told) {
                    told = Err(error);
                }
            });
            applied.map_err(|why| PlayError::Illegal { played, why })?;
            watcher.moved(&played, &self.game);
            if let Err(error) = told {
                if let Some(outcome) = self.turn().outcome() {
                    _ = tell_outcome(deciders, outcome);
                }
                return Err(error);
            }
            if watcher.wants_to_stop() {
                return Ok(());
            }
        }
    }

    /// Draws chance's move, for [`apply`](Self::apply).
    #[inline(always)]
    pub fn draw(&mut self) -> Result<Move<G>, PlayError<G>> {
        match self.game.draw(&mut self.streams[0]) {
            Some(chance) => Ok(Move::Chance(chance)),
            None => Err(PlayError::NotDue),
        }
    }

    /// Has `decider` choose a move with this seat's view and stream, for [`apply`](Self::apply).
    #[inline]
    pub fn decide(
        &mut self,
        seat: Seat,
        decider: &mut (impl Decider<G> + ?Sized),
    ) -> Result<Move<G>, PlayError<G>> {
        match decider.decide(&self.game.view(seat), &mut self.streams[stream_of(seat)]) {
            Ok(action) => Ok(Move::Seat(seat, action)),
            Err(stop) => Err(PlayError::Stopped { seat, stop }),
        }
    }
}

/// The position of a seat's stream, which comes after chance's.
#[inline]
fn stream_of(seat: Seat) -> usize {
    1 + seat.index()
}

fn check_count<G: Game>(deciders: &[impl Decider<G>]) -> Result<(), PlayError<G>> {
    match deciders.len() {
        given if given == G::SEATS => Ok(()),
        given => Err(PlayError::SeatCount { given }),
    }
}
