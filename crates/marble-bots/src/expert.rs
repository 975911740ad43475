//! The player that learns its opponents and searches.
//!
//! - It keeps a `theory` for each way that the roles could have been dealt. A theory holds evidence
//!   of how each opponent plays (`habits`) and places cards (`layouts`). `learning` updates it.
//! - To decide, it draws `worlds`: guesses at the secrets that fit the `round` so far.
//! - The `search` tries each move in those worlds. A `playout` finishes the round, and the
//!   `outlook` estimates the chance to win from there.
//!
//! The only operations on floats are `+ - * /` and `sqrt`, which give the same bits on every
//! platform.

mod habits;
mod layouts;
mod learning;
mod outlook;
mod playout;
mod reason;
mod round;
mod round_model;
mod search;
mod theory;
mod weights;
mod worlds;

use marble_core::{
    Action, Advice, Advisor, Decider, Event, MarbleMaster, Random, Rules, Seat, Stop, View,
};
use round::Round;
use theory::Theory;

/// Infers the hidden roles and cards, learns how these opponents play in this game, and searches
/// for the move most likely to win it. It is deterministic within a release, and may get
/// stronger in a later one.
///
/// It plays best when it is given `start` and every event. Without them it goes by the view.
///
/// ```
/// # use marble_bots::Expert;
/// # use marble_core::{Action, MarbleMaster, Role, Rules, SEATS, Table};
/// let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL)?;
/// let advice = Table::new(game, 42).advise(SEATS[2], &Expert::default()).unwrap();
/// assert!(matches!(advice.action, Action::Place(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Expert {
    memory: Option<Memory>,
}

#[derive(Clone, Debug)]
struct Memory {
    /// As the present round began.
    theories: Vec<Theory>,
    round: Round,
}

impl Decider<MarbleMaster> for Expert {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        self.advise(view, random).map(|advice| advice.action).ok_or(Stop::NoMove)
    }

    /// A decision takes one fork from the seat's stream, so there is no need to search again.
    fn catch_up(&mut self, _: &View, random: &mut Random) -> Result<(), Stop> {
        random.fork();
        Ok(())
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

impl Advisor<MarbleMaster> for Expert {
    fn advise(&self, view: &View, random: &mut Random) -> Option<Advice<Action>> {
        let (random, round) = (&mut random.fork(), Round::of(view)?);
        let up_to_date = self.memory.as_ref().filter(|memory| memory.round == round);
        let remembered =
            up_to_date.and_then(|memory| search::best(view, &round, &memory.theories, random));
        let result = remembered.or_else(|| search::best(view, &round, &Theory::all(), random))?;
        Some(Advice::new(result.action, result.win_chance, reason::explain(view, &result)))
    }
}
