//! The player that is hard to read, and reads its opponents.
//!
//! It draws each move from the mixed strategy that self-play learned, and plays another only if a
//! search shows that to be better. The more its opponents look like skilled players, who would punish
//! a pattern, the larger the gain that it asks for.
//!
//! - Its `knowledge` has a `theory` for each way that the roles could have been dealt. A theory holds
//!   evidence of how each opponent plays (`habits`) and places cards (`layouts`). `learning` updates
//!   it, and `opponents` is what follows from it.
//! - To decide, it draws `worlds`: guesses at the secrets that fit the `round` so far.
//! - The `search` tries `plans` in those worlds. A `playout` finishes the round, and the `judge`
//!   estimates the chance to win from there. A `trial` of a plan ends once its result is clear.
//!
//! The only operations on floats here are `+ - * /` and `sqrt`, which give the same bits on every
//! platform.

mod evidence;
mod habits;
mod judge;
mod knowledge;
mod layouts;
mod learning;
mod opponents;
mod outlook;
mod plans;
mod playout;
mod reason;
mod round;
mod round_model;
mod search;
mod theory;
mod trial;
mod worlds;

use crate::policy::Policy;
use knowledge::Knowledge;
use marble_core::{Action, Advice, Advisor, Decider, Decision, Event, Improvement, MarbleMaster};
use marble_core::{Random, Rules, Seat, Stop, View};
use plans::Plan;
use round::Round;
use search::{Effort, Search};
use theory::Theory;

/// Against skilled opponents, the chance to win that another move must gain over the policy's.
const MARGIN: f32 = 0.008;
/// The same for a placement, where a pattern would give the most away.
const PLACING_MARGIN: f32 = 0.12;
/// A search so seldom finds a gain this large that none is made for it.
const OUT_OF_REACH: f32 = 0.1;
/// The least gain that a review reports.
const WORTH_TELLING: f32 = 0.02;

/// Mixes its choices so that knowing it well gains little, infers the hidden roles and cards, and
/// takes advantage of opponents who show habits. It is deterministic within a release, and may get
/// stronger in a later one.
///
/// It plays best when it is given `start` and every event. Without them it goes by the view.
#[derive(Clone, Debug, Default)]
pub struct Expert {
    knowledge: Option<Knowledge>,
}

impl Expert {
    fn search<'a>(
        &self,
        view: &'a View,
        round: &'a Round,
        effort: Effort,
        random: &mut Random,
    ) -> Option<Search<'a>> {
        let up_to_date = self.knowledge.as_ref().filter(|knowledge| knowledge.round == *round);
        let mut search = |theories: &[Theory]| Search::new(view, round, theories, effort, random);
        up_to_date
            .and_then(|knowledge| search(knowledge.theories()))
            .or_else(|| search(&Theory::all()))
    }
}

fn choose(view: &View, search: &Search, random: &mut Random) -> Option<Plan> {
    let drawn = Policy::learned().draw(view, search.memory(), random)?;
    let first = search.plan_for(drawn, random)?;
    // The square keeps the margin small until it is fairly sure of their skill.
    let caution = search.skill() * search.skill();
    let margin =
        caution * if drawn.decision() == Decision::Place { PLACING_MARGIN } else { MARGIN };
    if margin > OUT_OF_REACH {
        return Some(first);
    }
    Some(match search.challenge(first, margin, random) {
        Some((rival, gain)) if gain.mean > margin + caution * gain.error / 2.0 => rival,
        _ => first,
    })
}

impl Decider<MarbleMaster> for Expert {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let (random, round) = (&mut random.fork(), Round::of(view).ok_or(Stop::NoMove)?);
        let search = self.search(view, &round, Effort::Play, random).ok_or(Stop::NoMove)?;
        choose(view, &search, random).map(|plan| plan.action).ok_or(Stop::NoMove)
    }

    /// A decision takes one fork from the seat's stream, so there is no need to search again.
    fn catch_up(&mut self, _: &View, random: &mut Random) -> Result<(), Stop> {
        random.fork();
        Ok(())
    }

    fn start(&mut self, seat: Seat, rules: &Rules, _: &mut Random) -> Result<(), Stop> {
        self.knowledge = Some(Knowledge::new(seat, *rules));
        Ok(())
    }

    fn observe(&mut self, event: &Event) -> Result<(), Stop> {
        if let Some(knowledge) = &mut self.knowledge {
            knowledge.observe(event);
        }
        Ok(())
    }
}

impl Advisor<MarbleMaster> for Expert {
    fn advise(&self, view: &View, random: &mut Random) -> Option<Advice<Action>> {
        let (random, round) = (&mut random.fork(), Round::of(view)?);
        let search = self.search(view, &round, Effort::Play, random)?;
        let plan = choose(view, &search, random)?;
        Some(reason::advice(view, &search.appraise(plan, random)?))
    }

    fn improve_on(
        &self,
        view: &View,
        played: Action,
        random: &mut Random,
    ) -> Option<Improvement<Action>> {
        view.check(played).ok()?;
        let (random, round) = (&mut random.fork(), Round::of(view)?);
        let search = self.search(view, &round, Effort::Review, random)?;
        let (rival, gain) =
            search.challenge(search.plan_for(played, random)?, WORTH_TELLING, random)?;
        if gain.mean <= WORTH_TELLING.max(3.0 * gain.error) {
            return None;
        }
        let better = search.appraise(rival, random)?;
        // The two figures are from different playouts.
        let gain = gain.mean.min(better.mean.win_chance);
        Some(Improvement::new(reason::advice(view, &better), gain.into()))
    }
}
