//! Guesses at all the secrets, each as likely as the round so far makes it.

use super::evidence::Support;
use super::habits::{ByHabit, Topic, holder};
use super::layouts::OBVIOUS;
use super::opponents::product;
use super::round_model::RoundModel;
use crate::policy::Placements;
use crate::policy::weighted::{self, fraction};
use marble_core::{Card, MarbleMaster, Pair, Random, Role, SEATS, Slot};
use std::collections::BTreeMap;

/// A game at the expert's decision.
#[derive(Clone)]
pub(super) struct World {
    pub(super) game: MarbleMaster,
    /// By slot: as they lie now, or as they are about to be placed.
    pub(super) cards: [Card; 7],
    /// Which of the models it follows.
    pub(super) model: usize,
    pub(super) opposition: Opposition,
}

/// The kinds of table, at which a role or a lead is worth different amounts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opposition {
    /// Masters put the best card on top, where whoever goes first can take it.
    Obvious,
    Habitual,
    Skilled,
}

/// All of a world but the cards that nobody has shown.
#[derive(Clone, Copy, PartialEq)]
struct Guess {
    model: usize,
    swap: Option<Pair<Slot>>,
    /// The Master's habit, unless the expert is the Master.
    habit: Option<usize>,
}

/// For the multipliers that must have been placed, each habit's chance of placing them so. Most swaps
/// touch no card that has been seen, and so share an entry.
type Fits = BTreeMap<[Option<i16>; 7], ByHabit>;

/// About `count` worlds, or none if no model fits the round. Each model also learns what the round has
/// shown of the opponents.
///
/// Replaying a round is slow, so this works in two steps. It first weighs every swap and way of placing
/// without regard to the picks, and draws from those. It then replays only the ones that it drew,
/// weighs them by the picks, and draws again.
pub(super) fn draw(models: &mut [RoundModel], count: usize, random: &mut Random) -> Vec<World> {
    let mut guesses = Vec::new();
    for (at, model) in models.iter().enumerate() {
        let mut fits = Fits::new();
        for swap in model.round.possible_swaps(holder(model.roles, Role::Seer)) {
            let guess = Guess { model: at, swap, habit: None };
            add_guesses(model, guess, &mut fits, random, &mut guesses);
        }
    }
    let (mut supports, mut replayed) = (vec![Support::default(); models.len()], Vec::new());
    for copies in resample(&guesses, count, random).chunk_by(Guess::eq) {
        let (guess, model) = (copies[0], &models[copies[0].model]);
        let Some(placed) = model.placed(guess.swap) else { continue };
        let given = |habit: usize| model.layouts[habit].given(&model.round.known.rules, placed).0;
        let layout = guess.habit.map(|habit| (habit, given(habit)));
        for _ in copies {
            replayed.extend(complete(model, guess, &layout, &mut supports[guess.model], random));
        }
    }
    for (model, support) in
        models.iter_mut().zip(&supports).filter(|(_, support)| support.total > 0.0)
    {
        model.update(support);
    }
    let mut worlds = resample(&replayed, count, random);
    for world in worlds.iter_mut().filter(|world| world.opposition == Opposition::Habitual) {
        if fraction(random.word()) < models[world.model].opponents.skill {
            world.opposition = Opposition::Skilled;
        }
    }
    random.shuffle(&mut worlds);
    worlds
}

fn is_pick(topic: Topic) -> bool {
    matches!(topic, Topic::BlindPick | Topic::SightedPick)
}

/// Adds `guess` with each habit of the Master's, and their weights.
fn add_guesses(
    model: &RoundModel,
    guess: Guess,
    fits: &mut Fits,
    random: &mut Random,
    guesses: &mut Vec<(Guess, f64)>,
) -> Option<()> {
    let (rules, placed) = (&model.round.known.rules, model.placed(guess.swap)?);
    // The order, swap and targets are as likely under one placement as under another.
    let (_, observations) = model.replay(rules.cards_for(placed)?, guess.swap, random)?;
    let shared =
        observations.iter().filter(|seen| seen.topic != Topic::Place && !is_pick(seen.topic));
    let weight = model.weight * product(shared.map(|seen| seen.chance));
    if model.master() == model.round.me {
        guesses.push((guess, weight));
        return Some(());
    }
    let habits = model.opponents.habits[model.master()][Topic::Place as usize];
    let by_habit = || model.layouts.each_ref().map(|layout| layout.given(rules, placed).1);
    let fits = fits.entry(placed).or_insert_with(by_habit);
    for (habit, (&fit, chance)) in fits.iter().zip(habits).enumerate() {
        let weight = weight * (f64::from(chance) * f64::from(fit));
        guesses.push((Guess { habit: Some(habit), ..guess }, weight));
    }
    Some(())
}

/// Draws the rest of the cards, and weighs the world by the picks. `layout` is the guess's habit, with
/// those of its placements that fit the round.
fn complete(
    model: &RoundModel,
    guess: Guess,
    layout: &Option<(usize, Placements)>,
    support: &mut Support,
    random: &mut Random,
) -> Option<(World, f64)> {
    let (cards, placing) = match layout {
        Some((habit, placements)) => (placements.draw(random), *habit),
        None => {
            let other =
                SEATS[(model.round.me.index() + 1 + random.below(3) as usize) % SEATS.len()];
            let habits = &model.opponents.habits[other][Topic::Place as usize];
            let cards = model.round.known.rules.cards_for(model.placed(guess.swap)?)?;
            (cards, weighted::index(habits, random.word()))
        }
    };
    let (game, observations) = model.replay(cards, guess.swap, random)?;
    let weight =
        product(observations.iter().filter(|seen| is_pick(seen.topic)).map(|seen| seen.chance));
    support.add(&observations, weight);
    // Whether they are skilled is drawn later, when the model has learned from every world.
    let opposition =
        if OBVIOUS.contains(&placing) { Opposition::Obvious } else { Opposition::Habitual };
    Some((
        World { cards: game.cards().unwrap_or(cards), game, model: guess.model, opposition },
        weight,
    ))
}

/// About `count` items in proportion to their weights, taken at even steps: that is far less
/// noisy than separate draws.
fn resample<T: Clone>(items: &[(T, f64)], count: usize, random: &mut Random) -> Vec<T> {
    let step = items.iter().map(|(_, weight)| weight).sum::<f64>() / count as f64;
    let (mut taken, mut until_next) =
        (Vec::with_capacity(count), step * f64::from(fraction(random.word())));
    for (item, weight) in items {
        until_next -= weight;
        while until_next < 0.0 && taken.len() < count {
            taken.push(item.clone());
            until_next += step;
        }
    }
    taken
}
