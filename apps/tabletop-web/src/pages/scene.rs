//! What a game's pictures are drawn from, and what each game must draw.

use super::parts::styled;
use crate::game::WebGame;
use crate::table::{Player, Prompt};
use maud::{Markup, html};
use tabletop::{Audience, Seat, Viewer, record::Header};
use tabletop_text::{Milestone, Narrator, Text};

pub(crate) trait Draw: WebGame {
    /// What the game is, for the front page.
    const BLURB: &'static str;

    /// Who is known to have the move.
    fn mover(scene: &Scene<Self>) -> Option<Seat>;

    /// A picture for the front page.
    fn cover() -> Markup;

    /// The fields for the settings, named `rules.KEY`.
    fn settings() -> Markup;

    /// The table itself. A choice that is made on it belongs to the form `move`.
    fn board(scene: &Scene<Self>) -> Markup;

    /// The rest of the form `move`.
    fn controls(scene: &Scene<Self>, asked: &Asked<Self>) -> Markup;

    /// What the viewer should keep in mind and others must not see, such as their role.
    fn own_secret(_scene: &Scene<Self>) -> Option<Markup> {
        None
    }
}

/// A game as one viewer's events have told it.
pub(crate) struct Scene<'a, G: WebGame> {
    pub(super) viewer: Viewer,
    pub(super) players: &'a [Player],
    pub(super) game_number: u32,
    pub(super) narrator: G::Narrator,
    /// The narrator as the last round ended. That stays on the table until the next is under way.
    pub(super) last_round: Option<G::Narrator>,
    /// Whose turn began last in this round.
    pub(super) turn: Option<Seat>,
    pub(super) asked: Option<Asked<'a, G>>,
    log: Vec<LogEntry>,
}

pub(crate) struct Asked<'a, G: WebGame> {
    pub(super) prompt: &'a Prompt<G>,
    pub(super) view: &'a G::View,
}

struct LogEntry {
    /// Its event's position among the viewer's.
    number: usize,
    is_secret: bool,
    sentences: Vec<Text>,
}

impl<'a, G: Draw> Scene<'a, G> {
    pub(super) fn new(
        start: &G,
        players: &'a [Player],
        game_number: u32,
        viewer: Viewer,
        events: &[(Audience, G::Event)],
    ) -> Self {
        let mut header = Header::new(start.clone());
        let unnamed = G::Narrator::new(&header, viewer).expect("the default names are good");
        header.names = players.iter().map(|player| player.name.clone()).collect();
        let narrator = G::Narrator::new(&header, viewer).unwrap_or(unnamed);
        let mut scene = Self {
            viewer,
            players,
            game_number,
            narrator,
            last_round: None,
            turn: None,
            asked: None,
            log: Vec::new(),
        };

        let mut rounds =
            (0..events.len()).rev().filter(|&at| G::Narrator::begins_round(&events[at].1));
        let (this_round, round_before) = (rounds.next(), rounds.next());
        for (number, (audience, event)) in events.iter().enumerate() {
            if Some(number) == this_round && round_before.is_some() {
                (scene.last_round, scene.turn) = (Some(scene.narrator.clone()), None);
            }
            scene.narrator.observe(event);
            if let Some(Milestone::Turn(seat)) = G::Narrator::milestone(event) {
                scene.turn = Some(seat);
            }
            if Some(number) >= round_before {
                let is_secret = !Viewer::Spectator.sees(*audience) && viewer != Viewer::Referee;
                scene.log.push(LogEntry {
                    number,
                    is_secret,
                    sentences: scene.narrator.sentences(event),
                });
            }
        }
        scene
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        &self.narrator.names()[seat]
    }

    /// The sentences for the latest event.
    pub(super) fn latest(&self) -> &[Text] {
        self.log.last().map_or(&[], |entry| &entry.sentences)
    }

    /// The sentences for the events from this position on.
    pub(super) fn since(&self, number: usize) -> impl Iterator<Item = &Text> {
        self.log
            .iter()
            .filter(move |entry| entry.number >= number)
            .flat_map(|entry| &entry.sentences)
    }

    /// Says that a seat is the viewer's, or a bot's.
    pub(super) fn tags(&self, seat: Seat) -> Markup {
        html! {
            @if self.viewer == Viewer::Seat(seat) { span.tag.you { "you" } }
            @if self.players[seat].bot.is_some() { span.tag { "bot" } }
            @if self.players[seat].away { span.tag { "away" } }
        }
    }

    /// This round and the last in words, from the latest.
    pub(super) fn log(&self) -> Markup {
        html! {
            section.log.sheet aria-labelledby="log-title" {
                h2 #log-title { "What happened" }
                ol #log tabindex="0" aria-labelledby="log-title" {
                    @for entry in self.log.iter().rev() {
                        li.secret[entry.is_secret] id={ "event-" (self.game_number) "-" (entry.number) } {
                            @for sentence in &entry.sentences { (styled(sentence)) " " }
                        }
                    }
                }
            }
        }
    }
}

impl<G: WebGame> Asked<'_, G> {
    pub(super) fn hinted(&self) -> Option<G::Action> {
        self.prompt.hint.as_ref().map(|hint| hint.action)
    }

    /// An id for a part of this prompt. The script keeps a half-made choice while its id stays the
    /// same, so a hint, which makes the choice anew, changes it.
    pub(super) fn id(&self, part: impl std::fmt::Display) -> String {
        format!("p{}{}-{part}", self.prompt.id, if self.prompt.hint.is_some() { "h" } else { "" })
    }
}
