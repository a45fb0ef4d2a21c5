//! Keeps out everyone but the server's owner. Other accounts on the computer can reach the loopback address, so
//! each request needs a token. So can any page that the user visits, and a hostile name server can even point its
//! own name there.

use std::{fmt, io};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use rand::TryRng;

use crate::refusal::Refusal;

const HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The first part of every path. A cookie would not do, since browsers send it to every port of a host. Nor does a
/// token outlast its server, since an open tab would give it to whoever listens on that port next.
#[derive(Clone, Copy)]
pub(crate) struct Token(u128);

impl Token {
    pub(crate) fn new() -> io::Result<Token> {
        let mut bytes = [0; 16];
        rand::rngs::SysRng.try_fill_bytes(&mut bytes).map_err(io::Error::other)?;
        Ok(Token(u128::from_be_bytes(bytes)))
    }

    /// Numbers are compared in one step, so the time of a refusal does not tell how much of a guess was right.
    fn begins(self, path: &str) -> bool {
        path.split('/').nth(1).and_then(|part| u128::from_str_radix(part, 16).ok()) == Some(self.0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

pub(crate) async fn owner_only(State(token): State<Token>, request: Request, next: Next) -> Response {
    if !is_from_our_page(&request) || !token.begins(request.uri().path()) {
        let reason = "Open the whole address that `reversi serve` printed; it is new at every start. \
                      If this tab had a game, open the address here, and the game comes back.";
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
