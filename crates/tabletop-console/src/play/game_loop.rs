//! The loop of `play`: move, record, show, and save however the game stops.

use super::recorder::Recorder;
use super::series::{AfterGame, Series};
use crate::presenter::{Pace, Presenter};
use crate::text::{BOLD, paint};
use crate::{Console, ConsoleGame, GameOf, PlayFlags, review};
use anyhow::Result;
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Move, PlayError, Seat, Step, Turn};
use tabletop_arena::BotError;
use tabletop_session::Session;
use tabletop_text::{Names, join};

/// A run's games, as they are played.
pub(super) struct GameLoop<'a, C: ConsoleGame> {
    pub(super) console: &'a Console,
    pub(super) flags: &'a PlayFlags,
    pub(super) session: Session<GameOf<C>>,
    pub(super) recorder: Recorder,
    /// How the game before the session's began, if this run played it.
    pub(super) previous: Option<Header<GameOf<C>>>,
}

impl<C: ConsoleGame> GameLoop<'_, C> {
    /// Plays until the series or the person stops. The first game begins with the `recorded` moves.
    pub(super) fn play_all<S: Series<GameOf<C>>>(
        &mut self,
        mut recorded: &[Move<GameOf<C>>],
        series: &mut S,
    ) -> Result<()> {
        let with_person = self.session.seating().people().next().is_some();
        let goes_on = with_person && !self.flags.rotate;
        let games = self.flags.table.games.unwrap_or(if goes_on { u64::MAX } else { 1 });
        for played in 1..=games {
            self.play_one(std::mem::take(&mut recorded), series)?;
            let header = self.session.header();
            if played == games || header.game_number == u64::MAX {
                break;
            }
            let (console, session) = (self.console, &self.session);
            let review: &dyn Fn() -> Result<()> =
                &|| review::show::<C>(console, header, session.moves(), session.seating().people());
            let review = session.seating().roster().has_advisor().then_some(review);
            let person = with_person.then_some(AfterGame { console, review });
            let Some(next) = series.next(&header.game, session.game(), person.as_ref())? else {
                break;
            };
            self.previous = Some(header.clone());
            self.session.next_game(next);
        }
        Ok(self.session.close()?)
    }

    /// The game that `error` belongs to. A bot's fault after its last move shows only in the next.
    pub(super) fn game_of(&self, error: &PlayError<GameOf<C>>) -> &Header<GameOf<C>> {
        let is_from_before = matches!(error, PlayError::Stopped { stop, .. }
            if matches!(BotError::of(stop), Some(BotError::AfterGame(_))));
        let previous =
            self.previous.as_ref().filter(|_| is_from_before && self.session.outcome().is_none());
        previous.unwrap_or(self.session.header())
    }

    fn play_one<S: Series<GameOf<C>>>(
        &mut self,
        recorded: &[Move<GameOf<C>>],
        series: &mut S,
    ) -> Result<()> {
        let people = self.session.seating().people().collect();
        let mut presenter = match self.flags.table.json {
            true => None,
            false => Some(Presenter::begin(self.console, self.session.header(), people)?),
        };
        for &played in recorded {
            let step = self.session.catch_up(played)?;
            self.show(&mut presenter, &step, Pace::Recap)?;
        }
        let stopped = self.play_on(&mut presenter);
        if let Some(presenter) = &mut presenter {
            presenter.hide();
        }

        // The result is recorded after the save, so that a record shows whether it was saved.
        if self.session.moves().len() > recorded.len() || self.session.outcome().is_some() {
            let _saving = self.console.signals.saving();
            series.save(self.session.game())?;
        }
        let finished = self.recorder.finish_game::<C>(self.console, &self.session);
        if self.session.outcome().is_some() {
            let is_a_series = S::CARRIES_OVER || self.session.seating().people().next().is_some();
            if let Some(presenter) = presenter.filter(|_| is_a_series) {
                self.show_score(presenter.names());
            }
            series.warn_after(self.session.game());
        }
        stopped.and(finished)?;
        match self.flags.table.json {
            true => self.console.print_json(&self.session.game().summary()),
            false => Ok(()),
        }
    }

    fn play_on(&mut self, presenter: &mut Option<Presenter<C>>) -> Result<()> {
        self.recorder.update::<C>(self.console, &self.session)?;
        loop {
            match (self.session.advance()?, self.session.game().turn(), presenter.as_mut()) {
                (Some(step), ..) => {
                    self.recorder.update::<C>(self.console, &self.session)?;
                    self.show(presenter, &step, Pace::Timed(self.flags.delay))?;
                }
                (None, Turn::Seat(seat), Some(presenter)) => {
                    presenter.ask(&mut self.session, seat)?;
                }
                (None, ..) => return Ok(()),
            }
        }
    }

    fn show(
        &self,
        presenter: &mut Option<Presenter<C>>,
        step: &Step<GameOf<C>>,
        pace: Pace,
    ) -> Result<()> {
        if let Some(presenter) = presenter {
            presenter.show(step, self.session.game(), pace)?;
        }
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
