//! Made-up games with a known truth, to see that the error rates are what they claim.

use reversi_agents::Random;
use reversi_arena::{EloModel, Estimate, Hypothesis, Sample, Sprt};
use reversi_engine::{Agent, Rng};

pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Half points from a pair. The opening favours one colour, and some games are drawn.
fn pair(score: f64, rng: &mut Rng) -> usize {
    let room = score.min(1.0 - score);
    let (bias, draws) = (room * 0.7 * rng.fraction(), room * 0.2);
    let game = |score: f64| match rng.fraction() {
        luck if luck < score - draws / 2.0 => 2,
        luck => usize::from(luck < score + draws / 2.0),
    };
    [score + bias, score - bias].map(game).iter().sum()
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let mut rng = Rng::new(1);
    for (pairs, elo) in
        [(10, 0.0), (10, 200.0), (25, 100.0), (50, 0.0), (50, 150.0), (50, 400.0), (400, 30.0), (400, 300.0)]
    {
        let truth = expected_score(elo);
        let covers = |_: &u32| {
            let mut counts = [0; 5];
            (0..pairs).for_each(|_| counts[pair(truth, &mut rng)] += 1);
            let estimate = Sample::pairs(counts).estimate().unwrap();
            (estimate.score_low..=estimate.score_high).contains(&truth)
        };
        let share = (0..2000).filter(covers).count() as f64 / 2000.0;
        println!("{pairs} pairs at {elo} Elo: {share}");
        let ceiling = if pairs < 50 { 0.99 } else { 0.975 };
        assert!((0.93..=ceiling).contains(&share), "{pairs} pairs at {elo} Elo: {share}");
    }
}

#[test]
fn the_sequential_test_is_wrong_5_times_in_100() {
    let (test, mut rng) = (Sprt::new(0.0, 60.0, EloModel::Logistic).unwrap(), Rng::new(2));
    for (elo, right) in [(0.0, Hypothesis::H0), (60.0, Hypothesis::H1)] {
        let is_wrong = |_: &u32| {
            let mut counts = [0; 5];
            let mut one_more = || {
                counts[pair(expected_score(elo), &mut rng)] += 1;
                test.decide(&Sample::pairs(counts))
            };
            std::iter::repeat_with(&mut one_more).flatten().next() != Some(right)
        };
        let share = (0..1000).filter(is_wrong).count() as f64 / 1000.0;
        println!("wrong at {elo} Elo: {share}");
        assert!((0.02..=0.065).contains(&share), "{elo}: {share}");
    }
}

/// The estimate after a test has stopped, or has run out of games.
fn after_test(test: Sprt, elo: f64, rng: &mut Rng) -> Estimate {
    let mut counts = [0; 5];
    for _ in 0..2000 {
        counts[pair(expected_score(elo), rng)] += 1;
        if test.decide(&Sample::pairs(counts)).is_some() {
            break;
        }
    }
    Sample::pairs(counts).sequential().estimate().unwrap()
}

/// Between equals, an interval that misses the truth is a false verdict.
#[test]
fn intervals_hold_wherever_a_sequential_test_stops() {
    let mut rng = Rng::new(3);
    for (elo0, elo1, model, elo) in [
        (-10.0, 40.0, EloModel::Logistic, 0.0),
        (-25.0, 25.0, EloModel::Logistic, 0.0),
        (0.0, 60.0, EloModel::Logistic, 0.0),
        (0.0, 60.0, EloModel::Logistic, 30.0),
        (0.0, 60.0, EloModel::Logistic, 60.0),
        // The worst case: the test's boundary just touches the interval's.
        (-8.0, 68.0, EloModel::Logistic, -10.0),
        (0.0, 20.0, EloModel::Logistic, 300.0),
        (-200.0, 200.0, EloModel::Logistic, 0.0),
        (0.0, 400.0, EloModel::Logistic, 0.0),
        (-1000.0, 1000.0, EloModel::Logistic, 100.0),
        (-100.0, 100.0, EloModel::Normalized, 0.0),
    ] {
        let (test, truth) = (Sprt::new(elo0, elo1, model).unwrap(), expected_score(elo));
        let estimates = (0..1000).map(|_| after_test(test, elo, &mut rng));
        let misses = estimates.filter(|found| !(found.score_low..=found.score_high).contains(&truth)).count();
        println!("{elo0},{elo1} at {elo} Elo: {misses} of 1000");
        assert!(misses <= 50, "{elo0},{elo1} at {elo} Elo: {misses} of 1000");
    }
}

#[test]
fn a_sequential_test_still_shows_a_clear_lead() {
    let (test, mut rng) = (Sprt::new(0.0, 20.0, EloModel::Logistic).unwrap(), Rng::new(4));
    let shown = (0..200).filter(|_| after_test(test, 100.0, &mut rng).rating.is_positive()).count();
    assert!(shown >= 190, "{shown} of 200");
}

#[test]
fn a_sequential_tournament_of_equals_seldom_names_a_stronger() {
    for [elo0, elo1] in [[-10.0, 40.0], [-25.0, 25.0]] {
        let names_one = |&seed: &u64| {
            let mut settings = crate::settings(20_000, &[6]);
            (settings.seed, settings.sprt) = (seed, Sprt::new(elo0, elo1, EloModel::Logistic).ok());
            let table = crate::play(vec![Agent::new(Random::factory()); 2], settings, None).unwrap().overall;
            assert_eq!(table.strongest.is_some(), table.verdict.contains("is stronger than"));
            table.strongest.is_some()
        };
        let named = (0..200).filter(names_one).count();
        println!("{elo0},{elo1}: {named} of 200");
        assert!(named <= 10, "{elo0},{elo1}: {named} of 200");
    }
}
