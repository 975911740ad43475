//! What each address gives. They are the server's, less those for other people.

use crate::messages::{Reply, Request, links};
use crate::{table::SEAT, tables::Tables};
use std::time::Duration;
use tabletop_pages::catalog::{Catalog, OpenedRecord};
use tabletop_pages::error::{RequestError, Result, not_found};
use tabletop_pages::finished::{LookBack, Wanted};
use tabletop_pages::request::{Request::Seated, SeatRequest};
use tabletop_pages::visitor::{Host, Visitor};
use tabletop_pages::{assets::Assets, pacing::Tempo};
use tabletop_pages::{code::Code, fields::Fields, html, name::Name, room::Membership};

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// What the record that was opened last is stored under, beside the tables' codes.
const RECORD: &str = "record";

/// The whole site, for one browser.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Site {
    tables: Tables,
    record: Option<OpenedRecord>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Site {
    /// The bots pause for so many milliseconds between their turns.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new(bot_pause: u32) -> Self {
        let mut catalog = Catalog::default();
        catalog.tagline = "Two small games against the bots. They need no network.";
        catalog.add::<marble_pages::MarblePages>();
        catalog.add::<wgg_pages::WggPages>();
        let bot_pause = Duration::from_millis(bot_pause.into());
        let tempo = Tempo { bot_pause, late_after: Duration::ZERO };
        Self { tables: Tables::new(catalog, tempo), record: None }
    }

    /// The CSS for every page.
    pub fn style(&self) -> String {
        Assets::new(&self.tables.catalog).whole_style()
    }

    /// Takes what is stored under a key, in place of what is in memory.
    pub fn load(&mut self, key: &str, stored: Option<String>) {
        match key {
            RECORD => {
                self.record =
                    stored.and_then(|text| self.tables.catalog.open_record(text.as_bytes()).ok())
            }
            _ => self.tables.load(key, stored.as_deref()),
        }
    }

    /// Answers a `Request` with a `Reply`, both as JSON. The form's `file` comes apart, as it may be large.
    pub fn handle(&mut self, request: &str, file: &[u8]) -> String {
        let request = serde_json::from_str(request).map_err(tabletop_pages::error::invalid);
        let reply =
            request.and_then(|request| self.route(&request, file)).unwrap_or_else(|error| {
                let page = html::refusal(&links(), &error.why, error.field.as_deref());
                Reply::page(page)
            });
        serde_json::to_string(&reply).expect("numbers and text are always JSON")
    }
}

impl Site {
    fn route(&mut self, request: &Request, file: &[u8]) -> Result<Reply> {
        let (path, query) = request.address.split_once('?').unwrap_or((&request.address, ""));
        let path: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        match &request.form {
            None => self.get(&path, query, request),
            Some(form) => {
                let texts = form.iter().filter(|(_, value)| !value.is_empty());
                let texts = texts.map(|(name, value)| (name.clone(), value.clone().into()));
                let upload = request.file_field.clone().map(|name| (name, file.into()));
                self.post(&path, &Fields::Form(texts.chain(upload).collect()), file, request)
            }
        }
    }

    fn get(&mut self, path: &[&str], query: &str, request: &Request) -> Result<Reply> {
        let visitor = visitor(request);
        let fields = Fields::from_query(Some(query.into()));
        match *path {
            [] => {
                let own = self.tables.own_tables(Code::parse(&fields.text("forgotten")?));
                Ok(Reply::page(html::home(&visitor, &self.tables.catalog, &own)))
            }
            ["new", game] => Ok(Reply::page((self.tables.catalog.find(game)?.form)(&visitor))),
            ["record", "games", number] => {
                let record = self
                    .record
                    .as_ref()
                    .ok_or_else(|| not_found("open a record on the front page"))?;
                let (number, games) = (game_number(number)?, record.games.len() as u32);
                let game = record
                    .games
                    .get((number as usize).wrapping_sub(1))
                    .ok_or_else(no_such_page)?
                    .clone();
                let asked = LookBack {
                    visitor: &visitor,
                    table: None,
                    games,
                    number,
                    game,
                    query: &fields,
                    wanted: Wanted::Replay,
                };
                self.tables.catalog.look_back(record.game, &asked).map(Reply::page)
            }
            ["tables", code] if query == "poll" => self.poll(code, request),
            ["tables", code, ref rest @ ..] => self.show(code, rest, &fields, &visitor),
            _ => Err(no_such_page()),
        }
    }

