//! What each viewer is shown of the table. Nothing else leaves the referee.

use super::GameReferee;
use crate::WebGame;
use crate::snapshot::{Delays, Drawable, GameSnapshot, Play, Player};
use tabletop::{Game, Viewer};
use tabletop_text::Narrator;

impl<W: WebGame> GameReferee<W> {
    pub(super) fn show_to(&self, viewer: Viewer, delays: Delays) -> Drawable<W> {
        let meta = &self.meta;
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        let play = self.session.as_ref().filter(|_| !meta.is_waiting()).map(|session| Play {
            story: self.history.told_to(viewer),
            view: seat.map_or_else(|| session.game().spectator_view(), |seat| session.view(seat)),
            prompt: seat.and_then(|seat| self.prompt(seat)),
            wear: self.is_over().then(|| self.wear(session.game())),
        });
        let players = meta.seats.iter().map(|occupant| Player {
            name: occupant.name.clone(),
            shown_name: occupant.shown_name().map(String::from),
            bot: (!occupant.is_person()).then(|| occupant.player.clone()),
            is_free: occupant.is_free(),
            away: occupant.away,
        });
        let keeps_result = seat.is_some_and(|seat| meta.seats[seat].keeps_result);
        let kept_waiting = seat.filter(|&seat| delays.late && self.prompt(seat).is_none());
        Drawable(GameSnapshot {
            code: self.code,
            viewer,
            players: players.collect(),
            maker: meta.maker(),
            start: self.start().clone(),
            allows_hints: meta.allows_hints() && W::Narrator::roster().has_advisor(),
            is_seeded: meta.seed.is_some() && meta.game_number <= 1,
            is_closed: meta.closed,
            is_first_round: self.game().rounds() == 0,
            game_number: meta.game_number,
            finished_games: meta.game_number.saturating_sub(u32::from(!self.is_over())),
            score: self.session.as_ref().map(|session| session.score()).unwrap_or_default(),
            play,
            kept_result: (self.previous.as_ref().filter(|_| keeps_result))
                .map(|previous| (previous.told_to(viewer), meta.earlier.clone())),
            progress: self.progress(),
            delays: Delays { late: kept_waiting.is_some(), ..delays },
            replaceable: kept_waiting.map(|seat| self.replaceable(seat)).unwrap_or_default(),
            askers: meta.askers.iter().map(|asker| (asker.number, asker.seat)).collect(),
            news: meta.news.clone(),
            deck_notes: meta.deck_notes.clone(),
        })
    }
}
