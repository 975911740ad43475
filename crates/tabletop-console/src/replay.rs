//! The `replay` command.

use crate::presenter::{Pace, Presenter};
use crate::record_file::{each_game, is_stdin, last_game};
use crate::selection::{no_such_game, seat_named};
use crate::sim::rows::{recorded_rounds, round_heading};
use crate::sim::sheets::{check_replaceable, create_sheet};
use crate::{Console, ConsoleGame, GameOf, flags::ReplayFlags, kept_records, usage};
use anyhow::{Context, Result};
use std::{io::Write, path::Path};
use tabletop::record::{Recordable, Recorded};
use tabletop::{Game, Interactive};
use tabletop_arena::spreadsheet::BYTE_ORDER_MARK;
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
    if let Some(sheet) = &flags.rounds_csv {
        return write_rounds::<C>(console, &path, flags.game_number, sheet);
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
            presenter.show(&step, replay.game(), pace)?;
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

fn write_rounds<C: ConsoleGame>(
    console: &Console,
    record: &Path,
    game_number: Option<u64>,
    sheet: &Path,
) -> Result<()> {
    let (columns, mut found) = (C::columns(), false);
    let mut rows = round_heading(&columns);
    each_game::<C>(console, record, |replay| {
        let game = Recorded::read(replay)?;
        if game_number.is_none_or(|number| number == game.header.game_number) {
            found = true;
            rows += &recorded_rounds(&columns, &game)?;
        }
        Ok(())
    })?;
    if !found {
        return Err(no_such_game(game_number));
    } else if is_stdin(sheet) {
        console.print_unwrapped(&rows);
        return Ok(());
    }
    check_replaceable(console, sheet)?;
    let mark = if rows.is_ascii() { "" } else { BYTE_ORDER_MARK };
    write!(create_sheet(sheet)?, "{mark}{rows}")
        .with_context(|| format!("cannot write {}", sheet.display()))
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
