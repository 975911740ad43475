//! A game that is over, or that comes from a record, and so can be shown whole.

use crate::error::{Result, damaged, invalid, not_found};
use crate::lineup::seat_of;
use crate::log_view::{LogView, StandIn};
use crate::snapshot::{Player, TableView};
use crate::{fields::Fields, migration, reviews::Reviews, stored::StoredGame, visitor::Visitor};
use serde_json::json;
use tabletop::{Interactive, Log, Seat, Viewer, record::Reader};
use tabletop_session::{HUMAN, Review, Verdicts};
use tabletop_text::Narrator;

/// A request for a replay or a review.
pub struct LookBack<'a> {
    pub visitor: &'a Visitor,
    /// Where the game was played, or `None` for a record that was opened.
    pub table: Option<&'a TableView>,
    /// How many games can be shown, and which of them this is.
    pub games: u32,
    pub number: u32,
    pub game: StoredGame,
    pub query: &'a Fields,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Replay,
    Review,
    ReviewAsJson,
}

/// Refuses a game that is still in play, as it has secrets.
pub fn check_is_over(number: u32, games: u32) -> Result<()> {
    match (1..=games).contains(&number) {
        true => Ok(()),
        false => Err(not_found("a game can be replayed or reviewed only when it is over")),
    }
}

pub(crate) struct FinishedGame<G: Interactive> {
    pub(crate) number: u32,
    pub(crate) log: Log<G>,
    pub(crate) players: Vec<Player>,
    /// The seat that the visitor had in it.
    pub(crate) own: Option<Seat>,
    stand_ins: Vec<StandIn>,
}

impl<G: Interactive> FinishedGame<G> {
    pub(crate) fn read(asked: &LookBack) -> Result<Self> {
        check_is_over(asked.number, asked.games)?;
        let read = Reader::new(asked.game.record().as_bytes()).next().and_then(|log| log.ok());
        let log: Log<G> = read.ok_or_else(|| damaged("its record is wrong"))?;
        let (names, kinds) = (&log.header().names, &log.header().seats);
        // A league's record has no names, but its kinds of player are its entries.
        let recorded = |seat: usize| Player {
            shown_name: names
                .as_ref()
                .or(kinds.as_ref())
                .map(|all| all[seat].clone())
                .filter(|name| name != HUMAN),
            ..Player::default()
        };
        let (mut players, mut own) = (Vec::from_iter((0..G::SEATS).map(recorded)), None);
        if let Some(table) = asked.table {
            let by_name =
                || migration::people_called(names.as_deref().unwrap_or_default(), &table.players);
            let people = table.lineups.of(asked.number).map_or_else(by_name, Vec::from);
            for (player, person) in players.iter_mut().zip(&people) {
                let now = table.players.iter().find(|now| now.person == *person && !now.is_free);
                *player = now.map_or(player.clone(), |now| Player { away: false, ..now.clone() });
            }
            own =
                table.person(asked.visitor.membership).and_then(|person| seat_of(&people, person));
        }
        let stand_ins = StandIn::at(&asked.game.stand_ins(), &log);
        Ok(Self { number: asked.number, log, players, own, stand_ins })
    }

    /// What `viewer` had been told after this many moves.
    pub(crate) fn seen_after(&self, moves: usize, viewer: Viewer) -> LogView<G> {
        LogView::new(self.number, self.log.up_to(moves).into(), &self.stand_ins, viewer)
    }

    /// How many of the seat's moves a bot made.
    pub(crate) fn stand_ins_for(&self, seat: Seat) -> usize {
        self.stand_ins.iter().filter(|stand_in| stand_in.seat == seat).count()
    }

    /// The visitor's seat, and the review of their choices there.
    pub(crate) fn review<N: Narrator<Game = G>>(
        &self,
        table: Option<&TableView>,
        kept: &Reviews,
    ) -> Result<(Seat, Review<N>)> {
        if !N::roster().has_advisor() {
            return Err(invalid("this game has no advisor to judge your choices"));
        }
        let played = table.zip(self.own);
        let (table, seat) = played.ok_or_else(|| {
            invalid("you did not play this game, so you have no choices to review")
        })?;
        let unjudged = Vec::from_iter(self.stand_ins.iter().map(|stand_in| stand_in.position));
        let work_out = || {
            Ok(json!(Verdicts::<G::Action>::of::<N>(&self.log, seat, &unjudged).map_err(invalid)?))
        };
        let verdicts = kept.get_or_insert((table.code, self.number, seat), work_out)?;
        let verdicts = serde_json::from_str(&verdicts).map_err(damaged)?;
        Ok((seat, Review::from_verdicts(&self.log, seat, verdicts).map_err(invalid)?))
    }
}
