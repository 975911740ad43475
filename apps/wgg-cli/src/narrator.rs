//! Joins this game's words and bots to the shared console.

use crate::sheet::{Sheet, side};
use crate::{answers, pictures::Pictures, plain};
use tabletop_console::{Cue, Look, Narrator, Prompt};
use wgg_bots::{Expert, Greedy};
use wgg_core::record::Header;
use wgg_core::{Action, Advisor, Decider, Event, Game, Seat, View, Viewer, WarOfGods};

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
    type Game = WarOfGods;
    const PROGRAM: &'static str = "wgg";
    const SECRETS: bool = false;

    fn greedy() -> Box<dyn Decider<WarOfGods>> {
        Box::new(Greedy)
    }

    fn expert() -> Box<dyn Advisor<WarOfGods>> {
        Box::new(Expert::default())
    }

    fn new(header: &Header<WarOfGods>, _: Viewer, look: Look) -> anyhow::Result<Self> {
        Ok(Self { sheet: Sheet::new(header.game.deck(), *header.game.rules()), look })
    }

    fn name(&self, seat: Seat) -> &str {
        side(seat)
    }

    fn opening(&self, out: &mut String) {
        match self.pictures() {
            Some(pictures) => pictures.opening(out),
            None => plain::opening(out),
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
            Event::RoundBegan { host, .. } => Some(Cue::Turn(host)),
            Event::PillarChosen { .. }
            | Event::Sent { .. }
            | Event::Rolled { .. }
            | Event::Transferred { .. } => Some(Cue::Beat),
            Event::Ended { .. } => Some(Cue::End),
            _ => None,
        }
    }

    fn prompt(&self, out: &mut String, view: &View) -> Prompt {
        if let Some(seat) = view.pillar().and(view.seat()) {
            match self.pictures() {
                Some(pictures) => pictures.menu(out, seat),
                None => plain::menu(out, &self.sheet, seat),
            }
        }
        answers::prompt(view, self.look.rich)
    }

    fn read(&self, view: &View, answer: &str) -> Result<Action, String> {
        answers::read(&self.sheet, view, answer)
    }

    fn spell(&self, view: &View, action: Action) -> String {
        answers::spell(&self.sheet, view, action)
    }
}
