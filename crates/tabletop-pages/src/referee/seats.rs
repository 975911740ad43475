//! Filling the seats, and beginning each game.

use super::GameReferee;
use crate::error::{Result, conflict, invalid};
use crate::{GameOf, WebGame, limits::GAMES_PER_TABLE, meta::TokenHash};
use tabletop::{Game, Seat, record::Header};
use tabletop_session::{Seating, Session};
use tabletop_text::{Names, Narrator};

impl<W: WebGame> GameReferee<W> {
    pub(super) fn sit(&mut self, name: Option<String>, token: TokenHash) -> Result<()> {
        self.meta.sit(name, token, &self.default_names()?)?;
        self.begin_if_full()
    }

    /// Gives a bot the free `seat`, or every free seat.
    pub(super) fn add_bots(&mut self, seat: Option<Seat>, bot: &str) -> Result<()> {
        let roster = W::Narrator::roster();
        let bot = roster.find(bot).map_err(invalid)?;
        let is_wanted =
            |at: &Seat| seat.is_none_or(|seat| seat == *at) && self.meta.seats[*at].is_free();
        let seats: Vec<_> = Seat::all(GameOf::<W>::SEATS).filter(is_wanted).collect();
        if seats.is_empty() {
            return Err(conflict("that seat is not free"));
        }
        for seat in seats {
            self.meta.seats[seat].player = bot.into();
        }
        self.begin_if_full()
    }

    /// Begins the game after game `after`. If that has been done, this does nothing.
    pub(super) fn play_again(&mut self, after: Option<u32>, reset: bool) -> Result<()> {
        if after.is_some_and(|after| after < self.meta.game_number) {
            return Ok(());
        }
        let Some(session) = self.session.as_ref().filter(|_| self.is_over()) else {
            return Err(conflict("this game is not over"));
        };
        if self.meta.game_number >= GAMES_PER_TABLE {
            let why = format!("a table may have {GAMES_PER_TABLE} games at most; make a new one");
            return Err(conflict(why));
        }
        let next = W::DECK.filter(|_| !reset).and_then(|deck| (deck.next_game)(session.game()));
        self.begin(next.unwrap_or_else(|| self.first.clone()), (self.new_seed)())
    }

    fn begin_if_full(&mut self) -> Result<()> {
        match self.meta.free_seat() {
            Some(_) => Ok(()),
            None => self.begin(self.first.clone(), self.meta.seed.unwrap_or_else(self.new_seed)),
        }
    }

    fn begin(&mut self, game: GameOf<W>, seed: u64) -> Result<()> {
        let names = self.meta.complete_names(&self.default_names()?)?;
        let players = self.meta.seats.iter().map(|seat| &seat.player);
        let seating =
            Seating::new(W::Narrator::roster(), players).and_then(|seating| seating.named(names));
        let session = Session::new(game, seed, seating.map_err(invalid)?);
        self.meta.earlier = self.session.as_ref().map(Session::score).unwrap_or_default();
        self.session = Some(session.with_score(self.meta.earlier.clone()));
        self.meta.game_number += 1;
        self.events.clear();
        self.stored.lines = 0;
        self.advance_without_bots()
    }

    fn default_names(&self) -> Result<Names> {
        W::Narrator::names_in(&Header::new(self.first.clone())).map_err(invalid)
    }
}
