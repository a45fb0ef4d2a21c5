//! This crate as text, from which `reversi plugin new` writes a copy that builds anywhere.

/// Pairs each path, relative to the calling file, with that file's text.
#[doc(hidden)]
#[macro_export]
macro_rules! embed_sources {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
}

/// Every file under `src`. A test of the scaffold fails if one is missing.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = embed_sources!(
    "agent.rs",
    "bitboard/avx2.rs",
    "bitboard/avx512.rs",
    "bitboard/bits.rs",
    "bitboard/kernel.rs",
    "bitboard/lines.rs",
    "bitboard/mod.rs",
    "bitboard/narrow.rs",
    "bitboard/neon.rs",
    "bitboard/packing.rs",
    "bitboard/portable.rs",
    "bitboard/rules.rs",
    "bitboard/wide.rs",
    "board_string.rs",
    "fault.rs",
    "handle.rs",
    "lib.rs",
    "options.rs",
    "perft.rs",
    "player.rs",
    "position.rs",
    "record.rs",
    "referee.rs",
    "rng.rs",
    "seat.rs",
    "select.rs",
    "side.rs",
    "size.rs",
    "sources.rs",
    "square.rs",
    "square_set.rs",
    "stop.rs",
    "symmetry.rs",
    "thought.rs",
    "time.rs",
    "transcript.rs",
    "turn.rs",
    "words.rs"
);
