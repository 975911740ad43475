//! A view's serde form, which the bot protocol sends as JSON.

use super::View;
use crate::board::{Board, Notes, Pick, Swap, Turns};
use crate::{Card, Decision, MarbleMaster, Pair, Role, Rules, SEATS, Slot};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tabletop::{Outcome, Random, Seat};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "View")]
struct Json {
    seat: Option<Seat>,
    round: u32,
    role: Option<Role>,
    marbles: [u32; 4],
    order: Vec<Seat>,
    targets: Option<Pair<Seat>>,
    slots: [SlotJson; 7],
    asked: Option<Decision>,
    turns: Vec<Seat>,
    placed: Option<[Card; 7]>,
    swapped: Option<Swap>,
    outcome: Option<Outcome>,
    roles: Option<[Role; 4]>,
    rules: Rules,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct SlotJson {
    multiplier: Option<i16>,
    picked_by: Option<Seat>,
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Json::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl From<View> for Json {
    fn from(view: View) -> Self {
        let seen = view.multipliers();
        Self {
            seat: view.seat(),
            round: view.round(),
            role: view.role(),
            marbles: view.marbles(),
            order: view.order().to_vec(),
            targets: view.targets(),
            slots: Slot::ALL
                .map(|slot| SlotJson { multiplier: seen[slot], picked_by: view.picked_by(slot) }),
            asked: view.asked(),
            turns: view.turns().to_vec(),
            placed: view.placed(),
            swapped: view.swapped(),
            outcome: view.outcome(),
            roles: view.roles(),
            rules: *view.rules(),
        }
    }
}

impl TryFrom<Json> for View {
    type Error = &'static str;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        json.unchecked()
            .filter(|view| Json::from(view.clone()) == json)
            .filter(|view| MarbleMaster::consistent_with(view, &mut Random::new(0)).is_some())
            .ok_or("no game of Marble Master gives this view")
    }
}

impl Json {
    fn unchecked(&self) -> Option<View> {
        let Self { seat, role, marbles, targets, asked, placed, swapped, rules, .. } = *self;
        let seated = |seat: &Seat| SEATS.contains(seat);
        let mut named = self.turns.iter().chain(&self.order).chain(&seat);
        if self.turns.len() > SEATS.len() || !named.all(seated) {
            return None;
        }
        let mut turns = Turns::NONE;
        self.turns.iter().for_each(|&seat| turns.begin(seat));
        for (slot, SlotJson { multiplier, picked_by }) in Slot::ALL.into_iter().zip(self.slots) {
            if let Some(seat) = picked_by.filter(seated) {
                turns.announce(seat, Pick { slot, multiplier: multiplier? });
            }
        }
        let ending = self.outcome.zip(self.roles);
        let rounds = self.round.checked_sub(u32::from(ending.is_none()))?;
        let order = self.order[..].try_into().ok().filter(|_| role == Some(Role::Gambler));
        let board = Board { rules, rounds, marbles, turns, ending };
        Some(View { board, notes: Notes { role, placed, order, targets, swapped }, seat, asked })
    }
}
