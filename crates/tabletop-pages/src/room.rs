//! Who is at a table, and what lasts from game to game. It is stored as JSON, in which every
//! key has a default.

use crate::error::{Result, invalid};
use crate::holder::{Credentials, Holder};
use crate::{name::Name, stored::TableSummary};
use serde::{Deserialize, Serialize};
use tabletop::Seat;
use tabletop_session::{HUMAN, Score};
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
    /// The results of the games before it.
    pub earlier: Score,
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
    departed: Vec<(Holder, Departure)>,
    /// The last number that an asker or an announcement was given.
    serial: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Occupant {
    /// `human`, or a bot's name in the roster.
    pub player: String,
    /// As in a record. A bot has none until the first game begins.
    pub name: Option<String>,
    typed_name: Option<String>,
    #[serde(flatten)]
    pub holder: Option<Holder>,
    /// Whether a bot plays in the person's place.
    pub away: bool,
    /// Whether the game is waiting for the person, for their front page.
    pub is_asked: bool,
    /// Whether the person has yet to go on from the last game's result.
    pub keeps_result: bool,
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
    Departed(Departure),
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

    pub(crate) fn summary(&self, game: &str, finished: bool) -> TableSummary {
        let room = serde_json::to_string(self).expect("numbers and text are always JSON");
        TableSummary { game: game.into(), room, finished }
    }

    pub fn seat_of(&self, offered: &Credentials) -> Option<Seat> {
        let held_by = |offered: &Credentials| {
            self.find(|seat| seat.holder.as_ref().is_some_and(|holder| holder.matches(offered)))
        };
        // A token names one seat, so it counts for more than the browser's key.
        held_by(&Credentials { key: None, ..offered.clone() }).or_else(|| held_by(offered))
    }

    pub fn membership(&self, offered: &Credentials) -> Membership {
        if let Some(seat) = self.seat_of(offered) {
            Membership::Seated(seat)
        } else if let Some(asker) = self.askers.iter().find(|other| other.holder.matches(offered)) {
            Membership::Asking { number: asker.number }
        } else if let Some((_, why)) =
            self.departed.iter().rfind(|(other, _)| other.matches(offered))
        {
            Membership::Departed(*why)
        } else {
            Membership::Stranger
        }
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

    pub(crate) fn allows_hints(&self) -> bool {
        self.hints || self.seats.iter().filter(|seat| seat.is_person()).count() == 1
    }

    /// What to call a seat in a sentence.
    pub fn name(&self, seat: Seat) -> &str {
        self.seats[seat].shown_name().unwrap_or("a bot")
    }

    pub(crate) fn sit(&mut self, seat: Seat, holder: Holder) {
        self.maker = self.maker().or(Some(seat));
        self.seats[seat].holder = Some(holder);
    }

    /// Takes the seat from its holder, who can then be told `why`.
    pub(crate) fn unseat(&mut self, seat: Seat, why: Departure) {
        if let Some(holder) = self.seats[seat].holder.take() {
            self.note_departure(holder, why);
        }
        self.turn_down(|asker| asker.seat == seat);
    }

    pub(crate) fn turn_down(&mut self, is_refused: impl Fn(&Asker) -> bool) {
        let refused: Vec<_> = self.askers.extract_if(.., |asker| is_refused(asker)).collect();
        for asker in refused {
            self.note_departure(asker.holder, Departure::TurnedDown);
        }
    }

    fn note_departure(&mut self, holder: Holder, why: Departure) {
        self.departed.push((holder, why));
        forget_oldest(&mut self.departed);
    }

    pub(crate) fn next_number(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    pub(crate) fn announce(&mut self, after: usize, by: Option<Seat>, text: String) {
        let number = self.next_number();
        self.news.push(News { number, after, by, text });
        forget_oldest(&mut self.news);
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

fn forget_oldest<T>(list: &mut Vec<T>) {
    list.drain(..list.len().saturating_sub(REMEMBERED));
}
