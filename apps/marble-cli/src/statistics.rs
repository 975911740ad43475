//! What `sim` adds for this game: wins by seat and by first role.

use marble_core::{Chance, MarbleMaster, Move, Outcome, Role, SEATS};
use serde_json::{Value, json};
use tabletop_arena::{Report, Statistic};
use tabletop_console::rate_table;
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

    /// As keys for `--json`, and as tables.
    pub(crate) fn describe(self, report: &Report) -> (Value, String) {
        let by_seat = SEATS.map(|seat| {
            (
                format!("{}: {}", seat.index(), &self.names[seat]),
                report.wins_by_seat[seat],
                report.games,
            )
        });
        let by_role =
            Role::ALL.map(|role| (role.to_string(), self.by_first_role[role], report.games));
        let [ordinary, seer, master, gambler] = self.by_first_role;
        let roles =
            json!({"ordinary": ordinary, "seer": seer, "master": master, "gambler": gambler});
        let tables =
            rate_table("Wins by seat", by_seat) + &rate_table("Wins by first role", by_role);
        (json!({"wins_by_first_role": roles}), tables)
    }
}

impl Statistic<MarbleMaster> for Wins {
    fn moved(&mut self, played: &Move<MarbleMaster>, _: &MarbleMaster) {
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
