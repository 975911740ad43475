//! Marble Master's `expert` as release 0.1.0 had it. The benchmarks measure today's against it, so
//! its play must never change.
//!
//! - It keeps a `theory` for each way that the roles could have been dealt. A theory holds evidence
//!   of how each opponent plays (`habits`) and places cards (`layouts`). `learning` updates it.
//! - To decide, it draws `worlds`: guesses at the secrets that fit the `round` so far.
//! - The `search` tries each move in those worlds. A `playout` finishes the round, and the
//!   `outlook` estimates the chance to win from there.
//!
//! The only operations on floats are `+ - * /` and `sqrt`, which give the same bits on every
//! platform.

mod greedy;
mod habits;
mod layouts;
mod learning;
mod outlook;
mod playout;
mod round;
mod round_model;
mod search;
mod theory;
mod weights;
mod worlds;

use marble_core::{Action, Decider, Event, MarbleMaster, Random, Rules, Seat, Stop, View};
use round::Round;
use theory::Theory;

/// It learns its opponents' habits within a game and searches, but never mixes its choices.
#[derive(Clone, Debug, Default)]
pub struct FirstExpert {
    memory: Option<Memory>,
}

#[derive(Clone, Debug)]
struct Memory {
    /// As the present round began.
    theories: Vec<Theory>,
    round: Round,
}

impl Decider<MarbleMaster> for FirstExpert {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let (random, round) = (&mut random.fork(), Round::of(view).ok_or(Stop::NoMove)?);
        let up_to_date = self.memory.as_ref().filter(|memory| memory.round == round);
        let remembered =
            up_to_date.and_then(|memory| search::best(view, &round, &memory.theories, random));
        remembered
            .or_else(|| search::best(view, &round, &Theory::all(), random))
            .ok_or(Stop::NoMove)
    }

    fn start(&mut self, seat: Seat, rules: &Rules, _: &mut Random) -> Result<(), Stop> {
        self.memory = Some(Memory { theories: Theory::all(), round: Round::first(seat, *rules) });
        Ok(())
    }

    fn observe(&mut self, event: &Event) -> Result<(), Stop> {
        let Some(Memory { theories, round }) = &mut self.memory else { return Ok(()) };
        round.known.observe(event);
        if let Event::Exchanged { .. } = event {
            theories.retain_mut(|theory| round.fits(theory.roles) && theory.learn(round).is_some());
            Theory::rescale(theories);
        }
        Ok(())
    }
}
