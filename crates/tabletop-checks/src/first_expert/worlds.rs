//! Guesses at all the secrets, each as likely as the round so far makes it.

use super::habits::{Topic, holder};
use super::round_model::RoundModel;
use super::weights::resample;
use marble_core::{Card, MarbleMaster, Random, Role};

/// A game at the expert's decision, and how its opponents play in it.
#[derive(Clone)]
pub(super) struct World<'a> {
    pub(super) game: MarbleMaster,
    /// By slot: as they lie now, or as they are about to be placed.
    pub(super) cards: [Card; 7],
    /// The chance that Masters will go on putting the best card on top.
    pub(super) obviousness: f64,
    pub(super) model: &'a RoundModel<'a>,
}

/// About `count` worlds, or none if no theory fits the round.
///
/// Replaying a round is slow, so this works in two steps. It first weighs every placement and swap
/// without regard to the picks, and draws from those. It then replays only the ones that it drew,
/// weighs them by the picks, and draws again.
pub(super) fn draw<'a>(
    all: &'a [RoundModel<'a>],
    count: usize,
    random: &mut Random,
) -> Vec<World<'a>> {
    let is_pick = |topic| matches!(topic, Topic::BlindPick | Topic::SightedPick);
    let mut guesses = Vec::new();
    for (at, model) in all.iter().enumerate() {
        // Before any card has shown, drawing placements is much quicker than listing them all.
        let few = model.draw_placements(count / 2, random);
        for swap in model.round.possible_swaps(holder(model.roles, Role::Seer)) {
            // The order, swap and targets are as likely under one placement as under another.
            let mut shared = None;
            let mut weigh = |cards, chance: f64| {
                let shared = *shared.get_or_insert_with(|| {
                    let mut weight = model.weight;
                    model.replay(cards, swap, random, |_, topic, _, chance| {
                        weight *=
                            if topic == Topic::Place || is_pick(topic) { 1.0 } else { chance };
                    });
                    weight
                });
                guesses.push(((at as u8, cards, swap), shared * chance));
            };
            match &few {
                Some(few) => few.iter().for_each(|&cards| weigh(cards, 1.0 / few.len() as f64)),
                None => model.each_placement(swap, &mut weigh),
            }
        }
    }
    let replayed = resample(&guesses, count, random).into_iter().filter_map(|(at, cards, swap)| {
        let (model, mut weight) = (&all[usize::from(at)], 1.0);
        let game = model.replay(cards, swap, random, |_, topic, _, chance| {
            weight *= if is_pick(topic) { chance } else { 1.0 };
        })?;
        Some((
            World {
                cards: game.cards().unwrap_or(cards),
                obviousness: model.obviousness(cards),
                game,
                model,
            },
            weight,
        ))
    });
    let replayed: Vec<_> = replayed.collect();
    resample(&replayed, count, random)
}
