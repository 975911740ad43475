//! What a game's pictures are drawn from.

use crate::html::parts::marble;
use crate::log_view::{Entry, LogView};
use crate::snapshot::{Player, Prompt};
use maud::{Markup, html};
use tabletop::{Game, Seat, Viewer, record::Header};
use tabletop_text::{Mark, Milestone, Narrator, Text};

type ViewOf<N> = <<N as Narrator>::Game as Game>::View;
type ActionOf<N> = <<N as Narrator>::Game as Game>::Action;

/// A game as one viewer's events have told it. It holds no other secret, so all of it may be shown.
pub struct NarratedScene<'a, N: Narrator> {
    viewer: Viewer,
    players: &'a [Player],
    narrator: N,
    /// The viewer's prompt, and the view to answer it from.
    pub(crate) asked: Option<(&'a Prompt<N::Game>, &'a ViewOf<N>)>,
    /// In a review, the move that was made and a better one.
    pub(crate) reviewed: Option<[ActionOf<N>; 2]>,
    /// How many rounds have begun.
    pub round: usize,
    /// Whether the seats are choosing before a round.
    pub is_before_round: bool,
    /// The seat of the person who is looking, even in a replay that shows every secret.
    pub own: Option<Seat>,
    pub game_number: u32,
    /// The narrator as the last round ended. That stays on the table until the next is under way.
    pub last_round: Option<N>,
    /// Whose turn began last in this round.
    pub turn: Option<Seat>,
    /// The position of this round's first event.
    round_start: usize,
    /// This round and the last.
    pub(crate) log: Vec<LogEntry<'a, N::Game>>,
}

pub(crate) struct LogEntry<'a, G: Game> {
    /// Its event's position among the viewer's.
    pub(crate) number: usize,
    /// How many public events there have been, this one included.
    pub(crate) public: usize,
    pub(crate) entry: Entry<'a, G>,
    pub(crate) sentences: Vec<Text>,
}

impl<'a, N: Narrator> NarratedScene<'a, N> {
    pub(crate) fn new(log: &'a LogView<N::Game>, players: &'a [Player]) -> Self {
        let (header, viewer) = (log.header(), log.viewer);
        let unnamed = || N::new(&Header::new(header.game.clone()), viewer);
        let narrator = N::new(&header, viewer).or_else(|_| unnamed());
        let rounds = log.entries().enumerate().filter(|(_, entry)| N::begins_round(entry.event));
        let rounds: Vec<_> = rounds.map(|(at, _)| at).collect();
        let round_before = rounds.iter().rev().nth(1).copied();
        let mut scene = Self {
            viewer,
            players,
            narrator: narrator.expect("the default names are good"),
            asked: None,
            reviewed: None,
            round: rounds.len(),
            is_before_round: false,
            own: viewer.seat(),
            game_number: log.game_number,
            last_round: None,
            turn: None,
            round_start: rounds.last().copied().unwrap_or(0),
            log: Vec::new(),
        };
        let mut public = 0;
        for (number, entry) in log.entries().enumerate() {
            if number == scene.round_start && round_before.is_some() {
                scene.last_round = Some(scene.narrator.clone());
                scene.turn = None;
            }
            scene.observe(entry.event);
            public += usize::from(!entry.is_secret);
            if Some(number) >= round_before {
                let sentences = scene.narrator.sentences(entry.event);
                scene.log.push(LogEntry { number, public, entry, sentences });
            }
        }
        scene
    }

    fn observe(&mut self, event: &<N::Game as Game>::Event) {
        self.narrator.observe(event);
        if let Some(milestone) = N::milestone(event) {
            self.is_before_round = milestone == Milestone::Round;
            if let Milestone::Turn(seat) = milestone {
                self.turn = Some(seat);
            }
        }
    }

    /// The narrator, which has observed all the viewer's events.
    pub fn narrator(&self) -> &N {
        &self.narrator
    }

    /// Who is looking. In the replay of a finished game, that is the referee.
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The viewer's view, while they are asked for a move.
    pub fn asked(&self) -> Option<&ViewOf<N>> {
        self.asked.map(|(_, view)| view)
    }

