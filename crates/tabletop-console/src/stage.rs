//! Who is shown what, and when: pauses, and private screens for people who share a keyboard.

use crate::narrator::View;
use crate::{Console, Cue, Halt, Narrator, Prompt};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use tabletop::{Move, Seat, Step, Viewer, record::Header};

/// How the telling moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// What has happened already: no pauses and no hand-overs.
    Recap,
    /// Each cue comes at least this long after the one before. Counting from there, and not from
    /// the end of a bot's thinking, hides who had a secret extra action.
    Timed(Duration),
    /// Enter before each turn.
    Stepped,
}

/// The game as told to one viewer.
struct Channel<N> {
    viewer: Viewer,
    narrator: N,
    unread: String,
}

pub(crate) struct Stage<'a, N> {
    console: &'a Console,
    people: Vec<Seat>,
    /// The first is for the open screen. People who share it have one each, in seat order.
    channels: Vec<Channel<N>>,
    /// The channel on the screen.
    showing: usize,
    /// The people who are still to be handed the keyboard before play moves on. All of them get
    /// it before a round, so that the hand-overs do not show who has a role to play.
    to_visit: VecDeque<usize>,
    last_cue: Instant,
    /// Whether this game has had its first cue, which needs no pause.
    under_way: bool,
}

impl<'a, N: Narrator> Stage<'a, N> {
    /// A stage that tells nothing until a game [`begin`](Self::begin)s.
    pub(crate) fn new(console: &'a Console, people: Vec<Seat>) -> Self {
        let (channels, to_visit) = Default::default();
        Self {
            console,
            people,
            channels,
            showing: 0,
            to_visit,
            last_cue: Instant::now(),
            under_way: false,
        }
    }

    pub(crate) fn begin(&mut self, header: &Header<N::Game>) -> Result<()> {
        let people = self.people.iter().copied().map(Viewer::Seat);
        let viewers: Vec<_> = match self.people.len() {
            1 if N::SECRETS => people.collect(),
            2.. if N::SECRETS => [Viewer::Spectator].into_iter().chain(people).collect(),
            _ => vec![Viewer::Referee],
        };
        let channel = |viewer| {
            Ok(Channel {
                viewer,
                narrator: N::new(header, viewer, self.console.look())?,
                unread: String::new(),
            })
        };
        self.channels = viewers.into_iter().map(channel).collect::<Result<_>>()?;
        let Channel { narrator, unread, .. } = &mut self.channels[0];
        narrator.opening(unread);
        self.under_way = false;
        self.print_unread();
        Ok(())
    }

    pub(crate) fn tell(&mut self, step: &Step<N::Game>, pace: Pace) -> Result<(), Halt> {
        if self.channels.is_empty() {
            return self.console.check();
        }
        // A person's own move shows at once.
        let mut at_once = matches!(step.played, Move::Seat(seat, _) if self.people.contains(&seat));
        for (audience, event) in &step.events {
            let cue = N::cue(event);
            if let Some(cue) = cue {
                self.before(cue, pace, at_once)?;
            }
            at_once = false;
            for channel in self.channels.iter_mut().filter(|channel| channel.viewer.sees(*audience))
            {
                channel.narrator.event(&mut channel.unread, event);
            }
            match cue {
                Some(Cue::Round) => self.to_visit = (1..self.channels.len()).collect(),
                Some(Cue::Turn(seat)) => {
                    self.to_visit = self.private_channel(seat).into_iter().collect()
                }
                _ => {}
            }
            self.print_unread();
        }
        if self.console.look().rich && pace != Pace::Recap {
            self.console.flush();
        }
        self.console.check()
    }

    fn before(&mut self, cue: Cue, pace: Pace, at_once: bool) -> Result<(), Halt> {
        match pace {
            Pace::Recap => return Ok(()),
            Pace::Stepped if matches!(cue, Cue::Turn(_)) => {
                self.console.wait("(Enter for the next turn) ".into())?
            }
            Pace::Stepped => {}
            Pace::Timed(delay) => {
                if cue != Cue::Beat {
                    self.visit_up_to(None)?;
                }
                let delay = match cue {
                    // Among secrets a turn follows straight on from the last, and needs only a moment.
                    Cue::Turn(_) if N::SECRETS => delay / 3,
                    // A round's result is about to scroll away.
                    Cue::Turn(_) | Cue::Round => 2 * delay,
                    Cue::Beat | Cue::End => delay,
                };
                let at_once = at_once || !self.under_way;
                self.under_way = true;
                if self.console.look().rich && !at_once && self.showing == 0 {
                    self.console.sleep_until(self.last_cue + delay)?;
                }
            }
        }
        self.last_cue = Instant::now();
        Ok(())
    }

    /// Brings `seat`'s screen up and shows it what it needs for its decision.
    pub(crate) fn turn_to(&mut self, seat: Seat, view: &View<N>) -> Result<(&N, Prompt), Halt> {
        if let Some(channel) = self.private_channel(seat).filter(|&channel| channel != self.showing)
        {
            self.visit_up_to(Some(channel))?;
            self.hand_over(channel)?;
        }
        let (narrator, mut menu) = (&self.channels[self.showing].narrator, String::new());
        let prompt = narrator.prompt(&mut menu, view);
        self.console.print(&menu);
        Ok((narrator, prompt))
    }

    /// A person has answered, so the next pause counts from now.
    pub(crate) fn answered(&mut self) {
        self.last_cue = Instant::now();
    }

    /// Leaves no private screen behind.
    pub(crate) fn hide(&mut self) {
        if std::mem::take(&mut self.showing) != 0 {
            self.console.clear();
            self.print_unread();
        }
    }

    fn private_channel(&self, seat: Seat) -> Option<usize> {
        (1..self.channels.len()).find(|&at| self.channels[at].viewer == Viewer::Seat(seat))
    }

    /// Ends the present visit, and visits those who wait before `last` with nothing to decide.
    fn visit_up_to(&mut self, last: Option<usize>) -> Result<(), Halt> {
        loop {
            if self.showing != 0 {
                self.console.wait("Press Enter to hide your screen. ".into())?;
                self.hide();
            }
            let Some(channel) = self.to_visit.pop_front().filter(|&channel| Some(channel) != last)
            else {
                return Ok(());
            };
            self.hand_over(channel)?;
            self.console.print("You have nothing to do before this round.\n");
        }
    }

    fn hand_over(&mut self, channel: usize) -> Result<(), Halt> {
        let name = self.channels[channel].narrator.name(self.people[channel - 1]);
        self.console.wait(format!(
            "\nPass the keyboard to {name}. When nobody else can see, press Enter. "
        ))?;
        self.console.clear();
        self.showing = channel;
        self.print_unread();
        Ok(())
    }

    fn print_unread(&mut self) {
        self.console.print(&std::mem::take(&mut self.channels[self.showing].unread));
    }
}
