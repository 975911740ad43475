//! Sitting down and standing up, and what the table's maker can put right.

use super::{Context, GameReferee};
use crate::error::{Result, conflict, forbidden, invalid};
use crate::holder::{Credentials, Holder};
use crate::room::{Departure, Membership, Standby};
use crate::{GameOf, WebGame, name::Name};
use tabletop::{Game, Seat};
use tabletop_session::HUMAN;
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    pub(super) fn sit(
        &mut self,
        by: &Credentials,
        holder: Holder,
        name: Option<Name>,
        context: &Context,
    ) -> Result<()> {
        match self.room.membership(by) {
            Membership::Seated(_) => return Ok(()),
            Membership::Displaced(seat) => {
                self.take_back(seat);
                return Ok(());
            }
            _ => {}
        }
        let free = self.room.free_seat().filter(|_| self.room.is_waiting());
        let seat = free.ok_or_else(|| conflict("every seat is taken"))?;
        self.room.rename(seat, name, &self.default_names()?)?;
        self.room.turn_down(|asker| asker.holder.matches(by));
        self.room.sit(seat, by, holder);
        self.deal_if_full(context)
    }

    /// A game under way keeps the old name in its record.
    pub(super) fn rename(&mut self, own: Seat, name: Option<Name>) -> Result<()> {
        let old = self.room.name(own).to_owned();
        self.room.rename(own, name, &self.default_names()?)?;
        if self.room.name(own) != old && !self.room.is_waiting() {
            self.announce(Some(own), format!("{old} is now called {}.", self.room.name(own)));
        }
        Ok(())
    }

    /// Gives a bot the free `seat`, or every free seat.
    pub(super) fn add_bots(
        &mut self,
        seat: Option<Seat>,
        bot: &str,
        context: &Context,
    ) -> Result<()> {
        let roster = W::Narrator::roster();
        let bot = roster.find(bot).map_err(invalid)?;
        let is_waiting = self.room.is_waiting();
        let mut has_the_bot = false;
        for (at, occupant) in Seat::all(GameOf::<W>::SEATS).zip(&mut self.room.seats) {
            if seat.is_none_or(|seat| seat == at) {
                if is_waiting && occupant.is_free() {
                    occupant.player = bot.into();
                }
                has_the_bot |= occupant.player == bot;
            }
        }
        if has_the_bot {
            self.deal_if_full(context)
        } else {
            Err(conflict("that seat is not free"))
        }
    }

    pub(super) fn leave(&mut self, membership: Membership) -> Result<()> {
        match membership {
            Membership::Seated(seat)
                if matches!(self.room.seats[seat].standby, Some(Standby::Displaced(_))) =>
            {
                self.take_back(seat)
            }
            Membership::Seated(seat) => {
                let what = format!("{} left the table.", self.room.name(seat));
                return self.vacate(seat, Departure::Left, None, what);
            }
            Membership::Admitted(seat) | Membership::Displaced(seat) => {
                self.room.dismiss_standby(seat)
            }
            Membership::Asking { number } => self.room.turn_down(|asker| asker.number == number),
            Membership::Departed(..) | Membership::Stranger => {}
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, own: Seat, seat: Seat, name: Option<String>) -> Result<()> {
        self.check_maker(own)?;
        let occupant = &self.room.seats[seat];
        let called = [occupant.name.as_deref(), occupant.shown_name(), Some(&occupant.player)];
        if occupant.is_free() || name.is_some_and(|name| !called.contains(&Some(&name))) {
            return Ok(());
        }
        let what = format!("{} removed {}.", self.room.name(own), self.room.name(seat));
        self.vacate(seat, Departure::Removed, Some(own), what)
    }

    pub(super) fn close(&mut self, own: Seat) -> Result<()> {
        self.check_maker(own)?;
        self.room.closed = true;
        self.room.turn_down(|_| true);
        Ok(())
    }

    /// Frees a seat. Nobody else may sit there until a new deal, as they would learn its secrets.
    pub(super) fn vacate(
        &mut self,
        seat: Seat,
        why: Departure,
        by: Option<Seat>,
        what: String,
    ) -> Result<()> {
        self.room.dismiss_standby(seat);
        self.room.unseat(seat, why);
        self.room.seats[seat].player = HUMAN.into();
        self.room.seats[seat].away = true;
        let outcome = if self.room.is_waiting() {
            self.clear_free_seats();
            ""
        } else if self.is_over() {
            ""
        } else if self.game().rounds() == 0 {
            self.call_off(self.start().clone())?;
            " The game will be dealt again."
        } else {
            " A bot finishes the game in that seat."
        };
        self.announce(by, what + outcome);
        Ok(())
    }

    fn check_maker(&self, own: Seat) -> Result<()> {
        match self.room.maker() == Some(own) {
            true => Ok(()),
            false => Err(forbidden("only the table's maker can do that")),
        }
    }
}
