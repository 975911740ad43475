//! Looking for a better move than a given one, by playing plans out in many worlds.

use super::judge::Judge;
use super::plans::{self, Plan};
use super::playout::{self, Playout};
use super::round::Round;
use super::round_model::RoundModel;
use super::theory::Theory;
use super::trial::{Gain, Trial};
use super::worlds::{self, World};
use crate::policy::Memory;
use marble_core::{Action, Decision, Random, View};
use std::cmp::Reverse;

// The budget is a count, not a time, so that a seed gives the same game on any machine.
const WORLDS: usize = 192;
/// Against players of habit. Against skilled ones a playout is slower and gains less.
const PLAYOUTS: f32 = 2_000.0;
const PLAYOUTS_AGAINST_SKILL: f32 = 800.0;
/// The share of those for a pick, which has few options and little left to chance.
const SHARE_FOR_A_PICK: f32 = 0.5;

/// A theory with less than this share of the best one's weight would hardly get a world.
const UNLIKELY: f64 = 0.002;
/// The playouts from which a hint's figures are taken.
const APPRAISAL: usize = 200;

/// How many times the usual budget a search has.
#[derive(Clone, Copy, PartialEq)]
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
        let least = UNLIKELY * fitting.clone().map(|theory| theory.weight).fold(0.0, f64::max);
        let fitting = fitting.filter(|theory| theory.weight >= least);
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

    /// The best way to go on from this move.
    pub(super) fn plan_for(&self, action: Action, random: &mut Random) -> Option<Plan> {
        let plans = plans::beginning(self.view, action, self.skill() > 0.5);
        self.best_of(plans, self.budget() / 8, None, random)
    }

    /// The best rival to `first`, unless it is clear that none gains `margin` over it. The gain is
    /// measured in fresh playouts, as those that picked the rival out flatter it.
    pub(super) fn challenge(
        &self,
        first: Plan,
        margin: f32,
        random: &mut Random,
    ) -> Option<(Plan, Gain)> {
        let skill = self.skill();
        let others = plans::moves(self.view, skill, random)
            .into_iter()
            .filter(|&other| other != first.action);
        let plans = others.flat_map(|action| plans::beginning(self.view, action, skill > 0.5));
        let rival =
            self.best_of(plans.collect(), self.budget() * 3 / 4, Some((first, margin)), random)?;

        let mut trials = [first, rival].map(Trial::new);
        for world in self.worlds.iter().rev().cycle().take(self.budget() / 5) {
            self.try_each(&mut trials, world, random)?;
            // A review tells how large the gain is, so it does not stop once that is clearly enough.
            if self.effort == Effort::Play && trials[0].is_time_to_compare() {
                let gain = trials[1].gain_over(&trials[0].wins);
                if gain.clearly_exceeds(margin) || !gain.may_exceed(margin) {
                    break;
                }
            }
        }
        Some((rival, trials[1].gain_over(&trials[0].wins)))
    }

    pub(super) fn appraise(&self, plan: Plan, random: &mut Random) -> Option<Appraisal> {
        let (count, mut mean) = (APPRAISAL * self.effort as usize, Ending::default());
        for world in self.worlds.iter().cycle().take(count) {
            mean.add(self.ending(world, &self.playout(world, random), &plan)?, 1.0 / count as f32);
        }
        Some(Appraisal { action: plan.action, mean })
    }

    /// The most playouts for this decision.
    fn budget(&self) -> usize {
        let skill = self.skill();
        let playouts = PLAYOUTS * (1.0 - skill) + PLAYOUTS_AGAINST_SKILL * skill;
        let share = if self.view.asked() == Some(Decision::Pick) { SHARE_FOR_A_PICK } else { 1.0 };
        (playouts * share) as usize * self.effort as usize
    }

    /// Successive halving: each stage drops the worse half of the plans, and looks harder at the rest.
    /// A plan is dropped sooner once it is clearly behind the leader, or cannot gain a margin over the
    /// plan that is `to_beat`.
    fn best_of(
        &self,
        plans: Vec<Plan>,
        playouts: usize,
        to_beat: Option<(Plan, f32)>,
        random: &mut Random,
    ) -> Option<Plan> {
        let mut trials = Vec::from_iter(plans.into_iter().map(Trial::new));
        let mut to_beat = to_beat.map(|(plan, margin)| (Trial::new(plan), margin));
        // The shuffle breaks ties.
        random.shuffle(&mut trials);
        let (mut places, mut worlds) = (trials.len(), self.worlds.iter().cycle());
        let stages = places.next_power_of_two().ilog2() as usize;
        // The bits of numbers that are not negative are in the same order as the numbers.
        let rank = |trials: &mut [Trial]| {
            trials.sort_by_cached_key(|trial| Reverse(trial.total().to_bits()))
        };
        for _ in 0..stages {
            for world in worlds.by_ref().take(playouts / stages / places) {
                if trials.len() <= 1 {
                    break;
                }
                let first = to_beat.as_mut().map(|(trial, _)| trial);
                self.try_each(trials.iter_mut().chain(first), world, random)?;
                if trials[0].is_time_to_compare() {
                    rank(&mut trials);
                    let leader = trials.remove(0);
                    trials.retain(|trial| trial.gain_over(&leader.wins).may_exceed(0.0));
                    trials.insert(0, leader);
                    if let Some((first, margin)) = &to_beat {
                        trials.retain(|trial| trial.gain_over(&first.wins).may_exceed(*margin));
                    }
                }
            }
            rank(&mut trials);
            places = places.div_ceil(2);
            trials.truncate(places);
        }
        trials.first().map(|trial| trial.plan)
    }

    /// Tries every plan in one playout.
    fn try_each<'t>(
        &self,
        trials: impl IntoIterator<Item = &'t mut Trial>,
        world: &World,
        random: &mut Random,
    ) -> Option<()> {
        let playout = self.playout(world, random);
        for trial in trials {
            trial.wins.push(self.ending(world, &playout, &trial.plan)?.win_chance);
        }
        Some(())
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
