//! The `replay` command.

use crate::record_file::{each_game, is_stdin};
use crate::stage::{Pace, Stage};
use crate::{Console, Narrator, ReplayFlags, kept, text::counted, usage};
use anyhow::Result;
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Seat};

/// Checks and tells a record. `seen_by` gives the seat whose knowledge limits the telling, if any.
pub fn replay<N: Narrator>(
    console: &Console,
    flags: &ReplayFlags,
    seen_by: impl Fn(&Header<N::Game>) -> Result<Option<Seat>>,
) -> Result<()> {
    let path = flags.file.clone().map_or_else(|| kept::latest(N::PROGRAM), Ok)?;
    if flags.step && is_stdin(&path) {
        return Err(usage("--step reads Enter from standard input, so the record must be a file"));
    }
    let pace = if flags.step { Pace::Stepped } else { Pace::Timed(flags.delay) };
    each_game::<N>(console, &path, |replay| {
        let mut stage = Stage::<N>::new(console, seen_by(replay.header())?.into_iter().collect());
        if !flags.json {
            stage.begin(replay.header())?;
        }
        while let Some(step) = replay.next_step()? {
            stage.tell(&step, pace)?;
        }
        let game = replay.game();
        if flags.json {
            console.print_json(&game.summary())?;
        } else if game.turn().outcome().is_none() {
            let rounds = counted(game.rounds().into(), "complete round");
            console.print(&format!(
                "The record stops here, after {rounds}: the game is not finished.\n"
            ));
        }
        Ok(console.check()?)
    })
    .map(drop)
}
