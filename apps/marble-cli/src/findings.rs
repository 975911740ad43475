//! What `sim` adds for this game: wins by seat and by first role.

use crate::names::Names;
use marble_core::{Chance, MarbleMaster, Move, Outcome, Role, SEATS};
use serde_json::json;
use tabletop_arena::{Report, Statistic};
use tabletop_console::{Findings, rate_table};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    names: Names,
    /// In the game being played.
    dealt: [Role; 4],
    wins_by_first_role: [u64; 4],
}

impl Tally {
    pub(crate) fn new(names: Names) -> Self {
        Self { names, dealt: Role::ALL, wins_by_first_role: [0; 4] }
    }
}

impl Statistic<MarbleMaster> for Tally {
    fn moved(&mut self, played: &Move<MarbleMaster>) {
        if let Move::Chance(Chance::Roles(roles)) = *played {
            self.dealt = roles;
        }
    }

    fn ended(&mut self, _: &MarbleMaster, outcome: Outcome) {
        if let Some(winner) = outcome.winner {
            self.wins_by_first_role[self.dealt[winner.index()].index()] += 1;
        }
    }

    fn merge(&mut self, other: Self) {
        self.wins_by_first_role
            .iter_mut()
            .zip(other.wins_by_first_role)
            .for_each(|(sum, wins)| *sum += wins);
    }
}

impl Findings<MarbleMaster> for Tally {
    fn json(&self) -> serde_json::Value {
        let [ordinary, seer, master, gambler] = self.wins_by_first_role;
        json!({"wins_by_first_role": {"ordinary": ordinary, "seer": seer, "master": master, "gambler": gambler}})
    }

    fn tell(&self, out: &mut String, report: &Report) {
        let by_seat = SEATS.map(|seat| {
            (
                format!("{}: {}", seat.index(), &self.names[seat]),
                report.wins_by_seat[seat.index()],
                report.games,
            )
        });
        rate_table(out, "Wins by seat", by_seat);
        let by_role = Role::ALL
            .map(|role| (role.to_string(), self.wins_by_first_role[role.index()], report.games));
        rate_table(out, "Wins by first role", by_role);
    }
}
