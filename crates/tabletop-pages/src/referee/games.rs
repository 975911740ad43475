//! Beginning each game, and calling one off.

use super::{Context, GameReferee};
use crate::error::{Result, conflict, invalid};
use crate::{GameOf, WebGame, deck::Wear, limits::GAMES_PER_TABLE, room::Occupant};
use tabletop::{Game, Seat, record::Header};
use tabletop_session::{HUMAN, Seating, Session};
use tabletop_text::{Names, Narrator};

impl<W: WebGame> GameReferee<W> {
    /// Goes on to the game after game `after`, and begins it if nobody else has.
    pub(super) fn play_again(
        &mut self,
        own: Seat,
        after: Option<u32>,
        reset: bool,
        context: &Context,
    ) -> Result<()> {
        if self.has_gone_on_from(after) {
            if reset && !self.room.is_reset {
                return Err(conflict("the next game had begun already, so the deck was not reset"));
            }
            self.set_away(own, false);
            return Ok(());
        }
        let Some(outcome) = self.log().and_then(|log| log.outcome()) else {
            return Err(conflict("this game is not over"));
        };
        let number = self.room.game_number;
        if number >= GAMES_PER_TABLE {
            let why = format!("a table may have {GAMES_PER_TABLE} games at most; make a new one");
            return Err(conflict(why));
        }
        self.set_away(own, false);
        self.room.lineups.count(Some(outcome));
        (self.room.game_number, self.room.redeals) = (number + 1, 0);
        self.room.news.retain(|news| news.about.is_some());
        self.room.news.iter_mut().for_each(|news| news.after = 0);
        // Someone whose phone was asleep has not seen the result.
        let winner = outcome.winner.map_or("Nobody", |seat| self.room.name(seat));
        self.room.announce(0, Some(own), None, format!("{winner} won game {number}."));

        let worn = W::DECK.filter(|_| !reset).and_then(|deck| match &context.lasting_deck {
            Some(file) => (deck.first_game)(self.first.clone(), Some(file)).ok(),
            None => (deck.next_game)(self.game()),
        });
        self.room.is_reset = W::DECK.is_some() && worn.is_none();
        let game = worn.unwrap_or_else(|| self.reset_by(own));
        match self.room.free_seat() {
            Some(_) => self.call_off(game),
            None => self.deal(game, (self.new_seed)()),
        }
    }

    pub(super) fn has_gone_on_from(&self, game: Option<u32>) -> bool {
        game.is_some_and(|game| game < self.room.game_number)
    }

    /// The table's first game. If it has a deck, everyone is told that that was reset.
    fn reset_by(&mut self, own: Seat) -> GameOf<W> {
        let but = if self.wear(&self.first) == Wear::Playable {
            ""
        } else {
            ", but it was worn from the start"
        };
        let text = format!("{} reset the deck to its first powers{but}.", self.room.name(own));
        if self.room.is_reset {
            self.room.announce(0, None, None, text);
        }
        self.first.clone()
    }

    pub(super) fn deal_if_full(&mut self, context: &Context) -> Result<()> {
        if !self.room.is_waiting() || self.room.free_seat().is_some() {
            return Ok(());
        }
        let chosen = self.room.seed.filter(|_| self.room.game_number == 0);
        if self.room.game_number == 0 {
            self.room.game_number = 1;
            self.room.news.retain(|news| news.about.is_some());
        }
        let mut game = self.start().clone();
        if let Some((deck, file)) = W::DECK.zip(context.lasting_deck.as_ref()) {
            let worn = (deck.first_game)(self.first.clone(), Some(file));
            self.room.is_reset = worn.is_err();
            game = worn.unwrap_or_else(|_| self.reset_by(Seat::new(0)));
        }
        self.deal(game, chosen.unwrap_or_else(self.new_seed))
    }

    /// Keeps `game` until the seats are full again.
    pub(super) fn call_off(&mut self, game: GameOf<W>) -> Result<()> {
        (self.room.called_off, self.room.seed) = (true, None);
        self.room.redeals = self.room.redeals.wrapping_add(1);
        self.room.news.iter_mut().for_each(|news| news.after = 0);
        self.room.seat_the_admitted();
        self.clear_free_seats();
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
        Seat::all(GameOf::<W>::SEATS).for_each(|seat| self.room.dismiss_standby(seat));
        let people = self.room.number_people();
        self.room.lineups.deal(self.room.game_number, people);
        self.room.called_off = false;
        self.set_session(Session::new(game, seed, seating));
        self.advance_without_bots(&[])
    }

    fn set_session(&mut self, session: Session<GameOf<W>>) {
        self.stand_ins.clear();
        self.shared_log.take();
        self.session = Some(session);
        self.room.seats.iter_mut().for_each(|occupant| occupant.hint = None);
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
