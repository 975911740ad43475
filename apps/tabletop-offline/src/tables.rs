//! This browser's tables and its lasting deck: making a table, listing them and changing one.

use crate::lasting_deck::{self, LastingDeck};
use crate::messages::{Reply, links};
use crate::table::{OpenTable, SEAT, new_seed};
use crate::{migration, saved::Saved};
use serde_json::json;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use tabletop::Random;
use tabletop_pages::error::{Result, not_found};
use tabletop_pages::own_tables::{BotResults, OwnTable, OwnTables};
use tabletop_pages::{catalog::Catalog, pacing::Tempo, referee::Context, room::Room};
use tabletop_pages::{code::Code, fields::Fields, name::Name};

pub(crate) struct Tables {
    pub(crate) catalog: Catalog,
    tempo: Tempo,
    /// One that cannot be read is kept as its error, so that it is never written over.
    saved: HashMap<Code, Result<Saved>>,
    /// The table that was last asked for, with its bots.
    open: Option<OpenTable>,
    /// `None` until it has first been stored.
    deck: Option<LastingDeck>,
}

impl Tables {
    pub(crate) fn new(catalog: Catalog, tempo: Tempo) -> Self {
        Self { catalog, tempo, saved: HashMap::new(), open: None, deck: None }
    }

    pub(crate) fn load(&mut self, key: &str, stored: Option<&str>) {
        if key == lasting_deck::KEY {
            self.deck = stored.and_then(|stored| serde_json::from_str(stored).ok());
        } else if let Some(code) = Code::parse(key) {
            self.open.take_if(|table| table.code == code);
            self.saved.remove(&code);
            self.saved.extend(stored.map(|stored| (code, Saved::read(stored))));
        }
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
        let is_usual = new.card_file.is_none() && form.text("seed")?.is_empty();
        let mut codes = std::iter::repeat_with(|| Code::random(&mut Random::new(new_seed())));
        let code = codes.find(|code| !self.saved.contains_key(code)).expect("they never end");
        self.saved.insert(code, Ok(Saved::new(new, is_usual && game.check_deck.is_some())));
        let save = self.change(code.as_str(), now, |table, context| table.sit(name, context));
        let save = save.inspect_err(|_| self.load(code.as_str(), None))?;
        Ok(Reply { save, ..Reply::redirect(links().table(code, "")) })
    }

    pub(crate) fn forget(&mut self, code: &str, form: &Fields) -> Result<Reply> {
        let forget = form.get("forget", "true or false")?.unwrap_or(true);
        let (code, saved) = find(&mut self.saved, code)?;
        saved.is_listed = !forget;
        let front = if forget { format!("/?forgotten={code}") } else { "/".into() };
        let save = vec![(code.to_string(), json!(saved).to_string())];
        Ok(Reply { save, ..Reply::redirect(links().to(front)) })
    }

    pub(crate) fn lasting_deck(&self) -> LastingDeck {
        let of_format_1 = || migration::lasting_deck(self.readable(), &self.catalog);
        self.deck.clone().or_else(of_format_1).unwrap_or_else(|| LastingDeck::starter(0))
    }

    pub(crate) fn own_tables(&self, forgotten: Option<Code>) -> OwnTables {
        let mut all: Vec<_> = self.readable().collect();
        all.sort_by_key(|(_, saved)| Reverse(saved.played_at));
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
            let (game, room) =
                (saved.game.clone(), Room::read(&saved.room).filter(|_| saved.is_listed)?);
            let hour = saved.played_at / 3_600_000;
            Some(OwnTable { code, game, room, seat: SEAT, is_over: saved.finished, hour })
        };
        OwnTables::new(
            all.iter().filter_map(listed).collect(),
            tallies.into_values().collect(),
            forgotten,
        )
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

    /// Gives what to store.
    pub(crate) fn change(
        &mut self,
        code: &str,
        now: u64,
        change: impl FnOnce(&mut OpenTable, &Context) -> Result<()>,
    ) -> Result<Vec<(String, String)>> {
        let mut deck = self.table(code)?.1.has_lasting_deck.then(|| self.lasting_deck());
        let (table, saved) = self.table(code)?;
        let powers = |table: &OpenTable| deck.as_ref().and_then(|_| table.referee.card_file(None));
        let (before, game_number) = (powers(table), table.referee.room().game_number);
        let lasting_deck = deck.as_ref().map(|deck| deck.card_file.clone());
        change(table, &Context { lasting_deck, ..Context::default() })?;
        let Some(changes) = table.referee.take_changes() else { return Ok(Vec::new()) };
        if let Some(((after, before), deck)) = powers(table).zip(before).zip(deck.as_mut()) {
            if changes.game_number != game_number {
                if table.referee.room().is_reset {
                    *deck = LastingDeck::starter(deck.resets + 1);
                }
                saved.resets = deck.resets;
            } else if saved.resets == deck.resets {
                deck.follow(&before, &after)?;
            }
        }
        saved.add(changes, now);
        let mut save = vec![(table.code.to_string(), json!(saved).to_string())];
        save.extend(deck.as_ref().map(|deck| (lasting_deck::KEY.into(), json!(deck).to_string())));
        self.deck = deck.or(self.deck.take());
        Ok(save)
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
