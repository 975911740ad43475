//! Pairs of games that differ only in what a viewer may not know, and what to ignore in comparing them.

use crate::support::Seated;
use marble_core::{
    Action, Decision, Event, Game, MarbleMaster, Move, Random, Rules, Seat, Table, Turn, Viewer,
};

const MOST_ROUNDS: usize = 3;

pub(crate) type Round = Vec<(Seat, Action)>;

/// A seed, and the moves of its first rounds.
pub(crate) struct Script {
    pub(crate) seed: u64,
    pub(crate) rounds: Vec<Round>,
}

/// The game after the deal, and what the viewer was told of it.
pub(crate) fn dealt(seed: u64, viewer: Viewer) -> (MarbleMaster, Vec<Event>) {
    let mut table = Table::new(MarbleMaster::new(Rules::default()), seed);
    let seen = table.roll().unwrap().seen_by(viewer).copied().collect();
    (table.game().clone(), seen)
}

/// Plays a round at random. Given a round to `mimic`, it copies the viewer's own moves and those
/// that become public, and only the others' placement and swap are random.
fn play_round(
    game: &mut MarbleMaster,
    viewer: Viewer,
    mimic: &[(Seat, Action)],
    random: &mut Random,
) -> (Round, Vec<Event>) {
    let (round, mut moves, mut seen) = (game.rounds(), Vec::new(), Vec::new());
    while let (Turn::Seat(seat), true) = (game.turn(), game.rounds() == round) {
        let (view, is_own) = (game.view(seat), viewer == Viewer::Seat(seat));
        let copied = mimic.iter().find(|&&(mover, action)| {
            Some(action.decision()) == view.asked()
                && match action.decision() {
                    Decision::Place | Decision::Swap => is_own,
                    Decision::Pick => mover == seat,
                    _ => true,
                }
        });
        let action = copied.map_or_else(
            || MarbleMaster::random_legal(&view, random).unwrap(),
            |&(_, action)| action,
        );
        let mut watch = |audience, event| seen.extend(viewer.sees(audience).then_some(event));
        game.apply(Move::Seat(seat, action), &mut watch).unwrap();
        moves.push((seat, action));
    }
    (moves, seen)
}

/// Two games with different roles, placements and swaps, in which the viewer sees the same events.
pub(crate) fn twins(viewer: Viewer, random: &mut Random) -> [Script; 2] {
    loop {
        let mut scripts =
            [(); 2].map(|()| Script { seed: random.word().into(), rounds: Vec::new() });
        let [(mut first, deal), (mut second, other_deal)] =
            scripts.each_ref().map(|script| dealt(script.seed, viewer));
        if deal != other_deal || first == second {
            continue;
        }
        while scripts[0].rounds.len() < MOST_ROUNDS {
            let (moves, seen) = play_round(&mut first, viewer, &[], random);
            let twin = (0..30_000).find_map(|_| {
                let mut game = second.clone();
                let (twin_moves, twin_seen) = play_round(&mut game, viewer, &moves, random);
                (twin_seen == seen).then_some((game, twin_moves))
            });
            // There is none if the exchange or the end shows the viewer that the roles differ.
            let Some((game, twin_moves)) = twin.filter(|_| first.turn().outcome().is_none()) else {
                break;
            };
            second = game;
            scripts[0].rounds.push(moves);
            scripts[1].rounds.push(twin_moves);
        }
        if !scripts[0].rounds.is_empty() {
            return scripts;
        }
    }
}

pub(crate) fn without(text: &str, from: &str, to: &str) -> String {
    match text.split_once(from) {
        Some((before, rest)) => [before, rest.split_once(to).unwrap().1].concat(),
        None => text.into(),
    }
}

pub(crate) fn without_code(text: &str, table: &Seated) -> String {
    without(text, "<svg class=\"qr\"", "</svg>").replace(&table.code, "CODE")
}
