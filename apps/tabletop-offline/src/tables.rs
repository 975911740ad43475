//! Making this browser's tables, listing them and opening one.

use crate::messages::{Reply, links};
use crate::table::{OpenTable, SEAT};
use crate::{saved::Saved, table::new_seed};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use tabletop::Random;
use tabletop_pages::error::{Result, not_found};
use tabletop_pages::own_tables::{BotResults, OwnTable, OwnTables};
use tabletop_pages::{catalog::Catalog, pacing::Tempo};
use tabletop_pages::{code::Code, fields::Fields, name::Name};

pub(crate) struct Tables {
    pub(crate) catalog: Catalog,
    tempo: Tempo,
    /// One that cannot be read is kept as its error, so that it is never written over.
    saved: HashMap<Code, Result<Saved>>,
    /// The table that was last asked for, with its bots.
    open: Option<OpenTable>,
}

impl Tables {
    pub(crate) fn new(catalog: Catalog, tempo: Tempo) -> Self {
        Self { catalog, tempo, saved: HashMap::new(), open: None }
    }

    pub(crate) fn load(&mut self, code: &str, stored: &str) {
        let Some(code) = Code::parse(code) else { return };
        self.open.take_if(|table| table.code == code);
        self.saved.insert(code, Saved::read(stored));
    }

    pub(crate) fn make_table(
        &mut self,
        form: &Fields,
        name: Option<Name>,
        now: u64,
    ) -> Result<Reply> {
        let game = self.catalog.find(&form.text("game")?)?;
        let new = (game.new_table)(form, None)?;
        // A seed would not repeat a game with other powers.
        let is_usual = new.start.card_file.is_none() && form.text("seed")?.is_empty();
        let saved = Saved::new(new, is_usual && game.check_deck.is_some());
        let mut codes = std::iter::repeat_with(|| Code::random(&mut Random::new(new_seed())));
        let code = codes.find(|code| !self.saved.contains_key(code)).expect("they never end");
        let mut table = OpenTable::restore(code, &saved, &self.catalog, self.tempo)?;
        if let Some(card_file) =
            saved.has_lasting_deck.then(|| self.lasting_deck(game.name)).flatten()
        {
            // A deck that is too weak to be dealt is left behind.
            _ = table.referee.inherit_powers(&card_file);
        }
        table.sit(name)?;
        self.saved.insert(code, Ok(saved));
        self.open = Some(table);
        let save = self.change(code.as_str(), now, |_| Ok(()))?;
        Ok(Reply { save, ..Reply::redirect(links().table(code, "")) })
    }

    pub(crate) fn forget(&mut self, code: &str, form: &Fields) -> Result<Reply> {
        let forget = form.get("forget", "true or false")?.unwrap_or(true);
        let (code, saved) = find(&mut self.saved, code)?;
        saved.is_listed = !forget;
        let front = if forget { format!("/?forgotten={code}") } else { "/".into() };
        Ok(Reply {
            save: Some((code.to_string(), saved.text())),
            ..Reply::redirect(links().to(front))
        })
    }

    /// The game's own deck, as the last game that was played with it left it.
    fn lasting_deck(&mut self, game: &str) -> Option<Vec<u8>> {
        let tables =
            self.readable().filter(|(_, saved)| saved.has_lasting_deck && saved.game == game);
        let (code, _) = tables.max_by_key(|(_, saved)| saved.played_at)?;
        let (table, saved) = self.table(code.as_str()).ok()?;
        table.referee.card_file(&saved.start())
    }

    pub(crate) fn own_tables(&self, forgotten: Option<Code>) -> OwnTables {
        let mut all: Vec<_> = self.readable().collect();
        all.sort_by_key(|(_, saved)| (saved.finished, Reverse(saved.played_at)));
        let mut tallies = BTreeMap::new();
        for (_, saved) in &all {
            for (bot, has_won) in &saved.results {
                let blank =
                    || BotResults { game: saved.game.clone(), bot: bot.clone(), played: 0, won: 0 };
                let tally = tallies.entry((&saved.game, bot)).or_insert_with(blank);
                tally.played += 1;
                tally.won += u32::from(*has_won);
            }
        }
        let listed = |&(code, saved): &(Code, &Saved)| {
            let room = serde_json::from_str(&saved.meta).ok().filter(|_| saved.is_listed)?;
            Some(OwnTable {
                code,
                game: saved.game.clone(),
                room,
                seat: SEAT,
                is_over: saved.finished,
            })
        };
        let tables = all.iter().filter_map(listed).collect();
        OwnTables { tables, results: tallies.into_values().collect(), forgotten }
    }

    fn readable(&self) -> impl Iterator<Item = (Code, &Saved)> {
        self.saved.iter().filter_map(|(&code, saved)| Some((code, saved.as_ref().ok()?)))
    }

    pub(crate) fn table(&mut self, code: &str) -> Result<(&mut OpenTable, &mut Saved)> {
        let (code, saved) = find(&mut self.saved, code)?;
        let table = match self.open.take().filter(|table| table.code == code) {
            Some(table) => table,
            None => OpenTable::restore(code, saved, &self.catalog, self.tempo)?,
        };
        Ok((self.open.insert(table), saved))
    }

    /// Gives what to store, if the table has changed.
    pub(crate) fn change(
        &mut self,
        code: &str,
        now: u64,
        change: impl FnOnce(&mut OpenTable) -> Result<()>,
    ) -> Result<Option<(String, String)>> {
        let (table, saved) = self.table(code)?;
        change(table)?;
        let Some(changes) = table.referee.take_changes() else { return Ok(None) };
        saved.add(changes, now);
        Ok(Some((table.code.to_string(), saved.text())))
    }
}

fn find<'a>(
    saved: &'a mut HashMap<Code, Result<Saved>>,
    code: &str,
) -> Result<(Code, &'a mut Saved)> {
    let found = Code::parse(code).and_then(|code| Some((code, saved.get_mut(&code)?)));
    let (code, saved) = found.ok_or_else(|| not_found("this browser has no such table"))?;
    Ok((code, saved.as_mut().map_err(|error| error.clone())?))
}
