//! Who is at a table, and what lasts from game to game. It is stored as JSON, in which every
//! key has a default.

use crate::error::{Result, invalid};
use crate::holder::{Credentials, Holder};
use crate::lineup::{Lineups, Person};
use crate::name::Name;
use serde::{Deserialize, Serialize};
use tabletop::Seat;
use tabletop_session::HUMAN;
use tabletop_text::Names;

/// How many announcements, and how many people who have left, a table remembers.
const REMEMBERED: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    pub seats: Vec<Occupant>,
    /// Whether hints are allowed when more than one person plays.
    pub hints: bool,
    /// The first game's seed, if the table's maker chose it.
    pub seed: Option<u64>,
    /// The present game, from 1. It is 0 until the seats first fill.
    pub game_number: u32,
    /// Its score is that of the games before the present one.
    pub(crate) lineups: Lineups,
    /// How often the present game has been called off.
    pub(crate) redeals: u32,
    /// Whether the deck was reset for the present game.
    pub is_reset: bool,
    /// The present game's round, for the front page.
    pub round: u32,
    /// Whether the present game is to be dealt when the seats have filled again.
    pub called_off: bool,
    pub closed: bool,
    /// What people should know of the deck that was uploaded.
    pub deck_notes: Vec<String>,
    pub askers: Vec<Asker>,
    pub news: Vec<News>,
    maker: Option<Seat>,
    departed: Vec<Departed>,
    /// How many people and bots have sat here.
    people: u32,
    /// The last number that an asker or an announcement was given.
    serial: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Occupant {
    /// `human`, or a bot's name in the roster.
    pub player: String,
    pub(crate) person: Person,
    /// As in a record. A bot has none until the first game begins.
    pub name: Option<String>,
    typed_name: Option<String>,
    #[serde(flatten)]
    pub holder: Option<Holder>,
    /// Another browser with a claim to the seat, until the next deal.
    pub(crate) standby: Option<Standby>,
    /// Whether a bot plays in the person's place.
    pub away: bool,
    /// Whether the game is waiting for the person, for their front page.
    pub is_asked: bool,
    /// The last that they asked for, after its prompt's id.
    pub(crate) hint: Option<(u32, serde_json::Value)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standby {
    /// It was let in, and must wait as the game in play has secrets.
    Admitted(Holder),
    /// It had the seat before someone was let in, and may take it back.
    Displaced(Holder),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Departed {
    holder: Holder,
    why: Departure,
    #[serde(default)]
    person: Option<Person>,
}

/// Someone who says that a seat is theirs, and waits to be let in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asker {
    pub number: u32,
    pub seat: Seat,
    pub holder: Holder,
}

/// Something that was done to the table, and that everyone is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub number: u32,
    /// How many public events of the game came before it.
    pub after: usize,
    pub by: Option<Seat>,
    pub text: String,
    /// The seat, if it tells that someone was let in to one. No other news can push that out.
    #[serde(default)]
    pub about: Option<Seat>,
}

/// Why someone has no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    Left,
    Removed,
    /// By their own private link.
    Moved,
    /// Someone else was let in while they were absent.
    Replaced,
    /// They asked for a seat.
    TurnedDown,
}

/// What someone is to a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Membership {
    Seated(Seat),
    Asking {
        number: u32,
    },
    /// They were let in to this seat, and have it from the next deal.
    Admitted(Seat),
    /// Someone was let in to their seat, which they may still take back.
    Displaced(Seat),
    /// With who they were here, if that is still they.
    Departed(Departure, Option<Person>),
    #[default]
    Stranger,
}

impl Membership {
    pub fn seat(self) -> Option<Seat> {
        if let Self::Seated(seat) = self { Some(seat) } else { None }
    }
}

impl Occupant {
    pub(crate) fn new(player: &str) -> Self {
        Self { player: player.into(), ..Self::default() }
    }

    pub fn is_person(&self) -> bool {
        self.player == HUMAN
    }

    pub fn is_free(&self) -> bool {
        self.is_person() && self.holder.is_none()
    }

    pub fn shown_name(&self) -> Option<&str> {
        self.typed_name.as_deref().or(self.name.as_deref())
    }
}

