use std::collections::BTreeMap;

use reversi_mastermind::{Hint, Knowledge, Rules, RulesError};

use crate::{bulls_and_cows, classic, numbers};

#[test]
fn repeated_colours_are_not_counted_twice() {
    let code = |text| classic(4, 6).parse(text).unwrap();
    for (secret, guess, exact, misplaced) in
        [("1234", "1122", 1, 1), ("1234", "1111", 1, 0), ("1122", "2211", 0, 4), ("1112", "1222", 2, 0)]
    {
        assert_eq!(code(secret).score(code(guess)), Hint::new(exact, misplaced), "{secret} {guess}");
    }
}

#[test]
fn the_codes_are_just_the_texts_that_parse_in_ascending_order() {
    for (rules, count) in [(numbers(3), 648), (bulls_and_cows(3), 720), (classic(3, 6), 216)] {
        let parsed: Vec<_> = (0..1000).filter_map(|n| rules.parse(&format!("{n:03}")).ok()).collect();
        assert_eq!(rules.codes(), parsed);
        assert!(parsed.is_sorted() && parsed.iter().all(|&code| rules.allows(code)));
        assert_eq!((parsed.len(), rules.code_count()), (count, count));
    }
    assert_eq!(numbers(9).code_count(), 3_265_920);
}

#[test]
fn the_tenth_colour_is_written_0_and_sorts_last() {
    let rules = classic(1, 10);
    assert_eq!(rules.codes().iter().map(ToString::to_string).collect::<String>(), "1234567890");
    assert_eq!(rules.parse("0").unwrap(), rules.codes()[9]);
}

#[test]
fn a_bad_code_says_why() {
    for (rules, text, reason) in [
        (numbers(4), "0123", "the first digit must not be 0"),
        (numbers(4), "1231", "1 occurs twice, and the digits must all differ"),
        (numbers(4), "123", "its length is 3 and must be 4"),
        (numbers(4), "12é", "'é' is not a digit"),
        (classic(4, 6), "1237", "there is no colour 7; use 1 to 6"),
        (classic(4, 9), "1230", "there is no colour 0; use 1 to 9"),
    ] {
        assert_eq!(rules.parse(text).unwrap_err().to_string(), reason);
    }
}

#[test]
fn games_past_the_limits_are_refused() {
    assert_eq!(Rules::numbers(0), Err(RulesError::Length(0)));
    assert_eq!(Rules::bulls_and_cows(10), Err(RulesError::Length(10)));
    assert_eq!(Rules::classic(usize::MAX, 2), Err(RulesError::Length(usize::MAX)));
    assert_eq!(Rules::classic(4, 0), Err(RulesError::Colors(0)));
    assert_eq!(Rules::classic(4, 266), Err(RulesError::Colors(266)));
    assert_eq!(Rules::classic(7, 9), Err(RulesError::TooManyCodes(4_782_969)));
    assert_eq!(Rules::classic(9, 10), Err(RulesError::TooManyCodes(1_000_000_000)));
}

#[test]
fn random_codes_are_uniform() {
    let mut counts = BTreeMap::new();
    for code in numbers(2).random_codes(7).take(81_000) {
        *counts.entry(code).or_insert(0.0) += 1.0;
    }
    assert!(counts.keys().copied().eq(numbers(2).codes()));
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 125.0, "{chi_squared} is past the 0.1% point of 80 degrees of freedom");
}

#[test]
fn the_opening_1122_leaves_at_most_256_candidates() {
    let rules = classic(4, 6);
    let classes = Knowledge::new(rules).partition(rules.parse("1122").unwrap());
    let sizes: Vec<usize> = classes.iter().map(|&(_, size)| size).collect();
    assert_eq!(sizes, [256, 256, 96, 16, 1, 256, 208, 36, 114, 32, 4, 20, 1]);
}
