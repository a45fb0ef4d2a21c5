use reversi_mastermind::{
    Choice, Code, Codebreaker, Conditions, Knowledge, Solver, Strategy, play, try_play_many,
};

use crate::{bulls_and_cows, classic, numbers, play_all, solver};

#[test]
fn knuth_reproduces_the_reference_table() {
    let rows: [(_, _, _, &[u64]); 7] = [
        (classic(4, 6), "1122", 5801, &[1, 6, 62, 533, 694]),
        (classic(4, 7), "1234", 11613, &[1, 2, 64, 538, 1512, 284]),
        (classic(5, 8), "11234", 183_966, &[1, 5, 79, 1376, 11371, 18193, 1743]),
        (bulls_and_cows(4), "0123", 27139, &[1, 3, 44, 515, 2124, 2151, 202]),
        (numbers(1), "1", 45, &[1; 9]),
        (numbers(2), "12", 409, &[1, 4, 4, 12, 20, 40]),
        (numbers(4), "1234", 23924, &[1, 4, 48, 548, 2099, 1768, 68]),
    ];
    for (rules, opening, total, distribution) in rows {
        let tally = play_all(&Solver::new(Strategy::Knuth), rules);
        assert_eq!(tally.opening().unwrap().to_string(), opening, "{rules}");
        assert_eq!((tally.total(), tally.distribution()), (total, distribution), "{rules}");
        assert_eq!((tally.games() as usize, tally.worst()), (rules.code_count(), distribution.len()));
        assert!(tally.is_exact());
    }
}

#[test]
fn knuth_reproduces_the_row_with_a_forced_opening() {
    let rules = classic(5, 8);
    let (start, conditions) =
        (Knowledge::new(rules), Conditions::new(0).with_opening(rules.parse("11223").unwrap()));
    let results = try_play_many(&solver("knuth"), &start, start.codes(), &conditions).unwrap();
    assert_eq!(results.tally().distribution(), [1, 9, 98, 1258, 11373, 18638, 1391]);
}

#[test]
fn the_other_strategies_reach_their_published_totals() {
    let total = |strategy| play_all(&Solver::new(strategy), classic(4, 6)).total();
    assert_eq!(total(Strategy::Consistent), 7471);
    assert_eq!(total(Strategy::MostParts), 5668);
}

#[test]
fn entropy_has_the_lowest_mean_in_the_number_game() {
    let total = |strategy| play_all(&Solver::new(strategy), numbers(4)).total();
    assert_eq!(
        Strategy::ALL.iter().copied().min_by_key(|&strategy| total(strategy)),
        Some(Strategy::Entropy)
    );
}

/// Asserts at every turn that the solver guesses as its rule is stated: no symmetry, screening or early end.
struct Checked(Strategy);

impl Checked {
    fn cost(&self, knowledge: &Knowledge, guess: Code, may_win: bool) -> i64 {
        let sizes = knowledge.partition(guess).into_iter().map(|(_, size)| size as i64);
        let units = |bits: f64| (bits * 65_536.0).round() as i64;
        match self.0 {
            Strategy::Knuth => sizes.max().unwrap(),
            Strategy::MostParts => -(sizes.count() as i64),
            Strategy::Entropy => {
                sizes.map(|n| units(n as f64 * (n as f64).log2())).sum::<i64>()
                    - units(2.0) * i64::from(may_win)
            }
            _ => 0,
        }
    }
}

impl Codebreaker for Checked {
    fn guess(&self, knowledge: &Knowledge) -> Choice {
        let rank = |&guess: &Code| {
            let may_win = knowledge.candidates().binary_search(&guess).is_ok();
            (self.cost(knowledge, guess, may_win), !may_win, guess)
        };
        let expected = Choice::exact(knowledge.codes().iter().copied().min_by_key(rank).unwrap());
        assert_eq!(Solver::new(self.0).guess(knowledge), expected, "{} with {knowledge:?}", self.0);
        expected
    }
}

#[test]
fn every_guess_is_that_of_the_plain_rule() {
    let smallest = [numbers(1), bulls_and_cows(1), classic(1, 1), classic(2, 2), classic(9, 1)];
    let others = [numbers(3), bulls_and_cows(3), classic(2, 10), classic(4, 5), classic(6, 3), classic(9, 2)];
    for rules in smallest.into_iter().chain(others) {
        for &strategy in Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Random) {
            assert_eq!(play_all(&Checked(strategy), rules).games() as usize, rules.code_count());
        }
    }
}

#[test]
fn large_games_are_solved_from_samples() {
    for rules in [numbers(7), bulls_and_cows(9), classic(6, 10), classic(9, 5)] {
        let start = Knowledge::new(rules);
        for (&strategy, secret) in Strategy::ALL.iter().zip(rules.random_codes(3)) {
            let game = play(&Solver::new(strategy), &start, secret).unwrap();
            assert_eq!(game.last().unwrap().guess, secret);
            assert!(game.len() <= 13, "{strategy} took {} guesses for {secret}", game.len());
            assert_eq!(game[0].sampled, ![Strategy::Consistent, Strategy::Random].contains(&strategy));
        }
    }
}

#[test]
fn the_seed_decides_a_sampled_guess() {
    let start = Knowledge::new(numbers(7));
    let opening = |seed| Solver::new(Strategy::Knuth).with_seed(seed).guess(&start).code;
    assert_eq!(opening(1), opening(1));
    assert_ne!(opening(1), opening(2));
}
