//! Guessing a whole game's secrets, from all that one seat has been told.

use super::MarbleMaster;
use super::sample::{any_pair, guess_order, guess_placement};
use crate::{Action, Chance, Decision, Event, KnownState, Pair, Role, SEATS, Slot, View};
use tabletop::{Game, Move, Random, Seat, Turn, Viewer};

/// Moves that have given the seat its events so far.
#[derive(Clone)]
struct Guess<'a> {
    game: MarbleMaster,
    moves: Vec<Move<MarbleMaster>>,
    seat: Seat,
    /// The events that are still to be explained.
    events: &'a [Event],
}

impl MarbleMaster {
    /// The moves of a game, from its deal, that gives one seat all of `events` and then `view`. What
    /// the seat does not know is drawn at random. Unlike [`consistent_with`](Self::consistent_with), it
    /// keeps what earlier rounds proved about the roles. `None` if no game fits.
    pub fn moves_consistent_with(
        view: &View,
        events: &[Event],
        random: &mut Random,
    ) -> Option<Vec<Move<Self>>> {
        let mut rounds = Vec::new();
        for event in events {
            if let Event::RoundBegan { .. } = event {
                rounds.push(KnownState::new(*view.rules()));
            }
            rounds.last_mut().into_iter().for_each(|round| round.observe(event));
        }
        let start =
            Guess { game: Self::new(*view.rules()), moves: Vec::new(), seat: view.seat()?, events };
        let deals =
            (0..256).map(|n: usize| std::array::from_fn(|seat| Role::ALL[n >> (2 * seat) & 3]));
        let mut deals: Vec<[Role; 4]> = deals.collect();
        random.shuffle(&mut deals);
        deals.into_iter().find_map(|roles| {
            let mut guess = start.clone();
            guess.apply(Move::Chance(Chance::Roles(roles)))?;
            let mut moves = Vec::new();
            for round in &rounds {
                moves.append(&mut guess.moves);
                guess = guess.play_round(round, view, random)?;
            }
            Some([moves, guess.moves].concat())
        })
    }
}

impl Guess<'_> {
    /// `None` if the move is illegal, or would have told the seat something else.
    fn apply(&mut self, played: Move<MarbleMaster>) -> Option<()> {
        let (viewer, mut fits) = (Viewer::from(self.seat), true);
        let check = &mut |audience, event| {
            fits &= !viewer.sees(audience) || self.events.split_off_first() == Some(&event);
        };
        self.game.apply(played, check).ok()?;
        self.moves.push(played);
        fits.then_some(())
    }

    /// Plays to the end of the round, or to the point at which the seat has `view`.
    fn play_round(&self, round: &KnownState, view: &View, random: &mut Random) -> Option<Self> {
        let pairs = Slot::ALL.into_iter().flat_map(|high| {
            Slot::ALL[..high.index()].iter().map(move |&low| Pair::new(low, high))
        });
        let mut swaps: Vec<_> =
            round.swapped.map_or_else(|| pairs.collect(), |swap| vec![swap.slots]);
        random.shuffle(&mut swaps);
        swaps.into_iter().find_map(|swap| self.clone().play_with(swap, round, view, random))
    }

    fn play_with(
        mut self,
        swap: Pair<Slot>,
        round: &KnownState,
        view: &View,
        random: &mut Random,
    ) -> Option<Self> {
        let (rules, rounds) = (view.rules(), self.game.rounds());
        let seen = Slot::ALL.map(|slot| Some(round.card_in(slot)?.0));
        let cards = match round.placed {
            // Only the view tells apart two cards that have the same multiplier.
            Some(_) if round.round == view.round() && view.outcome().is_none() => view.placed(),
            Some(placed) => rules.cards_for(placed),
            None => guess_placement(rules, seen, swap, random),
        }?;
        let order = guess_order(&round.order, random)?;
        let targets = round.targets.unwrap_or_else(|| any_pair(&mut { SEATS }, random));

        // Off its turn a seat cannot tell whether others have made their secret moves yet.
        let mut stops = Vec::new();
        while let Turn::Seat(seat) = self.game.turn() {
            if self.events.is_empty() && self.game.gives(view) {
                stops.push(self.clone());
            }
            let action = match (self.game.asked?, round.picks[seat]) {
                (Decision::Place, _) => Action::Place(cards),
                (Decision::Order, _) => Action::Order(order),
                (Decision::Swap, _) => Action::Swap(swap),
                (Decision::Target, _) => Action::Target(targets),
                (Decision::Pick, Some(pick)) => Action::Pick(pick.slot),
                (Decision::Pick, None) => break,
            };
            if self.apply(Move::Seat(seat, action)).is_none() {
                break;
            }
            if self.game.rounds() > rounds {
                return Some(self);
            }
        }
        random.choose(&stops).cloned()
    }
}
