//! What `sim` adds for this game: wins by seat and by first role.

use marble_core::{Chance, MarbleMaster, Move, Outcome, Role, SEATS};
use serde_json::json;
use tabletop_arena::{Report, Statistic};
use tabletop_console::{GameStatistics, rate_table};
use tabletop_text::Names;

#[derive(Clone, Debug)]
pub(crate) struct Wins {
    names: Names,
    /// In the game being played.
    dealt: [Role; 4],
    by_first_role: [u64; 4],
}

impl Wins {
    pub(crate) fn new(names: Names) -> Self {
        Self { names, dealt: Role::ALL, by_first_role: [0; 4] }
    }
}

impl Statistic<MarbleMaster> for Wins {
    fn moved(&mut self, played: &Move<MarbleMaster>) {
        if let Move::Chance(Chance::Roles(roles)) = *played {
            self.dealt = roles;
        }
    }

    fn ended(&mut self, _: &MarbleMaster, outcome: Outcome) {
        if let Some(winner) = outcome.winner {
            self.by_first_role[self.dealt[winner]] += 1;
        }
    }

    fn merge(&mut self, other: Self) {
        self.by_first_role.iter_mut().zip(other.by_first_role).for_each(|(sum, wins)| *sum += wins);
    }
}

impl GameStatistics<MarbleMaster> for Wins {
    fn json(&self) -> serde_json::Value {
        let [ordinary, seer, master, gambler] = self.by_first_role;
        json!({"wins_by_first_role": {"ordinary": ordinary, "seer": seer, "master": master, "gambler": gambler}})
    }

    fn draw(&self, out: &mut String, report: &Report) {
        let by_seat = SEATS.map(|seat| {
            let label = format!("{}: {}", seat.index(), &self.names[seat]);
            (label, report.wins_by_seat[seat], report.games)
        });
        rate_table(out, "Wins by seat", by_seat);
        let by_role =
            Role::ALL.map(|role| (role.to_string(), self.by_first_role[role], report.games));
        rate_table(out, "Wins by first role", by_role);
    }
}
