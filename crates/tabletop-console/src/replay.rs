//! The `replay` command.

use crate::presenter::{Pace, Presenter};
use crate::record_file::{each_game, is_stdin, last_game};
use crate::{Console, ConsoleGame, ReplayFlags, kept_records, usage};
use anyhow::Result;
use std::path::Path;
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Interactive, Seat, Viewer};
use tabletop_session::HUMAN;
use tabletop_text::{Narrator, counted};

/// Checks and tells a record. `seen_by` is the name or number of a seat, to tell only what it saw.
pub fn replay<C: ConsoleGame>(
    console: &Console,
    flags: &ReplayFlags,
    seen_by: Option<&str>,
) -> Result<()> {
    let path = flags.file.clone().map_or_else(kept_records::latest::<C>, Ok)?;
    if flags.step && is_stdin(&path) {
        return Err(usage("--step reads Enter from standard input, so the record must be a file"));
    }
    if flags.file.is_none() && !may_spoil::<C>(console, &path, seen_by)? {
        return Ok(());
    }
    let pace = if flags.step { Pace::Stepped } else { Pace::Timed(flags.delay) };
    each_game::<C>(console, &path, |replay| {
        if flags.json {
            while replay.next_step()?.is_some() {}
            console.print_json(&replay.game().summary())?;
            return Ok(console.check()?);
        }
        let people = Vec::from_iter(seat::<C>(replay.header(), seen_by)?);
        let mut presenter = Presenter::<C>::begin(console, replay.header(), people)?;
        if flags.step {
            Presenter::<C>::explain(console, replay.game());
        }
        while let Some(step) = replay.next_step()? {
            presenter.show(&step, pace)?;
        }
        if replay.game().turn().outcome().is_none() {
            let rounds = counted(replay.game().rounds().into(), "complete round");
            console.print(&format!(
                "The record stops here, after {rounds}: the game is not finished.\n"
            ));
        }
        Ok(console.check()?)
    })
}

fn seat<C: ConsoleGame>(header: &Header<C::Game>, word: Option<&str>) -> Result<Option<Seat>> {
    let Some(word) = word else { return Ok(None) };
    let seat = C::Narrator::new(header, Viewer::Spectator)?.names().seat(word);
    seat.map(Some).map_err(|why| usage(format!("--as: {why}")))
}

/// Whether to go on. A person is asked first if the replay would show them the secrets of a game
/// that they can still resume.
fn may_spoil<C: ConsoleGame>(
    console: &Console,
    path: &Path,
    seen_by: Option<&str>,
) -> Result<bool> {
    if !C::Game::HAS_SECRETS || !console.is_interactive() {
        return Ok(true);
    }
    let last = last_game::<C>(console, path)?;
    let players = Seat::all(C::Game::SEATS).zip(last.header.seats.iter().flatten());
    let people = players.filter(|(_, player)| *player == HUMAN).map(|(seat, _)| seat);
    if last.game.turn().outcome().is_some() || people.eq(seat::<C>(&last.header, seen_by)?) {
        return Ok(true);
    }
    Presenter::<C>::explain(console, &last.game);
    let question = "This game can still be resumed, and a replay shows its secrets. Show them";
    let help = format!("Y replays it. N leaves; `{} play --resume` goes on with it.", C::PROGRAM);
    Ok(console.confirm(question, &help)?)
}
