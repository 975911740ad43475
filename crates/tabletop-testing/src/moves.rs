//! The legal moves are those that the game accepts, and a refusal changes nothing.

use crate::History;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tabletop::{Game, Interactive, Move, Random, Seat, Turn};

/// The moves that are tried for each seat at each position, from its own list and from the game's.
const TRIES: usize = 12;

pub(crate) fn check<G: Interactive>(history: &History<G>, random: &mut Random) {
    let played = || history.steps.iter().map(|(_, step)| step.played);
    let actions: Vec<_> = played()
        .filter_map(|played| if let Move::Seat(_, action) = played { Some(action) } else { None })
        .collect();
    let chance = played().find(|played| matches!(played, Move::Chance(_)));
    for game in history.positions().map(|moves| history.game(moves)) {
        let is_chances_turn = game.turn() == Turn::Chance;
        assert!(
            game.draw(random).is_some() == is_chances_turn
                && (is_chances_turn || !chance.is_some_and(|chance| accepts(game, chance))),
            "chance must have a move on its own turn, and at no other time, in {game:?}"
        );
        // The last of these seats is not at the table.
        for seat in Seat::all(G::SEATS + 1) {
            check_seat(game, seat, &actions, random);
        }
    }
    let winner = history.end.turn().outcome().and_then(|outcome| outcome.winner);
    assert!(winner.is_none_or(|seat| seat.index() < G::SEATS), "the winner is not at the table");
}

/// The calls that a game's author may not expect. A panic in one would not say what was asked.
pub(crate) fn check_nothing_panics<G: Interactive>(history: &History<G>) {
    let outsider = Seat::new(G::SEATS as u8);
    let first_action = history.steps.iter().find_map(|(_, step)| match step.played {
        Move::Seat(_, action) => Some(action),
        Move::Chance(_) => None,
    });
    for game in history.positions().map(|moves| history.game(moves)) {
        let must = |rule: &str, call: &dyn Fn()| {
            assert!(
                catch_unwind(AssertUnwindSafe(call)).is_ok(),
                "{rule}, but it panicked, in {game:?}"
            );
        };
        must("view must give the spectator's view to a seat that is not at the table", &|| {
            _ = game.view(outsider)
        });
        must("simultaneous_view must answer for a seat that is not at the table", &|| {
            _ = game.simultaneous_view(outsider)
        });
        must("draw must give None when it is not chance's turn", &|| {
            _ = game.draw(&mut Random::new(0))
        });
        for seat in Seat::all(G::SEATS + 1) {
            let view = game.view(seat);
            must("legal_nth must give None past the last legal move", &|| {
                _ = G::legal_nth(&view, G::legal_count(&view))
            });
            let Some(action) = first_action else { continue };
            must("check must refuse a move that is out of turn", &|| _ = G::check(&view, action));
            must(
                "apply must refuse a move by a seat that is out of turn or not at the table",
                &|| {
                    _ = game.clone().apply(Move::Seat(seat, action), &mut |_, _| ());
                },
            );
        }
    }
}

fn check_seat<G: Interactive>(game: &G, seat: Seat, played: &[G::Action], random: &mut Random) {
    let view = game.view(seat);
    let (listed, count): (Vec<_>, _) = (G::legal(&view).collect(), G::legal_count(&view));
    assert!(
        listed.len() == count as usize && G::legal_nth(&view, count).is_none(),
        "legal_count and legal_nth disagree, in {view:?}"
    );
    assert!(
        listed.is_empty() == (game.turn() != Turn::Seat(seat)),
        "{seat} must have legal moves on its own turn, and at no other time, in {game:?}"
    );
    for choices in [&listed, played].repeat(TRIES) {
        let Some(&action) = random.choose(choices) else { continue };
        let is_listed = listed.contains(&action);
        assert!(
            accepts(game, Move::Seat(seat, action)) == is_listed,
            "apply and the legal moves disagree on {action:?} by {seat}, in {game:?}"
        );
        assert!(
            G::check(&view, action).is_ok() == is_listed,
            "check and the legal moves disagree on {action:?}, in {view:?}"
        );
    }
}

fn accepts<G: Game>(game: &G, played: Move<G>) -> bool {
    let (mut tried, mut events) = (game.clone(), 0);
    let accepted = tried.apply(played, &mut |_, _| events += 1).is_ok();
    assert!(
        accepted || (tried == *game && events == 0),
        "refusing {played:?} changed the game or made an event, in {game:?}"
    );
    accepted
}
