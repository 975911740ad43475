//! The bots are legal under any settings, forget between games, and each level beats the last.

use marble_core::MarbleMaster;
use tabletop::{Advisor, Decider, Game, Random, RandomBot, Roster, Table, Turn};
use tabletop_arena::Sim;
use tabletop_checks::arbitrary::{Arbitrary, check, tables};
use tabletop_checks::{History, sample_war};
use tabletop_testing::{check_decider, check_decider_once};
use wgg_core::WarOfGods;

/// The 95% interval of the first entry's wins.
fn wins<G: Game, A: Decider<G>, B: Decider<G>>(
    game: G,
    games: u64,
    bot: fn() -> A,
    other: fn() -> B,
) -> (f64, f64) {
    let sim = (1..G::SEATS).fold(Sim::new(game, 1).entry(bot), |sim, _| sim.entry(other));
    let report = sim.games(games).rotate(true).run().unwrap();
    report.rate(report.wins[0]).interval()
}

#[test]
fn each_marble_level_beats_the_one_below() {
    use marble_bots::{Bluffer, Expert, Greedy};
    let game = MarbleMaster::default;
    assert!(wins(game(), 4_000, || Greedy, || RandomBot).0 > 0.65);
    assert!(wins(game(), 4_000, Bluffer::default, || Greedy).0 > 0.25);
    assert!(wins(game(), 20_000, || Greedy, Bluffer::default).1 < 0.2);
    assert!(wins(game(), 100, Expert::default, Bluffer::default).0 > 0.25);
    // docs/opponents.md gives over 85%. Over 100 games, that rate's interval begins at 77%.
    let expert = wins(game(), 100, Expert::default, || Greedy).0;
    assert!(expert > 0.75, "{expert}");
}

/// The most that a slot pays on average, as `bot` places the cards in the first round.
fn best_slot_of(mut bot: impl Decider<MarbleMaster>) -> i32 {
    use marble_core::{Action, Role, Rules, SEATS, Slot};
    let (rules, random, mut sums) = (Rules::default(), &mut Random::new(1), [0; 7]);
    let view = MarbleMaster::after_rounds(rules, 0, [20; 4], Role::ALL).unwrap().view(SEATS[2]);
    for _ in 0..200 {
        let Ok(Action::Place(cards)) = bot.decide(&view, random) else { panic!("it must place") };
        sums = Slot::ALL.map(|slot| sums[slot] + slot.reward(rules.multiplier(cards[slot])));
    }
    sums.into_iter().max().unwrap() / 200
}

#[test]
fn knowing_how_the_expert_places_gains_less_than_against_a_shuffle() {
    let shuffled = best_slot_of(RandomBot);
    let expert = best_slot_of(marble_bots::Expert::default());
    assert!(expert + 2 < shuffled, "{expert} against {shuffled}");
}

#[test]
fn wgg_greedy_beats_random() {
    assert!(wins(WarOfGods::default(), 4_000, || wgg_bots::Greedy, || RandomBot).0 > 0.6);
}

/// Their difference is too small for games to show quickly, so the solver judges each choice.
#[test]
fn wgg_expert_gives_up_less_than_greedy() {
    use wgg_bots::{Expert, Greedy, Position, Solver};
    let cards = [
        [30, 15, 40, 0],
        [20, 50, 15, 0],
        [55, 25, 15, 0],
        [20, 10, 10, 0],
        [40, 20, 55, 0],
        [40, 10, 10, 0],
    ];
    let game = WarOfGods::new(tabletop_checks::deck_of(&cards.map(Into::into)), Default::default())
        .unwrap();
    let mut dealt = Table::new(game, 1);
    dealt.roll().unwrap();
    let position = |table: &Table<WarOfGods>| Position::of(&table.game().spectator_view()).unwrap();
    let solution = Solver::default().solve(&position(&dealt)).unwrap();
    let mut lost = [0.0; 2];
    for seed in 0..60 {
        for (table, _) in
            History::play(Table::new(dealt.game().clone(), seed), &mut [Greedy; 2]).steps
        {
            let (Turn::Seat(seat), None) = (table.turn(), table.game().spectator_view().pillar())
            else {
                continue;
            };
            let odds = solution.odds_at(&position(&table)).unwrap();
            let bots: [&mut dyn Decider<WarOfGods>; 2] = [&mut Expert::default(), &mut Greedy];
            for (bot, lost) in bots.into_iter().zip(&mut lost) {
                let action = bot.decide(&table.view(seat), &mut Random::new(seed)).unwrap();
                let choice = odds.choices.iter().find(|choice| choice.action == action).unwrap();
                *lost += (choice.player_wins - odds.player_wins).abs();
            }
        }
    }
    assert!(lost[0] < lost[1] / 2.0, "{lost:?}");
}

