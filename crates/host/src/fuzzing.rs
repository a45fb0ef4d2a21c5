//! The private parsers, with their round trips, for the fuzz targets in `tests/fuzz`. It is no part of the API.

use crate::gtp::reply::read_reply;
use crate::nboard::message::Message;

/// Reads `body` as a request and as a reply of the worker protocol.
pub fn worker_frame(body: &[u8]) {
    crate::worker::round_trip::check(body);
}

/// How many GTP replies `bytes` hold.
pub fn gtp_replies(mut bytes: &[u8]) -> usize {
    std::iter::from_fn(|| read_reply(&mut bytes, |_, _| ()).ok()).count()
}

/// Whether every line is one that an NBoard engine may send.
pub fn is_nboard_output(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    // A ping's number comes back as it was sent, whatever it is.
    text.lines().filter(|line| Message::read(line) == Message::Other && !line.starts_with("pong")).count()
        == 0
}
