//! Who is shown what, and when: pauses, and private screens for people who share a keyboard.

use crate::text::{DIM, paint};
use crate::{Console, ConsoleGame, GameOf, Halt, rules};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use tabletop::{Game, Interactive, Log, Seat, Step, Viewer};
use tabletop_session::{Reply, Session, reply};
use tabletop_text::{Command, Mark, Milestone, Names, Narrator, Text, Transcript, Typed};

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
    events_told: usize,
    /// What waits until this channel is on the screen.
    unread: String,
    aftermath: Option<Aftermath>,
}

/// What came of a person's last answer. It is told again if it has scrolled away by their next prompt.
struct Aftermath {
    seat: Seat,
    /// What was said in the rest of that round, unless it was only about others.
    sentences: Vec<Text>,
    is_round_over: bool,
    /// From the start of what must still be on the screen.
    rows_printed: usize,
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
    moves_shown: usize,
    /// When the present pause began. There is none before the game's first milestone.
    last_milestone: Option<Instant>,
}

impl<'a, C: ConsoleGame> Presenter<'a, C> {
    /// Shows the game's opening. With no `people`, every secret will be shown.
    pub(crate) fn begin(
        console: &'a Console,
        log: &Log<GameOf<C>>,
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
            let narrator = C::Narrator::new(log.header(), viewer)?;
            Ok(Channel { viewer, narrator, events_told: 0, unread: String::new(), aftermath: None })
        };
        let channels: Vec<Channel<C>> = viewers.into_iter().map(channel).collect::<Result<_>>()?;
        let (screen, narrator) = (console.screen(), &channels[SHARED].narrator);
        console.print(&match screen.rich {
            true => screen.heading(C::Narrator::TITLE) + &screen.lines("  ", &narrator.opening()),
            false => screen.lines("", &narrator.opening_lines()),
        });
        Ok(Self {
            console,
            people,
            channels,
            on_screen: SHARED,
            to_visit: VecDeque::new(),
            moves_shown: 0,
            last_milestone: None,
        })
    }

    pub(crate) fn names(&self) -> &Names {
        self.channels[SHARED].narrator.names()
    }

    /// Shows the moves of `log` that have not been shown yet.
    pub(crate) fn show(&mut self, log: &Log<GameOf<C>>, pace: Pace) -> Result<(), Halt> {
        log.steps(self.moves_shown).try_for_each(|step| self.show_step(log, &step, pace))
    }

    fn show_step(
        &mut self,
        log: &Log<GameOf<C>>,
        step: &Step<GameOf<C>>,
        pace: Pace,
    ) -> Result<(), Halt> {
        // A person's own move shows at once.
        let mut at_once = step.played.seat().is_some_and(|seat| self.people.contains(&seat));
        for (audience, event) in &step.events {
            let milestone = C::Narrator::milestone(event);
            if let Some(milestone) = milestone {
                self.pause_before(log, milestone, C::Narrator::begins_round(event), pace, at_once)?;
            }
            at_once = false;
            for channel in self.channels.iter_mut().filter(|channel| channel.viewer.sees(*audience))
            {
                channel.tell(self.console, event, Viewer::Spectator.sees(*audience));
            }
            match milestone {
                Some(Milestone::Round) => self.to_visit = (1..self.channels.len()).collect(),
                Some(Milestone::Turn(seat)) => {
                    self.to_visit = self.private_channel(seat).into_iter().collect()
                }
                _ => {}
            }
            self.put_on_screen(self.on_screen);
        }
        self.moves_shown += 1;
        if self.console.screen().rich && pace != Pace::Recap {
            self.console.flush();
        }
        self.console.check()
    }

    /// Asks the person at `seat` for their move, and submits it.
    pub(crate) fn ask_for_move(
        &mut self,
        session: &mut Session<GameOf<C>>,
        seat: Seat,
    ) -> Result<(), Halt> {
        let log = &session.log().clone();
        if let Some(channel) = self.private_channel(seat).filter(|&at| at != self.on_screen) {
            self.visit_others(log, Some(channel))?;
            self.hand_over(log, channel)?;
        }
        let (console, screen, view) = (self.console, self.console.screen(), session.view(seat));
        let Channel { narrator, aftermath, .. } = &self.channels[self.on_screen];
        let (choices, question) = match screen.rich {
            true => (C::draw_choices(narrator, screen, &view), narrator.prompt(&view).to_string()),
            false => (screen.lines("", &narrator.choice_lines(&view)), narrator.question(&view)),
        };
        let rows_to_come = screen.wrap(&format!("{choices}{question}: ")).lines().count();
        if let Some(Aftermath { sentences, is_round_over: true, rows_printed, .. }) = aftermath
            && rows_printed + rows_to_come > screen.rows
        {
            let sentences = screen.styled(&Text::join(sentences.iter().cloned(), " "));
            console.print(&format!("  {} {sentences}\n", paint(DIM, "Last round:")));
        }
        console.print(&choices);
        let answered = self.ask(log, &(question + ": "), |typed| {
            match reply(session, seat, narrator, typed) {
                Reply::Message(message) => Err(message),
                answered => Ok(answered),
            }
        })?;
        if matches!(answered, Reply::PlayedHint(_)) {
            console.print(&format!("{answered}\n"));
        }
        self.channels[self.on_screen].aftermath =
            Some(Aftermath { seat, sentences: Vec::new(), is_round_over: false, rows_printed: 0 });
        self.last_milestone = Some(Instant::now());
        Ok(())
    }

    /// As [`Console::ask`]. The commands that look at the game show what whoever is at the screen has been told.
    pub(crate) fn ask<T>(
        &self,
        log: &Log<GameOf<C>>,
        question: &str,
        mut read: impl FnMut(Typed) -> Result<T, String>,
    ) -> Result<T, Halt> {
        let Channel { viewer, narrator, events_told, .. } = &self.channels[self.on_screen];
        self.console.ask(question, |typed| {
            let screen = self.console.screen();
            Err(match typed {
                Typed::Command(Command::Rules) => {
                    rules::lay_out::<C>(screen, log.header().game.rules())
                }
                Typed::Command(Command::Board) => {
                    let game = log.positions().nth(self.moves_shown).expect("that move was shown");
                    let view =
                        viewer.seat().map_or_else(|| game.spectator_view(), |seat| game.view(seat));
                    C::draw_position(narrator, screen, &view)
                }
                Typed::Command(Command::History) => {
                    let from_the_start =
                        C::Narrator::new(log.header(), *viewer).expect("one was made before");
                    screen.lines(
                        "",
                        &from_the_start.history_lines(log.seen_by(*viewer).take(*events_told)),
                    )
                }
                _ => return read(typed),
            })
        })
    }

    fn wait_for_enter(&self, log: &Log<GameOf<C>>, prompt: &str) -> Result<(), Halt> {
        self.ask(log, prompt, |typed| match typed {
            Typed::Command(Command::Help) => {
                Err("Press Enter to go on, or type quit to leave.".into())
            }
            _ => Ok(()),
        })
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
        log: &Log<GameOf<C>>,
        milestone: Milestone,
        begins_round: bool,
        pace: Pace,
        at_once: bool,
    ) -> Result<(), Halt> {
        match (pace, milestone) {
            (Pace::Stepped, Milestone::Turn(_)) => {
                self.wait_for_enter(log, "(Enter for the next turn) ")?;
            }
            (Pace::Recap | Pace::Stepped, _) => {}
            (Pace::Timed(delay), _) => {
                if milestone != Milestone::Reveal {
                    self.visit_others(log, None)?;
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
    fn visit_others(&mut self, log: &Log<GameOf<C>>, before: Option<usize>) -> Result<(), Halt> {
        loop {
            if self.on_screen != SHARED {
                self.wait_for_enter(log, "Press Enter to hide your screen. ")?;
                self.hide();
            }
            let Some(channel) = self.to_visit.pop_front().filter(|&at| Some(at) != before) else {
                return Ok(());
            };
            self.hand_over(log, channel)?;
            self.console.print("You have nothing to do before this round.\n");
        }
    }

    fn hand_over(&mut self, log: &Log<GameOf<C>>, channel: usize) -> Result<(), Halt> {
        let name = &self.names()[self.people[channel - 1]];
        self.console.discard_typed()?;
        self.wait_for_enter(
            log,
            &format!("\nPass the keyboard to {name}. When nobody else can see, press Enter. "),
        )?;
        self.console.clear();
        self.put_on_screen(channel);
        Ok(())
    }

    fn put_on_screen(&mut self, channel: usize) {
        self.on_screen = channel;
        self.console.print(&std::mem::take(&mut self.channels[channel].unread));
    }
}

impl<C: ConsoleGame> Channel<C> {
    fn tell(&mut self, console: &Console, event: &<GameOf<C> as Game>::Event, is_public: bool) {
        let screen = console.screen();
        self.narrator.observe(event);
        self.events_told += 1;
        let drawn = match screen.rich {
            true => C::draw_event(&self.narrator, screen, event),
            false => screen.lines("", &self.narrator.event_lines(event)),
        };
        self.unread += &drawn;
        let Some(aftermath) = &mut self.aftermath else { return };

        aftermath.is_round_over |= C::Narrator::begins_round(event);
        let concerns_them = |sentence: &Text| {
            let marks = || sentence.spans().iter().map(|span| span.mark);
            marks().any(|mark| mark == Mark::Name(aftermath.seat))
                || !marks().any(|mark| matches!(mark, Mark::Name(_)))
        };
        if is_public && !aftermath.is_round_over {
            for sentence in self.narrator.sentences(event).into_iter().filter(concerns_them) {
                aftermath.sentences.push(sentence);
                // Where there are secrets, the move itself may have turned one up, so it counts too.
                if !GameOf::<C>::HAS_SECRETS {
                    aftermath.rows_printed = 0;
                }
            }
        }
        aftermath.rows_printed += screen.wrap(&drawn).lines().count();
    }
}
