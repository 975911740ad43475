//! Two games that differ only in what one seat may not know must look the same to that seat.
//!
//! The twin is built from the rules' table of who knows what, without asking the engine.

use marble_core::*;
use std::cell::Cell;
use std::collections::BTreeMap;
use tabletop_checks::arbitrary::{check, tables};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Round {
    placed: [Card; 7],
    order: [Seat; 4],
    swap: Pair<Slot>,
    targets: Pair<Seat>,
    /// By turn.
    picks: [Slot; 4],
}

fn shuffled<T, const N: usize>(mut items: [T; N], random: &mut Random) -> [T; N] {
    random.shuffle(&mut items);
    items
}

impl Round {
    fn any(roles: [Role; 4], random: &mut Random) -> Self {
        let ([a, b, ..], [w, x, y, z, ..]) = (shuffled(SEATS, random), shuffled(Slot::ALL, random));
        let (placed, order) = (shuffled(Card::ALL, random), shuffled(SEATS, random));
        let round = Self {
            placed,
            order,
            swap: Pair::new(w, x),
            targets: Pair::new(a, b),
            picks: [w, x, y, z],
        };
        Self { swap: round.any_swap(roles, random), ..round }
    }

    fn taken_before_seer(&self, roles: [Role; 4]) -> &[Slot] {
        &self.picks[..self.order.iter().position(|&seat| roles[seat] == Role::Seer).unwrap()]
    }

    fn any_swap(&self, roles: [Role; 4], random: &mut Random) -> Pair<Slot> {
        let mut open = shuffled(Slot::ALL, random)
            .into_iter()
            .filter(|slot| !self.taken_before_seer(roles).contains(slot));
        Pair::new(open.next().unwrap(), open.next().unwrap())
    }

    fn lying(&self, slot: Slot) -> Card {
        self.placed[self.swap.counterpart(slot)]
    }

    /// The round with other secrets, as far as a seat with role `own` can tell when `begun` turns
    /// have begun and all but the last of them have picked. 5 means that it has been settled.
    fn twin(&self, own: Role, roles: [Role; 4], begun: usize, random: &mut Random) -> Option<Self> {
        let (mut twin, picked) = (*self, &self.picks[..begun.saturating_sub(1)]);
        if own != Role::Gambler && begun < 5 {
            random.shuffle(&mut twin.order[begun..]);
            twin.targets = Self::any(roles, random).targets;
        }
        if own != Role::Seer {
            twin.swap = twin.any_swap(roles, random);
        }
        let seen =
            |slot: &Slot| picked.contains(slot) || own == Role::Seer && self.swap.contains(*slot);
        if own != Role::Master {
            let mut unseen = shuffled(Slot::ALL, random).into_iter().filter(|slot| !seen(slot));
            let lying = Slot::ALL
                .map(|slot| self.lying(if seen(&slot) { slot } else { unseen.next().unwrap() }));
            twin.placed = Slot::ALL.map(|slot| lying[twin.swap.counterpart(slot)]);
        }
        let can_swap = twin.taken_before_seer(roles).iter().all(|&slot| !twin.swap.contains(slot));
        (can_swap && picked.iter().all(|&slot| twin.lying(slot) == self.lying(slot)))
            .then_some(twin)
    }
}

fn exchanged(roles: [Role; 4], round: &Round) -> [Role; 4] {
    SEATS.map(|seat| roles[round.targets.counterpart(seat)])
}

/// The events so far, the view, the legal moves, and the answer to a move made anyway.
type Sight = (Vec<Event>, View, Vec<Action>, Option<Illegal>);