#[test]
fn greedy_favours_no_seat() {
    let report = (0..4)
        .fold(Sim::new(MarbleMaster::default(), 1), |sim, _| sim.entry(|| marble_bots::Greedy))
        .run()
        .unwrap();
    assert!(report.wins.iter().all(|wins| wins.abs_diff(2_500) < 150), "{:?}", report.wins);
}

/// Checks each bot of the roster with the usual settings, and with any.
fn keep_the_contract<G: Arbitrary + Default>(roster: Roster<G>, cases_for_the_expert: u32) {
    for name in roster.names() {
        let (make, is_slow) = (|| roster.bot(name).unwrap(), name == "expert");
        if !is_slow {
            check_decider(G::default(), make);
        }
        let cases = if is_slow { cases_for_the_expert } else { 60 };
        check(cases, tables::<G>(), |(game, seed)| check_decider_once(game, seed, make));
    }
}

fn advises_under_any_settings<G: Arbitrary>(cases: u32, expert: impl Advisor<G> + Clone) {
    check(cases, tables::<G>(), |(game, seed)| {
        let mut reused = expert.clone();
        let mut seats: [&mut dyn Decider<G>; 4] =
            [&mut reused, &mut RandomBot, &mut RandomBot, &mut RandomBot];
        History::play(Table::new(game.clone(), seed ^ 1), &mut seats[..G::SEATS]);

        // With no events, or another game's, it still advises a legal move from the view.
        for (mut table, _) in History::random(game, seed).steps.into_iter().step_by(7) {
            let Turn::Seat(seat) = table.turn() else { continue };
            let advice = reused.advise(&table.view(seat), &mut Random::new(seed)).unwrap();
            assert!(
                (0.0..=1.0).contains(&advice.win_chance) && !advice.reason.contains('\n'),
                "{advice:?}"
            );
            assert_eq!(
                reused.decide(&table.view(seat), &mut Random::new(seed)).unwrap(),
                advice.action
            );
            assert!(
                reused.advise(&table.game().spectator_view(), &mut Random::new(seed)).is_none()
            );
            table.act(seat, advice.action).unwrap();
        }
    });
}

#[test]
fn marble_bots_play_under_any_settings() {
    keep_the_contract(marble_bots::roster(), 10);
    advises_under_any_settings(10, marble_bots::Expert::default());
}

#[test]
fn wgg_bots_play_under_any_settings() {
    keep_the_contract(wgg_bots::roster(), 60);
    advises_under_any_settings(60, wgg_bots::Expert::default());
}

#[test]
fn random_games_have_their_known_mean_lengths() {
    fn mean<G: Game>(game: G) -> f64 {
        let sim = (0..G::SEATS).fold(Sim::new(game, 1), |sim, _| sim.entry(|| RandomBot));
        sim.games(100_000).run().unwrap().mean_rounds()
    }
    assert!((mean(MarbleMaster::default()) - 8.62).abs() < 0.04);
    assert!((mean(sample_war()) - 2.12).abs() < 0.02);
}
