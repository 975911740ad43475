//! A table's page, and the part of it that is sent again whenever it changes.

use super::layout::{page, top_bar};
use super::log::log;
use super::parts::{copyable, icon, overlay, qr_code, rules, tool};
use crate::snapshot::{GameSnapshot, Play, TableView};
use crate::{GameOf, Scene, WebGame, visitor::Visitor};
use maud::{Markup, html};
use tabletop::Game;
use tabletop_text::Narrator;

pub(crate) struct TablePage<'a, W: WebGame> {
    pub(super) visitor: &'a Visitor,
    pub(super) table: &'a TableView,
    pub(super) play: Option<&'a Play<GameOf<W>>>,
    start: &'a GameOf<W>,
}

impl<'a, W: WebGame> TablePage<'a, W> {
    pub(crate) fn new(visitor: &'a Visitor, snapshot: &'a GameSnapshot<GameOf<W>>) -> Self {
        Self {
            visitor,
            table: &snapshot.table,
            play: snapshot.play.as_ref(),
            start: &snapshot.start,
        }
    }

    pub(crate) fn whole(&self) -> Markup {
        let body = html! {
            (self.live_part())
            (rules::<W::Narrator>("rules", self.start.rules()))
            @if self.visitor.has_company() { (self.share()) }
            p #sending role="status" hidden { "Sending your move…" }
            p #offline role="status" hidden { "Reconnecting…" }
            noscript { p.notice { "Without scripts, reload the page to see the others' moves." } }
        };
        page(&self.visitor.links, &self.title(), body)
    }

    fn share(&self) -> Markup {
        let content = html! {
            div.stack.invite {
                p { "Anyone with this link or code can watch, and sees only what is public." }
                (self.invitation("watch-link"))
            }
        };
        overlay("share", "Invite people to watch", content)
    }

    pub(crate) fn live_part(&self) -> Markup {
        let table = self.table;
        let has_board = !table.is_closed && self.play.is_some();
        let own_game = table.seat.filter(|_| !table.is_closed).map(|_| table.game_number);
        let tools = html! {
            @if has_board { (tool("log", "scroll", "Log")) }
            (tool("rules", "book", "Rules"))
            (tool("menu", "dots", "More"))
        };
        html! {
            div #page .screen[has_board] data-table=(self.link("")) data-title=(self.title())
                data-version=(self.visitor.links.version()) data-own-game=[own_game] {
                (top_bar(&self.visitor.links, &self.heading(), tools))
                @match self.play {
                    _ if table.is_closed => (self.closed()),
                    Some(play) => (self.game(play)),
                    None => (self.lobby()),
                }
                @if own_game > Some(1) { (self.call_to_this_game()) }
                (self.menu())
            }
        }
    }

    fn heading(&self) -> String {
        match self.table.game_number {
            0 | 1 => W::Narrator::TITLE.into(),
            number => format!("{}, game {number}", W::Narrator::TITLE),
        }
    }

    fn title(&self) -> String {
        let state = match self.play {
            _ if self.table.is_closed => "Closed · ",
            Some(Play { prompt: Some(_), .. }) => "Your turn · ",
            Some(play) if play.log.outcome().is_some() => "Game over · ",
            Some(_) => "",
            None => "Waiting for players · ",
        };
        format!("{state}{}", W::Narrator::TITLE)
    }

    fn game(&self, play: &Play<GameOf<W>>) -> Markup {
        let mut scene = Scene::<W>::new(&play.log, &self.table.players);
        scene.asked = play.prompt.as_ref().map(|prompt| (prompt, &play.view));
        let (scene, is_over) = (&scene, play.log.outcome().is_some());
        let panel = if is_over { self.result(scene, play) } else { self.panel(scene) };
        let secret = W::own_secret(scene).filter(|_| !is_over);
        html! {
            // Only what has a button to uncover it can be covered.
            main #game .play.coverable[secret.is_some()].over[is_over].before-round[scene.is_before_round] {
                (W::board(scene))
                div #side .side {
                    (self.notes(Some(scene)))
                    @if let Some(secret) = secret {
                        section #own-secret .sheet.own-secret aria-label="Your secret" {
                            div.secret { (secret) }
                            p.if-covered { "Your secrets are covered." }
                            button #cover .tool type="button" data-cover {
                                (icon("eye")) span.secret { "Cover" } span.if-covered { "Uncover" }
                            }
                        }
                    }
                    section #panel .sheet.panel.asking[scene.asked.is_some()] aria-labelledby="status" { (panel) }
                    (log(scene, &self.table.news, self.warns_of_seed()))
                }
            }
        }
    }

    fn closed(&self) -> Markup {
        html! {
            main #closed .narrow {
                div.sheet.stack {
                    h2 #status tabindex="-1" { "This table is closed" }
                    p { @if let Some(maker) = self.table.maker { bdi { (self.table.name(maker)) } " closed it." } }
                    (self.finished_games())
                    a.button.primary href=(self.visitor.links.to("/")) { "Front page" }
                }
            }
        }
    }

    /// The ways to reach the table. `id` is that of the field with the link.
    pub(super) fn invitation(&self, id: &str) -> Markup {
        let links = &self.visitor.links;
        let address = links.shared(&links.to(format_args!("/t/{}", self.table.code)));
        html! {
            (qr_code(&address))
            p { "They scan this, open the link, or type the code " b.code { (self.table.code.as_str()) } " on the front page." }
            (copyable(id, &address))
            @if links.is_local {
                p.notice { "Only this computer can open the link. For phones, start the server with " code { "--lan" } "." }
            }
        }
    }

    pub(super) fn link(&self, rest: &str) -> String {
        self.visitor.links.table(self.table.code, rest)
    }

    /// A form that the script posts to this `action` of the table, without leaving the page.
    pub(super) fn form(&self, action: &str, content: Markup) -> Markup {
        html! { form.actions method="post" action=(self.link(action)) data-live { (content) } }
    }
}
