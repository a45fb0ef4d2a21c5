//! What must hold for any bytes that a parser is given: no panic, and what it accepts survives a round trip.

mod games;
mod protocols;
mod stored;

use reversi_formats::games::Format;

/// Gives `bytes` to the target `name`.
///
/// # Panics
/// If the parser panics or a check fails.
pub fn check(name: &str, bytes: &[u8]) {
    match name {
        "config" => stored::config(bytes),
        "input" => stored::input(bytes),
        "weights" => stored::weights(bytes),
        "tournament" => stored::tournament(bytes),
        "results" => games::results(bytes),
        "transcript" => games::file(Format::Transcript, bytes),
        "pgn" => games::file(Format::Pgn, bytes),
        "ggf" => games::file(Format::Ggf, bytes),
        "sgf" => games::file(Format::Sgf, bytes),
        "json" => games::file(Format::Json, bytes),
        "wthor" => games::file(Format::Wthor, bytes),
        "board" => games::board(bytes),
        "worker" => reversi_host::fuzzing::worker_frame(bytes),
        "gtp" => protocols::gtp(bytes),
        "nboard" => protocols::nboard(bytes),
        _ => panic!("there is no target {name}"),
    }
}
