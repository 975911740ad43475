//! From `--seats` and `--bot` to a seating, and back to those flags.

use crate::flags::TableFlags;
use crate::{CommandLine, Console, ConsoleGame, GameOf, usage};
use anyhow::{Result, anyhow};
use std::collections::BTreeSet;
use tabletop::{Game, Move, PlayError};
use tabletop_arena::{Launch, OutsideBot, what_it_did};
use tabletop_session::{HUMAN, Seating, SeatingError};
use tabletop_text::{Narrator, join};

/// Seats `players`, who may be people, the game's own bots, or the outside bots in `flags`.
/// An outside bot takes the place of a built-in one that has its name.
pub(crate) fn seating<C: ConsoleGame>(
    console: &Console,
    players: &[String],
    flags: &TableFlags,
) -> Result<Seating<GameOf<C>>> {
    let mut roster = C::Narrator::roster();
    let mut taken = BTreeSet::from([HUMAN.to_owned()]);
    for (name, command) in &flags.bots {
        if !taken.insert(name.to_ascii_lowercase()) {
            return Err(usage(format!("--bot: the name \"{name}\" is taken")));
        }
        let (command, limits) = (command.clone(), flags.limits.limits(&console.signals.raised));
        roster = roster
            .with(name, move || OutsideBot::with(Launch::new(command.clone()), limits.clone()));
    }
    let seating = Seating::new(roster, players).map_err(|why| match why {
        SeatingError::Count { seats, given } => {
            usage(format!("--seats needs {seats} players, not {given}"))
        }
        _ => usage(format!("{why}, or define it with --bot NAME=COMMAND")),
    })?;
    for (name, _) in flags.bots.iter().filter(|(name, _)| !seating.players().contains(name)) {
        console.warn(format_args!("the bot \"{name}\" is not playing: name it in --seats"));
    }
    Ok(seating)
}

/// The flags that seat these players again.
pub(crate) fn seat_flags(players: &[String], flags: &TableFlags) -> CommandLine {
    CommandLine::new("--seats").word(join(players, ",")).and(&bot_flags(players, flags))
}

/// The flags that define the outside bots among these players.
pub(crate) fn bot_flags(players: &[String], flags: &TableFlags) -> CommandLine {
    let mut words = CommandLine::default();
    for (name, command) in flags.bots.iter().filter(|(name, _)| players.contains(name)) {
        words = words.word("--bot").word(format_args!("{name}={command}"));
    }
    if let Some(limit) = flags.limits.bot_timeout {
        words = words.word("--bot-timeout").word(limit.as_secs_f64());
    }
    words.flag("bot-start-timeout", flags.limits.bot_start_timeout.map(|limit| limit.as_secs_f64()))
}

/// What went wrong in a game and which of `players` did it, with any `command` that shows it.
pub(crate) fn blame<G: Game>(
    players: &[String],
    error: &PlayError<G>,
    game_number: u64,
    command: Option<CommandLine>,
) -> anyhow::Error {
    let what = match *error {
        PlayError::Stopped { seat, .. }
        | PlayError::Illegal { played: Move::Seat(seat, _), .. } => {
            format!("the bot \"{}\" at {seat} {}", players[seat], what_it_did(error))
        }
        _ => error.to_string(),
    };
    let how = command.map(|command| format!("\nto see that game: {command}")).unwrap_or_default();
    anyhow!("game {game_number}: {what}{how}")
}

/// The seed that was `given`, or else a new one below 10^15, which a JSON reader or a spreadsheet holds exactly.
pub(crate) fn seed_or_new(given: Option<u64>) -> Result<u64> {
    let new = || getrandom::u64().map(|word| word % 1_000_000_000_000_000);
    given.map_or_else(new, Ok).map_err(|why| anyhow!("cannot draw a seed, so give --seed: {why}"))
}
