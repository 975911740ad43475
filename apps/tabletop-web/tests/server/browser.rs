//! A browser with no script: it keeps cookies, and posts forms.

use crate::support::{Client, Reply, Server, Socket};
use serde_json::Value;
use std::collections::BTreeMap;

pub(crate) struct Browser {
    pub(crate) cookies: BTreeMap<String, String>,
    pub(crate) client: Client,
}

impl Browser {
    /// One that has opened the front page.
    pub(crate) async fn new(server: &Server) -> Self {
        let mut browser = Self { cookies: BTreeMap::new(), client: server.client() };
        browser.get("/").await;
        browser
    }

    pub(crate) fn cookie_header(&self) -> String {
        tabletop_text::join(
            self.cookies.iter().map(|(name, value)| format!("{name}={value}")),
            "; ",
        )
    }

    async fn send(&mut self, request: &str, accept: &str, body: &str) -> Reply {
        let cookies = self.cookie_header();
        let headers = [("cookie", &*cookies), ("accept", accept)];
        let reply = self.client.send(request, &headers, body.to_owned()).await;
        for cookie in reply.headers.get_all("set-cookie") {
            let pair = cookie.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.cookies.insert(name.into(), value.into());
        }
        reply
    }

    pub(crate) async fn get(&mut self, path: &str) -> String {
        self.send(&format!("GET {path}"), "text/html", "").await.text
    }

    pub(crate) async fn json(&mut self, path: &str) -> Value {
        self.send(&format!("GET {path}"), "application/json", "").await.json(200)
    }

    pub(crate) async fn try_post(&mut self, path: &str, form: &str) -> Reply {
        self.send(&format!("POST {path}"), "text/html", form).await
    }

    /// Posts a form twice, as a double tap does, and gives the one place that both lead to.
    pub(crate) async fn post(&mut self, path: &str, form: &str) -> String {
        let mut places = Vec::new();
        for _ in 0..2 {
            let reply = self.try_post(path, form).await;
            assert_eq!(reply.status, 303, "{path} {form}: {}", refusal(&reply));
            places.push(reply.headers["location"].to_str().unwrap().to_owned());
        }
        assert_eq!(places[0], places[1]);
        places.remove(0)
    }

    pub(crate) async fn refused(&mut self, path: &str, form: &str, status: u16, why: &str) {
        let reply = self.try_post(path, form).await;
        assert!(
            reply.status == status && refusal(&reply).contains(why),
            "{}: {}",
            reply.status,
            refusal(&reply)
        );
    }

    /// Makes a table as the front page's form does, and gives its path.
    pub(crate) async fn make(&mut self, form: &str) -> String {
        let id = between(&self.get("/").await, "name=\"request_id\" value=\"", "\"").to_owned();
        self.post("/tables", &format!("request_id={id}&{form}")).await
    }

    pub(crate) async fn socket(&self, table: &str) -> Socket {
        let cookies = self.cookie_header();
        self.client.try_socket(&format!("{table}/live"), &[("cookie", &cookies)]).await.unwrap()
    }

    /// Makes the present move, if it is this browser's.
    pub(crate) async fn answer(&mut self, table: &str) {
        let state = self.json(table).await;
        self.answer_prompt(table, &state["prompt"]).await;
    }

    async fn answer_prompt(&mut self, table: &str, prompt: &Value) {
        if !prompt.is_null() {
            let answer = crate::players::answer_to(prompt).to_string();
            self.send(&format!("POST {table}/moves"), "application/json", &answer).await.json(200);
        }
    }
}

/// The browsers of these people, seated in turn at a table that the first makes with `form`.
pub(crate) async fn friends<const N: usize>(
    server: &Server,
    form: &str,
    names: [&str; N],
) -> (String, [Browser; N]) {
    let mut browsers = vec![Browser::new(server).await];
    let table = browsers[0].make(&format!("{form}&name={}", names[0])).await;
    for name in &names[1..] {
        let mut friend = Browser::new(server).await;
        friend.post(&format!("{table}/seats"), &format!("name={name}")).await;
        browsers.push(friend);
    }
    (table, browsers.try_into().ok().unwrap())
}

/// Has everyone play until the first one's state is as `wanted`.
pub(crate) async fn play_until(
    table: &str,
    browsers: &mut [&mut Browser],
    wanted: impl Fn(&Value) -> bool,
) {
    let began = std::time::Instant::now();
    for at in (0..browsers.len()).cycle() {
        let state = browsers[0].json(table).await;
        if wanted(&state) {
            return;
        }
        assert!(began.elapsed() < crate::support::LIMIT, "the game is stuck");
        match at {
            // A bot may have moved since, and the next prompt may be the one that is wanted.
            0 => browsers[0].answer_prompt(table, &state["prompt"]).await,
            _ => browsers[at].answer(table).await,
        }
    }
}

pub(crate) fn is_over(state: &Value) -> bool {
    state["state"] == "over"
}

#[track_caller]
pub(crate) fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let (_, rest) = text.split_once(before).unwrap_or_else(|| panic!("no {before} in {text}"));
    rest.split(after).next().unwrap()
}

/// The words of a page, without its tags.
pub(crate) fn words(page: &str) -> String {
    page.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}

fn refusal(reply: &Reply) -> &str {
    reply
        .text
        .split_once("id=\"refusal\"")
        .map_or("", |(_, rest)| rest.split("</div>").next().unwrap())
}
