//! A snapshot or a review as JSON, for clients that are not browsers.

use crate::snapshot::{Play, Prompt, SnapshotOf};
use crate::{GameOf, WebGame};
use serde::Serialize;
use serde_json::{Value, json};
use tabletop::protocol::Message;
use tabletop::{Game, Seat};
use tabletop_session::{Mistake, Review};
use tabletop_text::Narrator;

#[derive(Serialize)]
#[serde(bound = "")]
struct TableJson<'a, G: Game> {
    state: &'static str,
    game: &'static str,
    seat: Option<Seat>,
    names: Vec<Option<&'a str>>,
    /// By seat: `human`, or the kind of bot.
    seats: Vec<&'a str>,
    away: Vec<bool>,
    seeded: bool,
    hints: bool,
    late: bool,
    game_number: u32,
    wins: Vec<u64>,
    view: Option<&'a G::View>,
    events: Vec<&'a G::Event>,
    prompt: Option<Value>,
}

pub(crate) fn table<W: WebGame>(snapshot: &SnapshotOf<W>) -> String {
    let (play, players) = (snapshot.play.as_ref(), snapshot.players.iter());
    let table = TableJson::<GameOf<W>> {
        state: match play {
            None => "waiting",
            Some(Play { ending: None, .. }) => "playing",
            Some(_) => "over",
        },
        game: GameOf::<W>::NAME,
        seat: snapshot.seat(),
        names: players.clone().map(|player| player.name.as_deref()).collect(),
        seats: players
            .clone()
            .map(|player| player.bot.as_deref().unwrap_or(tabletop_session::HUMAN))
            .collect(),
        away: players.map(|player| player.away).collect(),
        seeded: snapshot.is_seeded,
        hints: snapshot.allows_hints,
        late: snapshot.delays.late,
        game_number: play.map_or(0, |play| play.game_number),
        wins: Seat::all(GameOf::<W>::SEATS)
            .map(|seat| play.map_or(0, |play| play.score.wins(seat)))
            .collect(),
        view: play.map(|play| &play.view),
        events: play.iter().flat_map(|play| &play.events).map(|(_, event)| event).collect(),
        prompt: play.and_then(|play| Some(prompt::<W>(play.prompt.as_ref()?, &play.view))),
    };
    serde_json::to_string(&table).expect("views and events are always JSON")
}

fn prompt<W: WebGame>(prompt: &Prompt<GameOf<W>>, view: &<GameOf<W> as Game>::View) -> Value {
    let (asked, legal) = match Message::<GameOf<W>>::decide(view) {
        Message::Decide(decide) if !prompt.wants_ready => (W::asked(view), json!(decide.legal)),
        _ => (json!("ready"), json!([{"ready": true}])),
    };
    let mut json = json!({"id": prompt.id, "asked": asked, "legal": legal});
    if let Some(hint) = &prompt.hint {
        json["hint"] =
            json!({"move": hint.action, "win_chance": hint.win_chance, "why": hint.reason});
    }
    json
}

pub(crate) fn review<N: Narrator>(review: &Review<N>) -> String {
    let mistake = |Mistake { round, played, better, .. }: &Mistake<N>| {
        let advice = &better.advice;
        json!({
            "round": round, "played": played, "better": advice.action,
            "win_chance": advice.win_chance, "gain": better.gain, "why": advice.reason,
        })
    };
    json!({"choices": review.choices, "mistakes": Vec::from_iter(review.mistakes.iter().map(mistake))}).to_string()
}
