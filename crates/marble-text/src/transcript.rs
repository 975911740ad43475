//! The game as the lines that a pipe gets.

use crate::phrases::{how_to_win, role_powers, role_title, verdict};
use crate::rules::TITLE;
use marble_core::{Card, Decision, Event, KnownState, Pick, SEATS, Seat, Seen, Slot, View};
use tabletop_text::{Mark, Names, Text, join, text};

pub(crate) struct Lines<'a> {
    pub(crate) names: &'a Names,
    pub(crate) known: &'a KnownState,
}

impl Lines<'_> {
    pub(crate) fn opening(&self) -> Vec<Text> {
        let rules = &self.known.rules;
        let card =
            |card: Card| format!("[C{:03}: {:>2}]", card.number() + 1, rules.multiplier(card));
        vec![
            heading(TITLE),
            self.standings("Players"),
            format!("Cards: {}", join(Card::ALL.map(card), " ")).into(),
            how_to_win(rules).into(),
        ]
    }

    pub(crate) fn event(&self, event: &Event) -> Vec<Text> {
        if let Some((seat, secret)) = self.secret(event) {
            let label = format!("(private to {})", &self.names[seat]);
            return vec![text![Text::marked(Mark::Secret, label), " ", secret]];
        }
        let name = |seat: Seat| &self.names[seat];
        match *event {
            Event::RoundBegan { round } => {
                vec!["".into(), heading(&format!("Round {round}")), self.standings("Standings")]
            }
            Event::TurnBegan { seat } => vec![format!("--- {}'s turn ---", name(seat)).into()],
            Event::Picked { seat, slot, multiplier } => vec![
                format!("{} picks slot {slot}: the multiplier is {multiplier}", name(seat)).into(),
                self.slots(|seen| matches!(seen, Seen::Picked(_))).into(),
            ],
            Event::Exchanged { seats } => {
                let both = join(seats.both().map(name), " and ");
                vec!["--- Summary ---".into(), format!("{both} exchange role and card").into()]
            }
            Event::Settled { rewards, .. } => {
                SEATS.into_iter().filter_map(|seat| self.reward(seat, rewards[seat])).collect()
            }
            Event::Ended { winner, roles } => {
                let roles = SEATS.map(|seat| format!("{}: {}", name(seat), roles[seat]));
                vec![
                    "".into(),
                    heading("Game over"),
                    self.standings("Standings"),
                    format!("Roles: {}", join(roles, ", ")).into(),
                    verdict(self.names, &self.known.rules, winner),
                ]
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn board(&self) -> Vec<Text> {
        vec![self.standings("Standings"), self.slots(|_| true).into()]
    }

    /// The slots again, for a seat that is choosing among them and has seen more than the picks.
    pub(crate) fn reminder(&self, view: &View) -> Option<Text> {
        let in_turn = !matches!(view.asked()?, Decision::Place | Decision::Order);
        let mut seen = Slot::ALL.into_iter().filter_map(|slot| self.known.card_in(slot));
        let knows_more = seen.any(|(_, seen)| !matches!(seen, Seen::Picked(_)));
        (in_turn && knows_more)
            .then(|| format!("As you last saw them: {}", self.slots(|_| true)).into())
    }

    /// For a secret event: whose it is, and what they are told.
    fn secret(&self, event: &Event) -> Option<(Seat, String)> {
        let name = |seat: Seat| &self.names[seat];
        Some(match *event {
            Event::RoleGiven { seat, role } => {
                (seat, format!("You are {}: you {}.", role_title(role), role_powers(role)))
            }
            Event::Placed { seat, multipliers } => {
                let cards = Slot::ALL.map(|slot| face_up(slot, multipliers[slot]));
                (seat, format!("You place {}", cards.join(" ")))
            }
            Event::Ordered { seat, order } => {
                (seat, format!("You set the order: {}", join(order.map(name), ", ")))
            }
            Event::Swapped { seat, slots, multipliers } => {
                let [low, high] = slots.both();
                let now = [face_up(low, multipliers[0]), face_up(high, multipliers[1])].join(" ");
                (seat, format!("You swap slots {low} and {high}, which now hold {now}"))
            }
            Event::Targeted { seat, seats } => {
                (seat, format!("You target {}", join(seats.both().map(name), " and ")))
            }
            _ => return None,
        })
    }

    fn reward(&self, seat: Seat, reward: i32) -> Option<Text> {
        let (Pick { slot, multiplier }, _) = self.known.held_by(seat)?;
        let (name, now) = (&self.names[seat], self.player(seat));
        Some(format!("{name}'s reward: slot {slot} x {multiplier} = {reward}, now {now}").into())
    }

    /// The row of slots. A card is face up if the viewer saw it in a way that `shown` accepts.
    fn slots(&self, shown: impl Fn(Seen) -> bool) -> String {
        let slot = |slot: Slot| match self.known.card_in(slot) {
            Some((multiplier, seen)) if shown(seen) => face_up(slot, multiplier),
            _ => format!("[S{slot}|####]"),
        };
        Slot::ALL.map(slot).join(" ")
    }

    fn player(&self, seat: Seat) -> String {
        format!("[{}: {}]", &self.names[seat], self.known.marbles[seat])
    }

    fn standings(&self, label: &str) -> Text {
        format!("{label}: {}", SEATS.map(|seat| self.player(seat)).join(" ")).into()
    }
}

fn face_up(slot: Slot, multiplier: i16) -> String {
    format!("[S{slot}| {multiplier:>2} ]")
}

fn heading(title: &str) -> Text {
    text!["========== ", Text::marked(Mark::Strong, title), " =========="]
}
