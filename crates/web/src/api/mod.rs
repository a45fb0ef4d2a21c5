//! The questions that the page asks. They name only agents on offer, and never name a file.

mod files;
mod game;
mod play;
mod recorded;
mod review;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

use crate::app::App;

const LARGEST_QUESTION: usize = 64 << 10;
const LARGEST_FILE: usize = 16 << 20;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/setup", get(play::setup))
        .route("/api/frames", post(play::frames))
        .route("/api/move", post(play::agent_move))
        .route("/api/values", post(review::values))
        .route("/api/review", post(review::review))
        .route("/api/thought", post(play::thought))
        .route("/api/opened", get(files::list))
        .route("/api/opened/{index}", get(files::listed_game))
        .route("/api/save", post(files::save))
        .layer(DefaultBodyLimit::max(LARGEST_QUESTION))
        .route("/api/load", post(files::load).layer(DefaultBodyLimit::max(LARGEST_FILE)))
}
