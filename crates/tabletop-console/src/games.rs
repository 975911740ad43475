//! The `games` command: the kept games, and the results against each opponent.

use crate::kept::{self, KeptRecord};
use crate::results::{self, Pairing, WinCount};
use crate::text::{columns, escape_controls};
use crate::{Console, ConsoleGame, GameOf};
use anyhow::Result;
use std::time::Duration;
use tabletop::Log;
use tabletop_session::people_in;
use tabletop_text::{Narrator, counted};

/// Lists the kept games from the latest, and then the results.
pub fn games<C: ConsoleGame>(console: &Console) -> Result<()> {
    let (kept, program) = (kept::all::<C>()?, C::PROGRAM);
    match kept.first() {
        None => console.print(&format!("No game is kept yet. Play one with: {program} play\n")),
        Some(KeptRecord { number, .. }) => {
            let rows = kept.iter().filter_map(row::<C>);
            console.print(&columns(["No.", "Played", "Against", "Result"], rows));
            console.print_unwrapped(&format!(
                "\nTo go on with one:   {program} play --resume {number}\n\
                 To see one again:    {program} replay {number}\n"
            ));
            if C::Narrator::roster().has_advisor() {
                console
                    .print_unwrapped(&format!("To learn from one:   {program} review {number}\n"));
            }
        }
    }
    let mut win_counts: Vec<_> = results::win_counts::<C>(&kept).into_iter().collect();
    let roster = C::Narrator::roster();
    let rung = |bot: &String| roster.names().position(|known| known == bot);
    win_counts.sort_by_key(|(Pairing { name, against }, _)| {
        (name.clone(), against.len(), against.first().map(rung))
    });
    if !win_counts.is_empty() {
        let rows = win_counts.into_iter().map(|(pairing, wins)| {
            let name = pairing.name.as_deref().unwrap_or("You");
            [escape_controls(name), escape_controls(pairing.opponents()), wins.to_string()]
        });
        console.print(&format!("\n{}", columns(["Player", "Against", "All finished games"], rows)));
    }
    Ok(())
}

fn row<C: ConsoleGame>(record: &KeptRecord<GameOf<C>>) -> Option<[String; 4]> {
    let last = record.games.last()?;
    let seat = people_in(last.header()).next()?;
    let pairing = Pairing::new(last.header().seats.as_deref()?, seat, None);
    let outcomes: Vec<_> = record.games.iter().filter_map(Log::outcome).collect();
    let is_alone = people_in(last.header()).count() == 1;
    let mut result = Vec::from_iter(match outcomes[..] {
        [] => None,
        [outcome] => Some(match outcome.winner {
            None => "drawn".into(),
            Some(winner) if is_alone => (if winner == seat { "won" } else { "lost" }).into(),
            Some(winner) => format!("{} won", &C::Narrator::names_in(last.header()).ok()?[winner]),
        }),
        _ if is_alone => {
            let mut wins = WinCount::default();
            outcomes.iter().for_each(|outcome| wins.add(outcome.winner == Some(seat)));
            Some(wins.to_string())
        }
        _ => Some(counted(outcomes.len() as u64, "game")),
    });
    if last.outcome().is_none() {
        let which = if outcomes.is_empty() { "left" } else { "left the next" };
        result.push(format!("{which} in round {}", last.rounds() + 1));
    }
    let played = record.modified.and_then(|time| time.elapsed().ok()).unwrap_or_default();
    Some(
        [record.number.to_string(), ago(played), pairing.opponents(), result.join("; ")]
            .map(escape_controls),
    )
}

fn ago(time: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| time.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", counted(time.as_secs() / seconds, unit)),
        None => "just now".into(),
    }
}
