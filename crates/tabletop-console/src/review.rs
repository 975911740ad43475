//! The `review` command, and the same after a game.

use crate::record_file::{one_game, seat_named};
use crate::{Console, ConsoleGame, GameOf, ReviewFlags, kept, usage};
use anyhow::Result;
use tabletop::{Interactive, Log, Seat};
use tabletop_session::{Review, people_in};
use tabletop_text::Narrator;

/// Tells the people in a recorded game of their costliest choices.
pub fn review<C: ConsoleGame>(console: &Console, flags: &ReviewFlags) -> Result<()> {
    if !C::Narrator::roster().has_advisor() {
        return Err(usage("this game has no advisor to judge your choices"));
    }
    // A game that was dealt and then left is not the one that the person means.
    let was_played =
        |log: &Log<_>| kept::has_a_persons_move(log) || people_in(log.header()).next().is_none();
    let game = one_game::<C>(
        console,
        &kept::find::<C>(flags.file.as_deref())?,
        flags.game_number,
        was_played,
    )?;
    let seats: Vec<_> = match seat_named::<C>(game.header(), flags.seat.as_deref())? {
        Some(seat) => vec![seat],
        None => people_in(game.header()).collect(),
    };
    if seats.is_empty() {
        return Err(usage("no person played in this game: name a seat with --as"));
    }
    if seats.len() > 1 && GameOf::<C>::HAS_SECRETS && game.outcome().is_none() {
        return Err(usage(
            "this game is not over, and a review shows secrets: name your seat with --as",
        ));
    }
    show::<C>(console, &game, seats)
}

/// Prints a review for each of `seats`.
pub(crate) fn show<C: ConsoleGame>(
    console: &Console,
    log: &Log<GameOf<C>>,
    seats: impl IntoIterator<Item = Seat>,
) -> Result<()> {
    let names = C::Narrator::names_in(log.header())?;
    for seat in seats {
        let title = format!("Review of game {} for {}", log.header().game_number, &names[seat]);
        let screen = console.screen();
        console.print(&if screen.rich { screen.heading(&title) } else { format!("\n{title}\n") });
        console.flush();
        let review = Review::<C::Narrator>::new(log, seat, &[])?;
        if !screen.rich {
            console.print(&format!("{review}\n"));
            continue;
        }
        console.print(&format!("  {}\n", review.summary()));
        for mistake in &review.mistakes {
            console.print(&screen.heading(&mistake.title()));
            console.print(&C::draw_position(&mistake.narrator, screen, &mistake.view));
            let reason = &mistake.better.advice.reason;
            console.print(&format!("  {}\n  Why: {reason}.\n", mistake.verdict()));
        }
        console.print("\n");
    }
    Ok(console.check()?)
}
