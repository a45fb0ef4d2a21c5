use reversi_engine::Rng;
use reversi_mastermind::{Comparison, Conditions, Difference, Entry};

use crate::{classic, solver};

/// The share of samples of `games` differences whose interval misses the mean of `population`.
fn misses(population: &[i32], games: usize, comparisons: usize) -> f64 {
    let (mut rng, truth) = (Rng::new(1), f64::from(population.iter().sum::<i32>()) / population.len() as f64);
    let mut sample =
        || Difference::of_sample((0..games).map(|_| population[rng.below(population.len())]), comparisons);
    let samples = (0..2000).map(|_| sample());
    samples.filter(|found| found.margin.is_some_and(|margin| (found.mean - truth).abs() > margin)).count()
        as f64
        / 2000.0
}

#[test]
fn the_interval_holds_on_easy_and_awkward_differences() {
    let usual = [-2, -1, -1, 0, 0, 0, 1, 1, 2, 3];
    let rare = [&[1][..], &[0; 49]].concat();
    // A rare large difference needs a sample that is likely to hold it.
    for (population, fewest) in [(&usual[..], 0), (&[-1, 1], 0), (&rare, 0), (&[1, 1, 1, 1, -4], 50)] {
        for games in [2, 4, 6, 12, 50, 400].into_iter().filter(|&games| games >= fewest) {
            let missed = misses(population, games, 1);
            assert!(missed < 0.06, "{missed} of {games} games from {population:?}");
        }
    }
    assert!(misses(&usual, 400, 1) > 0.03, "it is needlessly wide");
    assert!(misses(&usual, 400, 10) < 0.006);
}

#[test]
fn samples_of_real_games_find_the_exact_difference() {
    let (solvers, rules) = ([solver("consistent"), solver("knuth")], classic(3, 5));
    let play = |games, seed| Comparison::play(&solvers, rules, games, &Conditions::new(seed)).unwrap();
    let exact = play(None, 0).entries()[0].difference;
    assert!(exact.is_significant() && exact.margin == Some(0.0));
    let holds = |&seed: &u64| {
        let found = play(Some(60), seed).entries()[0].difference;
        (found.mean - exact.mean).abs() <= found.margin.unwrap()
    };
    assert!((0..200).filter(holds).count() >= 186);
}

#[test]
fn equal_solvers_are_level() {
    let twins = [solver("knuth"), solver("knuth").named("twin")];
    let verdict =
        |games| Comparison::play(&twins, classic(3, 4), games, &Conditions::new(0)).unwrap().verdict();
    assert!(verdict(None).starts_with("knuth and twin need just as many"));
    assert!(verdict(Some(500)).starts_with("These games cannot tell knuth from twin"));
}

#[test]
fn a_difference_from_a_random_solver_is_not_exact_and_its_interval_holds_over_seeds() {
    let (solvers, rules) = ([solver("random"), solver("consistent"), solver("knuth")], classic(3, 4));
    let play = |games, seed| Comparison::play(&solvers, rules, games, &Conditions::new(seed)).unwrap();
    let full = Vec::from_iter((0..300).map(|seed| play(None, seed)));
    let run = full.iter().find(|run| run.ranking()[0].name != "random").unwrap();
    let [random, consistent, knuth] = run.entries() else { panic!("three were compared") };
    assert!(random.varies && !random.difference.is_exact() && full.iter().all(|run| !run.is_exact()));
    assert!(!consistent.varies && !knuth.varies && consistent.difference.is_exact());

    // The best solver differs from run to run, and each difference is from that run's best.
    let mean = |solver: usize| {
        full.iter().map(|run| run.entries()[solver].results.tally().mean()).sum::<f64>() / 300.0
    };
    let truth = [0, 1, 2].map(mean);
    let holds = |run: &Comparison| {
        let best = run.entries().iter().position(|entry| entry.name == run.ranking()[0].name).unwrap();
        let is_near = |(entry, own): (&Entry, f64)| {
            (entry.difference.mean - (own - truth[best])).abs() <= entry.difference.margin.unwrap() + 1e-9
        };
        run.entries().iter().zip(truth).all(is_near)
    };
    assert!(full.iter().filter(|run| holds(run)).count() >= 285);
    assert!((0..300).filter(|&seed| holds(&play(Some(2000), seed))).count() >= 285);
}

#[test]
fn a_lead_over_a_random_solver_is_only_more_than_luck() {
    let solvers = [solver("knuth"), solver("random")];
    let verdict = Comparison::play(&solvers, classic(4, 6), None, &Conditions::new(0)).unwrap().verdict();
    assert!(verdict.ends_with("That is more than luck."), "{verdict}");
}
