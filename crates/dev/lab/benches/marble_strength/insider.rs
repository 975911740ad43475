//! A bot that is told how its opponents play. What it wins suggests the most that can be won against them.
//!
//! It guesses the secrets by playing the round again with the real opponents until its own view comes
//! up. It then tries every legal move, all 5,040 placements included, and judges the endings with win
//! chances that were trained against those opponents.

use marble_bots::Greedy;
use marble_bots::policy::Policy;
use marble_core::{
    Action, Decider, Decision, Game, MarbleMaster, Move, Random, Role, Rules, Seat, Stop, Turn,
    View,
};

const WORLDS: usize = 200;
/// Each stage of the search has about this many playouts, and keeps a quarter of the moves.
const PLAYOUTS: usize = 8_000;

pub(crate) struct Insider<D> {
    /// It must go by its view alone.
    opponent: D,
    judge: Policy,
}

impl<D: Decider<MarbleMaster>> Insider<D> {
    pub(crate) fn new(opponent: D, judge: &Policy) -> Self {
        Self { opponent, judge: judge.clone() }
    }

    /// Plays on until `own` has no move for this bot, or the round is over.
    fn play(
        &mut self,
        game: &mut MarbleMaster,
        random: &mut Random,
        mut own: impl FnMut(&View, &mut Random) -> Option<Action>,
    ) {
        let rounds = game.rounds();
        while let (Turn::Seat(seat), true) = (game.turn(), game.rounds() == rounds) {
            let view = game.view(seat);
            let action = if Some(seat) == self.judge.seat {
                own(&view, random)
            } else {
                self.opponent.decide(&view, random).ok()
            };
            if action
                .is_none_or(|action| game.apply(Move::Seat(seat, action), &mut |_, _| ()).is_err())
            {
                return;
            }
        }
    }

    fn world(&mut self, view: &View, me: Seat, random: &mut Random) -> MarbleMaster {
        loop {
            let mut roles = Role::ALL;
            random.shuffle(&mut roles);
            if Some(roles[me]) != view.role() {
                continue;
            }
            let game =
                MarbleMaster::after_rounds(*view.rules(), view.round() - 1, view.marbles(), roles);
            let mut game = game.expect("the game is not over");
            self.play(&mut game, random, |then, _| match then.asked()? {
                Decision::Place => view.placed().map(Action::Place),
                Decision::Order => view.order().try_into().ok().map(Action::Order),
                Decision::Swap => view.swapped().map(|swap| Action::Swap(swap.slots)),
                Decision::Target => view.targets().map(Action::Target),
                Decision::Pick => None,
            });
            if game.view(me) == *view {
                return game;
            }
        }
    }

    /// Later in the round it keeps the Gambler's role, and otherwise plays as `greedy` does.
    fn win_chance(&mut self, world: &MarbleMaster, me: Seat, action: Action, luck: &Random) -> f32 {
        let (mut game, mut first) = (world.clone(), Some(action));
        self.play(&mut game, &mut luck.clone(), |view, random| {
            first.take().or_else(|| match view.asked()? {
                Decision::Target => MarbleMaster::legal(view)
                    .find(|action| matches!(action, Action::Target(seats) if !seats.contains(me))),
                _ => Greedy.decide(view, random).ok(),
            })
        });
        self.judge.win_chances(&game, world.marbles())[me]
    }
}

impl<D: Decider<MarbleMaster>> Decider<MarbleMaster> for Insider<D> {
    fn decide(&mut self, view: &View, random: &mut Random) -> Result<Action, Stop> {
        let me = view.seat().ok_or(Stop::NoMove)?;
        let worlds: Vec<_> = (0..WORLDS).map(|_| self.world(view, me, random)).collect();
        let mut trials: Vec<_> = MarbleMaster::legal(view).map(|action| (action, 0.0f32)).collect();
        while trials.len() > 1 {
            for world in worlds.iter().cycle().take((PLAYOUTS / trials.len()).clamp(6, 600)) {
                let luck = random.fork();
                trials
                    .iter_mut()
                    .for_each(|(action, wins)| *wins += self.win_chance(world, me, *action, &luck));
            }
            trials.sort_by(|a, b| b.1.total_cmp(&a.1));
            trials.truncate(trials.len().div_ceil(4));
        }
        Ok(trials[0].0)
    }

    fn start(&mut self, seat: Seat, _: &Rules, _: &mut Random) -> Result<(), Stop> {
        self.judge.seat = Some(seat);
        Ok(())
    }
}