impl Room {
    pub(crate) fn new(players: &[String]) -> Self {
        let seats = players.iter().map(|player| Occupant::new(player)).collect();
        Self { seats, ..Self::default() }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("numbers and text are always JSON")
    }

    pub fn seat_of(&self, offered: &Credentials) -> Option<Seat> {
        let held_by = |offered: &Credentials| {
            self.find(|seat| seat.holder.as_ref().is_some_and(|holder| holder.matches(offered)))
        };
        // A token names one seat, so it counts for more than the browser's key.
        held_by(&Credentials { key: None, ..offered.clone() }).or_else(|| held_by(offered))
    }

    pub fn membership(&self, offered: &Credentials) -> Membership {
        let on_standby = |(seat, occupant): (Seat, &Occupant)| match occupant.standby.as_ref()? {
            Standby::Admitted(holder) => {
                holder.matches(offered).then_some(Membership::Admitted(seat))
            }
            Standby::Displaced(holder) => {
                holder.matches(offered).then_some(Membership::Displaced(seat))
            }
        };
        if let Some(seat) = self.seat_of(offered) {
            Membership::Seated(seat)
        } else if let Some(standby) =
            Seat::all(self.seats.len()).zip(&self.seats).find_map(on_standby)
        {
            standby
        } else if let Some(asker) = self.askers.iter().find(|other| other.holder.matches(offered)) {
            Membership::Asking { number: asker.number }
        } else if let Some(last) = self.departures(offered).next() {
            Membership::Departed(last.why, self.departures(offered).find_map(|left| left.person))
        } else {
            Membership::Stranger
        }
    }

    pub(crate) fn was_removed(&self, offered: &Credentials) -> bool {
        self.departures(offered).any(|left| left.why == Departure::Removed)
    }

    /// From the latest.
    fn departures(&self, offered: &Credentials) -> impl Iterator<Item = &Departed> {
        self.departed.iter().rev().filter(|left| left.holder.matches(offered))
    }

    /// Whoever sat down first. When they leave, the first person who is still seated takes over.
    pub(crate) fn maker(&self) -> Option<Seat> {
        let seated = self.maker.filter(|&seat| self.seats[seat].holder.is_some());
        seated.or_else(|| self.find(|occupant| occupant.holder.is_some()))
    }

    pub(crate) fn free_seat(&self) -> Option<Seat> {
        self.find(Occupant::is_free)
    }

    /// Whether no game is dealt, because seats are free.
    pub fn is_waiting(&self) -> bool {
        self.game_number == 0 || self.called_off
    }

    pub(crate) fn has_bots(&self) -> bool {
        self.seats.iter().any(|seat| !seat.is_person() || seat.away)
    }

    /// What to call a seat in a sentence.
    pub fn name(&self, seat: Seat) -> &str {
        self.seats[seat].shown_name().unwrap_or("a bot")
    }

    /// Someone who has sat here before is the same person again.
    pub(crate) fn sit(&mut self, seat: Seat, by: &Credentials, holder: Holder) {
        let is_elsewhere = |&person: &Person| self.seats.iter().any(|seat| seat.person == person);
        let before =
            self.departures(by).find_map(|left| left.person).filter(|person| !is_elsewhere(person));
        self.maker = self.maker().or(Some(seat));
        self.seats[seat].person = before.unwrap_or_default();
        self.seats[seat].holder = Some(holder);
        self.number_people();
    }

    /// Gives each occupant who is new a number of their own, and gives everyone's.
    pub(crate) fn number_people(&mut self) -> Vec<Person> {
        for occupant in &mut self.seats {
            if occupant.person == Person::default()
                && (occupant.name.is_some() || !occupant.is_free())
            {
                self.people += 1;
                occupant.person = Person(self.people);
            }
        }
        self.seats.iter().map(|occupant| occupant.person).collect()
    }

