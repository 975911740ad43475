//! The game's declaration: its title, its bots, and what it says to people.

use crate::{Action, Event, Mia, View, cautious};
use tabletop::{Game, Roster, Seat, Viewer, record::Header};
use tabletop_text::{Mark, Milestone, NameError, Names, Narrator, Paragraph, Prompt, Text};
use tabletop_text::{Transcript, alternatives, text};

/// Tells Mia to one viewer.
#[derive(Clone, Debug)]
pub struct MiaNarrator {
    names: Names,
}

impl Narrator for MiaNarrator {
    type Game = Mia;
    const TITLE: &'static str = "Mia";
    const USUAL_OPPONENT: &'static str = "cautious";

    fn roster() -> Roster<Mia> {
        Roster::default().with("cautious", cautious)
    }

    fn new(header: &Header<Mia>, _: Viewer) -> Result<Self, NameError> {
        Ok(Self { names: Names::from_header(header, &["Ada", "Ben", "Cleo", "Dev", "Eva"])? })
    }

    fn explain((): &()) -> Vec<Paragraph> {
        [
            "Five players have two lives each, and the last with a life wins.",
            "Roll two dice in secret, and claim a roll that beats the last claim. You may lie. The \
             next player believes you and rolls, or doubts you. Then whoever was wrong loses a life.",
            "The higher die is read first. Rolls rise from 31 to 65, then come the doubles, and \
             21 beats them all.",
        ]
        .map(Paragraph::new)
        .into()
    }

    fn milestone(event: &Event) -> Option<Milestone> {
        match *event {
            Event::RoundBegan { seat } | Event::Claimed { next: seat, .. } => {
                Some(Milestone::Turn(seat))
            }
            Event::Believed { .. } | Event::Doubted { .. } => Some(Milestone::Reveal),
            Event::Won { .. } => Some(Milestone::End),
            Event::Rolled { .. } => None,
        }
    }

    fn begins_round(event: &Event) -> bool {
        matches!(event, Event::RoundBegan { .. })
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn sentences(&self, event: &Event) -> Vec<Text> {
        let name = |seat| Text::marked(Mark::Name(seat), &self.names[seat]);
        vec![match *event {
            Event::RoundBegan { seat } => text![name(seat), " begins a round."],
            Event::Rolled { seat, roll } => text![name(seat), format!(" secretly rolls {roll}.")],
            Event::Claimed { seat, claim, .. } => text![name(seat), format!(" claims {claim}.")],
            Event::Believed { seat } => text![name(seat), " believes it."],
            Event::Doubted { seat, roll, loser, lives } => {
                let fate = if lives == 0 { " is out." } else { " loses a life." };
                text![name(seat), format!(" doubts it. It was {roll}, so "), name(loser), fate]
            }
            Event::Won { seat } => text![name(seat), " wins!"],
        }]
    }

    fn prompt(&self, view: &View) -> Prompt {
        let (task, explanation) = match view.roll {
            Some(_) => {
                ("claim a roll", "If you claim more than you rolled, a doubt costs you a life.")
            }
            None => ("believe or doubt", "If you believe the claim, you must beat it."),
        };
        Prompt {
            name: view.mover.map_or("", |seat| &self.names[seat]).into(),
            task,
            choices: alternatives(Mia::legal(view).map(|action| self.spell(view, action))),
            syntax: "Type one of the choices.",
            explanation,
        }
    }

    fn spell(&self, _: &View, action: Action) -> String {
        match action {
            Action::Claim(roll) => roll.to_string(),
            Action::Believe => "believe".into(),
            Action::Doubt => "doubt".into(),
        }
    }
}

impl Transcript for MiaNarrator {
    fn choice_lines(&self, view: &View) -> Vec<Text> {
        let lives = |seat| format!("{} {}", &self.names[seat], view.lives[seat]).into();
        let mut lines = vec![text!["Lives: ", Text::join(Seat::all(Mia::SEATS).map(lives), ", ")]];
        lines.extend(view.claim.map(|claim| format!("The last claim is {claim}.").into()));
        lines
    }
}
