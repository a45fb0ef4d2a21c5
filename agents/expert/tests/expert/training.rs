use reversi_engine::Size;
use reversi_expert::{Expert, Limits, Trainer, Weights, WeightsErrorKind};

use crate::{never, random_position, size};

fn train(mut trainer: Trainer) -> Weights {
    while trainer.round(&never, &mut |_| {}).is_some() {}
    trainer.weights().clone()
}

#[test]
fn the_built_in_4x4_weights_come_from_their_seed_with_any_threads() {
    let built_in = Weights::built_in(size(4)).to_bytes();
    assert!(train(Trainer::new(size(4), 1, 5000).with_threads(3)).to_bytes() == built_in);
    assert!(train(Trainer::new(size(4), 2, 5000)).to_bytes() != built_in);
}

#[test]
fn training_brings_estimates_closer_to_the_truth() {
    let error = |weights: Weights| -> f64 {
        let mut expert = Expert::new().with_weights(weights);
        let squared = |seed| {
            let position = random_position(size(6), 14, seed);
            let mut score = |limits| expert.think(&position, limits, &never).score.unwrap();
            (score(Limits::default().with_depth(1)) - score(Limits::default())).powi(2)
        };
        (0..50).map(squared).sum()
    };
    let trainer = Trainer::new(size(6), 1, 600).with_depth(2);
    let before = error(trainer.weights().clone());
    assert!(error(train(trainer)) < before / 3.0);
}

#[test]
fn a_stopped_round_changes_nothing() {
    let mut trainer = Trainer::new(size(4), 1, 600);
    let first = trainer.round(&never, &mut |_| {}).unwrap();
    assert_eq!(first.games, 200);
    assert_eq!(trainer.round(&|| true, &mut |_| {}), None);
    assert!(train(trainer).to_bytes() == train(Trainer::new(size(4), 1, 600)).to_bytes());
}

#[test]
fn weights_carry_over_among_the_large_boards_only() {
    let tables = Weights::from_bytes(STORED[0].0).unwrap();
    assert!(tables.resized(size(10)).unwrap().to_bytes() == tables.to_bytes());
    assert!(tables.resized(size(8)).is_none() && Weights::built_in(size(6)).resized(size(10)).is_none());

    let larger =
        Weights::from_bytes(&Weights::built_in(size(10)).resized(size(14)).unwrap().to_bytes()).unwrap();
    assert_eq!(larger.size(), size(14));
    let (mut carried, mut trained) = (Expert::new().with_weights(larger), Expert::new());
    let (mut gaps, mut scores) = (0.0, 0.0);
    for seed in 0..40 {
        let (position, limits) = (random_position(size(14), 40, seed), Limits::default().with_depth(1));
        let [a, b] =
            [&mut carried, &mut trained].map(|one| one.think(&position, limits, &never).score.unwrap());
        (gaps, scores) = (gaps + (a - b).abs(), scores + b.abs());
    }
    assert!(0.0 < gaps && gaps < scores / 2.0, "{gaps} of {scores}");
}

#[test]
fn built_in_weights_survive_a_round_trip_and_fit_in_a_crate() {
    let mut total = 0;
    for size in Size::ALL {
        let bytes = Weights::built_in(size).to_bytes();
        let weights = Weights::from_bytes(&bytes).unwrap();
        assert_eq!(weights.size(), size);
        assert!(weights.to_bytes() == bytes);
        total += bytes.len();
    }
    // A crate may have 10 MB once it is compressed, which saves nearly two fifths.
    assert!(total < 16_000_000, "{total}");
}

#[test]
fn damage_anywhere_is_noticed() {
    let bytes = Weights::built_in(size(4)).to_bytes();
    let problem = |bytes: &[u8]| Weights::from_bytes(bytes).unwrap_err().to_string();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 8;
        let expected = match index {
            0..4 => "not a weights file",
            4 => "version 9",
            _ => "damaged",
        };
        assert!(problem(&changed).contains(expected), "byte {index}");
        assert!(problem(&bytes[..index]).contains(if index < 5 {
            "not a weights file"
        } else {
            "cut short"
        }));
    }
}

#[test]
fn a_program_can_tell_the_errors_apart() {
    let kind = |bytes: &[u8]| Weights::from_bytes(bytes).unwrap_err().kind();
    assert_eq!(kind(b"hello"), WeightsErrorKind::NotWeights);
    assert_eq!(kind(b"RLEW\x09"), WeightsErrorKind::UnknownVersion(9));
    assert_eq!(kind(b"RLEW\x01\x08"), WeightsErrorKind::Damaged);
    let missing = Weights::read("no-such.bin".as_ref()).unwrap_err();
    assert_eq!(missing.kind(), WeightsErrorKind::Unreadable(std::io::ErrorKind::NotFound));
}

/// Frozen files, with the value that each gave one position when it was written.
const STORED: [(&[u8], f64); 3] = [
    (include_bytes!("version-1/10.bin"), 0.6875),
    (include_bytes!("version-2/10.bin"), 0.9375),
    (include_bytes!("version-3/10.bin"), 0.59375),
];

#[test]
fn stored_weights_of_every_version_keep_their_meaning() {
    for (bytes, value) in STORED {
        // A score is reported stretched, as docs/expert.md says, in 32nds of a disc.
        let value = (32.0 * value * (1.0 + 0.5 * 0.5 * (1.0 - value / 100.0).powi(2))).round() / 32.0;
        let stored = Weights::from_bytes(bytes).unwrap();
        let saved_again = Weights::from_bytes(&stored.to_bytes()).unwrap();
        for weights in [stored, saved_again] {
            let (position, limits) = (random_position(size(10), 50, 1), Limits::default().with_depth(1));
            assert_eq!(
                Expert::new().with_weights(weights).think(&position, limits, &never).score,
                Some(value)
            );
        }
    }
}

/// It pins no bytes, since a network's games change with every change to the main search.
#[test]
fn a_network_comes_from_its_seed_with_any_threads() {
    let tables = Weights::from_bytes(STORED[0].0).unwrap();
    let trainer = |seed, threads| {
        Trainer::continuing(tables.clone(), seed, 100).for_network().unwrap().with_threads(threads)
    };
    let mut stopped = trainer(2, 3);
    assert_eq!(stopped.round(&|| true, &mut |_| {}), None);
    let [first, again, other] = [stopped, trainer(2, 1), trainer(3, 1)].map(|one| train(one).to_bytes());
    assert!(first == again && first != other);
    assert!(Trainer::new(size(6), 1, 100).for_network().is_none());
}
