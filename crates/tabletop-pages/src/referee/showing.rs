//! What each viewer is shown of the table. Nothing else leaves the referee.

use super::GameReferee;
use crate::snapshot::{Delays, GameSnapshot, Play, Player, TableView};
use crate::{GameOf, WebGame, drawing::Drawable, log_view::LogView, room::Standby};
use std::sync::Arc;
use tabletop::{Game, Log, Seat, Viewer};
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    /// One copy of the log serves the snapshots of all viewers, until the next move.
    fn share(&self, log: &Log<GameOf<W>>) -> Arc<Log<GameOf<W>>> {
        let shared =
            self.shared_log.take().filter(|shared| shared.move_count() == log.move_count());
        let shared = shared.unwrap_or_else(|| Arc::new(log.clone()));
        self.shared_log.set(Some(Arc::clone(&shared)));
        shared
    }

    pub(super) fn show_to(&self, seat: Option<Seat>, delays: Delays) -> Drawable<W> {
        let room = &self.room;
        let viewer = seat.map_or(Viewer::Spectator, Viewer::Seat);
        let play = self.session.as_ref().filter(|_| !room.is_waiting()).map(|session| Play {
            log: LogView::new(room.game_number, self.share(session.log()), &self.stand_ins, viewer),
            view: seat.map_or_else(|| session.game().spectator_view(), |seat| session.view(seat)),
            prompt: seat.and_then(|seat| self.prompt(seat)),
            wear: self.is_over().then(|| self.wear(session.game())),
        });
        let players = room.seats.iter().map(|occupant| Player {
            person: occupant.person,
            name: occupant.name.clone(),
            shown_name: occupant.shown_name().map(String::from),
            bot: (!occupant.is_person()).then(|| occupant.player.clone()),
            is_free: occupant.is_free(),
            away: occupant.away,
            is_promised: matches!(occupant.standby, Some(Standby::Admitted(_))),
        });
        let mut lineups = room.lineups.clone();
        lineups.count(self.log().and_then(|log| log.outcome()));
        let kept_waiting = seat.filter(|&seat| delays.late && self.prompt(seat).is_none());
        let table = TableView {
            code: self.code,
            game: GameOf::<W>::NAME,
            seat,
            players: players.collect(),
            maker: room.maker(),
            allows_hints: self.allows_hints() && W::Narrator::roster().has_advisor(),
            is_seeded: room.seed.is_some() && room.game_number <= 1,
            is_closed: room.closed,
            is_first_round: self.game().rounds() == 0,
            game_number: room.game_number,
            finished_games: room.game_number.saturating_sub(u32::from(!self.is_over())),
            lineups,
            progress: self.progress(),
            delays: Delays { late: kept_waiting.is_some(), ..delays },
            replaceable: kept_waiting.map(|seat| self.replaceable(seat)).unwrap_or_default(),
            askers: room.askers.iter().map(|asker| (asker.number, asker.seat)).collect(),
            news: room.news.clone(),
            deck_notes: room.deck_notes.clone(),
        };
        Drawable(GameSnapshot { table, start: self.start().clone(), play })
    }
}
