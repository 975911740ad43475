//! The one-round player. Its play never changes, because seeds depend on it.

use crate::lives::Lives;
use wgg_core::{Action, Decider, Game, Random, Stop, View, WarOfGods, opponent};

/// Sends its strongest card, on the pillar where the rolls that win the game in this round most
/// outnumber those that lose it. Ties are broken at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Decider<WarOfGods> for Greedy {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        choose(view, random).ok_or(Stop::NoMove)
    }

    fn listens(&self) -> bool {
        false
    }
}

pub(crate) fn choose(view: &View, random: &mut Random) -> Option<Action> {
    let seat = view.seat()?;
    random.best(WarOfGods::legal(view), |action| match *action {
        Action::Pillar(pillar) => {
            let wins = Lives::of(view.hands(), pillar).winning_rolls().map(i64::from);
            wins[seat] - wins[opponent(seat)]
        }
        Action::Send(card) => {
            let powers = view.hands()[seat][card];
            view.pillar().map_or(0, |pillar| powers[pillar].into())
        }
    })
}
