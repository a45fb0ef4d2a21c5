use std::time::Duration;

use reversi_arena::{EloModel, Forfeit, PlayedGame, Sample, Sprt, Tally};
use reversi_engine::{GameRecord, Side, Size};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn elo_matches_the_values_of_fastchess() {
    for (sample, [elo, margin, nelo, nelo_margin, los]) in [
        (Sample::pairs([34, 54, 63, 64, 75]), [55.5798, 27.6534, 57.9356, 28.2754, 99.997]),
        (Sample::pairs([332, 433, 498, 333, 334]), [-8.6427, 10.3342, -9.1729, 10.9605, 5.047]),
        (Sample::games(96, 111, 136), [40.7025, 30.4272, 49.7684, 36.7685, 99.601]),
    ] {
        let estimate = sample.estimate().unwrap();
        assert_near(estimate.rating.elo, elo, 1e-3);
        assert_near((estimate.rating.high.unwrap() - estimate.rating.low.unwrap()) / 2.0, margin, 1e-3);
        assert_near(estimate.nelo.unwrap(), nelo, 1e-3);
        assert_near(estimate.nelo_margin, nelo_margin, 1e-3);
        assert_near(100.0 * estimate.los.unwrap(), los, 1e-3);
    }
}

#[test]
fn the_likelihood_ratio_matches_the_values_of_fastchess() {
    for (counts, elo0, elo1, model, llr) in [
        ([365, 16618, 36229, 16974, 390], 0.0, 2.0, EloModel::Normalized, 2.2504),
        ([127, 4883, 10712, 5150, 104], -1.75, 0.25, EloModel::Normalized, 3.0102),
        ([0, 0, 0, 0, 5550], 0.0, 5.0, EloModel::Normalized, 111.7976),
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, EloModel::Logistic, -3.0741),
        ([871, 26175, 55983, 26678, 821], 0.0, 2.0, EloModel::Logistic, -4.9787),
    ] {
        assert_near(Sprt::new(elo0, elo1, model).unwrap().llr(&Sample::pairs(counts)), llr, 2e-3);
    }
}

#[test]
fn a_sweep_gets_the_exact_one_sided_bound() {
    let won = Sample::pairs([0, 0, 0, 0, 20]).estimate().unwrap();
    assert_near(won.score_low, 0.025_f64.powf(1.0 / 20.0), 1e-9);
    assert_eq!(won.rating.to_string(), "+277 or more");
    assert!(won.rating.elo > 277.0 && Sample::pairs([0, 0, 0, 0, 1]).estimate().unwrap().rating.elo > 0.0);
    assert_eq!(Sample::pairs([20, 0, 0, 0, 0]).estimate().unwrap().rating.to_string(), "-277 or less");
}

#[test]
fn a_sweep_of_a_few_games_is_too_few_games() {
    for counts in [[0, 0, 0, 0, 1], [5, 0, 0, 0, 0]] {
        assert_eq!(Sample::pairs(counts).estimate().unwrap().rating.to_string(), "too few games");
    }
}

#[test]
fn even_pairs_get_an_interval_of_some_width() {
    assert_eq!(Sample::pairs([0, 0, 100, 0, 0]).estimate().unwrap().rating.to_string(), "+0 (-13 to +13)");
}

#[test]
fn no_counts_give_a_number_that_is_not_finite() {
    assert_eq!(Sample::pairs([0; 5]).estimate(), None);
    let tests = [
        (-1000.0, 1000.0, EloModel::Logistic),
        (-200.0, 200.0, EloModel::Normalized),
        (0.0, 5.0, EloModel::Normalized),
    ];
    for code in 1..4_usize.pow(5) {
        let counts = std::array::from_fn(|outcome| [0, 1, 31, 50_000_000][code >> (2 * outcome) & 3]);
        let estimate = Sample::pairs(counts).estimate().unwrap();
        let text = format!("{estimate:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{counts:?}: {text}");
        assert!(0.0 <= estimate.score_low && estimate.score_low <= estimate.score, "{counts:?}: {text}");
        assert!(estimate.score <= estimate.score_high && estimate.score_high <= 1.0, "{counts:?}: {text}");
        for (elo0, elo1, model) in tests {
            assert!(
                Sprt::new(elo0, elo1, model).unwrap().llr(&Sample::pairs(counts)).is_finite(),
                "{counts:?}"
            );
        }
    }
}

#[test]
fn the_time_of_a_move_that_was_never_made_is_in_no_mean() {
    let mut record = GameRecord::new(Size::STANDARD);
    record.play_transcript("f5d6").unwrap();
    let mut tally = Tally::unpaired(vec!["late".into(), "other".into()]);
    for (number, milliseconds, loser) in [(0, 3000, Side::Black), (1, 80, Side::White)] {
        let mut game = PlayedGame::new(number, [0, 1], record.clone());
        game.thinking[0] = Duration::from_millis(milliseconds);
        game.forfeit = Some(Forfeit::new(loser, "timeout", "late"));
        tally.add(&game);
    }
    let row = tally.standings().overall.rows.into_iter().find(|row| row.agent == "late").unwrap();
    assert_eq!((row.seconds, row.moves), (0.08, 1));
}

#[test]
fn the_basis_of_elo_names_those_that_the_average_leaves_out() {
    let basis = |wins: &[[usize; 2]]| {
        let mut tally = Tally::unpaired(["a", "b", "c"].map(String::from).into());
        for (number, &seats) in (0..).zip(wins) {
            let mut game = PlayedGame::new(number, seats, GameRecord::new(Size::STANDARD));
            game.forfeit = Some(Forfeit::new(Side::White, "error", ""));
            tally.add(&game);
        }
        tally.standings().overall.elo_basis()
    };
    assert_eq!(basis(&[[0, 1], [1, 2], [2, 0]]), "the average agent");
    assert_eq!(basis(&[[0, 1], [1, 2], [2, 1]]), "the average agent without a, which won or lost every game");
    assert_eq!(basis(&[[0, 1], [1, 2]]), "the average agent");
}