/// All that `seat` sees until `turns` turns have begun, by its events so far and whether it is due.
fn sights(
    mut game: MarbleMaster,
    roles: [Role; 4],
    rounds: &[Round],
    turns: usize,
    seat: Seat,
) -> BTreeMap<(usize, bool), Sight> {
    let (mut sights, mut events, mut played) =
        (BTreeMap::new(), Vec::new(), Move::Chance(Chance::Roles(roles)));
    loop {
        events.extend(Step::apply(&mut game, played).unwrap().seen_by(seat).copied());
        if events.iter().filter(|event| matches!(event, Event::TurnBegan { .. })).count() > turns {
            return sights;
        }
        let view = game.view(seat);
        let refusal =
            Step::apply(&mut game.clone(), Move::Seat(seat, Action::Pick(Slot::ALL[0]))).err();
        let sight =
            (events.clone(), view.clone(), MarbleMaster::legal(&view).take(30).collect(), refusal);
        let earlier = sights.insert((events.len(), view.asked().is_some()), sight.clone());
        assert!(
            earlier.is_none_or(|earlier| earlier == sight),
            "another seat's secret move showed"
        );

        let Turn::Seat(due) = game.turn() else { return sights };
        let (round, begun) = (rounds[game.rounds() as usize], view.turns().len());
        let action = match game.view(due).asked().unwrap() {
            Decision::Place => Action::Place(round.placed),
            Decision::Order => Action::Order(round.order),
            Decision::Swap => Action::Swap(round.swap),
            Decision::Target => Action::Target(round.targets),
            Decision::Pick
                if 4 * game.rounds() as usize + begun == turns
                    && game.rounds() as usize + 1 == rounds.len() =>
            {
                return sights;
            }
            Decision::Pick => Action::Pick(round.picks[begun - 1]),
        };
        played = Move::Seat(due, action);
    }
}

#[test]
fn what_a_seat_may_not_know_changes_nothing_that_it_sees() {
    let twins_that_differ = Cell::new(0);
    let cases = check(
        2_000,
        (tables::<MarbleMaster>(), 0..4_usize, 0..3_usize, 0..=4_usize),
        |((game, seed), seat, settled, begun)| {
            // The end shows every role, so these games must not reach it.
            let rules = Rules::builder()
                .multipliers(game.rules().multipliers())
                .goal(1_000_000)
                .build()
                .unwrap();
            let (game, random) = (MarbleMaster::new(rules), &mut Random::new(seed));
            let (dealt, mut rounds) = (shuffled(Role::ALL, random), Vec::new());
            (0..=settled).fold(dealt, |roles, _| {
                rounds.push(Round::any(roles, random));
                exchanged(roles, rounds.last().unwrap())
            });
            let try_twin = |_| {
                let twin_dealt = shuffled(Role::ALL, random);
                let (mut roles, mut twin_roles, mut twins) = (dealt, twin_dealt, Vec::new());
                for (at, round) in rounds.iter().enumerate() {
                    let own = Some(roles[seat]).filter(|&own| own == twin_roles[seat])?;
                    twins.push(round.twin(
                        own,
                        twin_roles,
                        if at < settled { 5 } else { begun },
                        random,
                    )?);
                    (roles, twin_roles) = (exchanged(roles, round), exchanged(twin_roles, round));
                }
                Some((twin_dealt, twins))
            };
            let Some((twin_dealt, twins)) = (0..500).find_map(try_twin) else { return };
            twins_that_differ.set(twins_that_differ.get() + u32::from(twins != rounds));

            let turns = 4 * settled + begun;
            let mut real = sights(game.clone(), dealt, &rounds, turns, SEATS[seat]);
            let mut twin = sights(game, twin_dealt, &twins, turns, SEATS[seat]);
            // Before a round a seat may or may not be kept waiting, which shows only in the time taken.
            real.retain(|key, _| key.1 || twin.contains_key(key));
            twin.retain(|key, _| key.1 || real.contains_key(key));
            assert_eq!(real, twin);
        },
    );
    assert!(
        twins_that_differ.get() >= cases * 9 / 10,
        "only {} twins were tried",
        twins_that_differ.get()
    );
}

#[test]
fn a_card_shows_by_its_multiplier_and_never_by_its_number() {
    let rules = Rules::builder().multipliers([1; 7]).build().unwrap();
    let (game, random) = (MarbleMaster::new(rules), &mut Random::new(1));
    let round = Round::any(Role::ALL, random);
    let other = Round { placed: shuffled(Card::ALL, random), ..round };
    for seat in [0, 1, 3].map(Seat::new) {
        let [real, twin] =
            [round, other].map(|round| sights(game.clone(), Role::ALL, &[round], 4, seat));
        assert_eq!(real, twin);
    }
}
