//! Which request goes where.

mod archive;
mod assets;
mod body;
mod client;
mod cookie_migration;
mod cookies;
mod front;
mod guard;
mod health;
mod live;
mod making;
mod playing;
mod refusals;
mod seats;
mod visit;

use crate::app::App;
use axum::routing::{get, post};
use axum::{Router, middleware};
use std::sync::Arc;
use tabletop_pages::{error::not_found, request::SeatRequest};

pub(crate) fn router(app: Arc<App>) -> Router {
    let action = |routes: Router<_>, action| {
        routes.route(&format!("/tables/{{code}}/{action}"), post(playing::act))
    };
    let routes = SeatRequest::ACTIONS
        .into_iter()
        .fold(Router::new(), action)
        .route("/", get(front::home))
        .route("/join", get(front::join).post(front::join_by_post))
        .route("/name", post(front::rename))
        .route("/health", get(health::check))
        .route("/own", get(front::own))
        .route("/t/{code}", get(front::short_link))
        .route("/assets/{name}", get(assets::get))
        .route("/assets/{version}/{name}", get(assets::get))
        .route("/new/{game}", get(making::form))
        .route("/tables", post(making::create))
        .route("/tables/{code}", get(playing::show))
        .route("/tables/{code}/live", get(live::connect))
        .route("/tables/{code}/seats", post(seats::sit))
        .route("/tables/{code}/leave", post(seats::leave))
        .route("/tables/{code}/ask", post(seats::ask))
        .route("/tables/{code}/forget", post(front::forget))
        .route("/tables/{code}/device", get(seats::private_link))
        .route("/tables/{code}/claim", get(seats::open_link).post(seats::claim))
        .route("/tables/{code}/record", get(archive::record))
        .route("/tables/{code}/games/{number}", get(archive::look_back))
        .route("/tables/{code}/games/{number}/review", get(archive::look_back))
        .route("/tables/{code}/GameCards.dat", get(archive::card_file))
        .route_layer(middleware::from_fn(guard::note_route))
        .fallback(async || not_found("there is no such page"))
        .with_state(Arc::clone(&app));
    // The guard is outside the routes, as it takes the site's own path off the request's.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(app, guard::guard))
}
