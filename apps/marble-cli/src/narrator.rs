//! Joins this game's words and bots to the shared console.

use crate::sheet::{Sheet, Sight};
use crate::{answers, names::Names, pictures::Pictures, plain};
use marble_bots::{Expert, Greedy};
use marble_core::record::Header;
use marble_core::{
    Action, Advisor, Decider, Decision, Event, Game, MarbleMaster, Seat, View, Viewer,
};
use tabletop_console::{Cue, Look, Narrator, Prompt, say};

#[derive(Debug)]
pub(crate) struct Teller {
    sheet: Sheet,
    look: Look,
}

impl Teller {
    fn pictures(&self) -> Option<Pictures<'_>> {
        self.look.rich.then_some(Pictures { sheet: &self.sheet, look: self.look })
    }
}

impl Narrator for Teller {
    type Game = MarbleMaster;
    const PROGRAM: &'static str = "marble";
    const SECRETS: bool = true;

    fn greedy() -> Box<dyn Decider<MarbleMaster>> {
        Box::new(Greedy)
    }

    fn expert() -> Box<dyn Advisor<MarbleMaster>> {
        Box::new(Expert::default())
    }

    fn new(header: &Header<MarbleMaster>, viewer: Viewer, look: Look) -> anyhow::Result<Self> {
        Ok(Self { sheet: Sheet::new(Names::of(header)?, *header.game.rules(), viewer), look })
    }

    fn name(&self, seat: Seat) -> &str {
        &self.sheet.names[seat]
    }

    fn opening(&self, out: &mut String) {
        match self.pictures() {
            Some(pictures) => pictures.opening(out),
            None => plain::opening(out, &self.sheet),
        }
    }

    fn event(&mut self, out: &mut String, event: &Event) {
        self.sheet.note(event);
        match self.pictures() {
            Some(pictures) => pictures.event(out, event),
            None => plain::event(out, &self.sheet, event),
        }
    }

    fn cue(event: &Event) -> Option<Cue> {
        match *event {
            Event::RoundBegan { .. } => Some(Cue::Round),
            Event::TurnBegan { seat } => Some(Cue::Turn(seat)),
            Event::Picked { .. } | Event::Exchanged { .. } => Some(Cue::Beat),
            Event::Ended { .. } => Some(Cue::End),
            _ => None,
        }
    }

    fn prompt(&self, out: &mut String, view: &View) -> Prompt {
        let knows_more =
            self.sheet.slots.iter().flatten().any(|(_, sight)| !matches!(sight, Sight::Picked(_)));
        match (view.asked(), self.pictures()) {
            (Some(Decision::Place | Decision::Order), _) => {}
            // The Gambler has just seen the slots, to target.
            (_, Some(_)) if view.targets().is_some() => {}
            (_, Some(pictures)) => pictures.slots(out),
            (_, None) if knows_more => {
                say!(out, "As you last saw them: {}", plain::slots(&self.sheet, |_| true))
            }
            (_, None) => {}
        }
        answers::prompt(&self.sheet.names, view)
    }

    fn read(&self, view: &View, answer: &str) -> Result<Action, String> {
        answers::read(&self.sheet.names, view, answer)
    }

    fn spell(&self, view: &View, action: Action) -> String {
        answers::spell(&self.sheet.names, view, action)
    }
}