    fn post(
        &mut self,
        path: &[&str],
        form: &Fields,
        file: &[u8],
        request: &Request,
    ) -> Result<Reply> {
        let typed =
            form.get("name", "text")?.or(request.name.clone().filter(|_| path == ["tables"]));
        let name = Name::parse(&typed.unwrap_or_default())?;
        let reply = match *path {
            ["name"] => Reply::redirect(links().to("/")),
            ["record"] => self.open_record(file)?,
            ["tables"] => self.tables.make_table(form, name.clone(), request.now)?,
            ["tables", code, "forget"] => self.tables.forget(code, form)?,
            ["tables", code, action @ ("moves" | "hint" | "again" | "name")] => {
                let asked = Seated(SeatRequest::read(action, form)?);
                let save = self
                    .tables
                    .change(code, request.now, |table, context| table.apply(asked, context))?;
                Reply { save, ..Reply::redirect(links().table(code, "")) }
            }
            _ => return Err(no_such_page()),
        };
        let has_name = matches!(path, ["tables"] | [.., "name"]);
        let name = has_name.then(|| name.as_ref().map_or("", Name::as_str).into());
        Ok(Reply { name, ..reply })
    }

    /// Gives the bots their turn if it is due, and then the part of the page that changes.
    fn poll(&mut self, code: &str, request: &Request) -> Result<Reply> {
        let now = Duration::from_millis(request.now);
        let save =
            self.tables.change(code, request.now, |table, _| match table.bots_pause(now) {
                Some(Duration::ZERO) => table.referee.play_bots(),
                _ => Ok(()),
            })?;
        let (table, _) = self.tables.table(code)?;
        let wait = table.bots_pause(now).map(|pause| pause.as_millis() as u64);
        Ok(Reply { save, wait, ..Reply::page(table.snapshot().live_part(&visitor(request))) })
    }

    fn open_record(&mut self, file: &[u8]) -> Result<Reply> {
        let record = self.tables.catalog.open_record(file).map_err(|why| why.at("record"))?;
        let warning =
            record.cut_line.map(|line| format!("Line {line} is cut short, and is left out."));
        let save = vec![(RECORD.into(), record.games.iter().map(|game| game.record()).collect())];
        self.record = Some(record);
        Ok(Reply { warning, save, ..Reply::redirect(links().to("/record/games/1")) })
    }

    /// A table, or what the `rest` of the path names under it.
    fn show(
        &mut self,
        code: &str,
        rest: &[&str],
        query: &Fields,
        visitor: &Visitor,
    ) -> Result<Reply> {
        let (open, saved) = self.tables.table(code)?;
        let snapshot = open.snapshot();
        let (table, games) = (snapshot.table(), snapshot.table().finished_games);
        match *rest {
            [] => Ok(Reply::page(snapshot.page(visitor))),
            ["games", number] | ["games", number, "review"] => {
                let (number, wanted) = (
                    game_number(number)?,
                    if rest.len() == 2 { Wanted::Replay } else { Wanted::Review },
                );
                let game = saved.numbered(number)?;
                let asked =
                    LookBack { visitor, table: Some(table), games, number, game, query, wanted };
                self.tables.catalog.look_back(table.game, &asked).map(Reply::page)
            }
            ["record"] => {
                let games = (1..=games).map(|number| Ok(saved.numbered(number)?.record()));
                Ok(Reply::download(
                    format!("{}.jsonl", open.code),
                    games.collect::<Result<String>>()?,
                ))
            }
            ["GameCards.dat"] if saved.has_lasting_deck => {
                Ok(Reply::download("GameCards.dat", self.tables.lasting_deck().card_file))
            }
            ["GameCards.dat"] => {
                let file = open.referee.card_file(saved.card_file.as_deref());
                Ok(Reply::download(
                    "GameCards.dat",
                    file.ok_or_else(|| not_found("this game has no deck"))?,
                ))
            }
            _ => Err(no_such_page()),
        }
    }
}

fn visitor(request: &Request) -> Visitor {
    Visitor {
        links: links(),
        host: Host::Browser { can_store: request.can_store },
        name: request.name.clone(),
        membership: Membership::Seated(SEAT),
        needs_password: false,
        request_id: String::new(),
    }
}

fn game_number(text: &str) -> Result<u32> {
    text.parse().map_err(|_| no_such_page())
}

fn no_such_page() -> RequestError {
    not_found("there is no such page")
}
