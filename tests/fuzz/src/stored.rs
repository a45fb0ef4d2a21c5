//! The files of our own: config.toml, input.txt, weights and a tournament's folder.

use std::fs;
use std::path::Path;

use reversi_arena::Stored;
use reversi_config::Config;
use reversi_expert::Weights;
use reversi_formats::games::Game;
use reversi_formats::{parse_sizes, text};

pub(crate) fn config(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    let parse = |text: &str| Config::parse(Path::new("config.toml"), text);
    match parse(&text) {
        // Drawing the marked line is half of the work.
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(config) => {
            let top = |config: &Config| {
                (config.alg1().text().to_owned(), config.alg2().text().to_owned(), config.seed())
            };
            let escaped =
                |name: &str| name.chars().map(|c| format!("\\U{:08x}", u32::from(c))).collect::<String>();
            let (alg1, alg2, seed) = top(&config);
            let seed = seed.map(|seed| format!("seed = \"{seed}\"")).unwrap_or_default();
            let written = format!("alg1 = \"{}\"\nalg2 = \"{}\"\n{seed}", escaped(&alg1), escaped(&alg2));
            assert_eq!(top(&parse(&written).unwrap()), top(&config));
        }
    }
}

pub(crate) fn input(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    if let Ok(sizes) = parse_sizes(&text) {
        let written: Vec<String> = sizes.iter().map(ToString::to_string).collect();
        assert_eq!(parse_sizes(&written.join(",")), Ok(sizes));
    }
}

pub(crate) fn weights(bytes: &[u8]) {
    // No fuzzer guesses a checksum, so the last eight bytes are made the FNV-1a hash of the others.
    let content = &bytes[..bytes.len().saturating_sub(8)];
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let checksum = content.iter().fold(0xcbf2_9ce4_8422_2325, step);
    if let Ok(weights) = Weights::from_bytes(&[content, &checksum.to_le_bytes()].concat()) {
        let written = weights.to_bytes();
        assert_eq!(Weights::from_bytes(&written).unwrap().to_bytes(), written);
    }
}

/// `bytes` replace one of the two files of a real tournament.
pub(crate) fn tournament(bytes: &[u8]) {
    let manifest = include_bytes!("../../../crates/arena/tests/arena/version-1/manifest.json");
    let games = include_bytes!("../../../crates/arena/tests/arena/version-1/games.jsonl");
    let files = if bytes.starts_with(b"{\"") { [&manifest[..], bytes] } else { [bytes, games] };
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in ["manifest.json", "games.jsonl"].into_iter().zip(files) {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let Ok(stored) = Stored::open(&[folder.path()]) else { return };
    let mut played = Vec::new();
    if let Ok(standings) = stored.standings(|game| played.push(Game::new(game.record))) {
        assert!(!standings.to_string().is_empty());
    }
    crate::games::round_trip(&played);
}
