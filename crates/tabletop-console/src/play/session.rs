//! The loop of `play`: decide, record, tell, and keep what lasts however the game stops.

use super::{Journal, Origin, Play, Series};
use crate::person::Person;
use crate::seating::{HUMAN, command_line, play_words};
use crate::signals::Hangup;
use crate::stage::{Pace, Stage};
use crate::{Halt, Narrator, Recorded};
use anyhow::Result;
use std::{cell::RefCell, fs::File, io};
use tabletop::record::{Header, Recordable, Writer};
use tabletop::{Decider, Game, PlayError, Seat, Stop, Table};

type Deciders<'a, N> = [Box<dyn Decider<<N as Narrator>::Game> + 'a>];

impl<'c, N: Narrator> Play<'c, N> {
    /// Plays from `header`, whose seed, number and seats are filled in here. `settings` are the
    /// words of the program's own flags, for a command that shows a game again.
    pub fn run<S: Series<N::Game>>(
        mut self,
        mut header: Header<N::Game>,
        settings: &[String],
        series: &mut S,
    ) -> Result<()> {
        let (console, json) = (self.console, self.is_json());
        let interrupt = console.defer_signals(Hangup::Stops)?;
        if let Some(path) = &self.flags.record {
            self.journal = Some(Journal::create(path)?);
        } else if self.journal.is_none() && self.with_person() && !self.flags.no_record {
            self.journal = Journal::keep(console, N::PROGRAM);
        }
        header.seed = Some(self.seed);
        header.game_number = self.flags.table.game_number.unwrap_or(header.game_number);
        header.seats = Some(self.seating.names.clone());

        // The seed would give the secrets away.
        let seed_last = N::SECRETS && self.with_person();
        let tell_seed = |seed: u64| console.announce(json, format_args!("Seed: {seed}"));
        if !(seed_last || json && self.is_seeded()) {
            tell_seed(self.seed);
        }
        if self.with_person() {
            console.print(
                "Any prompt takes help and quit. For advice type hint; auto plays the hint.\n",
            );
        }

        let stage = RefCell::new(Stage::<N>::new(console, self.seating.people()));
        let seat = |(seat, name): (Seat, &String)| -> Box<dyn Decider<N::Game> + '_> {
            match name == HUMAN {
                true => Box::new(Person { seat, console, stage: &stage, advisor: N::expert() }),
                false => self.seating.bot::<N>(name, &interrupt),
            }
        };
        let mut deciders: Vec<_> =
            Seat::all(N::Game::SEATS).zip(&self.seating.names).map(seat).collect();
        let first = header.game_number;
        let result = self.play_all(&mut header, &stage, &mut deciders, series).map_err(|error| {
            match error.downcast::<PlayError<N::Game>>() {
                Ok(PlayError::Stopped { stop: Stop::Quit, .. }) => Halt.into(),
                Ok(error) => {
                    let from = if S::CARRIES_OVER { first } else { header.game_number };
                    self.seating.blame(
                        &error,
                        header.game_number,
                        &self.command(from, header.game_number, settings),
                    )
                }
                Err(other) => other,
            }
        });
        stage.borrow_mut().hide();
        if seed_last {
            tell_seed(self.seed);
        }
        if let Some(kept) = self.journal.filter(|journal| !journal.asked_for && journal.is_whole())
        {
            console.note(format_args!("The record is kept in {}", kept.path.display()));
        }
        result
    }

    fn play_all(
        &mut self,
        header: &mut Header<N::Game>,
        stage: &RefCell<Stage<'c, N>>,
        deciders: &mut Deciders<'_, N>,
        series: &mut impl Series<N::Game>,
    ) -> Result<()> {
        let mut past = match &self.origin {
            Origin::Resume(recorded) => Some(recorded.clone()),
            Origin::Fresh | Origin::From(_) => None,
        };
        let games = self.flags.table.games.unwrap_or(if self.with_person() { u64::MAX } else { 1 });
        for played in 1..=games {
            let mut table = Table::numbered(header.game.clone(), self.seed, header.game_number);
            if !self.is_json() {
                stage.borrow_mut().begin(header)?;
            }
            // A game that is only part of the way through its record has nothing to keep.
            match past.take() {
                Some(past) => self.catch_up(&past, &mut table, stage, deciders)?,
                None => {
                    self.record(|writer| writer.header(header))?;
                    table.start(deciders)?;
                }
            }
            let finished = self.play_on(&mut table, stage, deciders);
            stage.borrow_mut().hide();
            series.keep(table.game())?;
            finished?;
            if self.is_json() {
                self.console.print_json(&table.game().summary())?;
            }
            let Some(number) = header.game_number.checked_add(1).filter(|_| played < games) else {
                break;
            };
            let Some(next) = series.next(&header.game, table.game(), self.with_person())? else {
                break;
            };
            (header.game, header.game_number) = (next, number);
        }
        Ok(())
    }

    fn catch_up(
        &mut self,
        past: &Recorded<N::Game>,
        table: &mut Table<N::Game>,
        stage: &RefCell<Stage<'c, N>>,
        deciders: &mut Deciders<'_, N>,
    ) -> Result<()> {
        table.start(deciders)?;
        for &played in &past.moves {
            let step = table.catch_up(played, deciders)?;
            stage.borrow_mut().tell(&step, Pace::Recap)?;
            step.tell(deciders)?;
        }
        // Even with nothing to add, this mends the record's last line.
        let unrecorded = table.turn().outcome().filter(|_| !past.has_result);
        self.record(|writer| unrecorded.map_or(Ok(()), |outcome| writer.result(outcome)))
    }

    fn play_on(
        &mut self,
        table: &mut Table<N::Game>,
        stage: &RefCell<Stage<'c, N>>,
        deciders: &mut Deciders<'_, N>,
    ) -> Result<()> {
        while table.turn().outcome().is_none() {
            let step = table.step(deciders)?;
            self.record(|writer| writer.step(&step))?;
            stage.borrow_mut().tell(&step, Pace::Timed(self.flags.delay))?;
            step.tell(deciders)?;
        }
        Ok(())
    }

    fn record(&mut self, lines: impl FnOnce(&mut Writer<&File>) -> io::Result<()>) -> Result<()> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.write(self.console, lines))
    }

    /// The command that shows the games from `first` to `last` again.
    fn command(&self, first: u64, last: u64, settings: &[String]) -> String {
        let only_by_record = self.with_person() || matches!(self.origin, Origin::Resume(_));
        let mut words = match (&self.journal, &self.flags.from) {
            (Some(journal), _) if only_by_record => {
                return command_line(
                    N::PROGRAM,
                    &["replay".into(), journal.path.display().to_string()],
                );
            }
            (_, Some(from)) => vec!["play".into(), "--from".into(), from.display().to_string()],
            _ => play_words(self.seed, first),
        };
        let shown_from = self.origin.header().map_or(first, |header| header.game_number);
        if last > shown_from && !self.with_person() {
            words.extend(["--games".into(), (last - shown_from + 1).to_string()]);
        }
        command_line(N::PROGRAM, &[&words, &self.seating.flags(), settings].concat())
    }
}
