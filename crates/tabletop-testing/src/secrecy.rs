//! A seat's view and its events keep the same secrets.
//!
//! The game is compared with a twin, in which one move was different. Whoever cannot tell the two
//! apart in one way must not be able to in the other.

use crate::History;
use tabletop::{Audience, Interactive, Move, Random, Seat, Step, Turn};

pub(crate) fn check<G: Interactive>(history: &History<G>, random: &mut Random) {
    for moves in history.positions() {
        let game = history.game(moves);
        assert!(
            game.view(Seat::new(G::SEATS as u8)) == game.spectator_view(),
            "a seat that is not at the table must get the spectator's view, in {game:?}"
        );
        let other = match game.turn() {
            Turn::Seat(seat) => {
                G::random_legal(&game.view(seat), random).map(|action| Move::Seat(seat, action))
            }
            Turn::Chance => game.draw(random).map(Move::Chance),
            Turn::Over(_) => None,
        };
        let Some(other) = other else { continue };
        for seat in Seat::all(G::SEATS + 1) {
            check_twin(history, moves, other, seat);
        }
    }
    let mut events = history.steps.iter().flat_map(|(_, step)| &step.events);
    assert!(
        G::HAS_SECRETS || events.all(|(audience, _)| *audience == Audience::All),
        "the game has private events, so HAS_SECRETS must be true"
    );
}

/// Plays `other` in place of the move at `fork`, and then the real moves for as long as `seat` hears
/// the same of both games.
fn check_twin<G: Interactive>(history: &History<G>, fork: usize, other: Move<G>, seat: Seat) {
    let mut twin = history.game(fork).clone();
    let who = if seat.index() < G::SEATS { seat.to_string() } else { "a spectator".into() };
    for (moves, (_, real)) in history.steps.iter().enumerate().skip(fork) {
        let played = if moves == fork { other } else { real.played };
        let Ok(step) = Step::apply(&mut twin, played) else { return };
        let game = history.game(moves + 1);
        let hears_the_same = step.seen_by(seat).eq(real.seen_by(seat));
        let sees_the_same = sight(&twin, seat) == sight(game, seat);
        if hears_the_same {
            assert!(
                sees_the_same,
                "the view of {who} shows a secret that its events keep: {:?} and {:?}",
                sight(game, seat),
                sight(&twin, seat)
            );
        } else {
            // A later event may rightly reveal what the fork hid.
            assert!(
                !G::HAS_SECRETS || moves > fork || !sees_the_same || twin == *game,
                "the events of {who} tell a secret that its view keeps: {:?} and {:?}",
                Vec::from_iter(real.seen_by(seat)),
                Vec::from_iter(step.seen_by(seat))
            );
            return;
        }
    }
}

/// The view that a person at `seat` is given.
fn sight<G: Interactive>(game: &G, seat: Seat) -> G::View {
    game.simultaneous_view(seat).unwrap_or_else(|| game.view(seat))
}
