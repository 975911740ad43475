//! Who is shown what, and when: pauses, and private screens for people who share a keyboard.

use crate::{Console, ConsoleGame, GameOf, Halt, recall::Memory, rules};
use anyhow::Result;
use std::time::{Duration, Instant};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use tabletop::{Game, Interactive, Move, Seat, Step, Viewer, record::Header};
use tabletop_session::{Reply, Session, reply};
use tabletop_text::{Milestone, Names, Narrator, Transcript};

/// The channel that everyone at the keyboard may read.
const SHARED: usize = 0;

/// When to pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Never, and the keyboard is not passed round: these moves were made before.
    Recap,
    /// Before each milestone. The time that a bot spent thinking is part of the pause, so a turn
    /// with a secret extra move takes no longer than any other.
    Timed(Duration),
    /// Before each turn, until Enter is pressed.
    Stepped,
}

/// The game as it is told to one viewer.
struct Channel<C: ConsoleGame> {
    viewer: Viewer,
    narrator: C::Narrator,
    memory: Rc<RefCell<Memory<C>>>,
    /// What waits until this channel is on the screen.
    unread: String,
}

/// Shows one game.
pub(crate) struct Presenter<'a, C: ConsoleGame> {
    console: &'a Console,
    people: Vec<Seat>,
    /// The shared channel, and then a private one for each person if they have secrets from each
    /// other.
    channels: Vec<Channel<C>>,
    on_screen: usize,
    /// The private channels to show before play moves on. Everyone is handed the keyboard before
    /// a round, so that the hand-overs do not show who has a move to make.
    to_visit: VecDeque<usize>,
    /// When the present pause began. There is none before the game's first milestone.
    last_milestone: Option<Instant>,
}

impl<'a, C: ConsoleGame> Presenter<'a, C> {
    /// Shows the game's opening. With no `people`, every secret will be shown.
    pub(crate) fn begin(
        console: &'a Console,
        header: &Header<GameOf<C>>,
        people: Vec<Seat>,
    ) -> Result<Self> {
        let seats = people.iter().copied().map(Viewer::Seat);
        let viewers: Vec<_> = match people.len() {
            1 if GameOf::<C>::HAS_SECRETS => seats.collect(),
            2.. if GameOf::<C>::HAS_SECRETS => {
                [Viewer::Spectator].into_iter().chain(seats).collect()
            }
            _ => vec![Viewer::Referee],
        };
        let channel = |viewer| {
            let narrator = C::Narrator::new(header, viewer)?;
            let view = view_of(&header.game, viewer);
            let memory = Memory { narrator: narrator.clone(), events: Vec::new(), view };
            Ok(Channel { viewer, narrator, memory: Rc::new(memory.into()), unread: String::new() })
        };
        let channels: Vec<Channel<C>> = viewers.into_iter().map(channel).collect::<Result<_>>()?;

        let (screen, narrator) = (console.screen(), &channels[SHARED].narrator);
        console.print(&match screen.rich {
            true => screen.heading(C::Narrator::TITLE) + &screen.lines("  ", &narrator.opening()),
            false => screen.lines("", &narrator.opening_lines()),
        });
        let mut presenter = Self {
            console,
            people,
            channels,
            on_screen: SHARED,
            to_visit: VecDeque::new(),
            last_milestone: None,
        };
        presenter.put_on_screen(SHARED);
        Ok(presenter)
    }

    /// Makes `rules` at a prompt explain these.
    pub(crate) fn explain(console: &Console, game: &GameOf<C>) {
        console.rules.replace(rules::lay_out::<C>(console.screen(), game.rules()));
    }

    pub(crate) fn names(&self) -> &Names {
        self.channels[SHARED].narrator.names()
    }

    /// Shows the move that has led to `game`.
    pub(crate) fn show(
        &mut self,
        step: &Step<GameOf<C>>,
        game: &GameOf<C>,
        pace: Pace,
    ) -> Result<(), Halt> {
        // A person's own move shows at once.
        let mut at_once = matches!(step.played, Move::Seat(seat, _) if self.people.contains(&seat));
        for (audience, event) in &step.events {
            let milestone = C::Narrator::milestone(event);
            if let Some(milestone) = milestone {
                self.pause_before(milestone, C::Narrator::begins_round(event), pace, at_once)?;
            }
            at_once = false;
            let screen = self.console.screen();
            for Channel { viewer, narrator, memory, unread } in &mut self.channels {
                if viewer.sees(*audience) {
                    memory.borrow_mut().events.push(event.clone());
                    narrator.observe(event);
                    *unread += &match screen.rich {
                        true => C::draw_event(narrator, screen, event),
                        false => screen.lines("", &narrator.event_lines(event)),
                    };
                }
            }
            match milestone {
                Some(Milestone::Round) => self.to_visit = (1..self.channels.len()).collect(),
                Some(Milestone::Turn(seat)) => {
                    self.to_visit = self.private_channel(seat).into_iter().collect();
                }
                _ => {}
            }
            self.print_unread();
        }
        for Channel { viewer, memory, .. } in &self.channels {
            memory.borrow_mut().view = view_of(game, *viewer);
        }
        if self.console.screen().rich && pace != Pace::Recap {
            self.console.flush();
        }
        self.console.check()
    }

