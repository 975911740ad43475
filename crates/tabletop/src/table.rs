//! A game with its random streams: played to the end, or a step at a time.

mod person;
mod saved;
mod steps;

use crate::step::{tell_each, tell_event, tell_outcome};
use crate::{Audience, Decider, Game, Move, Outcome, PlayError, Random, Seat, Turn};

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
        self.play_watched(deciders, |_| ())
    }

    /// Like [`play`](Self::play), and shows each move to `watch`. Allocates nothing.
    #[inline]
    pub fn play_watched<D: Decider<G>>(
        &mut self,
        deciders: &mut [D],
        mut watch: impl FnMut(&Move<G>),
    ) -> Result<Outcome, PlayError<G>> {
        let never_stop = |played: &Move<G>| {
            watch(played);
            false
        };
        Ok(self.play_until(deciders, never_stop)?.expect("nothing stops the game"))
    }

    /// Like [`play_watched`](Self::play_watched), but leaves the game unfinished as soon as `stop`
    /// returns true for a move that did not end it. The result is then `None`.
    #[inline]
    pub fn play_until<D: Decider<G>>(
        &mut self,
        deciders: &mut [D],
        stop: impl FnMut(&Move<G>) -> bool,
    ) -> Result<Option<Outcome>, PlayError<G>> {
        self.start(deciders)?;
        // When no decider listens, the compiler can leave out the work of building events.
        if deciders.iter().any(D::listens) {
            self.play_moves(deciders, stop, |all, to, event| tell_event(all, to, event))
        } else {
            self.play_moves(deciders, stop, |_, _, _| Ok(()))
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

    #[inline]
    fn play_moves<D: Decider<G>>(
        &mut self,
        deciders: &mut [D],
        mut stop: impl FnMut(&Move<G>) -> bool,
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
                // One decider's failure does not keep the event from the others.
                if let (Err(error), Ok(())) = (tell(deciders, audience, &event), &told) {
                    told = Err(error);
                }
            });
            applied.map_err(|why| PlayError::Illegal { played, why })?;
            let stops = stop(&played);
            if let Err(error) = told {
                if let Some(outcome) = self.turn().outcome() {
                    _ = tell_outcome(deciders, outcome);
                }
                return Err(error);
            }
            if stops {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self) -> Result<Move<G>, PlayError<G>> {
        match self.game.draw(&mut self.streams[0]) {
            Some(chance) => Ok(Move::Chance(chance)),
            None => Err(PlayError::NotDue),
        }
    }

    #[inline]
    fn decide(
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
