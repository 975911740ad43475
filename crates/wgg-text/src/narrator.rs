//! The narrator: what has been told, and the names.

use crate::sentences::Sentences;
use crate::{KnownState, answers, phrases::side, rules, transcript};
use tabletop_text::{AnswerError, Milestone, NameError, Names, Narrator, Opponent, Paragraph};
use tabletop_text::{Prompt, Text, Transcript};
use wgg_core::{
    Action, Event, Roster, Rules, SEATS, Seat, View, Viewer, WarOfGods, record::Header,
};

/// Tells War of Greek Gods: see [`Narrator`]. The sides are called Player and Dealer, unless the
/// header has two names that can be used.
#[derive(Clone, Debug)]
pub struct WggNarrator {
    names: Names,
    known: KnownState,
}

impl WggNarrator {
    /// The table after the events so far, for drawing it.
    pub fn known(&self) -> &KnownState {
        &self.known
    }
}

impl Narrator for WggNarrator {
    type Game = WarOfGods;
    const TITLE: &'static str = rules::TITLE;
    const OPPONENTS: &'static [Opponent] = &[
        Opponent { bot: "random", level: "Easy", style: "plays any legal move" },
        Opponent { bot: "greedy", level: "Medium", style: "goes for the quickest win" },
        Opponent { bot: "expert", level: "Hard", style: "looks three rounds ahead" },
    ];
    const USUAL_OPPONENT: &'static str = "greedy";

    fn roster() -> Roster<WarOfGods> {
        wgg_bots::roster()
    }

    fn new(header: &Header<WarOfGods>, _: Viewer) -> Result<Self, NameError> {
        // No move names a player, so names that cannot be used are no reason to refuse a record.
        let sides = SEATS.map(side);
        let names = Names::from_header(header, &sides).or_else(|_| Names::new(sides))?;
        Ok(Self { names, known: KnownState::new(header.game.clone()) })
    }

    fn explain(rules: &Rules) -> Vec<Paragraph> {
        rules::explain(rules)
    }

    fn milestone(event: &Event) -> Option<Milestone> {
        match *event {
            Event::RoundBegan { host, .. } => Some(Milestone::Turn(host)),
            Event::PillarChosen { .. }
            | Event::Sent { .. }
            | Event::Rolled { .. }
            | Event::Transferred { .. } => Some(Milestone::Reveal),
            Event::Ended { .. } => Some(Milestone::End),
            _ => None,
        }
    }

    fn begins_round(event: &Event) -> bool {
        matches!(event, Event::RoundBegan { .. })
    }

    fn role(_: &WarOfGods, seat: Seat) -> String {
        side(seat).into()
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn opening(&self) -> Vec<Text> {
        vec!["Win by bringing one power of one of the other side's gods to 0.".into()]
    }

    fn observe(&mut self, event: &Event) {
        self.known.observe(event);
    }

    fn sentences(&self, event: &Event) -> Vec<Text> {
        Sentences { names: &self.names, known: &self.known }.event(event)
    }

    fn prompt(&self, view: &View) -> Prompt {
        answers::prompt(&self.names, view)
    }

    fn parse(&self, view: &View, answer: &str) -> Result<Action, AnswerError> {
        answers::parse(&self.known, view, answer)
    }

    fn spell(&self, view: &View, action: Action) -> String {
        answers::spell(&self.known, view, action)
    }
}

impl Transcript for WggNarrator {
    fn opening_lines(&self) -> Vec<Text> {
        transcript::opening()
    }

    fn event_lines(&self, event: &Event) -> Vec<Text> {
        transcript::event(&self.known, event)
    }

    fn choice_lines(&self, view: &View) -> Vec<Text> {
        let sender = view.pillar().and(view.seat());
        sender.map(|seat| transcript::menu(&self.known, seat)).unwrap_or_default()
    }

    fn board_lines(&self, _: &View) -> Vec<Text> {
        SEATS.into_iter().flat_map(|seat| transcript::menu(&self.known, seat)).collect()
    }

    fn question(&self, view: &View) -> String {
        transcript::question(view).into()
    }
}
