//! Beginning each game, and calling one off.

use super::GameReferee;
use crate::error::{Result, conflict, invalid};
use crate::{GameOf, WebGame, deck::Wear, finished::FinishedGame};
use crate::{limits::GAMES_PER_TABLE, room::Occupant};
use tabletop::{Seat, record::Header};
use tabletop_session::{HUMAN, Score, Seating, Session};
use tabletop_text::{Names, Narrator};

impl<W: WebGame> GameReferee<W> {
    /// Goes on to the game after game `after`, and begins it if nobody else has.
    pub(super) fn play_again(&mut self, own: Seat, after: Option<u32>, reset: bool) -> Result<()> {
        if after.is_some_and(|after| after < self.room.game_number) {
            self.room.seats[own].keeps_result = false;
            return Ok(());
        }
        let Some(session) = self.session.as_ref().filter(|_| self.is_over()) else {
            return Err(conflict("this game is not over"));
        };
        if self.room.game_number >= GAMES_PER_TABLE {
            let why = format!("a table may have {GAMES_PER_TABLE} games at most; make a new one");
            return Err(conflict(why));
        }
        let worn = W::DECK.filter(|_| !reset).and_then(|deck| (deck.next_game)(session.game()));
        let is_reset = W::DECK.is_some() && worn.is_none();
        let game = worn.unwrap_or_else(|| self.first.clone());
        let (number, log) = (self.room.game_number, session.log().clone());
        self.previous = Some(FinishedGame { number, log, stand_ins: self.stand_ins.clone() });
        self.room.earlier = session.score();
        self.room.game_number += 1;
        self.room.news.clear();
        for occupant in &mut self.room.seats {
            occupant.keeps_result = occupant.holder.is_some();
        }
        self.room.seats[own].keeps_result = false;

        if is_reset {
            self.announce_reset(own);
        }
        match self.room.free_seat() {
            Some(_) => self.call_off(game),
            None => self.deal(game, (self.new_seed)()),
        }
    }

    fn announce_reset(&mut self, own: Seat) {
        let powers = match self.wear(&self.first) {
            Wear::Playable => "to its first powers",
            _ => "to its first powers, but it was worn from the start",
        };
        self.room.announce(0, None, format!("{} reset the deck {powers}.", self.room.name(own)));
    }

    pub(super) fn deal_if_full(&mut self) -> Result<()> {
        if !self.room.is_waiting() || self.room.free_seat().is_some() {
            return Ok(());
        }
        let chosen = self.room.seed.filter(|_| self.room.game_number == 0);
        if self.room.game_number == 0 {
            self.room.game_number = 1;
            self.room.news.clear();
        }
        self.deal(self.start().clone(), chosen.unwrap_or_else(self.new_seed))
    }

    /// Keeps `game` until the seats are full again. The score goes, as it was other people's.
    pub(super) fn call_off(&mut self, game: GameOf<W>) -> Result<()> {
        self.room.called_off = true;
        self.room.seed = None;
        self.room.earlier = Score::default();
        self.room.news.iter_mut().for_each(|news| news.after = 0);
        self.clear_free_seats();
        self.set_aside(game)
    }

    /// Makes `game` the one to be dealt next.
    pub(super) fn set_aside(&mut self, game: GameOf<W>) -> Result<()> {
        self.set_session(Session::new(game, 0, self.seating()?));
        Ok(())
    }

    pub(super) fn clear_free_seats(&mut self) {
        for occupant in self.room.seats.iter_mut().filter(|occupant| occupant.is_free()) {
            *occupant = Occupant::new(HUMAN);
        }
    }

    fn deal(&mut self, game: GameOf<W>, seed: u64) -> Result<()> {
        let names = self.room.complete_names(&self.default_names()?)?;
        let seating = self.seating()?.named(names).map_err(invalid)?;
        self.room.called_off = false;
        self.set_session(Session::new(game, seed, seating));
        self.advance_without_bots(&[])
    }

    fn set_session(&mut self, session: Session<GameOf<W>>) {
        self.stand_ins.clear();
        self.session = Some(session.with_score(self.room.earlier.clone()));
        self.hints.fill(None);
        self.stored.lines = 0;
    }

    fn seating(&self) -> Result<Seating<GameOf<W>>> {
        let players = self.room.seats.iter().map(|seat| &seat.player);
        Seating::new(W::Narrator::roster(), players).map_err(invalid)
    }

    /// The present game before its first move.
    pub(super) fn start(&self) -> &GameOf<W> {
        self.log().map_or(&self.first, |log| &log.header().game)
    }

    pub(super) fn wear(&self, game: &GameOf<W>) -> Wear {
        W::DECK.map_or(Wear::Playable, |deck| (deck.wear)(game))
    }

    pub(super) fn default_names(&self) -> Result<Names> {
        W::Narrator::names_in(&Header::new(self.first.clone())).map_err(invalid)
    }
}
