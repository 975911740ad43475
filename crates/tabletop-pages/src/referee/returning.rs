//! Coming back to a seat from another browser: by its private link, or by asking for it.

use super::{GameReferee, Waits};
use crate::WebGame;
use crate::error::{ErrorKind, Result, conflict};
use crate::holder::{Credentials, Holder, TokenHash};
use crate::meta::{Asker, Departure, Standing};
use tabletop::Seat;

impl<W: WebGame> GameReferee<W> {
    pub(super) fn claim(
        &mut self,
        by: &Credentials,
        holder: Holder,
        link: TokenHash,
        instead: bool,
    ) -> Result<()> {
        let own = self.meta.seat_of(by);
        let seat = match self.meta.standing(&Credentials::of_token(link)) {
            Standing::Seated(seat) if Some(seat) != own => seat,
            Standing::Seated(_) => return Ok(()),
            Standing::Departed(Departure::Moved) if own.is_some() => return Ok(()),
            _ => return Err(ErrorKind::Forbidden.because(DEAD_LINK)),
        };
        if let Some(own) = own {
            if !instead {
                return Err(conflict("you already have another seat at this table"));
            }
            self.abandon(own, seat)?;
        } else {
            let what = format!("{} moved to another device.", self.meta.name(seat));
            self.announce(Some(seat), what);
        }
        self.meta.turn_down(|asker| asker.holder.matches(by));
        self.hand_over(seat, holder, Departure::Moved);
        Ok(())
    }

    /// A browser has one seat at a table. The one that it leaves for `other` can be asked for.
    fn abandon(&mut self, own: Seat, other: Seat) -> Result<()> {
        let (name, other) = (self.meta.name(own), self.meta.name(other));
        let what = format!("{name} has taken {other}'s seat, by its private link.");
        if self.meta.is_waiting() {
            return self.vacate(own, Departure::Left, None, what);
        }
        self.announce(None, what);
        self.hand_over(own, Holder::default(), Departure::Left);
        self.meta.seats[own].away = true;
        Ok(())
    }

    pub(super) fn ask(
        &mut self,
        by: &Credentials,
        holder: Holder,
        seat: Seat,
        waits: &Waits,
    ) -> Result<()> {
        let earlier = self.meta.askers.iter().find(|asker| asker.seat == seat);
        match (self.meta.seat_of(by), earlier) {
            (Some(own), _) if own == seat => return Ok(()),
            (Some(_), _) => return Err(conflict("you already have a seat at this table")),
            (_, Some(asker)) if asker.holder.matches(by) => return Ok(()),
            (_, Some(_)) => {
                return Err(conflict(
                    "someone else is asking for that seat; have them turned down",
                ));
            }
            (None, None) => self.check_absent(seat, waits)?,
        }
        self.meta.turn_down(|asker| asker.holder.matches(by));
        let number = self.meta.next_number();
        self.meta.askers.push(Asker { number, seat, holder });
        Ok(())
    }

    pub(super) fn admit(
        &mut self,
        own: Seat,
        number: u32,
        allow: bool,
        waits: &Waits,
    ) -> Result<()> {
        let Some(at) = self.meta.askers.iter().position(|asker| asker.number == number) else {
            return Ok(());
        };
        let seat = self.meta.askers[at].seat;
        if !allow {
            self.meta.turn_down(|asker| asker.number == number);
            return Ok(());
        }
        self.check_absent(seat, waits)?;
        let asker = self.meta.askers.remove(at);
        self.hand_over(seat, asker.holder, Departure::Replaced);
        self.meta.seats[seat].away = false;
        let (own, name) = (self.meta.name(own), self.meta.name(seat));
        self.announce(None, format!("{own} let another browser take {name}'s seat."));
        Ok(())
    }

    fn check_absent(&self, seat: Seat, waits: &Waits) -> Result<()> {
        if self.meta.seats[seat].holder.is_none() {
            Err(conflict("no person has that seat"))
        } else if !waits.absent.contains(&seat) {
            let name = self.meta.name(seat);
            Err(conflict(format!("{name}'s seat is in use, or was a moment ago")))
        } else {
            Ok(())
        }
    }

    fn hand_over(&mut self, seat: Seat, holder: Holder, why: Departure) {
        self.meta.unseat(seat, why);
        self.meta.seats[seat].holder = Some(holder);
    }
}

const DEAD_LINK: &str =
    "that token is not for a seat at this table; a private link works only once";
