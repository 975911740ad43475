//! Each entry's games alone against the built-in bots. They give a mark that does not depend on the class.

use super::players::{Competitor, play_alone};
use super::settings::{Progress, Settings, lock};
use super::{entry::Entry, entry_folder::EntryFolder, folder, trial::Trial};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Mutex;
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Move, Seat};

pub(super) const FILE: &str = "marks.json";
/// An entry plays each bot for a tenth of its games in the league.
const GAMES_PER_MARK_GAME: usize = 10;
const LOST_GAMES: usize = 3;
/// After this many, its other games count as forfeited too.
const MOST_TIMEOUTS: u32 = 5;

/// What feedback needs to know of a game, in words.
pub trait Coach<G>: Sync {
    /// What the game calls a seat.
    fn name(&self, header: &Header<G>, seat: Seat) -> String;

    /// The role with which `seat` began a game.
    fn role(&self, start: &G, moves: &[Move<G>], seat: Seat) -> String
    where
        G: Game;

    /// The seat's costliest choices, each as a heading and a few sentences.
    fn costliest(&self, header: &Header<G>, moves: &[Move<G>], seat: Seat) -> Vec<[String; 2]>
    where
        G: Game;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Marks {
    /// From the weakest.
    pub(super) against: Vec<(String, Tally)>,
    pub(super) by_role: BTreeMap<String, Tally>,
    pub(super) lost: Vec<LostGame>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) wins: u64,
    pub(super) forfeits: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LostGame {
    pub(super) record: String,
    pub(super) bot: String,
    pub(super) seat: usize,
    /// What the game calls that seat.
    pub(super) name: String,
    pub(super) costliest: Vec<[String; 2]>,
}

/// By entry. Those that an earlier run worked out are used again.
pub(super) fn for_all<G: Recordable>(
    settings: &Settings<G>,
    trials: &[Trial],
    folders: &[EntryFolder],
) -> Vec<Option<Marks>> {
    let Some(coach) = settings.coach else { return vec![None; folders.len()] };
    // The roster is a ladder, and it is climbed as far as the best bot in the league.
    let ladder: Vec<_> = settings.roster.names().collect();
    let is_entered =
        |&bot: &&str| settings.entries.iter().any(|it| it.is_built_in() && it.name() == bot);
    let ladder =
        &ladder[..ladder.iter().rposition(is_entered).map_or(ladder.len().min(1), |top| top + 1)];
    let games = (settings.games as usize).div_ceil(GAMES_PER_MARK_GAME).next_multiple_of(G::SEATS);

    let stored = |folder: &EntryFolder| {
        let marks: Marks = folder::read_json(&folder.path.join(FILE)).ok()??;
        let played = marks.against.iter().map(|(bot, tally)| (&**bot, tally.games));
        played.eq(ladder.iter().map(|&bot| (bot, games as u64))).then_some(marks)
    };
    let all: Vec<_> = folders.iter().map(stored).collect();
    let has_passed =
        |entry: &Entry| trials.iter().any(|trial| trial.name == entry.name() && !trial.withdrawn);
    let due: Vec<_> = (0..all.len())
        .filter(|&at| all[at].is_none() && has_passed(&settings.entries[at]))
        .collect();
    (settings.progress)(Progress::Marking(due.len() as u64));
    let (queue, all) = (Mutex::new(due.iter()), Mutex::new(all));
    let next = || lock(&queue).next().filter(|_| !settings.is_interrupted());
    settings.on_threads(due.len(), || {
        while let Some(&at) = next() {
            let marks = mark(settings, coach, &settings.entries[at], &folders[at], ladder, games);
            if let Some(marks) = &marks {
                // If this cannot be written, neither can the page, which says so.
                _ = folder::write_json(&folders[at].path.join(FILE), marks);
            }
            lock(&all)[at] = marks;
            (settings.progress)(Progress::OneDone);
        }
    });
    lock(&all).clone()
}

fn mark<G: Recordable>(
    settings: &Settings<G>,
    coach: &dyn Coach<G>,
    entry: &Entry,
    folder: &EntryFolder,
    ladder: &[&str],
    games: usize,
) -> Option<Marks> {
    let mut player = Competitor::new(settings, entry, Some(folder));
    let (mut marks, mut timeouts, mut losses) = (Marks::default(), 0, Vec::new());
    for &bot in ladder {
        let new_bot = || settings.roster.bot(bot).expect("the name is the roster's");
        let (mut tally, mut kept) = (Tally { games: games as u64, ..Tally::default() }, 0);
        for number in 0..games {
            if timeouts >= MOST_TIMEOUTS {
                tally.forfeits += 1;
                continue;
            }
            let played = play_alone(settings, number, (entry, &mut player), (bot, &new_bot))?;
            played.keep_evidence(settings, |_| folder);
            let (seat, forfeit) = (played.line.rotation, played.line.forfeits.first());
            let has_won = played.line.winner == Some(seat);
            let role = coach.role(&settings.game, &played.moves, Seat::new(seat as u8));
            let in_role = marks.by_role.entry(role).or_default();
            in_role.games += 1;
            for tally in [&mut tally, in_role] {
                tally.wins += u64::from(has_won);
                tally.forfeits += u64::from(forfeit.is_some());
            }
            timeouts += u32::from(forfeit.is_some_and(|fault| fault.timed_out));
            if !has_won && forfeit.is_none() && kept < LOST_GAMES {
                losses.push((kept, bot, played));
                kept += 1;
            }
        }
        marks.against.push((bot.into(), tally));
    }
    // One against each bot comes before a second against any.
    losses.sort_by_key(|&(kept, ..)| kept);
    for (number, (_, bot, played)) in (1..=LOST_GAMES).zip(losses) {
        let (seat, record) = (played.line.rotation, format!("lost-{number}.jsonl"));
        let header = played.header_for(settings, seat);
        _ = std::fs::write(folder.path.join(&record), played.record(&header));
        let costliest = coach.costliest(&header, &played.moves, Seat::new(seat as u8));
        marks.lost.push(LostGame {
            record,
            bot: bot.into(),
            seat,
            name: coach.name(&header, Seat::new(seat as u8)),
            costliest,
        });
    }
    Some(marks)
}
