//! A snapshot or a review as JSON, for clients that are not browsers.

use crate::room::{Departure, Membership};
use crate::snapshot::{GameSnapshot, Prompt};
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
    typed_names: Vec<Option<&'a str>>,
    maker: Option<Seat>,
    standing: Value,
    progress: u32,
    /// The positions in `events` of the moves that a bot made for a person.
    by_bot: Vec<usize>,
    requests: Vec<Value>,
    news: Vec<&'a str>,
}

pub(crate) fn table<W: WebGame>(
    GameSnapshot { table: snapshot, play, .. }: &GameSnapshot<GameOf<W>>,
    membership: Membership,
) -> String {
    let (play, players) = (play.as_ref(), snapshot.players.iter());
    let (mut events, mut by_bot) = (Vec::new(), Vec::new());
    for entry in play.iter().flat_map(|play| play.log.entries()) {
        by_bot.extend(entry.stood_in_for.map(|_| events.len()));
        events.push(entry.event);
    }
    let table = TableJson::<GameOf<W>> {
        state: match play {
            _ if snapshot.is_closed => "closed",
            None => "waiting",
            Some(play) if play.log.outcome().is_none() => "playing",
            Some(_) => "over",
        },
        game: GameOf::<W>::NAME,
        seat: snapshot.seat,
        names: players.clone().map(|player| player.name.as_deref()).collect(),
        seats: players
            .clone()
            .map(|player| player.bot.as_deref().unwrap_or(tabletop_session::HUMAN))
            .collect(),
        away: players.clone().map(|player| player.away).collect(),
        seeded: snapshot.is_seeded,
        hints: snapshot.allows_hints,
        late: snapshot.delays.late,
        game_number: snapshot.game_number,
        wins: players.clone().map(|player| snapshot.lineups.wins(player.person)).collect(),
        view: play.map(|play| &play.view),
        events,
        prompt: play.and_then(|play| Some(prompt::<W>(play.prompt.as_ref()?, &play.view))),
        typed_names: players.map(|player| player.shown_name.as_deref()).collect(),
        maker: snapshot.maker,
        standing: match membership {
            Membership::Seated(_) => json!("seated"),
            Membership::Asking { .. } => json!("asking"),
            Membership::Admitted(_) => json!("admitted"),
            Membership::Displaced(_) => json!(Departure::Replaced),
            Membership::Departed(why, _) => json!(why),
            Membership::Stranger => json!("watching"),
        },
        progress: snapshot.progress,
        by_bot,
        requests: (snapshot.askers.iter())
            .map(|(number, seat)| json!({"number": number, "seat": seat}))
            .collect(),
        news: snapshot.news.iter().map(|news| &*news.text).collect(),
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

pub(crate) fn review<N: Narrator>(review: &Review<N>, by_bot: usize) -> String {
    let mistake = |Mistake { round, played, better, .. }: &Mistake<N>| {
        let advice = &better.advice;
        json!({
            "round": round, "played": played, "better": advice.action,
            "win_chance": advice.win_chance, "gain": better.gain, "why": advice.reason,
        })
    };
    let mistakes: Vec<_> = review.mistakes.iter().map(mistake).collect();
    json!({"choices": review.choices, "mistakes": mistakes, "by_bot": by_bot}).to_string()
}
