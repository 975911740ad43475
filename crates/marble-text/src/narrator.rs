//! The narrator: what one viewer knows, and the names.

use crate::sentences::Sentences;
use crate::transcript::Lines;
use crate::{answers, phrases::DEFAULT_NAMES, prompts, rules};
use marble_core::record::Header;
use marble_core::{
    Action, Event, Game, KnownState, MarbleMaster, Roster, Rules, Seat, View, Viewer,
};
use tabletop_text::{AnswerError, Milestone, NameError, Names, Narrator, Opponent, Paragraph};
use tabletop_text::{Prompt, Text, Transcript};

/// Tells Marble Master to one viewer: see [`Narrator`].
#[derive(Clone, Debug)]
pub struct MarbleNarrator {
    names: Names,
    viewer: Viewer,
    known: KnownState,
}

impl MarbleNarrator {
    /// What the viewer knows after the events so far, for drawing the table.
    pub fn known(&self) -> &KnownState {
        &self.known
    }

    /// Whom the game is told to.
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    fn speech(&self) -> Sentences<'_> {
        Sentences { names: &self.names, viewer: self.viewer, known: &self.known }
    }

    fn lines(&self) -> Lines<'_> {
        Lines { names: &self.names, known: &self.known }
    }
}

impl Narrator for MarbleNarrator {
    type Game = MarbleMaster;
    const TITLE: &'static str = rules::TITLE;
    const OPPONENTS: &'static [Opponent] = &[
        Opponent { bot: "random", level: "Beginner", style: "plays any legal move" },
        Opponent {
            bot: "careless",
            level: "Easy",
            style: "goes for the best card, but often slips",
        },
        Opponent { bot: "bluffer", level: "Medium", style: "hides its cards and varies its play" },
        Opponent { bot: "expert", level: "Hard", style: "bluffs too, and learns your habits" },
    ];
    const USUAL_OPPONENT: &'static str = "bluffer";
    const DEFAULT_OPPONENT: &'static str = "greedy";

    fn roster() -> Roster<MarbleMaster> {
        marble_bots::roster()
    }

    fn new(header: &Header<MarbleMaster>, viewer: Viewer) -> Result<Self, NameError> {
        let names = Names::from_header(header, &DEFAULT_NAMES)?;
        Ok(Self { names, viewer, known: KnownState::new(*header.game.rules()) })
    }

    fn explain(rules: &Rules) -> Vec<Paragraph> {
        rules::explain(rules)
    }

    fn milestone(event: &Event) -> Option<Milestone> {
        match *event {
            Event::RoundBegan { .. } => Some(Milestone::Round),
            Event::TurnBegan { seat } => Some(Milestone::Turn(seat)),
            Event::Picked { .. } | Event::Exchanged { .. } => Some(Milestone::Reveal),
            Event::Ended { .. } => Some(Milestone::End),
            _ => None,
        }
    }

    fn begins_round(event: &Event) -> bool {
        matches!(event, Event::RoundBegan { .. })
    }

    fn role(begun: &MarbleMaster, seat: Seat) -> String {
        begun.roles().map(|roles| roles[seat].to_string()).unwrap_or_default()
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn opening(&self) -> Vec<Text> {
        self.speech().opening()
    }

    fn observe(&mut self, event: &Event) {
        self.known.observe(event);
    }

    fn sentences(&self, event: &Event) -> Vec<Text> {
        self.speech().event(event)
    }

    fn prompt(&self, view: &View) -> Prompt {
        prompts::prompt(&self.names, view)
    }

    fn parse(&self, view: &View, answer: &str) -> Result<Action, AnswerError> {
        answers::parse(&self.names, view, answer)
    }

    fn spell(&self, view: &View, action: Action) -> String {
        answers::spell(&self.names, view, action)
    }
}

impl Transcript for MarbleNarrator {
    fn opening_lines(&self) -> Vec<Text> {
        self.lines().opening()
    }

    fn event_lines(&self, event: &Event) -> Vec<Text> {
        self.lines().event(event)
    }

    fn board_lines(&self, _: &View) -> Vec<Text> {
        self.lines().board()
    }

    fn choice_lines(&self, view: &View) -> Vec<Text> {
        self.lines().reminder(view).into_iter().collect()
    }
}
