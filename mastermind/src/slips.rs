//! Finds the wrong hint when a person's hints contradict each other.

use std::collections::BTreeMap;

use crate::{Clue, Code, Hint, Rules};

/// A hint that, changed, fits all the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// Which clue, counted from 0.
    pub index: usize,
    /// What its hint most likely should be.
    pub correction: Hint,
    /// The chance that this clue is the wrong one, given that just one is.
    pub chance: f64,
}

/// The clues that alone can explain a contradiction, likeliest first; none if two or more must be wrong.
///
/// Every code that fits all clues but one speaks against that one, and the more so the smaller the mistake.
pub fn likely_slips(rules: Rules, clues: &[Clue]) -> Vec<Slip> {
    let mut evidence = vec![BTreeMap::<Hint, f64>::new(); clues.len()];
    for secret in rules.codes() {
        if let Some(index) = only_misfit(clues, secret) {
            let meant = secret.score(clues[index].guess);
            // Hardly anybody fails to recognise their own secret.
            let care = if clues[index].guess == secret { 1e-6 } else { 1.0 };
            *evidence[index].entry(meant).or_default() += care * plausibility(clues[index].hint, meant);
        }
    }
    let total: f64 = evidence.iter().flat_map(BTreeMap::values).sum();
    let slip = |(index, weights): (usize, &BTreeMap<Hint, f64>)| {
        let (&correction, _) = weights.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some(Slip { index, correction, chance: weights.values().sum::<f64>() / total })
    };
    let mut slips: Vec<_> = evidence.iter().enumerate().filter_map(slip).collect();
    slips.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    slips
}

fn only_misfit(clues: &[Clue], secret: Code) -> Option<usize> {
    let mut misfits = (0..clues.len()).filter(|&index| !clues[index].fits(secret));
    misfits.next().filter(|_| misfits.next().is_none())
}

/// How easily a person types one hint for another. Misjudging one peg or swapping the two numbers is one
/// mistake, and each further mistake is taken to be ten times rarer.
fn plausibility(typed: Hint, meant: Hint) -> f64 {
    let exact = i32::from(typed.exact) - i32::from(meant.exact);
    let misplaced = i32::from(typed.misplaced) - i32::from(meant.misplaced);
    let swapped = typed == Hint::new(meant.misplaced, meant.exact);
    let mistakes = if swapped { 1 } else { exact.abs().max(misplaced.abs()).max((exact + misplaced).abs()) };
    0.1_f64.powi(mistakes)
}
