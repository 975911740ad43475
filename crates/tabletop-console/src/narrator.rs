//! What a program brings: its game's words, pictures and prompts.

use crate::{Look, Prompt};
use tabletop::record::{Header, Recordable};
use tabletop::{Advisor, Decider, Game, Seat, Viewer};

pub(crate) type Event<N> = <<N as Narrator>::Game as Game>::Event;
pub(crate) type View<N> = <<N as Narrator>::Game as Game>::View;
pub(crate) type Action<N> = <<N as Narrator>::Game as Game>::Action;

/// Tells one game to one viewer, from the events that reach that viewer and nothing else.
pub trait Narrator: Sized + 'static {
    /// The game.
    type Game: Recordable;
    /// The program's name.
    const PROGRAM: &'static str;
    /// Whether seats have secrets from each other.
    const SECRETS: bool;

    /// The game's `greedy`.
    fn greedy() -> Box<dyn Decider<Self::Game>>;

    /// The game's `expert`, which also gives the hints.
    fn expert() -> Box<dyn Advisor<Self::Game>>;

    /// A narrator for a game that is about to begin. It fails if the header's names are bad.
    fn new(header: &Header<Self::Game>, viewer: Viewer, look: Look) -> anyhow::Result<Self>;

    /// What to call a seat.
    fn name(&self, seat: Seat) -> &str;

    /// Tells of the game before its first move.
    fn opening(&self, out: &mut String);

    /// Tells of an event.
    fn event(&mut self, out: &mut String, event: &Event<Self>);

    /// Where an event stands in the game's rhythm. Only public events may be cues.
    fn cue(event: &Event<Self>) -> Option<Cue>;

    /// Shows a seat what it needs in order to decide, and gives the question.
    fn prompt(&self, out: &mut String, view: &View<Self>) -> Prompt;

    /// The legal move that an answer stands for, or what is wrong with it.
    fn read(&self, view: &View<Self>, answer: &str) -> Result<Action<Self>, String>;

    /// A move as a person would type it.
    fn spell(&self, view: &View<Self>, action: Action<Self>) -> String;
}

/// An event that is worth a pause, and may change whose eyes are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Any seat may have something secret to do next.
    Round,
    /// This seat's turn begins.
    Turn(Seat),
    /// Just a pause.
    Beat,
    /// The game ends.
    End,
}
