//! An entry, with what a league has learned of it.

use crate::{
    competitor::Competitor, entry::Entry, entry_folder::EntryFolder, league::League, trial::Trial,
};
use tabletop_text::Narrator;

pub(crate) struct Entrant<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) folder: EntryFolder,
    /// A built-in bot has none.
    pub(crate) trial: Option<Trial>,
}

impl Entrant<'_> {
    pub(crate) fn can_play(&self) -> bool {
        let has_passed = self.trial.as_ref().is_some_and(|trial| !trial.withdrawn);
        self.entry.is_built_in || has_passed && !self.entry.is_absent
    }

    /// A new copy of its bot. `None` if the league is stopping.
    pub(crate) fn competitor<N: Narrator>(
        &self,
        league: &League<N>,
    ) -> Option<Competitor<N::Game>> {
        let Some(trial) = &self.trial else {
            return league.roster.bot(&self.entry.name).map(Competitor::built_in);
        };
        let machine = &league.machine;
        let program = trial.chosen(self.entry, machine)?;
        Some(Competitor::outside(program, machine, machine.limits.clone(), Some(&self.folder)))
    }
}
