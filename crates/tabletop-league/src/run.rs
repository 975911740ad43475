//! Running a league: the trials, the games that are still due, the marks and the results.

use crate::description::{Changes, Description, Field};
use crate::entry_folder::{EntryFolder, name_folders};
use crate::folder::{DESCRIPTION, Folder, TRIALS, holds_a_league, read_json, write_json};
use crate::league::{League, Progress};
use crate::trial::{TRIAL_SEED, Trial};
use crate::{
    class_games, entrant::Entrant, error::LeagueError, failure::FaultKind, marks, migration,
};
use crate::{publish::publish, results::Results, standings::Standings};
use std::{collections::BTreeSet, path::Path};
use tabletop::Game;
use tabletop_files::FileError;
use tabletop_text::Narrator;

impl<N: Narrator> League<'_, N> {
    /// The `seed` and the `games` of the league in `folder`, as far as it has them.
    pub fn settings_in(folder: &Path) -> (Option<u64>, Option<u32>) {
        let stored = read_json(&folder.join(DESCRIPTION)).ok().flatten();
        let number =
            |key| stored.as_ref().and_then(|stored: &serde_json::Value| stored[key].as_u64());
        (number("seed"), number("games").and_then(|games| games.try_into().ok()))
    }

    /// Only tries each outside program, in a few games. Nothing is written. After an interruption,
    /// those that were not tried are left out.
    pub fn check(mut self) -> Result<Vec<Trial>, LeagueError> {
        self.admit_entries()?;
        let trials = self.for_each(Progress::Trying, &self.entries, |entry| {
            Trial::of(&self, self.seed, entry, None)
        })?;
        self.machine.check_sound().map(|()| trials.into_iter().flatten().collect())
    }

    /// Plays the games that the folder at `path` does not have yet, and writes the results there.
    ///
    /// It fails if there are too few entries for one table, if the folder cannot be written, or if it
    /// holds a league with other entries or settings. Nothing that a bot does is an error.
    pub fn run(mut self, path: &Path) -> Result<Standings, LeagueError> {
        self.admit_entries()?;
        let (entries, seats) = (self.entries.len(), N::Game::SEATS);
        if entries < seats && !holds_a_league(path) {
            return Err(LeagueError::TooFew { entries, seats });
        }
        let folder = Folder::open(path)?;
        let stored = migration::read_description(&self, path)?;
        let changes = stored.as_ref().map(|stored| stored.carry_on(&mut self, path)).transpose()?;
        name_folders(&mut self.entries);
        let mut run = Run::new(&self, folder, stored.as_ref().map(|stored| stored.field.clone()))?;
        if let Some((stored, changes)) = stored.as_ref().zip(changes.as_ref()) {
            run.forget_what_is_out_of_date(stored, changes)?;
        }
        run.save()?;
        run.try_entries()?;
        run.finish(changes.unwrap_or_default())
    }
}

struct Run<'a, N: Narrator> {
    league: &'a League<'a, N>,
    folder: Folder,
    description: Description,
    entrants: Vec<Entrant<'a>>,
}

impl<'a, N: Narrator> Run<'a, N> {
    fn new(league: &'a League<N>, folder: Folder, field: Option<Field>) -> Result<Self, FileError> {
        let (trials, mut entrants) = (migration::read_trials(&folder.path)?, Vec::new());
        for entry in &league.entries {
            let trial = trials.iter().find(|trial| trial.name == entry.name).cloned();
            entrants.push(Entrant {
                entry,
                trial,
                folder: EntryFolder::create(&folder.path, entry)?,
            });
        }
        Ok(Self {
            league,
            folder,
            description: Description::of(league, field.unwrap_or_default()),
            entrants,
        })
    }

