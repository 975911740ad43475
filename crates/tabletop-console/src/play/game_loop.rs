//! The loop of `play`: move, record, show, and save however the game stops.

use super::recorder::Recorder;
use super::series::{Confirm, Series};
use crate::presenter::{Pace, Presenter};
use crate::text::{BOLD, paint};
use crate::{Console, ConsoleGame, GameOf, PlayFlags, console::yes_or_no, review};
use anyhow::Result;
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Log, PlayError, Seat, Turn};
use tabletop_arena::BotError;
use tabletop_session::Session;
use tabletop_text::{Names, Typed, join};

/// A run's games, as they are played.
pub(super) struct GameLoop<'a, C: ConsoleGame> {
    pub(super) console: &'a Console,
    pub(super) flags: &'a PlayFlags,
    pub(super) session: Session<GameOf<C>>,
    pub(super) recorder: Recorder,
    /// How the game before the session's began, if this run played it.
    pub(super) previous: Option<Header<GameOf<C>>>,
}

impl<'a, C: ConsoleGame> GameLoop<'a, C> {
    /// Plays until the series or the person stops. The first game goes on from any `resumed` one.
    pub(super) fn play_all<S: Series<GameOf<C>>>(
        &mut self,
        mut resumed: Option<&Log<GameOf<C>>>,
        series: &mut S,
    ) -> Result<()> {
        let with_person = self.session.seating().people().next().is_some();
        // A pipe is asked about a next game only if that would differ from a new run.
        let goes_on =
            with_person && !self.flags.rotate && (S::CARRIES_OVER || self.console.is_interactive());
        let games = self.flags.table.games.unwrap_or(if goes_on { u64::MAX } else { 1 });
        for played in 1..=games {
            let presenter = self.play_one(resumed.take(), series)?;
            let header = self.session.log().header();
            if played == games || header.game_number == u64::MAX {
                break;
            }
            let confirm = presenter.filter(|_| with_person).map(|presenter| {
                let games = &*self;
                move |question: &str, help: &str| games.confirm(&presenter, question, help)
            });
            let next = series.next(
                &header.game,
                self.session.game(),
                confirm.as_ref().map(|ask| ask as Confirm),
            )?;
            let Some(next) = next else { break };
            self.previous = Some(header.clone());
            self.session.next_game(next);
        }
        Ok(self.session.close()?)
    }

    /// Asks a person whose game has just ended. They can first ask for a review of it.
    fn confirm(&self, presenter: &Presenter<C>, question: &str, help: &str) -> Result<bool> {
        let (log, can_review) = (self.session.log(), self.session.seating().roster().has_advisor());
        let offer = if can_review {
            "Type review to see which of your choices cost you the most.\n"
        } else {
            ""
        };
        if self.console.is_interactive() {
            self.console.print(offer);
        }
        let read = |typed: Typed| match typed {
            Typed::Answer(word)
                if can_review && ["r", "review"].contains(&&*word.to_lowercase()) =>
            {
                Ok(None)
            }
            _ => yes_or_no(typed, &format!("{help} {offer}")).map(Some),
        };
        loop {
            match presenter.ask(log, &format!("{question} (Y/N)? "), read)? {
                Some(answer) => return Ok(answer),
                None => review::show::<C>(self.console, log, self.session.seating().people())?,
            }
        }
    }

    /// The game that `error` belongs to. A bot's fault after its last move shows only in the next.
    pub(super) fn game_of(&self, error: &PlayError<GameOf<C>>) -> &Header<GameOf<C>> {
        let is_from_before = matches!(error, PlayError::Stopped { stop, .. }
            if matches!(BotError::of(stop), Some(BotError::AfterGame(_))));
        let previous =
            self.previous.as_ref().filter(|_| is_from_before && self.session.outcome().is_none());
        previous.unwrap_or(self.session.log().header())
    }

    /// Gives what has shown the game, unless the output is JSON.
    fn play_one<S: Series<GameOf<C>>>(
        &mut self,
        resumed: Option<&Log<GameOf<C>>>,
        series: &mut S,
    ) -> Result<Option<Presenter<'a, C>>> {
        let people: Vec<_> = self.session.seating().people().collect();
        let is_a_series = S::CARRIES_OVER || !people.is_empty();
        let presenter = (!self.flags.table.json)
            .then(|| Presenter::begin(self.console, self.session.log(), people));
        let mut presenter = presenter.transpose()?;
        for played in resumed.into_iter().flat_map(Log::moves) {
            self.session.catch_up(played)?;
            self.show(&mut presenter, Pace::Recap)?;
        }
        let stopped = self.play_on(&mut presenter);
        presenter.iter_mut().for_each(Presenter::hide);

        // The result is recorded after the save, so that a record shows whether it was saved.
        let log = self.session.log();
        if log.move_count() > resumed.map_or(0, Log::move_count) || log.outcome().is_some() {
            let _saving = self.console.signals.saving();
            series.save(self.session.game())?;
        }
        let finished = self.recorder.write(self.console, |journal| journal.finish_game(log));
        if let Some(presenter) =
            presenter.as_ref().filter(|_| is_a_series && log.outcome().is_some())
        {
            self.show_score(presenter.names());
        }
        stopped.and(finished)?;
        if self.flags.table.json {
            self.console.print_json(&self.session.game().summary())?;
        }
        Ok(presenter)
    }

    fn play_on(&mut self, presenter: &mut Option<Presenter<C>>) -> Result<()> {
        loop {
            self.recorder.update::<C>(self.console, self.session.log())?;
            self.show(presenter, Pace::Timed(self.flags.delay))?;
            match (self.session.advance()?, self.session.game().turn(), presenter.as_mut()) {
                (Some(_), ..) => {}
                (None, Turn::Seat(seat), Some(presenter)) => {
                    presenter.ask_for_move(&mut self.session, seat)?
                }
                (None, ..) => return Ok(()),
            }
        }
    }

    fn show(&self, presenter: &mut Option<Presenter<C>>, pace: Pace) -> Result<()> {
        presenter.iter_mut().try_for_each(|presenter| presenter.show(self.session.log(), pace))?;
        Ok(self.console.check()?)
    }

    fn show_score(&self, names: &Names) {
        if !self.console.screen().rich {
            return;
        }
        let score = self.session.score();
        let wins = Seat::all(GameOf::<C>::SEATS)
            .map(|seat| format!("{} {}", &names[seat], score.wins(seat)));
        let draws =
            if score.draws() > 0 { format!(", drawn {}", score.draws()) } else { "".into() };
        self.console.print(&format!("  Score: {}{draws}\n\n", paint(BOLD, join(wins, ", "))));
    }
}
