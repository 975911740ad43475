//! The `play` command: from flags to a checked plan.

mod journal;
mod session;

use crate::record_file::{first_header, is_stdin, last_game_and_length};
use crate::seating::{BUILT_IN, HUMAN, Seating, fresh_seed};
use crate::{Console, Narrator, PlayFlags, Recorded, kept, usage};
use anyhow::Result;
use journal::Journal;
use std::path::PathBuf;
use tabletop::{Game, record::Header};

/// Where a run's first game comes from.
#[derive(Debug)]
pub enum Origin<G: Game> {
    /// The flags.
    Fresh,
    /// A record's header, by `--from`.
    From(Header<G>),
    /// A record's last game, by `--resume`.
    Resume(Recorded<G>),
}

/// What a program does between games. By default nothing lasts, and a person plays one game.
pub trait Series<G: Game> {
    /// Whether a game depends on those before it in the run.
    const CARRIES_OVER: bool = false;

    /// A game has ended or been left: keep what should last.
    fn keep(&mut self, _game: &G) -> Result<()> {
        Ok(())
    }

    /// The game to follow one that began as `first` and ended as `last`, or `None` to stop.
    fn next(&mut self, first: &G, _last: &G, with_person: bool) -> Result<Option<G>> {
        Ok((!with_person).then(|| first.clone()))
    }
}

impl<G: Game> Series<G> for () {}

/// A run of `play`, checked and ready.
#[derive(Debug)]
pub struct Play<'c, N: Narrator> {
    console: &'c Console,
    flags: PlayFlags,
    origin: Origin<N::Game>,
    /// The record that is being resumed.
    journal: Option<Journal>,
    seating: Seating,
    seed: u64,
}

impl<'c, N: Narrator> Play<'c, N> {
    /// Checks the flags, and reads any record that they name. `settings` are the words of the
    /// program's own flags that were given, which a record would overrule.
    pub fn new(
        console: &'c Console,
        flags: PlayFlags,
        default_seats: &str,
        settings: &[String],
    ) -> Result<Self> {
        let by_record = flags.resume.is_some() || flags.from.is_some();
        if let Some(flag) = settings.first().filter(|_| by_record) {
            return Err(given_again(flag.split('=').next().unwrap_or(flag)));
        }
        let (origin, journal) = read_origin::<N>(console, &flags)?;
        let (table, header) = (&flags.table, origin.header());
        let recorded_seed = header.and_then(|header| header.seed);
        if table.seed.and(recorded_seed).is_some() {
            return Err(given_again("--seed"));
        }
        let seats = origin.seats(table.seats.as_ref(), default_seats)?;
        let seating = Seating::new::<N::Game>(&seats, table)?;
        if (table.json || table.games.is_some()) && !seating.people().is_empty() {
            let flag = if table.json { "--json" } else { "--games" };
            return Err(usage(format!("{flag} is for games between bots: see --seats")));
        }
        let first = header.map_or(table.game_number.unwrap_or(1), |header| header.game_number);
        if first.checked_add(table.games.unwrap_or(1) - 1).is_none() {
            return Err(usage("the last game's number would be past 2^64 - 1"));
        }
        let seed = table.seed.or(recorded_seed);
        if seed.is_none() && flags.from.is_some() {
            console.warn("the record has no seed, so the luck will not be the same");
        }
        seating.unseated().for_each(|warning| console.warn(warning));
        Ok(Self { console, flags, origin, journal, seating, seed: seed.unwrap_or_else(fresh_seed) })
    }

    /// Where the first game comes from.
    pub fn origin(&self) -> &Origin<N::Game> {
        &self.origin
    }

    /// Whether a person is seated.
    pub fn with_person(&self) -> bool {
        !self.seating.people().is_empty()
    }

    /// Whether `--seed` was given.
    pub fn is_seeded(&self) -> bool {
        self.flags.table.seed.is_some()
    }

    /// Whether standard output is kept for JSON.
    pub fn is_json(&self) -> bool {
        self.flags.table.json
    }
}

impl<G: Game> Origin<G> {
    fn seats(&self, given: Option<&Vec<String>>, default: &str) -> Result<Vec<String>> {
        // Trying a person's game again should meet the same opponents, where we have them.
        let can_meet_again = |seats: &[String]| {
            seats.iter().any(|seat| seat == HUMAN)
                && seats.iter().all(|seat| BUILT_IN.contains(&&**seat))
        };
        match (self, given, self.header().and_then(|header| header.seats.as_ref())) {
            (Self::Resume(_), Some(_), Some(_)) => Err(given_again("--seats")),
            (_, Some(seats), _) | (Self::Resume(_), _, Some(seats)) => Ok(seats.clone()),
            (_, _, Some(seats)) if can_meet_again(seats) => Ok(seats.clone()),
            _ => Ok(default.split(',').map(String::from).collect()),
        }
    }

    /// The record's header, if there is a record.
    pub fn header(&self) -> Option<&Header<G>> {
        match self {
            Self::Fresh => None,
            Self::From(header) | Self::Resume(Recorded { header, .. }) => Some(header),
        }
    }
}

fn given_again(flag: &str) -> anyhow::Error {
    usage(format!("{flag} cannot be given with --resume or --from: it comes from the record"))
}

fn read_origin<N: Narrator>(
    console: &Console,
    flags: &PlayFlags,
) -> Result<(Origin<N::Game>, Option<Journal>)> {
    if let Some(path) = &flags.from {
        return Ok((Origin::From(first_header::<N>(console, path)?), None));
    }
    let Some(path) = flags.resume.clone() else { return Ok((Origin::Fresh, None)) };
    let path: PathBuf = path.map_or_else(|| kept::latest(N::PROGRAM), Ok)?;
    if is_stdin(&path) {
        return Err(usage("--resume appends to the record, so it must be a file"));
    }
    // Locked before it is read, so that it cannot grow in between.
    let mut journal = Journal::reopen(&path)?;
    let (recorded, length) = last_game_and_length::<N>(console, &path)?;
    journal.append_at(length);
    Ok((Origin::Resume(recorded), Some(journal)))
}
