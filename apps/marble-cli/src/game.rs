//! What this game brings to the console.

use crate::pictures::Pictures;
use marble_core::{Decision, Event, KnownState, Seat, View, Viewer};
use marble_text::{MarbleNarrator, Narrator};
use tabletop_console::{Cells, ConsoleGame, Screen};

#[derive(Debug)]
pub(crate) struct Marble;

impl ConsoleGame for Marble {
    type Narrator = MarbleNarrator;
    const PROGRAM: &'static str = "marble";
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));
    const GAME_COLUMNS: &'static [&'static str] = &["first_role"];
    const ROUND_COLUMNS: &'static [&'static str] =
        &["role", "turn", "slot", "multiplier", "exchanged", "reward", "marbles"];
    const LEAGUE_BOTS: Option<&'static str> = Some("random,greedy,expert");

    fn primer() -> Vec<tabletop_text::Paragraph> {
        marble_text::explain_roles()
    }

    fn game_cells(after_first: &MarbleNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
        cells.add(role_in_round(after_first.known(), seat)?);
        Some(())
    }

    fn round_cells(after_round: &MarbleNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
        let known = after_round.known();
        let pick = known.picks[seat]?;
        let turn = 1 + known.order.iter().position(|&next| next == seat)?;
        cells.add(role_in_round(known, seat)?).add(turn).add(pick.slot).add(pick.multiplier);
        cells.add(u8::from(known.targets?.both().contains(&seat)));
        cells.add(known.rewards?[seat]).add(known.marbles[seat]);
        Some(())
    }

    fn draw_event(narrator: &MarbleNarrator, screen: Screen, event: &Event) -> String {
        let (known, pictures) = (narrator.known(), Pictures::new(narrator, screen));
        let sentences = |event: &Event| screen.lines("  ", &narrator.sentences(event));
        match *event {
            Event::RoundBegan { round } => {
                let mut out = screen.heading(&format!("Round {round}")) + &pictures.race();
                if let Viewer::Seat(seat) = narrator.viewer()
                    && let Some(role) = known.roles[seat]
                {
                    out += &format!("\n{}", sentences(&Event::RoleGiven { seat, role }));
                }
                out + "\n"
            }
            Event::Placed { .. }
            | Event::Ordered { .. }
            | Event::Targeted { .. }
            | Event::Swapped { .. }
            | Event::Picked { .. } => sentences(event),
            Event::Exchanged { .. } => pictures.slots() + &sentences(event),
            Event::Settled { rewards, .. } => pictures.scoring(rewards),
            Event::Ended { .. } => {
                let verdict = narrator.sentences(event).pop().unwrap_or_default();
                let (heading, race) = (screen.heading("Game over"), pictures.race());
                format!("{heading}{race}\n  {}\n\n", screen.styled(&verdict))
            }
            _ => String::new(),
        }
    }

    fn draw_choices(narrator: &MarbleNarrator, screen: Screen, view: &View) -> String {
        match view.asked() {
            Some(Decision::Place | Decision::Order) => String::new(),
            // The Gambler has just seen the slots, to target.
            _ if view.targets().is_some() => String::new(),
            _ => Pictures::new(narrator, screen).slots(),
        }
    }

    fn draw_position(narrator: &MarbleNarrator, screen: Screen, view: &View) -> String {
        let pictures = Pictures::new(narrator, screen);
        let slots = if view.turns().is_empty() { String::new() } else { pictures.slots() };
        pictures.race() + &slots
    }
}

/// The role that the seat played, which the exchange may since have given to another.
fn role_in_round(known: &KnownState, seat: Seat) -> Option<String> {
    Some(known.roles[known.targets?.counterpart(seat)]?.to_string().to_lowercase())
}
