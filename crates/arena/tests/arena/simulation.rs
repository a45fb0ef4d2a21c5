//! Made-up games with a known truth, to see that the error rates are what they claim.

use reversi_arena::{EloModel, Hypothesis, Sample, Sprt};
use reversi_engine::Rng;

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
