//! Made-up games with a known truth, to see that the error rates are what they claim.

use reversi_arena::{EloModel, Hypothesis, PlayedGame, Sample, Sprt, Tally};
use reversi_engine::{GameRecord, Rng, Side, Size};

fn expected_score(elo: f64) -> f64 {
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

/// Distinct finished 6x6 games that `winner` won.
fn games_won_by(winner: Side, rng: &mut Rng) -> Vec<GameRecord> {
    let game = || {
        let mut game = GameRecord::new(Size::new(6).unwrap());
        while let Some(square) = game.legal_moves().iter().nth(rng.below(game.legal_moves().len().max(1))) {
            game.play(square).unwrap();
        }
        game
    };
    std::iter::repeat_with(game).filter(|game| game.winner() == Some(winner)).take(60).collect()
}

#[test]
fn the_joint_fit_covers_the_truth_95_times_in_100() {
    let (truth, mut rng) = ([150.0, 40.0, -20.0, -170.0], Rng::new(3));
    let records = Side::BOTH.map(|side| games_won_by(side, &mut rng));
    let mut covered = 0;
    for _ in 0..300 {
        let mut tally = Tally::paired((0..4).map(|agent| agent.to_string()).collect());
        for (pairing, [a, b]) in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].into_iter().enumerate() {
            for (game, (black_won, white_won)) in records[0].iter().zip(&records[1]).enumerate() {
                let [black, white] = if game % 2 == 0 { [a, b] } else { [b, a] };
                let white_wins = rng.fraction() > expected_score(truth[black] - truth[white]);
                let record = if white_wins { white_won } else { black_won }.clone();
                tally.add(&PlayedGame::new((60 * pairing + game) as u64, [black, white], record));
            }
        }
        for row in tally.standings().overall.rows {
            let interval = row.rating.low.unwrap()..=row.rating.high.unwrap();
            covered += u32::from(interval.contains(&truth[row.agent.parse::<usize>().unwrap()]));
        }
    }
    println!("joint fit: {}", f64::from(covered) / 1200.0);
    assert!((0.93..=0.97).contains(&(f64::from(covered) / 1200.0)), "{covered}");
}
