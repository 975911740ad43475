//! What each War of Greek Gods bot gives up against best play, and how the bots do head to head.
//!
//! A bot plays the solver. At each of its choices the solver says how much chance to win that
//! choice lost. The sum over a game, averaged over games, is what the bot gives up on the deal.

#[path = "common/stopwatch.rs"]
mod stopwatch;

use stopwatch::Stopwatch;
use tabletop::{Decider, Game, RandomBot, Table, Turn};
use tabletop_arena::Sim;
use wgg_bots::{Expert, Greedy, Position, Solution, Solver};
use wgg_core::{Action, Decision, PLAYER, SEATS, Seat, View, WarOfGods};

const DEALS: u64 = 20;
const GAMES_ON_EACH: u64 = 400;

fn main() {
    let stopwatch = Stopwatch::default();
    let mut given_up = [Vec::new(), Vec::new(), Vec::new()];
    for deal in 1..=DEALS {
        let mut table = Table::numbered(WarOfGods::default(), 1, deal);
        table.roll().expect("the deal is due");
        let position = Position::of(&table.view(PLAYER)).expect("the cards are dealt");
        let solution = Solver::default().max_memory(8 << 30).solve(&position).expect("it fits");
        let bots: [&mut dyn Decider<_>; 3] =
            [&mut stopwatch.time(Expert::default()), &mut Greedy, &mut RandomBot];
        for (bot, given_up) in bots.into_iter().zip(&mut given_up) {
            given_up.extend((0..GAMES_ON_EACH).map(|game| {
                let table = Table::numbered(table.game().clone(), deal, game);
                chance_lost(table, SEATS[game as usize % 2], bot, &solution)
            }));
        }
        eprintln!("deal {deal}: {}", solution.size());
    }
    for (name, lost) in ["expert", "greedy", "random pillars"].into_iter().zip(given_up) {
        let games = lost.len() as f64;
        let mean = lost.iter().sum::<f64>() / games;
        let variance = lost.iter().map(|lost| (lost - mean).powi(2)).sum::<f64>() / (games - 1.0);
        println!("{name} gives up {mean:.5} ± {:.5}", 1.96 * (variance / games).sqrt());
    }
    println!("expert's decisions: {}", stopwatch.summary());

    let sim = |games| Sim::new(WarOfGods::default(), 1).games(games).rotate(true);
    for (name, sim) in [
        ("greedy against random", sim(1_000_000).entry(|| Greedy).entry(|| RandomBot)),
        ("expert against random", sim(40_000).entry(Expert::default).entry(|| RandomBot)),
        ("expert against greedy", sim(200_000).entry(Expert::default).entry(|| Greedy)),
    ] {
        let report = sim.run().expect("the bots play legally");
        println!("{name}: {} of {} games", report.rate(report.wins[0]), report.games);
    }
}

/// Every card sent is the strongest, as the table assumes, and as `expert` and `greedy` do.
fn chance_lost(
    mut table: Table<WarOfGods>,
    seat: Seat,
    bot: &mut dyn Decider<WarOfGods>,
    solution: &Solution,
) -> f64 {
    let mut lost = 0.0;
    loop {
        let made = match table.turn() {
            Turn::Over(_) => return lost,
            Turn::Chance => table.roll(),
            Turn::Seat(due) if table.view(due).asked() == Some(Decision::Send) => {
                table.ask(&mut Greedy)
            }
            Turn::Seat(due) => {
                let losses = losses(&table.game().view(due), solution);
                let best =
                    losses.iter().find(|(_, loss)| *loss == 0.0).expect("one choice is best");
                let step = if due == seat { table.ask(bot) } else { table.act(due, best.0) };
                let made = |action| {
                    step.as_ref().is_ok_and(|step| step.played == tabletop::Move::Seat(due, action))
                };
                lost += losses
                    .iter()
                    .filter(|(action, _)| made(*action))
                    .map(|(_, loss)| loss)
                    .sum::<f64>();
                step
            }
        };
        made.expect("the bots play legally");
    }
}

fn losses(view: &View, solution: &Solution) -> Vec<(Action, f64)> {
    let odds = Position::of(view).and_then(|at| solution.odds_at(&at)).expect("it is in the table");
    odds.choices
        .iter()
        .map(|choice| (choice.action, (choice.player_wins - odds.player_wins).abs()))
        .collect()
}