    /// Asks the person at `seat` for their move, and submits it.
    pub(crate) fn ask(&mut self, session: &mut Session<GameOf<C>>, seat: Seat) -> Result<(), Halt> {
        if let Some(channel) = self.private_channel(seat).filter(|&at| at != self.on_screen) {
            self.visit_others(Some(channel))?;
            self.hand_over(channel)?;
        }
        let (console, screen) = (self.console, self.console.screen());
        let (narrator, view) = (&self.channels[self.on_screen].narrator, session.view(seat));
        let (choices, question) = match screen.rich {
            true => (C::draw_choices(narrator, screen, &view), narrator.prompt(&view).to_string()),
            false => (screen.lines("", &narrator.choice_lines(&view)), narrator.question(&view)),
        };
        console.print(&choices);
        let answered =
            console.ask(&(question + ": "), |line| match reply(session, seat, narrator, line) {
                Reply::Message(message) => Err(message),
                answered => Ok(answered),
            })?;
        if matches!(answered, Reply::PlayedHint(_)) {
            console.print(&format!("{answered}\n"));
        }
        self.last_milestone = Some(Instant::now());
        Ok(())
    }

    /// Clears any private screen.
    pub(crate) fn hide(&mut self) {
        if self.on_screen != SHARED {
            self.console.clear();
            self.put_on_screen(SHARED);
        }
    }

    fn pause_before(
        &mut self,
        milestone: Milestone,
        begins_round: bool,
        pace: Pace,
        at_once: bool,
    ) -> Result<(), Halt> {
        match (pace, milestone) {
            (Pace::Stepped, Milestone::Turn(_)) => {
                self.console.wait_for_enter("(Enter for the next turn) ")?;
            }
            (Pace::Recap | Pace::Stepped, _) => {}
            (Pace::Timed(delay), _) => {
                if milestone != Milestone::Reveal {
                    self.visit_others(None)?;
                }
                let pause = match milestone {
                    // A turn within a round shows nothing new.
                    Milestone::Turn(_) if !begins_round => delay / 3,
                    // A round's result is about to scroll away.
                    Milestone::Turn(_) | Milestone::Round => 2 * delay,
                    Milestone::Reveal | Milestone::End => delay,
                };
                let is_watched = self.console.screen().rich && self.on_screen == SHARED;
                if let Some(began) = self.last_milestone.filter(|_| is_watched && !at_once) {
                    self.console.sleep_until(began + pause)?;
                }
                self.last_milestone = Some(Instant::now());
            }
        }
        Ok(())
    }

    fn private_channel(&self, seat: Seat) -> Option<usize> {
        (1..self.channels.len()).find(|&at| self.channels[at].viewer == Viewer::Seat(seat))
    }

    /// Lets the person at the keyboard hide their screen. Then hands it to each who is waiting
    /// with no move to make, up to the channel `before`.
    fn visit_others(&mut self, before: Option<usize>) -> Result<(), Halt> {
        loop {
            if self.on_screen != SHARED {
                self.console.wait_for_enter("Press Enter to hide your screen. ")?;
                self.hide();
            }
            let Some(channel) = self.to_visit.pop_front().filter(|&at| Some(at) != before) else {
                return Ok(());
            };
            self.hand_over(channel)?;
            self.console.print("You have nothing to do before this round.\n");
        }
    }

    fn hand_over(&mut self, channel: usize) -> Result<(), Halt> {
        let name = &self.names()[self.people[channel - 1]];
        self.console.discard_typed()?;
        self.console.wait_for_enter(&format!(
            "\nPass the keyboard to {name}. When nobody else can see, press Enter. "
        ))?;
        self.console.clear();
        self.put_on_screen(channel);
        Ok(())
    }

    fn put_on_screen(&mut self, channel: usize) {
        self.on_screen = channel;
        self.console.recall.replace(Some(self.channels[channel].memory.clone()));
        self.print_unread();
    }

    fn print_unread(&mut self) {
        self.console.print(&std::mem::take(&mut self.channels[self.on_screen].unread));
    }
}

fn view_of<G: Interactive>(game: &G, viewer: Viewer) -> G::View {
    match viewer {
        Viewer::Seat(seat) => game.view(seat),
        _ => game.spectator_view(),
    }
}
