//! The `review` command, and the same after a game.

use crate::presenter::Presenter;
use crate::record_file::each_game;
use crate::selection::{no_such_game, seat_named};
use crate::{Console, ConsoleGame, GameOf, flags::ReviewFlags, kept_records, usage};
use anyhow::Result;
use tabletop::record::{Header, Recorded};
use tabletop::{Game, Interactive, Move, Seat};
use tabletop_session::Review;
use tabletop_text::Narrator;

/// Tells the people in a recorded game of their costliest choices.
pub(crate) fn review<C: ConsoleGame>(console: &Console, flags: &ReviewFlags) -> Result<()> {
    if !C::Narrator::roster().has_advisor() {
        return Err(usage("this game has no advisor to judge your choices"));
    }
    let (path, mut chosen) = (kept_records::find::<C>(flags.file.as_deref())?, None);
    each_game::<C>(console, &path, |replay| {
        let game = Recorded::read(replay)?;
        // A game that was dealt and then left is not the one that the person means.
        let is_wanted = match flags.game_number {
            Some(number) => game.header.game_number == number,
            None => {
                chosen.is_none() || kept_records::has_a_persons_move(&game) || !has_people(&game)
            }
        };
        if is_wanted {
            chosen = Some(game);
        }
        Ok(())
    })?;
    let game = chosen.ok_or_else(|| no_such_game(flags.game_number))?;
    let seats: Vec<_> = match seat_named::<C>(&game.header, flags.seat.as_deref())? {
        Some(seat) => vec![seat],
        None => kept_records::people(&game.header).collect(),
    };
    if seats.is_empty() {
        return Err(usage("no person played in this game: name a seat with --as"));
    }
    if seats.len() > 1 && GameOf::<C>::HAS_SECRETS && game.game.turn().outcome().is_none() {
        return Err(usage(
            "this game is not over, and a review shows secrets: name your seat with --as",
        ));
    }
    Presenter::<C>::explain(console, &game.game);
    show::<C>(console, &game.header, &game.moves, seats)
}

fn has_people<G: Game>(game: &Recorded<G>) -> bool {
    kept_records::people(&game.header).next().is_some()
}

/// Prints a review for each of `seats`.
pub(crate) fn show<C: ConsoleGame>(
    console: &Console,
    header: &Header<GameOf<C>>,
    moves: &[Move<GameOf<C>>],
    seats: impl IntoIterator<Item = Seat>,
) -> Result<()> {
    let names = C::Narrator::names_in(header)?;
    for seat in seats {
        let title = format!("Review of game {} for {}", header.game_number, &names[seat]);
        let screen = console.screen();
        console.print(&if screen.rich { screen.heading(&title) } else { format!("\n{title}\n") });
        console.flush();
        let review = Review::<C::Narrator>::new(header, moves, seat, &C::Narrator::roster())?;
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
