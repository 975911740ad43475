//! One game's words, as a front end for any game sees them.

use crate::{AnswerError, NameError, Names, Text, find_name};
use serde_json::Value;
use std::fmt::{self, Debug};
use tabletop::{Game, Interactive, Log, Roster, Seat, Viewer, record::Header};

type Event<N> = <<N as Narrator>::Game as Game>::Event;
type View<N> = <<N as Narrator>::Game as Game>::View;
type Action<N> = <<N as Narrator>::Game as Game>::Action;

/// Tells one game to one viewer, and reads that viewer's moves. It knows only the events that it
/// is given, so it cannot tell a secret that the viewer may not know.
///
/// A narrator joins a game to its words and its bots. That is all that a front end needs.
pub trait Narrator: Clone + Debug + Send + Sync + 'static {
    /// The game.
    type Game: Interactive;
    /// The game's name, for people.
    const TITLE: &'static str;
    /// The levels that people are offered. If there are none, each bot is offered by its name alone.
    const OPPONENTS: &'static [Opponent] = &[];
    /// The bot to suggest to a newcomer.
    const USUAL_OPPONENT: &'static str = "random";
    /// The bot that plays when nobody was asked. It never changes, as seeds depend on it.
    const DEFAULT_OPPONENT: &'static str = Self::USUAL_OPPONENT;

    /// The bots from the weakest, and any advisor. By default there is only `random`.
    fn roster() -> Roster<Self::Game> {
        Roster::default()
    }

    /// A narrator for a game that is about to begin.
    ///
    /// It fails if the header has names that the game's prompts could not work with.
    fn new(header: &Header<Self::Game>, viewer: Viewer) -> Result<Self, NameError>;

    /// The rules on one screen, for a game with these settings.
    fn explain(rules: &<Self::Game as Game>::Rules) -> Vec<Paragraph>;

    /// Where an event stands in the course of the game. Only public events are milestones, so
    /// pausing at them gives nothing away.
    fn milestone(_event: &Event<Self>) -> Option<Milestone> {
        None
    }

    /// Whether a round begins with this event. What the narrator knows of the last is then gone.
    fn begins_round(_event: &Event<Self>) -> bool {
        false
    }

    /// What a league's feedback calls a seat's role, in a game that has had its first move.
    fn role(_begun: &Self::Game, seat: Seat) -> String {
        seat.to_string()
    }

    /// What the seats are called.
    fn names(&self) -> &Names;

    /// What the seats are called in the game that `header` begins.
    fn names_in(header: &Header<Self::Game>) -> Result<Names, NameError> {
        Self::new(header, Viewer::Spectator).map(|narrator| narrator.names().clone())
    }

    /// A narrator that has observed all that `viewer` has seen of a game.
    fn after(log: &Log<Self::Game>, viewer: Viewer) -> Result<Self, NameError> {
        let mut narrator = Self::new(log.header(), viewer)?;
        log.seen_by(viewer).for_each(|event| narrator.observe(event));
        Ok(narrator)
    }

    /// A few sentences for before the first move.
    fn opening(&self) -> Vec<Text> {
        Vec::new()
    }

    /// Takes in the viewer's next event.
    fn observe(&mut self, _event: &Event<Self>) {}

    /// The sentences for the event that was [observed](Self::observe) last.
    fn sentences(&self, event: &Event<Self>) -> Vec<Text>;

    /// Takes in the viewer's next event, and gives its sentences.
    fn narrate(&mut self, event: &Event<Self>) -> Vec<Text> {
        self.observe(event);
        self.sentences(event)
    }

    /// What to ask the view's seat, on its turn or while seats choose in secret. A seat with nothing
    /// to choose in such a phase is asked to say `ready`, which is not a move.
    fn prompt(&self, view: &View<Self>) -> Prompt;

    /// The legal move that a typed answer stands for. By default that is the one whose
    /// [spelling](Self::spell) is the answer, or begins with it.
    ///
    /// It fails if the answer is not understood, or the move is not allowed.
    fn parse(&self, view: &View<Self>, answer: &str) -> Result<Action<Self>, AnswerError> {
        let legal: Vec<_> = Self::Game::legal(view).collect();
        let spelled: Vec<_> =
            legal.iter().map(|&action| self.spell(view, action).to_lowercase()).collect();
        match find_name(&answer.trim().to_lowercase(), &spelled) {
            Ok(at) => Ok(legal[at]),
            Err(_) => Err(AnswerError::new(format!("Type {}.", self.prompt(view).choices))),
        }
    }

    /// A legal move as a person would type it. [`parse`](Self::parse) reads it back as a move
    /// that has the same effect.
    fn spell(&self, view: &View<Self>, action: Action<Self>) -> String;
}

