//! The `replay` command.

use crate::presenter::{Pace, Presenter};
use crate::record_file::{each_game, is_stdin, last_game};
use crate::selection::{no_such_game, seat_named};
use crate::{Console, ConsoleGame, GameOf, flags::ReplayFlags, kept_records, usage};
use anyhow::Result;
use std::path::Path;
use tabletop::record::Recordable;
use tabletop::{Game, Interactive};
use tabletop_text::counted;

/// Checks and tells a record.
pub(crate) fn replay<C: ConsoleGame>(console: &Console, flags: &ReplayFlags) -> Result<()> {
    let seen_by = flags.seat.as_deref();
    let path = kept_records::find::<C>(flags.file.as_deref())?;
    if flags.step && is_stdin(&path) {
        return Err(usage("--step reads Enter from standard input, so the record must be a file"));
    }
    let is_kept = flags.file.as_ref() != Some(&path);
    if is_kept && !may_spoil::<C>(console, &path, flags.game_number, seen_by)? {
        return Ok(());
    }
    let pace = if flags.step { Pace::Stepped } else { Pace::Timed(flags.delay) };
    let mut found = false;
    each_game::<C>(console, &path, |replay| {
        if flags.game_number.is_some_and(|number| number != replay.header().game_number) {
            while replay.next_step()?.is_some() {}
            return Ok(());
        }
        found = true;
        if flags.json {
            while replay.next_step()?.is_some() {}
            console.print_json(&replay.game().summary())?;
            return Ok(console.check()?);
        }
        let people = Vec::from_iter(seat_named::<C>(replay.header(), seen_by)?);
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
    })?;
    if found { Ok(()) } else { Err(no_such_game(flags.game_number)) }
}

/// Whether to go on. A person is asked first if the replay would show them the secrets of a game
/// that they can still resume.
fn may_spoil<C: ConsoleGame>(
    console: &Console,
    path: &Path,
    game_number: Option<u64>,
    seen_by: Option<&str>,
) -> Result<bool> {
    if !GameOf::<C>::HAS_SECRETS || !console.is_interactive() {
        return Ok(true);
    }
    let last = last_game::<C>(console, path)?;
    let is_left_out = game_number.is_some_and(|number| number != last.header.game_number);
    let is_own_view =
        kept_records::people(&last.header).eq(seat_named::<C>(&last.header, seen_by)?);
    if last.game.turn().outcome().is_some() || is_left_out || is_own_view {
        return Ok(true);
    }
    Presenter::<C>::explain(console, &last.game);
    let question = "This game can still be resumed, and a replay shows its secrets. Show them";
    let help =
        format!("Y replays it. N leaves; `{} games` shows how to go on with it.", C::PROGRAM);
    Ok(console.confirm(question, &help)?)
}
