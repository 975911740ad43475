//! What Marble Master's events tell a viewer agrees with the game.

use marble_core::{Event, Game, KnownState, MarbleMaster, Pair, SEATS, Seat, Slot, Viewer};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{check, tables};

#[test]
fn the_events_tell_each_seat_what_its_view_shows() {
    check(40, tables::<MarbleMaster>(), |(game, seed)| {
        let History { steps, end } = History::random(game.clone(), seed);
        // Seat 4 is not at the table, so it stands for a spectator.
        for seat in Seat::all(5) {
            let mut known = KnownState::new(*game.rules());
            for (table, step) in &steps {
                let view = table.view(seat);
                assert_eq!(known, KnownState::from_view(&view));
                assert_eq!(Slot::ALL.map(|slot| Some(known.card_in(slot)?.0)), view.multipliers());
                step.seen_by(seat).for_each(|event| known.observe(event));
            }
            let view = end.view(seat);
            assert_eq!((known.outcome, known.marbles), (view.outcome(), view.marbles()));
            assert_eq!(known.roles, view.roles().unwrap().map(Some));
            assert_eq!(KnownState::from_view(&view).roles, known.roles);
        }
    });
}

#[test]
fn the_referee_knows_every_card_and_each_reward_comes_from_the_card_held() {
    check(40, tables::<MarbleMaster>(), |(game, seed)| {
        let (rules, mut known) = (*game.rules(), KnownState::new(*game.rules()));
        for (table, step) in History::random(game, seed).steps {
            assert_eq!(
                known.roles,
                table.game().roles().map_or([None; 4], |roles| roles.map(Some))
            );
            if let Some(cards) = table.game().cards() {
                let seen = Slot::ALL.map(|slot| known.card_in(slot).unwrap().0);
                assert_eq!(seen, cards.map(|card| rules.multiplier(card)));
            }
            for event in step.seen_by(Viewer::Referee) {
                known.observe(event);
                if let Event::Settled { rewards, .. } = *event {
                    assert_eq!(SEATS.map(|seat| known.held_by(seat).unwrap().0.reward()), rewards);
                    assert_eq!(known.marbles_before, table.game().marbles());
                }
            }
        }
    });
}

#[test]
fn an_event_about_a_seat_that_is_not_at_the_table_gives_nobody_a_card() {
    let (mut known, seat) = (KnownState::new(Default::default()), Seat::new(9));
    known.observe(&Event::Picked { seat, slot: Slot::ALL[6], multiplier: 7 });
    known.observe(&Event::Exchanged { seats: Pair::new(seat, SEATS[0]) });
    assert_eq!(known.picks, [None; 4]);
    assert_eq!((known.held_by(seat), known.held_by(SEATS[0])), (None, None));
}