/// A game as the lines that the programs write to a pipe. Scripts read these, so their wording
/// stays as it is. By default they are the narrator's own sentences.
pub trait Transcript: Narrator {
    /// The lines for before the first move.
    fn opening_lines(&self) -> Vec<Text> {
        [Self::TITLE.into()].into_iter().chain(self.opening()).collect()
    }

    /// The lines for the event that was observed last.
    fn event_lines(&self, event: &Event<Self>) -> Vec<Text> {
        self.sentences(event)
    }

    /// What the view's seat needs to see before it decides.
    fn choice_lines(&self, _view: &View<Self>) -> Vec<Text> {
        Vec::new()
    }

    /// The table, for someone who has not just watched the game. By default it is the
    /// [`choice_lines`](Self::choice_lines), or if there are none, each field of the view.
    fn board_lines(&self, view: &View<Self>) -> Vec<Text> {
        let field = |(name, value): (String, Value)| format!("{name}: {value}").into();
        match (self.choice_lines(view), serde_json::json!(view)) {
            (lines, _) if !lines.is_empty() => lines,
            (_, Value::Object(fields)) => fields.into_iter().map(field).collect(),
            (_, whole) => vec![whole.to_string().into()],
        }
    }

    /// The opening and then these events, from a narrator that has yet to observe any.
    fn history_lines<'a>(mut self, events: impl Iterator<Item = &'a Event<Self>>) -> Vec<Text> {
        let mut lines = self.opening_lines();
        for event in events {
            self.observe(event);
            lines.extend(self.event_lines(event));
        }
        lines
    }

    /// The question, with no punctuation at its end.
    fn question(&self, view: &View<Self>) -> String {
        self.prompt(view).to_string()
    }
}

/// A built-in bot, as it is offered to a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    /// Its name in the game's roster.
    pub bot: &'static str,
    /// How strong it is, such as `Easy`.
    pub level: &'static str,
    /// How it plays, to follow the word "it".
    pub style: &'static str,
}

impl Opponent {
    /// The bots that people are offered, from the weakest.
    pub fn ladder<N: Narrator>() -> Vec<String> {
        let is_offered = |bot: &&str| N::OPPONENTS.is_empty() || Self::named::<N>(bot).is_some();
        N::roster().names().filter(is_offered).map(String::from).collect()
    }

    /// How the narrator describes this bot, if it does.
    pub fn named<N: Narrator>(bot: &str) -> Option<Self> {
        N::OPPONENTS.iter().find(|opponent| opponent.bot == bot).copied()
    }
}

/// A point at which a front end may pause, so that people can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// A round begins, and the seats [choose in secret](Interactive::simultaneous_view).
    Round,
    /// This seat's turn begins.
    Turn(Seat),
    /// Something is shown to everyone, such as a pick or a roll.
    Reveal,
    /// The game ends.
    End,
}

/// A question for a person. It displays as `Anny, pick a slot (1, 2 or 5)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// Who is asked.
    pub name: String,
    /// What they must do, such as `pick a slot`.
    pub task: &'static str,
    /// What they can choose from. It favours no move.
    pub choices: String,
    /// How to type an answer.
    pub syntax: &'static str,
    /// What the choice does, and what it is worth.
    pub explanation: &'static str,
}

impl Prompt {
    /// What `help` says.
    pub fn help(&self) -> String {
        format!("{} {}", self.syntax, self.explanation)
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} ({})", self.name, self.task, self.choices)
    }
}

/// A paragraph of the rules, or an item of a list that follows one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paragraph {
    /// An item's label, such as `Seer` or `2.`.
    pub label: Option<&'static str>,
    /// The words, with no line breaks.
    pub text: String,
}

impl Paragraph {
    /// A paragraph.
    pub fn new(text: impl Into<String>) -> Self {
        Self { label: None, text: text.into() }
    }

    /// An item of a list.
    pub fn item(label: &'static str, text: impl Into<String>) -> Self {
        Self { label: Some(label), text: text.into() }
    }
}

impl fmt::Display for Paragraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.label {
            Some(label) => write!(f, "{label} {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}
