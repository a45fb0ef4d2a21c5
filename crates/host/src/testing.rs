//! What the parsers' property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Arbitrary bytes, with enough of a protocol's words among them to get past its first check.
pub(crate) fn noise(words: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        1 => prop::collection::vec(any::<u8>(), 0..6),
        3 => prop::sample::select(words).prop_map(|word| word.as_bytes().to_vec()),
        2 => prop::sample::select(&[" ", "\n", "\n\n", "\r\n"][..]).prop_map(|gap| gap.as_bytes().to_vec()),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}
