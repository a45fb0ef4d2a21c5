//! Every instruction set of this processor against a scorer that counts on its fingers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cpu::Cpu;
use super::{CodePlanes, Lanes, Layout, Matrix, Partitioner, Parts, Sizes, fitting};
use crate::{Clue, Code, Hint, Rules};

fn naive_score(secret: Code, guess: Code) -> Hint {
    let exact = secret.symbols().zip(guess.symbols()).filter(|(a, b)| a == b).count();
    let copies = |code: Code, symbol| code.symbols().filter(|&other| other == symbol).count();
    let common: usize = (0..=10).map(|symbol| copies(secret, symbol).min(copies(guess, symbol))).sum();
    Hint::new(exact as u8, (common - exact) as u8)
}

fn naive_sizes(rules: Rules, candidates: &[Code], guess: Code) -> Vec<u32> {
    let scores: Vec<Hint> = candidates.iter().map(|&candidate| naive_score(candidate, guess)).collect();
    rules.hints().map(|hint| scores.iter().filter(|&&score| score == hint).count() as u32).collect()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (0..4, 1..=9usize, 1..=10usize).prop_filter_map("too many codes", |(kind, length, colors)| match kind {
        0 => Rules::numbers(length).ok(),
        1 => Rules::bulls_and_cows(length).ok(),
        _ => Rules::classic(length, colors).ok(),
    })
}

fn layouts(rules: Rules) -> impl Iterator<Item = Layout> {
    Cpu::available().map(move |cpu| {
        let mut layout = Layout::new(rules);
        layout.cpu = cpu;
        layout
    })
}

fn draw(rules: Rules, seed: u64, count: usize) -> Vec<Code> {
    let mut codes: Vec<Code> = rules.random_codes(seed).take(count).collect();
    codes.sort();
    codes
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_score_is_the_naive_one_either_way_round(rules in any_rules(), seed: u64) {
        for pair in rules.random_codes(seed).take(100).collect::<Vec<_>>().windows(2) {
            prop_assert_eq!(pair[0].score(pair[1]), naive_score(pair[0], pair[1]));
            prop_assert_eq!(pair[1].score(pair[0]), naive_score(pair[0], pair[1]));
        }
    }

    #[test]
    fn classes_are_the_naive_ones(rules in any_rules(), seed: u64, count in 1..1600usize) {
        let candidates = draw(rules, seed, count);
        for guess in draw(rules, !seed, 2).into_iter().chain([candidates[count / 2]]) {
            let sizes = naive_sizes(rules, &candidates, guess);
            prop_assert_eq!(sizes.iter().sum::<u32>() as usize, count, "a hint is missing from the rules");
            let hint = naive_score(candidates[0], guess);
            let class: Vec<_> = candidates.iter().copied().filter(|&c| naive_score(c, guess) == hint).collect();
            for layout in layouts(rules) {
                let table = CodePlanes::new(&layout, &candidates);
                let mut partitioner = Partitioner::new(&layout, &candidates, &table);
                prop_assert_eq!(partitioner.class_sizes(guess), &sizes, "{:?}", layout.cpu);
                prop_assert_eq!(&fitting(&layout, &candidates, Clue { guess, hint }), &class);
            }
        }
    }

    #[test]
    fn screening_keeps_just_the_guesses_within_the_limit(
        rules in any_rules(), seed: u64, count in 1..70usize, lanes in 1..=Lanes::COUNT,
    ) {
        let (candidates, guesses) = (draw(rules, seed, count), draw(rules, !seed, lanes));
        let largest = |&guess: &Code| naive_sizes(rules, &candidates, guess).into_iter().max().unwrap() as usize;
        let largest: Vec<usize> = guesses.iter().map(largest).collect();
        for layout in layouts(rules) {
            let (table, block) = (CodePlanes::new(&layout, &candidates), CodePlanes::new(&layout, &guesses));
            let block = block.blocks().next().unwrap();
            let mut partitioner = Partitioner::new(&layout, &candidates, &table);
            for limit in [largest[0], largest[0] - 1] {
                let kept: Vec<usize> = partitioner.screen(block, block[Layout::OCCUPIED], limit).iter().collect();
                let expected: Vec<usize> = (0..lanes).filter(|&lane| largest[lane] <= limit).collect();
                prop_assert_eq!(kept, expected, "{:?}", layout.cpu);
            }
        }
    }
}

#[test]
fn the_matrix_splits_a_set_as_the_naive_scorer_does() {
    for rules in [Rules::numbers(3), Rules::classic(9, 2), Rules::classic(4, 5), Rules::classic(1, 3)] {
        let (rules, mut parts, mut sizes) = (rules.unwrap(), Parts::default(), Sizes::default());
        let codes = rules.codes();
        for layout in layouts(rules) {
            let matrix = Matrix::new(&layout, &codes, &CodePlanes::new(&layout, &codes));
            for count in [1, 9, 255] {
                let candidates = draw(rules, 7, count);
                let set =
                    Vec::from_iter(candidates.iter().map(|code| codes.binary_search(code).unwrap() as u16));
                matrix.count_parts(&set, &mut parts);
                matrix.count(&set, &mut sizes);
                let mut sums = Vec::new();
                matrix.sum(&sizes, &mut sums, |size| size.min(1));
                for (guess, &code) in (0..).zip(&codes) {
                    let mut expected = naive_sizes(rules, &candidates, code);
                    expected.pop();
                    assert_eq!(Vec::from_iter(sizes.of(guess)), expected, "{:?}", layout.cpu);
                    assert_eq!(
                        usize::from(sums[usize::from(guess)]),
                        expected.iter().filter(|&&size| size > 0).count()
                    );
                }
                assert_eq!(parts.most(), u32::from(*sums.iter().max().unwrap()));
                for number in 1..=parts.most() {
                    let expected = (0..).zip(&sums).filter(|&(_, &sum)| u32::from(sum) == number);
                    assert!(parts.guesses_with(number).eq(expected.map(|(guess, _)| guess)));
                }
            }
        }
    }
}
