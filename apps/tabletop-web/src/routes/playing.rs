//! Seeing a table, and playing at it.

use super::client::{html_response, json_response};
use super::{fields::Fields, visit::Visit};
use crate::refusal::{Refusal, Result};
use crate::table::{Given, Request};
use crate::tables::with_table;
use crate::{json, pages};
use axum::http::StatusCode;
use axum::response::Response;

pub(super) async fn show(visit: Visit) -> Response {
    with_table!(visit.table, table => {
        let snapshot = table.feeds.latest(visit.seat);
        match visit.client.wants_json {
            true => json_response(StatusCode::OK, json::table(&snapshot)),
            false => html_response(pages::table(&visit.client.links, &snapshot)),
        }
    })
}

pub(super) async fn answer(visit: Visit, fields: Fields) -> Result<Response> {
    let (seat, missing) =
        (visit.seated()?, |name| Refusal::invalid(format!("\"{name}\" is missing")));
    let prompt: i64 = fields.get("prompt", "a prompt's id")?.ok_or_else(|| missing("prompt"))?;
    let prompt = prompt.try_into().map_err(|_| Refusal::conflict("there is no such prompt"))?;
    let given = match &fields {
        Fields::Json(_) => Given::Json(fields.json("move").ok_or_else(|| missing("move"))?.clone()),
        Fields::Form(_) => Given::Typed(fields.list("answer").join(" ")),
    };
    visit.change(Request::Answer { seat, prompt, given }).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn hint(visit: Visit, _: Fields) -> Result<Response> {
    visit.change(Request::Hint { seat: visit.seated()? }).await?;
    Ok(if visit.client.wants_json { show(visit).await } else { visit.client.done(visit.code) })
}

pub(super) async fn hurry(visit: Visit, _: Fields) -> Result<Response> {
    visit.change(Request::Hurry { seat: visit.seated()? }).await?;
    Ok(visit.client.done(visit.code))
}

pub(super) async fn again(visit: Visit, fields: Fields) -> Result<Response> {
    visit.seated()?;
    let (after, reset) = (fields.get("after", "a game's number")?, fields.flag("reset")?);
    visit.change(Request::PlayAgain { after, reset }).await?;
    Ok(visit.client.done(visit.code))
}
