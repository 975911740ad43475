//! The `replay` command.

use crate::presenter::{Pace, Presenter};
use crate::record_file::{each_game, is_stdin, last_game, seat_named};
use crate::sim::sheets::{check_replaceable, create_sheet};
use crate::{Console, ConsoleGame, GameOf, ReplayFlags, kept, rows, usage};
use anyhow::{Context, Result};
use std::{io::Write, path::Path};
use tabletop::record::{Forfeit, Recordable};
use tabletop::{Interactive, Seat, text::excerpt};
use tabletop_files::spreadsheet::BYTE_ORDER_MARK;
use tabletop_session::people_in;
use tabletop_text::{Narrator, counted};

/// Checks and tells a record.
pub fn replay<C: ConsoleGame>(console: &Console, flags: &ReplayFlags) -> Result<()> {
    let seen_by = flags.seat.as_deref();
    let path = kept::find::<C>(flags.file.as_deref())?;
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
    each_game::<C>(console, &path, flags.game_number, |log| {
        if flags.json {
            console.print_json(&log.last_position().summary())?;
            return Ok(console.check()?);
        }
        let people = Vec::from_iter(seat_named::<C>(log.header(), seen_by)?);
        Presenter::<C>::begin(console, &log, people)?.show(&log, pace)?;
        if log.outcome().is_none() {
            let rounds = counted(log.rounds().into(), "complete round");
            console.print(&format!(
                "The record stops here, after {rounds}: the game is not finished.\n"
            ));
        }
        if let Some(Forfeit { seat, cause }) = &log.header().forfeit {
            let names = C::Narrator::names_in(log.header())?;
            console.print(&format!(
                "{} forfeited here, as it {}\n",
                &names[*seat],
                excerpt(cause, 1_000)
            ));
        }
        Ok(console.check()?)
    })
}

fn write_rounds<C: ConsoleGame>(
    console: &Console,
    record: &Path,
    game_number: Option<u64>,
    sheet: &Path,
) -> Result<()> {
    let mut rows = rows::round_heading::<C>();
    each_game::<C>(console, record, game_number, |log| {
        rows += &rows::of_rounds::<C>(&log, &Seat::index);
        Ok(())
    })?;
    if is_stdin(sheet) {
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
    let is_left_out = game_number.is_some_and(|number| number != last.header().game_number);
    let is_own_view = people_in(last.header()).eq(seat_named::<C>(last.header(), seen_by)?);
    if last.outcome().is_some() || is_left_out || is_own_view {
        return Ok(true);
    }

    let question = "This game can still be resumed, and a replay shows its secrets. Show them";
    let help =
        format!("Y replays it. N leaves; `{} games` shows how to go on with it.", C::PROGRAM);
    Ok(console.confirm(question, &help)?)
}