    /// Takes the seat from its holder, who can then be told `why`.
    pub(crate) fn unseat(&mut self, seat: Seat, why: Departure) {
        let Occupant { holder, person, .. } = &mut self.seats[seat];
        let person = Some(*person).filter(|_| why != Departure::Moved);
        if let Some(holder) = holder.take() {
            self.note_departure(Departed { holder, why, person });
        }
        self.turn_down(|asker| asker.seat == seat);
    }

    pub(crate) fn dismiss_standby(&mut self, seat: Seat) {
        let person = Some(self.seats[seat].person);
        self.note_departure(match self.seats[seat].standby.clone() {
            Some(Standby::Admitted(holder)) => {
                Departed { holder, why: Departure::TurnedDown, person: None }
            }
            Some(Standby::Displaced(holder)) => {
                Departed { holder, why: Departure::Replaced, person }
            }
            None => return,
        });
        self.seats[seat].standby = None;
    }

    /// Gives each seat to whoever was let in to it. No game with secrets may be in play.
    pub(crate) fn seat_the_admitted(&mut self) {
        for occupant in &mut self.seats {
            if let Some(Standby::Admitted(holder)) = &occupant.standby {
                occupant.standby = occupant.holder.replace(holder.clone()).map(Standby::Displaced);
                occupant.away = false;
            }
        }
    }

    pub(crate) fn turn_down(&mut self, is_refused: impl Fn(&Asker) -> bool) {
        let refused: Vec<_> = self.askers.extract_if(.., |asker| is_refused(asker)).collect();
        for Asker { holder, .. } in refused {
            self.note_departure(Departed { holder, why: Departure::TurnedDown, person: None });
        }
    }

    fn note_departure(&mut self, departed: Departed) {
        self.departed.push(departed);
        forget_one(&mut self.departed, |left| left.person.is_none());
    }

    pub(crate) fn next_number(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    pub(crate) fn announce(
        &mut self,
        after: usize,
        by: Option<Seat>,
        about: Option<Seat>,
        text: String,
    ) {
        let number = self.next_number();
        self.news.retain(|news| about.is_none() || news.about != about);
        self.news.push(News { number, after, by, text, about });
        forget_one(&mut self.news, |news| news.about.is_none());
    }

    /// With no `name`, the seat gets its own of the `defaults`, or another if that is taken.
    pub(crate) fn rename(
        &mut self,
        seat: Seat,
        name: Option<Name>,
        defaults: &Names,
    ) -> Result<()> {
        let defaults = defaults.as_slice();
        let mut unused = (defaults[seat.index()..].iter().chain(defaults))
            .map(|name| Name(name.clone()))
            .filter(|name| self.namesake(seat, name).is_none());
        let name = name.or_else(|| unused.next());
        let name = name.ok_or_else(|| invalid("this seat needs a name").at("name"))?;
        if let Some(taken) = self.namesake(seat, &name) {
            let why = format!("somebody at this table is already called {taken}");
            return Err(invalid(why).at("name"));
        }
        self.seats[seat].name = Some(name.word());
        self.seats[seat].typed_name = Some(name.0);
        Ok(())
    }

    /// Names the bots, and gives everyone's names.
    pub(crate) fn complete_names(&mut self, defaults: &Names) -> Result<Names> {
        while let Some(seat) = self.find(|occupant| occupant.name.is_none()) {
            self.rename(seat, None, defaults)?;
        }
        Names::new(self.seats.iter().filter_map(|seat| seat.name.clone())).map_err(invalid)
    }

    /// Another seat's name that could be taken for this one.
    fn namesake(&self, seat: Seat, name: &Name) -> Option<&str> {
        let others = Seat::all(self.seats.len()).filter(|&other| other != seat);
        let mut names = others.filter_map(|other| self.seats[other].shown_name());
        names.find(|&taken| name.looks_like(&Name(taken.into())))
    }

    fn find(&self, wanted: impl Fn(&Occupant) -> bool) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|&seat| wanted(&self.seats[seat]))
    }
}

/// If the list is too long, drops its oldest that `matters_less`, or else its oldest.
fn forget_one<T>(list: &mut Vec<T>, matters_less: impl Fn(&T) -> bool) {
    if list.len() > REMEMBERED {
        list.remove(list.iter().position(matters_less).unwrap_or(0));
    }
}
