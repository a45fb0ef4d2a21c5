//! A good guess in a game too large to weigh them all: hill-climbing, judged against a sample.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cost::{Cost, Measure};
use super::playout::total_guesses;
use crate::code::MAX_LENGTH;
use crate::partition::{CodePlanes, Partitioner};
use crate::{Code, Knowledge, Rules};

/// The most candidates that a guess is judged against.
const JUDGES: usize = 16_384;
/// The most candidates that are tried as guesses.
const STARTS: usize = 1_024;
/// How many of the best of those are climbed from, and for how many steps. More of either gains nothing.
const CLIMBS: usize = 16;
const STEPS: usize = 200;
/// With up to this many candidates, the entropy solver plays its finalists out. Going further costs much time
/// and gains little.
const MOST_PLAYED_OUT: usize = 512;

/// A guess after its cost, so that the better one sorts first.
type Weighed = (u64, Code);

/// Tries some candidates and climbs from the best of them. Every finalist costs no more than a candidate
/// does, so it too splits the candidates, and each game ends.
pub(super) fn good_guess(knowledge: &Knowledge, measure: Measure, seed: u64) -> Code {
    let (layout, rules) = (knowledge.layout(), knowledge.rules());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(knowledge.rng_seed(seed));
    let mut judges = sample(knowledge.candidates(), JUDGES, &mut rng);
    let table = CodePlanes::new(layout, &judges);
    let mut partitioner = Partitioner::new(layout, &judges, &table);
    let cost = Cost::new(measure, judges.len());
    let mut weigh = |guess| (cost.of(partitioner.class_sizes(guess)), guess);

    let mut finalists: Vec<_> = sample(&judges, STARTS, &mut rng).into_iter().map(&mut weigh).collect();
    finalists.sort_unstable();
    finalists.truncate(CLIMBS);
    if cost.largest_class_below(finalists[0].0, false) == 0 {
        return finalists[0].1;
    }
    let starts = finalists.iter().cycle().take(CLIMBS);
    let summits: Vec<_> = starts.map(|&start| climb(rules, start, &mut weigh, &mut rng)).collect();
    finalists.extend(summits);
    // Stable, so that among equals the candidates stay in front.
    finalists.sort_by_key(|&(cost, _)| cost);

    let mut guesses = finalists.iter().map(|&(_, guess)| guess);
    let best = if measure == Measure::Entropy && judges.len() <= MOST_PLAYED_OUT {
        guesses.min_by_key(|&guess| total_guesses(layout, &cost, &mut judges, guess))
    } else {
        guesses.next()
    };
    best.unwrap_or(judges[0])
}

fn climb(
    rules: Rules,
    start: Weighed,
    weigh: &mut impl FnMut(Code) -> Weighed,
    rng: &mut Xoshiro256PlusPlus,
) -> Weighed {
    (0..STEPS).fold(start, |here, _| {
        let next = weigh(neighbour(rules, here.1, rng));
        // Level steps are taken too: they cross the plateaus that small classes make.
        if next.0 <= here.0 { next } else { here }
    })
}

/// One code from each of `count` equal stretches of the list, or the whole of a shorter list.
fn sample(codes: &[Code], count: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Code> {
    let count = count.min(codes.len());
    let boundary = |stretch: usize| (stretch as u64 * codes.len() as u64 / count as u64) as u32;
    (0..count)
        .map(|stretch| codes[rng.random_range(boundary(stretch)..boundary(stretch + 1)) as usize])
        .collect()
}

/// `code` with one place changed or two swapped. A game of several codes always has such a neighbour.
fn neighbour(rules: Rules, code: Code, rng: &mut Xoshiro256PlusPlus) -> Code {
    let length = rules.length() as u8;
    loop {
        let mut symbols: [u8; MAX_LENGTH] = std::array::from_fn(|place| code.symbol(place));
        let place = usize::from(rng.random_range(0..length));
        let symbol = rng.random_range(rules.symbols());
        match code.symbols().position(|other| other == symbol) {
            Some(other) if !rules.allows_repeats() || rng.random() => symbols.swap(place, other),
            _ => symbols[place] = symbol,
        }
        let changed = Code::from_symbols(symbols.into_iter().take(rules.length()));
        if changed != code && !(rules.forbids_leading_zero() && symbols[0] == 0) {
            return changed;
        }
    }
}
