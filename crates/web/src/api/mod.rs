//! The questions that the page asks. They name only agents on offer, and never a path.

mod game;
mod lists;
mod play;
mod recorded;
mod review;
mod save;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

use crate::app::App;

/// Room for a study of many thousand moves.
const LARGEST_QUESTION: usize = 1 << 20;
const LARGEST_FILE: usize = 16 << 20;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/setup", get(play::setup))
        .route("/api/frames", post(play::frames))
        .route("/api/move", post(play::agent_move))
        .route("/api/values", post(review::values))
        .route("/api/review", post(review::review))
        .route("/api/thought", post(play::thought))
        .route("/api/lists/{id}", get(lists::rows))
        .route("/api/lists/{id}/{index}", get(lists::game))
        .route("/api/save", post(save::save))
        .layer(DefaultBodyLimit::max(LARGEST_QUESTION))
        .route("/api/load/{title}", post(lists::load).layer(DefaultBodyLimit::max(LARGEST_FILE)))
}
