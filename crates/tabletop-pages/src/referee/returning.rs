//! Coming back to a seat from another browser: by its private link, or by asking for it.

use super::{Context, GameReferee};
use crate::error::{Result, conflict, forbidden};
use crate::holder::{Credentials, Holder, TokenHash};
use crate::room::{Asker, Departure, Membership, Standby};
use crate::{GameOf, WebGame};
use tabletop::{Interactive, Seat};

impl<W: WebGame> GameReferee<W> {
    pub(super) fn claim(
        &mut self,
        by: &Credentials,
        holder: Holder,
        link: TokenHash,
        instead: bool,
    ) -> Result<()> {
        let own = self.room.seat_of(by);
        let seat = match self.room.membership(&Credentials::of_token(link)) {
            Membership::Seated(seat) if Some(seat) != own => seat,
            Membership::Seated(_) => return Ok(()),
            Membership::Departed(Departure::Moved, _) if own.is_some() => return Ok(()),
            _ => return Err(forbidden(DEAD_LINK)),
        };
        if let Some(own) = own {
            if !instead {
                return Err(conflict("you already have another seat at this table"));
            }
            self.abandon(own, seat)?;
        } else {
            let what = format!("{} moved to another device.", self.room.name(seat));
            self.announce(Some(seat), what);
        }
        self.room.turn_down(|asker| asker.holder.matches(by));
        self.hand_over(seat, holder, Departure::Moved);
        Ok(())
    }

    /// A browser has one seat at a table. The one that it leaves for `other` can be asked for.
    fn abandon(&mut self, own: Seat, other: Seat) -> Result<()> {
        let (name, other) = (self.room.name(own), self.room.name(other));
        let what = format!("{name} has taken {other}'s seat, by its private link.");
        if self.room.is_waiting() {
            return self.vacate(own, Departure::Left, None, what);
        }
        self.announce(None, what);
        self.hand_over(own, Holder::default(), Departure::Left);
        self.room.seats[own].away = true;
        Ok(())
    }

    pub(super) fn ask(
        &mut self,
        by: &Credentials,
        holder: Holder,
        seat: Seat,
        context: &Context,
    ) -> Result<()> {
        let earlier = self.room.askers.iter().find(|asker| asker.seat == seat);
        match (self.room.membership(by), earlier) {
            (Membership::Seated(own), _) if own == seat => {
                self.set_away(own, false);
                return Ok(());
            }
            (Membership::Admitted(own), _) if own == seat => return Ok(()),
            (Membership::Seated(_) | Membership::Admitted(_), _) => {
                return Err(conflict("you already have a seat at this table"));
            }
            (_, Some(asker)) if asker.holder.matches(by) => return Ok(()),
            (_, Some(_)) => {
                return Err(conflict(
                    "someone else is asking for that seat; have them turned down",
                ));
            }
            _ if self.room.seats.iter().filter(|seat| seat.holder.is_some()).count() < 2
                && self.room.seats[seat].holder.is_some() =>
            {
                return Err(conflict(
                    "nobody else is here to let you in, so you must start a new game",
                ));
            }
            (_, None) => self.check_absent(seat, context)?,
        }
        self.room.turn_down(|asker| asker.holder.matches(by));
        let number = self.room.next_number();
        self.room.askers.push(Asker { number, seat, holder });
        Ok(())
    }

    pub(super) fn admit(
        &mut self,
        own: Seat,
        number: u32,
        allow: bool,
        context: &Context,
    ) -> Result<()> {
        let Some(at) = self.room.askers.iter().position(|asker| asker.number == number) else {
            return Ok(());
        };
        let seat = self.room.askers[at].seat;
        if !allow {
            self.room.turn_down(|asker| asker.number == number);
            return Ok(());
        }
        self.check_absent(seat, context)?;
        let Asker { holder, .. } = self.room.askers.remove(at);
        let must_wait = GameOf::<W>::HAS_SECRETS && self.is_playing();
        if let Some(Standby::Displaced(_)) = self.room.seats[seat].standby {
            // The first browser keeps its claim, however many are let in after it.
            self.hand_over(seat, holder, Departure::Replaced);
        } else {
            self.room.dismiss_standby(seat);
            self.room.seats[seat].standby = Some(Standby::Admitted(holder));
        }
        self.room.seats[seat].away = must_wait;
        if !must_wait {
            self.room.seat_the_admitted();
        }
        let (own, name) = (self.room.name(own), self.room.name(seat));
        let when = if must_wait { " from the next game" } else { "" };
        let text = format!("{own} let another browser take {name}'s seat{when}.");
        self.room.announce(self.public_events(), None, Some(seat), text);
        Ok(())
    }

    /// Someone who comes back keeps their seat, even if another browser has been let in to it.
    pub(super) fn set_away(&mut self, own: Seat, away: bool) {
        self.room.seats[own].away = away;
        if !away && matches!(self.room.seats[own].standby, Some(Standby::Admitted(_))) {
            self.take_back(own);
        }
    }

    /// Leaves the seat with the browser that had it before anyone was let in.
    pub(super) fn take_back(&mut self, seat: Seat) {
        let occupant = &mut self.room.seats[seat];
        if let Some(Standby::Displaced(first)) = occupant.standby.clone() {
            occupant.standby = occupant.holder.replace(first).map(Standby::Admitted);
        }
        occupant.away = false;
        self.room.dismiss_standby(seat);
        let text = format!(
            "Another browser was let in to {}'s seat, but the first has taken it back.",
            self.room.name(seat)
        );
        self.room.announce(self.public_events(), None, Some(seat), text);
    }

    fn check_absent(&self, seat: Seat, context: &Context) -> Result<()> {
        if self.room.seats[seat].holder.is_none() {
            Err(conflict("no person has that seat"))
        } else if !context.absent.contains(&seat) {
            let name = self.room.name(seat);
            Err(conflict(format!("{name}'s seat is in use, or was a moment ago")))
        } else {
            Ok(())
        }
    }

    fn hand_over(&mut self, seat: Seat, holder: Holder, why: Departure) {
        self.room.unseat(seat, why);
        self.room.seats[seat].holder = Some(holder);
    }
}

const DEAD_LINK: &str =
    "that token is not for a seat at this table; a private link works only once";
