//! Choosing among plans by playing each out in many worlds.

use super::greedy;
use super::habits::Habit;
use super::outlook::Outlook;
use super::playout::{Plan, Playout, RandomDraws};
use super::round::Round;
use super::round_model::RoundModel;
use super::theory::Theory;
use super::worlds::{self, World};
use marble_core::{Action, Decision, Game, MarbleMaster, Random, View};

// The budget is a count, not a time, so that a seed gives the same game on any machine.
const WORLDS: usize = 500;
const PLAYOUTS: usize = 4_500;
/// How many of the 5,040 placements are tried. They are drawn afresh each time, which also makes
/// the expert's placing hard to predict.
const PLACEMENTS: usize = 96;

struct Trial {
    plan: Plan,
    wins: f64,
}

/// `None` if none of the theories fits the round.
pub(super) fn best(
    view: &View,
    round: &Round,
    theories: &[Theory],
    random: &mut Random,
) -> Option<Action> {
    let fitting = || theories.iter().filter(|theory| round.fits(theory.roles));
    let likeliest = random.best(fitting(), |theory| theory.weight)?;
    let if_obvious = Outlook::new(round, likeliest, true, random)?;
    let if_not = Outlook::new(round, likeliest, false, random)?;
    let models: Vec<_> = fitting().map(|theory| RoundModel::new(round, theory)).collect();
    let worlds = worlds::draw(&models, WORLDS, random);
    let placements: Vec<_> = worlds.iter().map(|world| world.cards).collect();
    let playout = Playout::new(&worlds.first()?.game, round.me, &placements);

    let mut trials: Vec<_> = plans(view, random).into_iter().map(Trial::new).collect();
    // The shuffle breaks ties. Each stage then drops the worse half and looks harder at the rest.
    random.shuffle(&mut trials);
    let stages = trials.len().next_power_of_two().ilog2().max(1) as usize;
    let mut worlds = worlds.iter().cycle();
    for _ in 0..stages {
        for World { game, model, cards, obviousness } in
            worlds.by_ref().take(PLAYOUTS / stages / trials.len())
        {
            let draws = RandomDraws::new(*cards, random);
            for trial in &mut trials {
                let mut game = game.clone();
                playout.run(&mut game, &model.habits, &trial.plan, &draws)?;
                trial.wins += obviousness * if_obvious.win_chance(&game)
                    + (1.0 - obviousness) * if_not.win_chance(&game);
            }
        }
        trials.sort_by(|a, b| b.wins.total_cmp(&a.wins));
        trials.truncate(trials.len().div_ceil(2));
    }
    trials.first()?.plan.moves[0]
}

impl Trial {
    fn new(plan: Plan) -> Self {
        Self { plan, wins: 0.0 }
    }
}

fn plans(view: &View, random: &mut Random) -> Vec<Plan> {
    let each = MarbleMaster::legal(view).map(Plan::beginning);
    match view.asked() {
        Some(Decision::Place) => {
            (0..PLACEMENTS).map(|_| Plan::beginning(placement(view, random))).collect()
        }
        Some(Decision::Order) => {
            each.flat_map(|plan| [plan, Plan { targeting: Habit::KeepsRole, ..plan }]).collect()
        }
        // Nothing is learnt between targeting and picking, so the two are chosen together.
        Some(Decision::Target) => {
            let with_picks = |plan: Plan| {
                let then =
                    move |&slot| Plan { moves: [plan.moves[0], Some(Action::Pick(slot))], ..plan };
                view.open_slots().iter().map(then)
            };
            each.flat_map(with_picks).collect()
        }
        _ => each.collect(),
    }
}

/// A random placement whose best card is not wasted on one of the lowest slots.
fn placement(view: &View, random: &mut Random) -> Action {
    let mut cards = greedy::ascending(view.rules());
    random.shuffle(&mut cards[..6]);
    cards.swap(6, 2 + random.below(5) as usize);
    Action::Place(cards)
}
