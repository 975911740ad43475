//! Coming back to a seat from another browser: by its private link, or by asking for it.

use super::{Attendance, GameReferee};
use crate::WebGame;
use crate::error::{Result, conflict, forbidden};
use crate::holder::{Credentials, Holder, TokenHash};
use crate::room::{Asker, Departure, Membership};
use tabletop::Seat;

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
            Membership::Departed(Departure::Moved) if own.is_some() => return Ok(()),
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
        attendance: &Attendance,
    ) -> Result<()> {
        let earlier = self.room.askers.iter().find(|asker| asker.seat == seat);
        match (self.room.seat_of(by), earlier) {
            (Some(own), _) if own == seat => return Ok(()),
            (Some(_), _) => return Err(conflict("you already have a seat at this table")),
            (_, Some(asker)) if asker.holder.matches(by) => return Ok(()),
            (_, Some(_)) => {
                return Err(conflict(
                    "someone else is asking for that seat; have them turned down",
                ));
            }
            (None, None) => self.check_absent(seat, attendance)?,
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
        attendance: &Attendance,
    ) -> Result<()> {
        let Some(at) = self.room.askers.iter().position(|asker| asker.number == number) else {
            return Ok(());
        };
        let seat = self.room.askers[at].seat;
        if !allow {
            self.room.turn_down(|asker| asker.number == number);
            return Ok(());
        }
        self.check_absent(seat, attendance)?;
        let asker = self.room.askers.remove(at);
        self.hand_over(seat, asker.holder, Departure::Replaced);
        self.room.seats[seat].away = false;
        let (own, name) = (self.room.name(own), self.room.name(seat));
        self.announce(None, format!("{own} let another browser take {name}'s seat."));
        Ok(())
    }

    fn check_absent(&self, seat: Seat, attendance: &Attendance) -> Result<()> {
        if self.room.seats[seat].holder.is_none() {
            Err(conflict("no person has that seat"))
        } else if !attendance.absent.contains(&seat) {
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
