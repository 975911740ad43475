//! Where a run's first game comes from.

use crate::record_file::{check_names, is_stdin, one_game, warn_if_cut};
use crate::{Console, ConsoleGame, PlayFlags, kept, usage};
use anyhow::{Context, Result};
use tabletop::{Game, Interactive, Log, Roster, record::Header};
use tabletop_session::{HUMAN, Journal, RecordedSeries, Seating};
use tabletop_text::Narrator;

/// Where a run's first game comes from.
#[derive(Debug)]
pub enum Origin<G: Game> {
    /// The flags.
    Fresh,
    /// A record's header, by `--from`.
    From(Header<G>),
    /// A record's last game, by `--resume`.
    Resume(RecordedSeries<G>),
}

impl<G: Interactive> Origin<G> {
    /// Reads any record that the flags name. One that is resumed comes with its journal.
    pub(super) fn read<C: ConsoleGame<Narrator: Narrator<Game = G>>>(
        console: &Console,
        flags: &PlayFlags,
    ) -> Result<(Self, Option<Journal>)> {
        if let Some(path) = &flags.from {
            let path = kept::find::<C>(Some(path))?;
            let first = one_game::<C>(console, &path, flags.table.game_number, |_| false)?;
            warn_if_seed_is_wrong(console, &first);
            return Ok((Self::From(first.header().clone()), None));
        }
        let Some(path) = &flags.resume else { return Ok((Self::Fresh, None)) };
        let path = kept::find::<C>(path.as_deref())?;
        if is_stdin(&path) {
            return Err(usage("--resume appends to the record, so it must be a file"));
        }
        console.check_not_an_output(&path)?;
        let ((journal, series), name) = (Journal::reopen(&path)?, path.display().to_string());
        check_names::<C>(series.last.header(), series.header_line).context(name.clone())?;
        warn_if_cut(console, &name, series.cut_line);
        warn_if_seed_is_wrong(console, &series.last);
        Ok((Self::Resume(series), Some(journal)))
    }

    /// The record's header, if there is a record.
    pub fn header(&self) -> Option<&Header<G>> {
        match self {
            Self::Fresh => None,
            Self::From(header) => Some(header),
            Self::Resume(series) => Some(series.last.header()),
        }
    }

    /// Who plays, given the value of `--seats`.
    pub(super) fn players(
        &self,
        given: Option<&Vec<String>>,
        default: &str,
        built_in: Roster<G>,
    ) -> Result<Vec<String>> {
        // A person who tries a game again should meet the same opponents, if they are built in.
        let can_meet_again = |players: &[String]| {
            players.iter().any(|player| player == HUMAN) && Seating::new(built_in, players).is_ok()
        };
        match (self, given, self.header().and_then(|header| header.seats.as_ref())) {
            (Self::Resume(_), Some(_), Some(_)) => Err(comes_from_the_record("--seats")),
            (_, Some(players), _) | (Self::Resume(_), _, Some(players)) => Ok(players.clone()),
            (_, _, Some(players)) if can_meet_again(players) => Ok(players.clone()),
            _ => Ok(default.split(',').map(String::from).collect()),
        }
    }
}

pub(super) fn comes_from_the_record(flag: &str) -> anyhow::Error {
    usage(format!("{flag} cannot be given with --resume or --from: it comes from the record"))
}

fn warn_if_seed_is_wrong<G: Interactive>(console: &Console, recorded: &Log<G>) {
    if recorded.contradicts_seed() {
        console.warn(
            "the record's seed does not give its deal or dice, so the luck will not be the same. \
             Tools such as jq and JavaScript round a seed that is above 2^53",
        );
    }
}
