use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A request that is not answered, with the reason in words that the page shows.
#[derive(Debug)]
pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) String);

impl Refusal {
    pub(crate) fn bad_request(reason: impl Display) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, reason.to_string())
    }

    pub(crate) fn broken(reason: impl Display) -> Refusal {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, reason.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
