//! Keeps other web sites out. Any page that the user visits can send requests to the loopback address, and a
//! hostile name server can even point its own name there.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const HEADERS: [(header::HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) async fn local_only(request: Request, next: Next) -> Response {
    if !is_from_our_page(&request) {
        let reason = "This server answers only its own page. Open the address that `reversi serve` printed.";
        return Refusal(StatusCode::FORBIDDEN, reason.into()).into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn is_from_our_page(request: &Request) -> bool {
    let all = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let [host] = all(header::HOST).collect::<Vec<_>>()[..] else { return false };
    is_loopback(host) && all(header::ORIGIN).all(|origin| origin.strip_prefix("http://") == Some(host))
}

/// Any port will do, since an SSH tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}
