//! Each entry's games alone against the built-in bots. They give a mark that does not depend on the class.

use crate::entry_folder::{EntryFolder, MARKS};
use crate::league::{League, Progress};
use crate::players::{Competitor, play_alone};
use crate::{entry::Entry, error::LeagueError, folder, trial::Trial};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tabletop::{Game, Log, Seat};
use tabletop_session::Review;
use tabletop_text::Narrator;

/// An entry plays each bot for a tenth of its games in the league.
const GAMES_PER_MARK_GAME: usize = 10;
const LOST_GAMES: usize = 3;
/// After this many, its other games count as forfeited too.
const MOST_TIMEOUTS: u32 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Marks {
    /// From the weakest.
    pub(crate) against: Vec<(String, GameCounts)>,
    pub(crate) by_role: BTreeMap<String, GameCounts>,
    pub(crate) lost: Vec<LostGame>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct GameCounts {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LostGame {
    pub(crate) record: String,
    pub(crate) bot: String,
    pub(crate) seat: usize,
    /// What the game calls that seat.
    pub(crate) name: String,
    pub(crate) costliest: Vec<[String; 2]>,
}

/// By entry. Those that an earlier run worked out are used again.
pub(crate) fn for_all<N: Narrator>(
    league: &League<N>,
    trials: &[Trial],
    folders: &[EntryFolder],
) -> Result<Vec<Option<Marks>>, LeagueError> {
    // The roster is a ladder, and it is climbed as far as the best bot in the league.
    let ladder: Vec<_> = league.roster.names().collect();
    let is_entered =
        |&bot: &&str| league.entries.iter().any(|entry| entry.is_built_in() && entry.name() == bot);
    let ladder =
        &ladder[..ladder.iter().rposition(is_entered).map_or(ladder.len().min(1), |top| top + 1)];
    let games =
        (league.games as usize).div_ceil(GAMES_PER_MARK_GAME).next_multiple_of(N::Game::SEATS);

    let stored = |folder: &EntryFolder| {
        let marks: Marks = folder::read_json(&folder.path.join(MARKS)).ok()??;
        let played = marks.against.iter().map(|(bot, counts)| (&**bot, counts.games));
        played.eq(ladder.iter().map(|&bot| (bot, games as u64))).then_some(marks)
    };
    let mut all: Vec<_> = folders.iter().map(stored).collect();
    let has_passed =
        |entry: &Entry| trials.iter().any(|trial| trial.name == entry.name() && !trial.withdrawn);
    let due: Vec<_> =
        (0..all.len()).filter(|&at| all[at].is_none() && has_passed(&league.entries[at])).collect();
    (league.progress)(Progress::Marking(due.len() as u64));
    let mark_and_keep = |at: usize| {
        let marks = mark(league, &league.entries[at], &folders[at], ladder, games)?;
        // If this cannot be written, neither can the page, which says so.
        _ = folder::write_json(&folders[at].path.join(MARKS), &marks);
        Some(marks)
    };
    for (at, marks) in league.for_each_entry(&due, mark_and_keep)? {
        all[at] = Some(marks);
    }
    Ok(all)
}

fn mark<N: Narrator>(
    league: &League<N>,

    entry: &Entry,
    folder: &EntryFolder,
    ladder: &[&str],
    games: usize,
) -> Option<Marks> {
    let mut player = Competitor::new(league, entry, folder)?;
    let (mut marks, mut timeouts, mut losses) = (Marks::default(), 0, Vec::new());
    for &bot in ladder {
        let new_bot = || league.roster.bot(bot).expect("the name is the roster's");
        let (mut counts, mut kept) =
            (GameCounts { games: games as u64, ..GameCounts::default() }, 0);
        for number in 0..games {
            if timeouts >= MOST_TIMEOUTS {
                counts.forfeits += 1;
                continue;
            }
            let played =
                play_alone(league, (league.seed, number), (entry, &mut player), (bot, &new_bot))?;
            played.keep_evidence(league, |_| folder);
            let (seat, forfeit) = (played.line.rotation, played.line.forfeits.first());
            let has_won = played.line.winner == Some(seat);
            let role = N::role(&played.log.positions().nth(1)?, Seat::new(seat as u8));
            let in_role = marks.by_role.entry(role).or_default();
            in_role.games += 1;
            for counts in [&mut counts, in_role] {
                counts.wins += u64::from(has_won);
                counts.forfeits += u64::from(forfeit.is_some());
            }
            timeouts += u32::from(forfeit.is_some_and(|fault| fault.timed_out));
            if !has_won && forfeit.is_none() && kept < LOST_GAMES {
                losses.push((kept, bot, played));
                kept += 1;
            }
        }
        marks.against.push((bot.into(), counts));
    }
    // One against each bot comes before a second against any.
    losses.sort_by_key(|&(kept, ..)| kept);
    for (number, (_, bot, played)) in (1..=LOST_GAMES).zip(losses) {
        let (seat, record) = (played.line.rotation, format!("lost-{number}.jsonl"));
        let log = played.log_for(league, seat, None);
        _ = std::fs::write(folder.path.join(&record), log.record());
        let own = Seat::new(seat as u8);
        let name = N::names_in(log.header()).map(|names| names[own].to_owned()).unwrap_or_default();
        marks.lost.push(LostGame {
            record,
            bot: bot.into(),
            seat,
            name,
            costliest: costliest::<N>(&log, own),
        });
    }
    Some(marks)
}

/// The seat's costliest choices, each as a heading and a few sentences.
fn costliest<N: Narrator>(log: &Log<N::Game>, seat: Seat) -> Vec<[String; 2]> {
    let mistakes = Review::<N>::new(log, seat, &[]).into_iter().flat_map(|review| review.mistakes);
    mistakes
        .map(|mistake| {
            [
                mistake.title(),
                format!("{} Why: {}.", mistake.verdict(), mistake.better.advice.reason),
            ]
        })
        .collect()
}