    /// A seat's marble and name, with a note if it is the viewer's or a bot's.
    pub fn player(&self, seat: Seat) -> Markup {
        html! { (marble(seat)) b { bdi { (self.name(seat)) } } (self.tags(seat)) }
    }

    /// A button that makes this legal move, anywhere on the page. It is only the `label` while the
    /// viewer is not asked.
    pub fn button(&self, action: ActionOf<N>, label: Markup) -> Markup {
        let Some(view) = self.asked() else { return label };
        html! {
            button.choice data-mark=[self.mark(|marked| marked == action)] form="move" name="answer"
                value=(self.narrator.spell(view, action)) { (label) }
        }
    }

    /// As its owner typed it. The narrator has it as one word.
    pub fn name(&self, seat: Seat) -> &str {
        self.players[seat].shown_name.as_deref().unwrap_or(&self.narrator.names()[seat])
    }

    /// A narrator's words, with each part in the style for what it means.
    pub fn styled(&self, text: &Text) -> Markup {
        html! {
            @for span in text.spans() {
                @match span.mark {
                    Mark::Strong | Mark::Category(_) => b { (span.text) },
                    Mark::Secret => i { (span.text) },
                    Mark::Name(seat) => b { bdi { (self.name(seat)) } },
                    Mark::Gain => b.gain { (span.text) },
                    Mark::Loss => b.loss { (span.text) },
                    _ => (span.text),
                }
            }
        }
    }

    pub(crate) fn hinted(&self) -> Option<ActionOf<N>> {
        self.asked?.0.hint.as_ref().map(|hint| hint.action)
    }

    /// The label for a part of the board, if a hint or a review has a move that `uses` it.
    pub fn mark(&self, uses: impl Fn(ActionOf<N>) -> bool) -> Option<&'static str> {
        match self.reviewed.map(|moves| moves.map(&uses)) {
            None => self.hinted().is_some_and(uses).then_some("hint"),
            Some([true, true]) => Some("both"),
            Some([true, false]) => Some("yours"),
            Some([false, true]) => Some("better"),
            Some([false, false]) => None,
        }
    }

    /// An id for a part of this prompt. The script keeps a half-made choice while its id stays the same.
    pub fn id(&self, part: impl std::fmt::Display) -> String {
        format!("p{}-{part}", self.asked.map_or(0, |(prompt, _)| prompt.id))
    }

    /// The viewer's events of this round and the last.
    pub fn recent_events(&self) -> impl DoubleEndedIterator<Item = &<N::Game as Game>::Event> {
        self.log.iter().map(|logged| logged.entry.event)
    }

    /// The latest event that is `wanted`, in words.
    pub fn tell_latest(&self, wanted: impl Fn(&<N::Game as Game>::Event) -> bool) -> Markup {
        let latest = self.log.iter().rfind(|logged| wanted(logged.entry.event));
        html! { @if let Some(logged) = latest { span.secret[logged.entry.is_secret] { (self.tell(logged)) } } }
    }

    /// The last private event of this round.
    pub(crate) fn latest_secret(&self) -> Option<&LogEntry<'a, N::Game>> {
        self.log.iter().rfind(|logged| logged.entry.is_secret && logged.number >= self.round_start)
    }

    /// An event in words, and whose move it was if a bot made it.
    pub(crate) fn tell(&self, logged: &LogEntry<N::Game>) -> Markup {
        html! {
            @for sentence in &logged.sentences { (self.styled(sentence)) " " }
            @if let Some(seat) = logged.entry.stood_in_for {
                i { "A bot made this move for " bdi { (self.name(seat)) } "." } " "
            }
        }
    }

    /// Says that a seat is the viewer's, or a bot's.
    pub fn tags(&self, seat: Seat) -> Markup {
        html! {
            @if self.own == Some(seat) { span.tag.you { "you" } }
            @if self.players[seat].bot.is_some() { span.tag { "bot" } }
            @if self.players[seat].away { span.tag { "away" } }
        }
    }
}
