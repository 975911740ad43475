//! Each entry's games alone against the built-in bots. They give a mark that does not depend on the class.

use crate::entry_folder::{EntryFolder, MARKS};
use crate::league::{League, Progress, USUAL_GAMES};
use crate::{deals, entrant::Entrant, error::LeagueError, folder, migration, play::play_alone};
use crate::{failure::FaultKind, trial::Trial};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tabletop::{Game, Seat};
use tabletop_arena::Rate;
use tabletop_files::FileError;
use tabletop_text::Narrator;

/// At the usual size, a mark's 95% interval reaches no further than this to each side.
const MARGIN: f64 = 0.03;
const Z_95: f64 = 1.96;
/// A game against the bot that searches takes about the square of this times as long as another.
const CHEAP_GAMES_PER_DEAR_ONE: f64 = 8.0;
const LOST_GAMES: usize = 3;
/// After this many timeouts or passed limits, an entry's other games count as forfeited too.
pub(crate) const MOST_OVERRUNS: u32 = 10;
/// And so they do if it forfeits all of so many first games.
const HOPELESS: u64 = 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Marks {
    /// The league's `games` at the time.
    pub(crate) size: u32,
    /// From the weakest.
    pub(crate) against: Vec<(String, GameCounts)>,
    pub(crate) by_role: BTreeMap<String, GameCounts>,
    pub(crate) lost: Vec<LostGame>,
    /// How often it ran out of time or passed a limit.
    pub(crate) overruns: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameCounts {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LostGame {
    /// Its file in the entry's folder.
    pub(crate) record: String,
    pub(crate) bot: String,
    pub(crate) seat: Seat,
}

impl GameCounts {
    pub(crate) fn rate(&self) -> Rate {
        Rate::new(self.wins, self.games)
    }
}

impl Marks {
    /// Against all the bots together.
    pub(crate) fn total(&self, count: impl Fn(&GameCounts) -> u64) -> u64 {
        self.against.iter().map(|(_, counts)| count(counts)).sum()
    }

    /// The mean of the win rates in whole percent, between the ends of its 95% interval.
    pub(crate) fn mark(&self) -> [u8; 3] {
        let (mut sum, mut variance) = (0.0, 0.0);
        for (_, counts) in &self.against {
            sum += counts.rate().share();
            // As Agresti and Coull have it, so that a rate of 0 or 1 is not taken as certain.
            let share = Rate::new(counts.wins + 2, counts.games + 4).share();
            variance += share * (1.0 - share) / counts.games as f64;
        }
        let percent = |sides: f64| {
            100.0 * (sum + sides * Z_95 * f64::sqrt(variance)) / self.against.len() as f64
        };
        [-1.0, 0.0, 1.0].map(|sides| percent(sides).clamp(0.0, 100.0).round() as u8)
    }
}

/// The roster's bots from the weakest up to the best in the league, each with its number of games.
pub(crate) fn ladder<'a, N: Narrator>(league: &'a League<N>) -> Vec<(&'a str, u64)> {
    let bots = Vec::from_iter(league.roster.names());
    let is_entered =
        |&bot: &&str| league.entries.iter().any(|entry| entry.is_built_in && entry.name == bot);
    let rungs = 1 + bots.iter().rposition(is_entered).unwrap_or(0);
    let searches = |rung| rung + 1 == bots.len() && league.roster.has_advisor();
    let weight = |rung| if searches(rung) { 1.0 } else { CHEAP_GAMES_PER_DEAR_ONE };
    // The interval is widest for rates of a half, each of which has a variance of a quarter over its games.
    let unit = (0..rungs).map(|rung| 0.25 / weight(rung)).sum::<f64>()
        * (Z_95 / MARGIN / rungs as f64).powi(2);
    let size = f64::from(league.games) / f64::from(USUAL_GAMES);
    let games =
        |rung| ((unit * weight(rung) * size).ceil() as u64).next_multiple_of(N::Game::SEATS as u64);
    (0..rungs).map(|rung| (bots[rung], games(rung))).collect()
}

pub(crate) fn stored(folder: &EntryFolder) -> Option<Marks> {
    folder::read_json(&folder.path.join(MARKS))
        .ok()?
        .filter(|marks: &Marks| !marks.against.is_empty())
}

/// By entry. Those that an earlier run of this size worked out are used again.
pub(crate) fn for_all<N: Narrator>(
    league: &League<N>,
    entrants: &[Entrant],
) -> Result<Vec<Option<Marks>>, LeagueError> {
    let ladder = ladder(league);
    let still_counts = |entrant: &Entrant| {
        let has_this_size = |marks: &Marks| match marks.size {
            0 => migration::is_this_size(
                league,
                marks.against.iter().map(|(_, counts)| counts.games),
            ),
            size => size == league.games,
        };
        stored(&entrant.folder).filter(|marks| has_this_size(marks) || entrant.entry.is_absent)
    };
    let mut all = Vec::from_iter(entrants.iter().map(still_counts));
    let is_due = |(entrant, marks): &(&Entrant, &mut Option<_>)| {
        marks.is_none()
            && !entrant.entry.is_absent
            && entrant.trial.as_ref().is_some_and(Trial::may_be_marked)
    };
    let due = Vec::from_iter(entrants.iter().zip(&mut all).filter(is_due));
    let marked =
        league.for_each(Progress::Marking, &due, |(entrant, _)| mark(league, entrant, &ladder))?;
    for ((_, marks), marked) in due.into_iter().zip(marked) {
        *marks = marked.transpose()?;
    }
    Ok(all)
}

/// Plays and stores an entry's games. `None` if the league is stopping.
fn mark<N: Narrator>(
    league: &League<N>,
    entrant: &Entrant,
    ladder: &[(&str, u64)],
) -> Option<Result<Marks, FileError>> {
    let (mut player, folder) = (entrant.competitor(league)?, &entrant.folder);
    let (mut marks, mut losses) = (Marks { size: league.games, ..Marks::default() }, Vec::new());
    let (mut played_count, mut has_finished_one) = (0, false);
    for (rung, &(bot, games)) in ladder.iter().enumerate() {
        let (mut counts, mut kept) = (GameCounts { games, ..GameCounts::default() }, 0);
        for game in 0..games {
            if marks.overruns >= MOST_OVERRUNS || !has_finished_one && played_count >= HOPELESS {
                counts.forfeits += 1;
                continue;
            }
            let deal = (league.seed, deals::for_mark(rung, game));
            let played = play_alone(league, deal, (entrant.entry, &mut player), bot)?;
            played.keep_evidence(league, |_| folder);
            let (seat, forfeit) = (
                Seat::new(played.line.rotation as u8),
                played.forfeits.first().map(|forfeit| forfeit.failure.kind),
            );
            let has_won = played.line.winner == Some(seat.index());
            let in_role =
                marks.by_role.entry(N::role(&played.log.positions().nth(1)?, seat)).or_default();
            in_role.games += 1;
            for counts in [&mut counts, in_role] {
                counts.wins += u64::from(has_won);
                counts.forfeits += u64::from(forfeit.is_some());
            }
            marks.overruns +=
                u32::from(matches!(forfeit, Some(FaultKind::Timeout | FaultKind::Limit)));
            (played_count, has_finished_one) =
                (played_count + 1, has_finished_one || forfeit.is_none());
            if !has_won && played.line.winner.is_some() && forfeit.is_none() && kept < LOST_GAMES {
                losses.push((kept, bot, seat, played.log_for(league, seat).record()));
                kept += 1;
            }
        }
        marks.against.push((bot.into(), counts));
    }
    // One against each bot comes before a second against any.
    losses.sort_by_key(|&(kept, ..)| kept);
    let store = || {
        for (number, (_, bot, seat, lines)) in (1..=LOST_GAMES).zip(losses) {
            let record = format!("lost-{number}.jsonl");
            folder::replace(&folder.path.join(&record), lines.as_bytes())?;
            marks.lost.push(LostGame { record, bot: bot.into(), seat });
        }
        folder::write_json(&folder.path.join(MARKS), &marks).map(|()| marks)
    };
    Some(store())
}
