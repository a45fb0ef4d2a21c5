use std::collections::{BTreeMap, HashMap};

use reversi_engine::Stop;
use reversi_mastermind::{Clue, Code, Conditions, Event, Knowledge, PlayError, Rules, Tally, try_play_many};

use crate::{bulls_and_cows, classic, numbers, solver};

fn optimum(start: &Knowledge, conditions: &Conditions) -> Tally {
    let results = try_play_many(&solver("optimal"), start, start.candidates(), conditions).unwrap();
    assert_eq!(results.losses(), []);
    results.tally().clone()
}

/// Tries every guess on every set, with no bound and no symmetry.
fn exhaustive(codes: &[Code], set: &[Code], solved: &mut HashMap<Vec<Code>, u64>) -> u64 {
    if set.len() == 1 {
        return 1;
    }
    if let Some(&total) = solved.get(set) {
        return total;
    }
    let mut least = u64::MAX;
    for &guess in codes {
        let mut classes = BTreeMap::<_, Vec<Code>>::new();
        for &secret in set.iter().filter(|&&secret| secret != guess) {
            classes.entry(secret.score(guess)).or_default().push(secret);
        }
        if classes.values().all(|class| class.len() < set.len()) {
            least = least.min(classes.values().map(|class| exhaustive(codes, class, solved)).sum());
        }
    }
    solved.insert(set.to_vec(), least + set.len() as u64);
    least + set.len() as u64
}

#[track_caller]
fn assert_optimal(start: &Knowledge) {
    let expected = exhaustive(start.codes(), start.candidates(), &mut HashMap::new());
    assert_eq!(optimum(start, &Conditions::new(0)).total(), expected, "{start:?}");
}

#[test]
fn small_games_agree_with_an_exhaustive_search() {
    let classics = [(1, 1), (9, 1), (1, 7), (2, 2), (2, 5), (2, 7), (3, 3), (3, 4), (4, 3), (6, 2)];
    for rules in classics
        .map(|(pegs, colors)| classic(pegs, colors))
        .into_iter()
        .chain([numbers(1), bulls_and_cows(1)])
    {
        assert_optimal(&Knowledge::new(rules));
    }
}

#[test]
fn the_ends_of_larger_games_agree_with_an_exhaustive_search() {
    for (rules, most) in [
        (numbers(2), 32),
        (numbers(3), 24),
        (bulls_and_cows(3), 20),
        (classic(4, 4), 36),
        (classic(8, 2), 30),
    ] {
        for seed in 0..3 {
            let (mut known, mut codes) = (Knowledge::new(rules), rules.random_codes(seed));
            let secret = codes.next().unwrap();
            while known.candidates().len() > most {
                let guess = codes.next().unwrap();
                known = known.after(Clue { guess, hint: secret.score(guess) }).unwrap();
            }
            assert_optimal(&known);
        }
    }
}

#[test]
fn the_totals_are_the_published_ones() {
    let total = |rules: Rules| optimum(&Knowledge::new(rules), &Conditions::new(0)).total();
    assert_eq!(
        [classic(4, 5), classic(4, 6), classic(4, 7), bulls_and_cows(3)].map(total),
        [2463, 5625, 11228, 3575]
    );
}

#[test]
fn threads_change_no_guess() {
    let start = Knowledge::new(classic(4, 6));
    let guesses = |threads: usize| {
        let conditions = Conditions::new(0).with_threads(threads.try_into().unwrap());
        Vec::from_iter(
            try_play_many(&solver("optimal"), &start, start.codes(), &conditions).unwrap().guesses(),
        )
    };
    assert_eq!(guesses(1), guesses(4));
}

#[test]
fn a_forced_opening_is_followed_by_the_best_play() {
    let start = Knowledge::new(classic(3, 4));
    let opening = start.codes()[0];
    let after = |(hint, _)| {
        start.after(Clue { guess: opening, hint }).filter(|known| known.candidates() != [opening])
    };
    let classes = start.partition(opening).into_iter().filter_map(after);
    let rest: u64 =
        classes.map(|known| exhaustive(start.codes(), known.candidates(), &mut HashMap::new())).sum();
    assert_eq!(optimum(&start, &Conditions::new(0).with_opening(opening)).total(), 64 + rest);
}

#[test]
fn a_long_search_tells_of_its_progress_and_can_be_stopped() {
    let (start, stop) = (Knowledge::new(classic(4, 7)), Stop::new());
    let conditions = Conditions::new(0).with_threads(2.try_into().unwrap()).with_stop(stop.clone());
    let conditions = conditions.with_observer(move |event| {
        if matches!(event, Event::Searched(1..)) {
            stop.request();
        }
    });
    let outcome = try_play_many(&solver("optimal"), &start, start.codes(), &conditions);
    assert_eq!(outcome.unwrap_err(), PlayError::Stopped);
}
