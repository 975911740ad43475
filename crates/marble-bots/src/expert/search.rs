//! Looking for a better move than a given one, by playing plans out in many worlds.

use super::judge::Judge;
use super::plans::{self, Plan};
use super::playout::{self, Playout};
use super::round::Round;
use super::round_model::RoundModel;
use super::theory::Theory;
use super::worlds::{self, World};
use crate::policy::Memory;
use marble_core::{Action, Decision, Random, View};

// The budget is a count, not a time, so that a seed gives the same game on any machine.
const WORLDS: usize = 400;
/// Against players of habit. Against skilled ones a playout is slower and gains less.
const PLAYOUTS: f32 = 3_200.0;
const PLAYOUTS_AGAINST_SKILL: f32 = 900.0;
/// The share of those for a pick, which has few options and little left to chance.
const SHARE_FOR_A_PICK: f32 = 0.5;

/// How many times the usual budget a search has.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Play = 1,
    Review = 8,
}

pub(super) struct Search<'a> {
    view: &'a View,
    models: Vec<RoundModel<'a>>,
    worlds: Vec<World>,
    judge: Judge,
    /// By slot, what the expert expects of a card that it has not seen.
    estimates: [i32; 7],
    effort: Effort,
}

/// How a round ends for the expert, or the mean of several.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    pub(super) win_chance: f32,
    pub(super) reward: f32,
    pub(super) keeps_role: f32,
}

impl Ending {
    /// Adds `share` of another.
    fn add(&mut self, other: Self, share: f32) {
        self.win_chance += share * other.win_chance;
        self.reward += share * other.reward;
        self.keeps_role += share * other.keeps_role;
    }
}

/// A move, and how the round ends after it on average.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub(super) action: Action,
    pub(super) mean: Ending,
}

/// A move and the best of the others.
pub(super) struct Contest {
    pub(super) first: Appraisal,
    pub(super) rival: Appraisal,
    /// The standard error of the [gain](Self::gain).
    pub(super) error: f32,
}

impl Contest {
    /// How much likelier the rival is to win.
    pub(super) fn gain(&self) -> f32 {
        self.rival.mean.win_chance - self.first.mean.win_chance
    }
}

impl<'a> Search<'a> {
    /// `None` if none of the theories fits the round.
    pub(super) fn new(
        view: &'a View,
        round: &'a Round,
        theories: &[Theory],
        effort: Effort,
        random: &mut Random,
    ) -> Option<Self> {
        let fitting = theories.iter().filter(|theory| round.fits(theory.roles));
        let mut models: Vec<_> =
            fitting.filter_map(|theory| RoundModel::new(round, theory)).collect();
        let worlds = worlds::draw(&mut models, WORLDS * effort as usize, random);
        if worlds.is_empty() {
            return None;
        }
        let estimates = playout::estimates(view.rules(), worlds.iter().map(|world| world.cards));
        Some(Self {
            view,
            judge: Judge::new(&models, &worlds, random),
            models,
            worlds,
            estimates,
            effort,
        })
    }

    /// What the expert remembers, which is the same under every theory.
    pub(super) fn memory(&self) -> &Memory {
        &self.models[0].memories[self.models[0].round.me]
    }

    /// The chance that an opponent is skilled.
    pub(super) fn skill(&self) -> f32 {
        let skills = self.worlds.iter().map(|world| self.models[world.model].opponents.skill);
        skills.sum::<f32>() / self.worlds.len() as f32
    }

    /// Finds the best rival to `first`. The two then meet in fresh playouts, as those that picked the
    /// rival out flatter it.
    pub(super) fn challenge(&self, first: Action, random: &mut Random) -> Option<Contest> {
        let skill = self.skill();
        let playouts = PLAYOUTS * (1.0 - skill) + PLAYOUTS_AGAINST_SKILL * skill;
        let share = if first.decision() == Decision::Pick { SHARE_FOR_A_PICK } else { 1.0 };
        let playouts = (playouts * share) as usize * self.effort as usize;
        let beginning = |action| plans::beginning(self.view, action, skill > 0.5);
        let others =
            plans::moves(self.view, skill, random).into_iter().filter(|&other| other != first);
        let rival = self.best_of(others.flat_map(beginning).collect(), playouts * 3 / 4, random)?;
        let plans = [self.best_of(beginning(first), playouts / 8, random)?, rival];

        let (count, mut means, mut squares) = (playouts / 8, [Ending::default(); 2], 0.0);
        for world in self.worlds.iter().rev().cycle().take(count) {
            let playout = self.playout(world, random);
            let endings = [
                self.ending(world, &playout, &plans[0])?,
                self.ending(world, &playout, &plans[1])?,
            ];
            means
                .iter_mut()
                .zip(endings)
                .for_each(|(mean, ending)| mean.add(ending, 1.0 / count as f32));
            let gain = endings[1].win_chance - endings[0].win_chance;
            squares += gain * gain / count as f32;
        }
        let [first, rival] =
            [0, 1].map(|at| Appraisal { action: plans[at].action, mean: means[at] });
        let gain = rival.mean.win_chance - first.mean.win_chance;
        Some(Contest {
            first,
            rival,
            error: ((squares - gain * gain).max(0.0) / count as f32).sqrt(),
        })
    }

    /// Successive halving: each stage drops the worse half of the plans, and looks harder at the rest.
    fn best_of(&self, plans: Vec<Plan>, playouts: usize, random: &mut Random) -> Option<Plan> {
        let mut trials: Vec<_> = plans.into_iter().map(|plan| (plan, 0.0f32)).collect();
        // The shuffle breaks ties.
        random.shuffle(&mut trials);
        let stages = trials.len().next_power_of_two().ilog2() as usize;
        let mut worlds = self.worlds.iter().cycle();
        for _ in 0..stages {
            for world in worlds.by_ref().take(playouts / stages / trials.len()) {
                let playout = self.playout(world, random);
                for (plan, wins) in &mut trials {
                    *wins += self.ending(world, &playout, plan)?.win_chance;
                }
            }
            trials.sort_by(|a, b| b.1.total_cmp(&a.1));
            trials.truncate(trials.len().div_ceil(2));
        }
        trials.first().map(|&(plan, _)| plan)
    }

    fn playout<'b>(&'b self, world: &'b World, random: &mut Random) -> Playout<'b> {
        let (model, luck) = (&self.models[world.model], playout::luck(random));
        let habits = &model.opponents.habits;
        Playout {
            game: &world.game,
            cards: world.cards,
            model,
            habits,
            estimates: self.estimates,
            luck,
        }
    }

    fn ending(&self, world: &World, playout: &Playout, plan: &Plan) -> Option<Ending> {
        let (me, (game, rewards)) = (self.view.seat()?, playout.run(plan)?);
        Some(Ending {
            win_chance: self.judge.win_chance(world, &game),
            reward: rewards[me] as f32,
            keeps_role: f32::from(Some(game.roles()?[me]) == self.view.role()),
        })
    }
}
