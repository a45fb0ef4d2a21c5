//! The questions that the page asks. They name agents only by their place in the roster, and never name a file.

mod files;
mod game;
mod play;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

use crate::server::App;

const LARGEST_QUESTION: usize = 64 << 10;
const LARGEST_FILE: usize = 16 << 20;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/setup", get(play::setup))
        .route("/api/frames", post(play::frames))
        .route("/api/move", post(play::agent_move))
        .route("/api/values", post(play::values))
        .route("/api/save", post(files::save))
        .layer(DefaultBodyLimit::max(LARGEST_QUESTION))
        .route("/api/load", post(files::load).layer(DefaultBodyLimit::max(LARGEST_FILE)))
}
