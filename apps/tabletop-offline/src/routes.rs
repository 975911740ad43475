//! What each address gives. They are the server's, less those for other people.

use crate::table::{SEAT, Table};
use crate::{Reply, Request, Site, saved::Saved};
use std::time::Duration;
use tabletop_pages::error::{ErrorKind, Result, TableError};
use tabletop_pages::visitor::{Host, Visitor};
use tabletop_pages::{code::Code, fields::Fields, html, links::Links, meta::Standing, name::Name};
use tabletop_pages::{opened_record, request::SeatRequest};

/// An address is what follows the `#` in the page's own.
pub(crate) fn links() -> Links {
    Links { base: "#".into(), origin: String::new(), is_local: true, assets_version: 0 }
}

impl Site {
    pub(crate) fn route(&mut self, request: &Request, file: &[u8]) -> Result<Reply> {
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
                let own = self.own_tables(Code::parse(&fields.text("forgotten")?));
                Ok(Reply::page(html::home(&visitor, &self.catalog, &own)))
            }
            ["new", game] => Ok(Reply::page((self.catalog.find(game)?.form)(&visitor))),
            ["record", "games", number] => {
                let closed =
                    || not_found("a record is not kept, so open it again on the front page");
                let record = self.record.as_ref().ok_or_else(closed)?;
                Ok(Reply::page(record.replay(&visitor.links, game_number(number)?, &fields)?))
            }
            ["tables", code] if query == "poll" => self.poll(code, request),
            ["tables", code, ref rest @ ..] => {
                let (table, saved) = self.table(code)?;
                show(table, saved, rest, &fields, &visitor)
            }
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
            ["tables"] => self.make_table(form, name.clone(), request.now)?,
            ["tables", code, "forget"] => self.forget(code, form)?,
            ["tables", code, action @ ("moves" | "hint" | "again" | "name")] => {
                let asked = SeatRequest::read(action, form)?;
                let save = self.change(code, request.now, |table| table.ask(asked))?;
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
        let save = self.change(code, request.now, |table| match table.bots_pause(now) {
            Some(Duration::ZERO) => table.referee.play_bots(),
            _ => Ok(()),
        })?;
        let (table, _) = self.table(code)?;
        let wait = table.bots_pause(now).map(|pause| pause.as_millis() as u64);
        Ok(Reply { save, wait, ..Reply::page(table.snapshot().live_part(&visitor(request))) })
    }

    fn open_record(&mut self, file: &[u8]) -> Result<Reply> {
        let record = opened_record::open(&self.catalog, file).map_err(|why| why.at("record"))?;
        let warning =
            record.cut_line().map(|line| format!("Line {line} is cut short, and is left out."));
        self.record = Some(record);
        Ok(Reply { warning, ..Reply::redirect(links().to("/record/games/1")) })
    }
}

/// A table, or what the `rest` of the path names under it.
fn show(
    table: &Table,
    saved: &Saved,
    rest: &[&str],
    query: &Fields,
    visitor: &Visitor,
) -> Result<Reply> {
    let snapshot = table.snapshot();
    let finished = |number: &str| match game_number(number)? {
        number if number <= snapshot.finished_games() => Ok((number, saved.numbered(number)?)),
        _ => Err(not_found("a game can be replayed or reviewed only when it is over")),
    };
    match *rest {
        [] => Ok(Reply::page(snapshot.page(visitor))),
        ["games", number] => {
            let (number, game) = finished(number)?;
            Ok(Reply::page(snapshot.replay(visitor, (number, &game), query)?))
        }
        ["games", number, "review"] => {
            let (number, game) = finished(number)?;
            Ok(Reply::page(snapshot.review(Some(visitor), (number, &game), query)?))
        }
        ["record"] => {
            let games =
                (1..=snapshot.finished_games()).map(|number| Ok(saved.numbered(number)?.record()));
            Ok(Reply::download(format!("{}.jsonl", table.code), games.collect::<Result<String>>()?))
        }
        ["GameCards.dat"] => {
            let file = table.referee.card_file(&saved.start());
            Ok(Reply::download(
                "GameCards.dat",
                file.ok_or_else(|| not_found("this game has no deck"))?,
            ))
        }
        _ => Err(no_such_page()),
    }
}

fn visitor(request: &Request) -> Visitor {
    Visitor {
        links: links(),
        host: Host::Browser { can_store: request.can_store },
        name: request.name.clone(),
        standing: Standing::Seated(SEAT),
        needs_password: false,
        request_id: String::new(),
    }
}

fn game_number(text: &str) -> Result<u32> {
    text.parse().map_err(|_| no_such_page())
}

fn no_such_page() -> TableError {
    not_found("there is no such page")
}

pub(crate) fn not_found(why: &str) -> TableError {
    ErrorKind::NotFound.because(why)
}
