//! A seat that a person plays, and so has no decider.

use super::{Table, stream_of};
use crate::{Advice, Advisor, Decider, Game, Interactive, Outcome, PlayError, Random};
use crate::{Seat, Step, Stop};

impl<G: Game> Table<G> {
    /// Makes a person's move. Unlike [`act`](Self::act), it also moves the seat's stream on as a
    /// decision of `expert`'s would. So each hint has fresh random numbers, and a person who
    /// always takes the hint plays the game that `expert` would have.
    ///
    /// It fails with [`PlayError::Illegal`] if the move is refused. The table is then unchanged.
    pub fn submit(&mut self, seat: Seat, action: G::Action) -> Result<Step<G>, PlayError<G>> {
        let step = self.act(seat, action)?;
        skip_decision(&mut self.streams[stream_of(seat)]);
        Ok(step)
    }
}

impl<G: Interactive> Table<G> {
    /// What `advisor` would do for `seat`, or `None` if the seat has no move to choose. Asking
    /// changes nothing.
    pub fn advise(
        &self,
        seat: Seat,
        advisor: &(impl Advisor<G> + ?Sized),
    ) -> Option<Advice<G::Action>> {
        let view = self.game.simultaneous_view(seat).unwrap_or_else(|| self.view(seat));
        advisor.advise(&view, &mut self.streams.get(stream_of(seat))?.clone())
    }
}

/// Uses up what one decision of `expert` takes from its stream, which is one fork.
fn skip_decision(random: &mut Random) {
    random.fork();
}

/// In a list of deciders, `None` is a person's seat. It hears nothing and has no move to make, and
/// its recorded moves are caught up as [`Table::submit`] made them.
impl<G: Game, D: Decider<G>> Decider<G> for Option<D> {
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
        self.as_mut().map_or(Err(Stop::NoMove), |bot| bot.decide(view, random))
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.as_mut().map_or(Ok(()), |bot| bot.start(seat, rules, random))
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        self.as_mut().map_or(Ok(()), |bot| bot.observe(event))
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.as_mut().map_or(Ok(()), |bot| bot.end(outcome))
    }

    fn close(&mut self) -> Result<(), Stop> {
        self.as_mut().map_or(Ok(()), D::close)
    }

    fn catch_up(&mut self, view: &G::View, random: &mut Random) -> Result<(), Stop> {
        match self {
            Some(bot) => bot.catch_up(view, random)?,
            None => skip_decision(random),
        }
        Ok(())
    }

    fn listens(&self) -> bool {
        self.as_ref().is_some_and(D::listens)
    }
}
