//! What a game's pictures are drawn from.

use crate::html::parts::{marble, styled};
use crate::snapshot::{Player, Prompt};
use crate::{GameOf, WebGame};
use maud::{Markup, html};
use tabletop::{Audience, Game, Seat, Viewer, record::Header};
use tabletop_text::{Milestone, Narrator, Text};

type ViewOf<W> = <GameOf<W> as Game>::View;
type ActionOf<W> = <GameOf<W> as Game>::Action;

/// A game as one viewer's events have told it. It holds no other secret, so all of it may be shown.
pub struct Scene<'a, W: WebGame> {
    viewer: Viewer,
    players: &'a [Player],
    narrator: W::Narrator,
    /// The viewer's prompt, and the view to answer it from.
    pub(crate) asked: Option<(&'a Prompt<GameOf<W>>, &'a ViewOf<W>)>,
    /// How many rounds have begun.
    pub(crate) round: usize,
    /// Whether the seats are choosing before a round.
    pub(crate) is_before_round: bool,
    #[doc(hidden)]
    pub game_number: u32,
    /// The narrator as the last round ended. That stays on the table until the next is under way.
    #[doc(hidden)]
    pub last_round: Option<W::Narrator>,
    /// Whose turn began last in this round.
    #[doc(hidden)]
    pub turn: Option<Seat>,
    /// The position of this round's first event.
    round_start: usize,
    log: Vec<LogEntry>,
}

struct LogEntry {
    /// Its event's position among the viewer's.
    number: usize,
    is_secret: bool,
    sentences: Vec<Text>,
}

impl<'a, W: WebGame> Scene<'a, W> {
    pub(crate) fn new(
        start: &GameOf<W>,
        players: &'a [Player],
        game_number: u32,
        viewer: Viewer,
        events: &[(Audience, <GameOf<W> as Game>::Event)],
    ) -> Self {
        let mut header = Header::new(start.clone());
        let unnamed = W::Narrator::new(&header, viewer).expect("the default names are good");
        header.names = players.iter().map(|player| player.name.clone()).collect();
        let rounds: Vec<_> =
            (0..events.len()).filter(|&at| W::Narrator::begins_round(&events[at].1)).collect();
        let round_before = rounds.iter().rev().nth(1).copied();
        let mut scene = Self {
            viewer,
            players,
            narrator: W::Narrator::new(&header, viewer).unwrap_or(unnamed),
            asked: None,
            round: rounds.len(),
            is_before_round: false,
            game_number,
            last_round: None,
            turn: None,
            round_start: rounds.last().copied().unwrap_or(0),
            log: Vec::new(),
        };
        for (number, (audience, event)) in events.iter().enumerate() {
            if number == scene.round_start && round_before.is_some() {
                scene.last_round = Some(scene.narrator.clone());
                scene.turn = None;
            }
            scene.narrator.observe(event);
            if let Some(milestone) = W::Narrator::milestone(event) {
                scene.is_before_round = milestone == Milestone::Round;
                if let Milestone::Turn(seat) = milestone {
                    scene.turn = Some(seat);
                }
            }
            if Some(number) >= round_before {
                let is_secret = !Viewer::Spectator.sees(*audience) && viewer != Viewer::Referee;
                let sentences = scene.narrator.sentences(event);
                scene.log.push(LogEntry { number, is_secret, sentences });
            }
        }
        scene
    }

    /// The narrator, which has observed all the viewer's events.
    pub fn narrator(&self) -> &W::Narrator {
        &self.narrator
    }

    /// Who is looking. In the replay of a finished game, that is the referee.
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The viewer's view, while they are asked for a move.
    pub fn asked(&self) -> Option<&ViewOf<W>> {
        self.asked.map(|(_, view)| view)
    }

    /// A seat's marble and name, with a note if it is the viewer's or a bot's.
    pub fn player(&self, seat: Seat) -> Markup {
        html! { (marble(seat)) b { bdi { (self.name(seat)) } } (self.tags(seat)) }
    }

    /// A button that makes this legal move, anywhere on the page. It is only the `label` while the
    /// viewer is not asked.
    pub fn button(&self, action: ActionOf<W>, label: Markup) -> Markup {
        let Some(view) = self.asked() else { return label };
        html! {
            button.choice.hinted[self.hinted() == Some(action)] form="move" name="answer"
                value=(self.narrator.spell(view, action)) { (label) }
        }
    }

    #[doc(hidden)]
    pub fn name(&self, seat: Seat) -> &str {
        &self.narrator.names()[seat]
    }

    #[doc(hidden)]
    pub fn hinted(&self) -> Option<ActionOf<W>> {
        self.asked?.0.hint.as_ref().map(|hint| hint.action)
    }

    /// An id for a part of this prompt. The script keeps a half-made choice while its id stays the
    /// same, so a hint, which makes the choice anew, changes it.
    #[doc(hidden)]
    pub fn id(&self, part: impl std::fmt::Display) -> String {
        let prompt = self.asked.map_or(0, |(prompt, _)| prompt.id);
        format!("p{prompt}{}-{part}", if self.hinted().is_some() { "h" } else { "" })
    }

    /// The sentences for the last private event of this round.
    pub(crate) fn latest_secret(&self) -> Option<&[Text]> {
        let this_round = self.log.iter().filter(|entry| entry.number >= self.round_start);
        this_round.rev().find(|entry| entry.is_secret).map(|entry| &*entry.sentences)
    }

    /// The sentences for the latest event.
    pub(crate) fn latest(&self) -> &[Text] {
        self.log.last().map_or(&[], |entry| &entry.sentences)
    }

    /// The sentences for the events from this position on.
    pub(crate) fn since(&self, number: usize) -> impl Iterator<Item = &Text> {
        self.log
            .iter()
            .filter(move |entry| entry.number >= number)
            .flat_map(|entry| &entry.sentences)
    }

    /// Says that a seat is the viewer's, or a bot's.
    #[doc(hidden)]
    pub fn tags(&self, seat: Seat) -> Markup {
        html! {
            @if self.viewer == Viewer::Seat(seat) { span.tag.you { "you" } }
            @if self.players[seat].bot.is_some() { span.tag { "bot" } }
            @if self.players[seat].away { span.tag { "away" } }
        }
    }

    /// This round and the last in words, from the latest.
    pub(crate) fn log(&self) -> Markup {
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
