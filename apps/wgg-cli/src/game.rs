//! What this game brings to the console.

use crate::pictures::Pictures;
use tabletop_console::{Cells, ConsoleGame, Screen, as_text};
use wgg_core::{Event, SEATS, Seat, View};
use wgg_text::{Narrator, WggNarrator};

#[derive(Debug)]
pub(crate) struct Wgg;

impl ConsoleGame for Wgg {
    type Narrator = WggNarrator;
    const PROGRAM: &'static str = "wgg";
    const VERSION: Option<&'static str> = Some(env!("CARGO_PKG_VERSION"));
    const GAME_COLUMNS: &'static [&'static str] = &["first_host"];
    const ROUND_COLUMNS: &'static [&'static str] =
        &["host", "pillar", "card", "die", "power_before", "power_after"];

    fn game_cells(after_first: &WggNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
        cells.add(u8::from(after_first.known().host == seat));
        Some(())
    }

    fn round_cells(after_round: &WggNarrator, seat: Seat, cells: &mut Cells) -> Option<()> {
        let known = after_round.known();
        let (before, after) = known.sent_power(seat)?;
        cells.add(u8::from(known.host == seat)).add(known.pillar?.name().to_lowercase());
        cells.add(as_text(known.sent_card(seat)?.name()));
        cells.add(known.dice?[seat]).add(before).add(after);
        Some(())
    }

    fn draw_event(narrator: &WggNarrator, screen: Screen, event: &Event) -> String {
        let (pictures, names) = (Pictures { known: narrator.known(), screen }, narrator.names());
        let mut sentences = narrator.sentences(event);
        match *event {
            Event::RoundBegan { round, host } => {
                let hands = SEATS.into_iter().rev().map(|seat| pictures.hand(seat, &names[seat]));
                let heading = screen.heading(&format!("Round {round}: {}'s turn", &names[host]));
                heading + &hands.collect::<String>()
            }
            Event::PillarChosen { .. } | Event::Sent { .. } => screen.lines("  ", &sentences),
            Event::Rolled { dice } => {
                let verdict = screen.styled(&sentences.pop().unwrap_or_default());
                pictures.dice(dice, SEATS.map(|seat| &names[seat]), &verdict)
            }
            Event::Transferred { .. } => screen.lines("  ", &sentences) + &pictures.transfer(),
            Event::Ended { winner } => {
                let title = winner.map_or("Draw".into(), |seat| format!("{} wins", &names[seat]));
                screen.heading(&title) + &screen.lines("  ", &sentences[..1])
            }
            _ => String::new(),
        }
    }

    fn draw_choices(narrator: &WggNarrator, screen: Screen, view: &View) -> String {
        let pictures = Pictures { known: narrator.known(), screen };
        let sending = view.seat().zip(view.pillar());
        sending.map(|(seat, pillar)| pictures.menu(seat, pillar)).unwrap_or_default()
    }

    fn draw_position(narrator: &WggNarrator, screen: Screen, _: &View) -> String {
        let pictures = Pictures { known: narrator.known(), screen };
        SEATS
            .into_iter()
            .rev()
            .map(|seat| pictures.hand_as_table(seat, &narrator.names()[seat]))
            .collect()
    }
}