    /// An entry begins again if it has changed, or if it failed by a limit or a sandbox that is now gone.
    fn forget_what_is_out_of_date(
        &mut self,
        stored: &Description,
        changes: &Changes,
    ) -> Result<(), LeagueError> {
        let has_more_time = self.description.has_more_time_than(stored);
        let mut were_late = BTreeSet::new();
        self.folder.games.read(|line| {
            let late = line.forfeits.iter().filter(|fault| fault.timed_out);
            were_late.extend(late.filter_map(|fault| line.seats.get(fault.seat).cloned()));
            Ok(())
        })?;
        if changes.new.len() + changes.absent.len() > 0 {
            self.folder.back_up()?;
        }
        let (confined, mut has_played) = (self.league.machine.sandbox.is_some(), false);
        for Entrant { entry, folder, trial } in
            self.entrants.iter_mut().filter(|entrant| !entrant.entry.is_absent)
        {
            let was_late = were_late.contains(&entry.name)
                || trial.as_ref().is_some_and(|trial| trial.kind == Some(FaultKind::Timeout))
                || marks::stored(folder).is_some_and(|marks| marks.overruns > 0);
            let failed_elsewhere = trial
                .as_ref()
                .is_some_and(|trial| trial.withdrawn && trial.confined == Some(!confined));
            if changes.changed.contains(&entry.label)
                || has_more_time && was_late
                || failed_elsewhere
            {
                self.folder.back_up()?;
                has_played |= trial.take().is_none_or(|trial| !trial.withdrawn);
                folder.clear()?;
            } else if trial.is_none() && !entry.is_built_in {
                // What is there is from a trial that was cut short, or that the machine failed.
                folder.clear()?;
            }
        }
        // A shorter time to start would otherwise pass for a longer one later.
        self.description.bot_start_timeout =
            stored.bot_start_timeout.max(self.description.bot_start_timeout);
        if has_played { self.begin_games_again(Vec::new()) } else { Ok(()) }
    }

    fn try_entries(&mut self) -> Result<(), LeagueError> {
        let (league, confined) = (self.league, self.league.machine.sandbox.is_some());
        // One that has played may need something that a sandbox refuses, and is not to blame for that.
        let is_due = |entrant: &&mut Entrant| {
            let is_in_doubt = |trial: &Trial| !trial.withdrawn && trial.confined != Some(confined);
            entrant.entry.source.is_some() && entrant.trial.as_ref().is_none_or(is_in_doubt)
        };
        let due = Vec::from_iter(self.entrants.iter_mut().filter(is_due));
        let trials =
            league.for_each(Progress::Trying, &due, |Entrant { entry, folder, trial }| {
                Trial::of(league, TRIAL_SEED, entry, trial.is_none().then_some(folder))
            })?;
        for (entrant, new) in due.into_iter().zip(trials) {
            if let Some((old, new)) = entrant.trial.as_ref().zip(new.as_ref())
                && (new.withdrawn || old.program.is_some() && old.program != new.program)
            {
                let advice = "if the league began with no sandbox, give --no-sandbox";
                let difference =
                    format!("\"{}\" played before, and does not now; {advice}", new.name);
                return Err(LeagueError::Changed { folder: self.folder.path.clone(), difference });
            }
            entrant.trial = new.or(entrant.trial.take());
        }
        let playing = self.entrants.iter().filter(|entrant| entrant.can_play());
        // By name, so that the order of a roster's rows does not matter.
        let names =
            Vec::from_iter(BTreeSet::from_iter(playing.map(|entrant| entrant.entry.name.clone())));
        if names != self.description.field.names && !league.machine.is_stopping() {
            self.begin_games_again(names)?;
        }
        Ok(self.save()?)
    }

    /// The schedule depends on who plays, so no game counts for another field.
    fn begin_games_again(&mut self, names: Vec<String>) -> Result<(), LeagueError> {
        if !self.folder.games.is_empty() {
            self.folder.back_up()?;
            self.folder.games.clear()?;
        }
        self.description.field = Field { names, shares_deals: false };
        Ok(())
    }

    fn finish(mut self, changes: Changes) -> Result<Standings, LeagueError> {
        let (league, field) = (self.league, &self.description.field);
        let mut results =
            Results::new(&self.entrants, field, N::Game::SEATS, league.games, league.seed);
        class_games::play_all(league, &self.entrants, &mut results, &mut self.folder.games)?;
        let marks = marks::for_all(league, &self.entrants)?;
        self.save()?;
        league.machine.check_sound()?;
        let mut standings = Standings::new(league, &self.entrants, &results, marks);
        (standings.changes, standings.earlier) = (changes, self.folder.earlier);
        publish(league, &self.entrants, &mut standings, &self.folder.path)?;
        Ok(standings)
    }

    fn save(&mut self) -> Result<(), FileError> {
        for entry in &mut self.description.entries {
            // Without a sandbox, a bot that runs in place may have changed its own files.
            if let Some(mut now) = entry.in_place().map(|program| program.fingerprint()) {
                now.files.retain(|file, _| entry.fingerprint.files.contains_key(file));
                entry.fingerprint = now;
            }
        }
        let trials = self.entrants.iter().filter_map(|entrant| entrant.trial.as_ref());
        let trials = Vec::from_iter(trials.filter(|trial| !trial.was_not_started()));
        // The description comes last, so that a change is seen again if the league is killed here.
        if holds_a_league(&self.folder.path) {
            write_json(&self.folder.path.join(TRIALS), &trials)?;
        }
        write_json(&self.folder.path.join(DESCRIPTION), &self.description)
    }
}
