//! Playing by typed messages.

use crate::{Answer, Session};
use std::fmt;
use tabletop::{Game, Seat};
use tabletop_text::{AnswerError, Command, NameError, Text, Transcript, Typed, hint_text, join};

const HINT_COMMANDS: &str = "hint for advice, auto to play that advice, ";
const OTHER_COMMANDS: &str = "board to see the table, history for the game so far, rules for the \
                              rules, or quit to leave";

/// One person's side of a conversation: what they have been told, and what they type.
#[derive(Clone, Debug)]
pub struct Chat<N> {
    seat: Seat,
    narrator: N,
    /// The game that the narrator is following.
    game_number: u64,
    moves_told: usize,
    question_told: Option<usize>,
    unsent: Vec<Text>,
}

/// What came of a line that a person typed. It displays as what to say to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It answered their question.
    Accepted,
    /// They asked for the hint to be played, and this is that move as they would type it.
    PlayedHint(String),
    /// Nothing changed: this is what a command shows, or what was wrong with the line.
    Message(String),
    /// They want to leave. What that means is up to the front end.
    Quit,
}

impl<N: Transcript> Chat<N> {
    /// A conversation with the person at `seat`, who has been told nothing yet.
    ///
    /// It fails if the session's names cannot be used in this game.
    pub fn new(session: &Session<N::Game>, seat: Seat) -> Result<Self, NameError> {
        let header = session.log().header();
        let narrator = N::new(header, seat.into())?;
        let (game_number, unsent) = (header.game_number, narrator.opening());
        Ok(Self { seat, narrator, game_number, moves_told: 0, question_told: None, unsent })
    }

    /// What the person is called.
    pub fn name(&self) -> &str {
        &self.narrator.names()[self.seat]
    }

    /// What the person has not been told yet, and then their question if it is a new one.
    pub fn news(&mut self, session: &Session<N::Game>) -> Vec<Text> {
        self.follow(session);
        let question = session.question(self.seat);
        if let Some(new) = question.filter(|question| Some(question.id) != self.question_told) {
            self.unsent.push(format!("{}.", self.narrator.prompt(&new.view)).into());
            self.question_told = Some(new.id);
        }
        std::mem::take(&mut self.unsent)
    }

    /// Acts on a line that the person typed: see [`reply`].
    pub fn reply(&mut self, session: &mut Session<N::Game>, line: &str) -> Reply {
        self.follow(session);
        reply(session, self.seat, &self.narrator, Typed::parse(line))
    }

    fn follow(&mut self, session: &Session<N::Game>) {
        if session.log().header().game_number != self.game_number
            && let Ok(next_game) = Self::new(session, self.seat)
        {
            *self = next_game;
        }
        for event in session.log().seen_since(self.seat, self.moves_told) {
            self.unsent.extend(self.narrator.narrate(event));
        }
        self.moves_told = session.log().move_count();
    }
}

/// Acts on a line that the person at `seat` typed: a move, `ready`, or a [`Command`]. `narrator`
/// must have observed that seat's events. A [`Chat`] keeps one that has.
pub fn reply<N: Transcript>(
    session: &mut Session<N::Game>,
    seat: Seat,
    narrator: &N,
    typed: Typed,
) -> Reply {
    let lines = |lines: Vec<Text>| Reply::Message(join(lines, "\n"));
    let question = match (typed, session.question(seat)) {
        (Typed::Command(Command::Quit), _) => return Reply::Quit,
        (Typed::Command(Command::Rules), _) => {
            return Reply::Message(join(N::explain(session.game().rules()), "\n"));
        }
        (Typed::Command(Command::Board), _) => {
            return lines(narrator.board_lines(&session.view(seat)));
        }
        (Typed::Command(Command::History), _) => {
            let from_the_start =
                N::new(session.log().header(), seat.into()).expect("the caller has made one");
            return lines(from_the_start.history_lines(session.log().seen_by(seat)));
        }
        (_, None) => return Reply::Message("You have nothing to answer now.".into()),
        (_, Some(question)) => question,
    };
    let (view, prompt) = (&question.view, narrator.prompt(&question.view));
    let (answer, accepted) = match (typed, question.wants_ready()) {
        (Typed::Command(Command::Help), _) => {
            let hints = if session.seating().roster().has_advisor() { HINT_COMMANDS } else { "" };
            return Reply::Message(format!(
                "{}\nYou can also type {hints}{OTHER_COMMANDS}.",
                prompt.help()
            ));
        }
        (Typed::Command(Command::Auto), true) => (Answer::Ready, Reply::Accepted),
        (Typed::Answer(answer), true) if answer.eq_ignore_ascii_case("ready") => {
            (Answer::Ready, Reply::Accepted)
        }
        (_, true) => return Reply::Message(prompt.help()),
        (Typed::Command(command), false) => {
            let Some(advice) = session.hint(seat) else {
                return Reply::Message("There is no hint for this move.".into());
            };
            let spelled = narrator.spell(view, advice.action);
            if command != Command::Auto {
                return Reply::Message(hint_text(&spelled, &advice));
            }
            (Answer::Move(advice.action), Reply::PlayedHint(spelled))
        }
        (Typed::Answer(answer), false) => match narrator.parse(view, answer) {
            Ok(action) => (Answer::Move(action), Reply::Accepted),
            Err(why) => return Reply::Message(why.to_string()),
        },
    };
    match session.submit(seat, answer) {
        Ok(()) => accepted,
        Err(why) => Reply::Message(AnswerError::not_allowed(why).to_string()),
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => f.write_str("OK."),
            Self::PlayedHint(spelled) => write!(f, "Playing the hint: {spelled}"),
            Self::Message(message) => f.write_str(message),
            Self::Quit => f.write_str("Goodbye."),
        }
    }
}
