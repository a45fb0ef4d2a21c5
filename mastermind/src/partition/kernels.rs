//! The two ways to score in bulk: one guess against blocks of candidates, or a block of guesses against
//! one candidate after another.

use super::lanes::Lanes;
use super::table::{CodePlanes, Layout, Probe};
use crate::Code;
use crate::code::MAX_LENGTH;

/// Splits one set of candidates into classes by the hint that they give, for guess after guess.
pub(crate) struct Partitioner<'a> {
    layout: &'a Layout,
    table: &'a CodePlanes,
    /// One for each candidate, if they are few enough for [`Partitioner::screen`].
    probes: Vec<Probe>,
    scores: Box<Scores>,
    counters: Vec<Lanes>,
    sizes: Vec<u32>,
}

impl<'a> Partitioner<'a> {
    /// `table` is the table of `candidates`.
    pub(crate) fn new(layout: &'a Layout, candidates: &[Code], table: &'a CodePlanes) -> Self {
        let screened = if candidates.len() <= Lanes::COUNT { candidates } else { &[] };
        Self {
            layout,
            table,
            probes: screened.iter().map(|&code| layout.probe(code)).collect(),
            scores: Box::new(Scores::new()),
            counters: Vec::new(),
            sizes: vec![0; layout.class_count()],
        }
    }

    /// How many candidates give each of [`Rules::hints`](crate::Rules::hints) for `guess`.
    pub(crate) fn class_sizes(&mut self, guess: Code) -> &[u32] {
        let Self { layout, table, scores, counters, sizes, .. } = self;
        counters.resize(sizes.len(), Lanes::NONE);
        layout.cpu.run(
            #[inline(always)]
            || count_classes(layout, table, &layout.probe(guess), scores, counters, sizes),
        );
        &self.sizes
    }

    /// Those of the lanes `guesses` of `block` that leave no class of more than `limit` candidates.
    /// There must be at most 512 candidates.
    pub(crate) fn screen(&mut self, block: &[Lanes], guesses: Lanes, limit: usize) -> Lanes {
        let Self { layout, probes, scores, counters, .. } = self;
        let width = (usize::BITS - limit.leading_zeros()).max(1) as usize;
        counters.resize(layout.class_count() * width, Lanes::NONE);
        layout.cpu.run(
            #[inline(always)]
            || {
                // A counter starts `limit` short of its largest value, so a class too large overflows it.
                for counter in counters.chunks_exact_mut(width) {
                    for (index, bit) in counter.iter_mut().enumerate() {
                        *bit = if limit >> index & 1 == 0 { Lanes::ALL } else { Lanes::NONE };
                    }
                }
                drop_overflowing(layout, block, guesses, probes, scores, counters, width)
            },
        )
    }
}

#[inline(always)]
fn count_classes(
    layout: &Layout,
    table: &CodePlanes,
    guess: &Probe,
    scores: &mut Scores,
    sums: &mut [Lanes],
    sizes: &mut [u32],
) {
    sums.fill(Lanes::NONE);
    for block in table.blocks() {
        scores.compute(layout, block, guess);
        for (sum, &class) in sums.iter_mut().zip(&layout.classes) {
            *sum = sum.plus_ones_of(scores.class(class));
        }
    }
    for (size, sum) in sizes.iter_mut().zip(sums) {
        *size = sum.total();
    }
}

/// Counts each lane's classes in bit-sliced counters of `width` bits.
#[inline(always)]
fn drop_overflowing(
    layout: &Layout,
    block: &[Lanes],
    mut guesses: Lanes,
    candidates: &[Probe],
    scores: &mut Scores,
    counters: &mut [Lanes],
    width: usize,
) -> Lanes {
    for candidate in candidates {
        scores.compute(layout, block, candidate);
        for (counter, &class) in counters.chunks_exact_mut(width).zip(&layout.classes) {
            let mut carry = scores.class(class);
            for bit in counter {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
            guesses = guesses & !carry;
        }
        if guesses.is_empty() {
            break;
        }
    }
    guesses
}

/// The scores of one code against a block: `exact[n]` has the lanes with `n` exact matches, and
/// `common[n]` those with `n` symbols in common. Sixteen entries spare the bounds checks.
pub(super) struct Scores {
    exact: [Lanes; 16],
    common: [Lanes; 16],
}

impl Scores {
    pub(super) fn new() -> Self {
        Self { exact: [Lanes::NONE; 16], common: [Lanes::NONE; 16] }
    }

    #[inline(always)]
    pub(super) fn compute(&mut self, layout: &Layout, block: &[Lanes], probe: &Probe) {
        let long = layout.rules().length() > 7;
        sort_by_sum(block, &probe.exact, long, &mut self.exact);
        sort_by_sum(block, &probe.common, long, &mut self.common);
    }

    #[inline(always)]
    pub(super) fn class(&self, (exact, common): (u8, u8)) -> Lanes {
        self.exact[usize::from(exact % 16)] & self.common[usize::from(common % 16)]
    }
}

/// Puts into `by_sum[n]` the occupied lanes that are set in `n` of `planes`. Only `long` codes use the last
/// two planes.
#[inline(always)]
fn sort_by_sum(block: &[Lanes], planes: &[u8; MAX_LENGTH], long: bool, by_sum: &mut [Lanes; 16]) {
    let plane = |index: usize| &block[usize::from(planes[index])];
    let (left, left_carry) = add(*plane(0), *plane(1), *plane(2));
    let (right, right_carry) = add(*plane(3), *plane(4), *plane(5));
    let (mut ones, carry) = add(left, right, *plane(6));
    let (mut twos, mut fours) = add(left_carry, right_carry, carry);
    let mut below_eight = block[Layout::OCCUPIED];
    if long {
        let (sum, carry) = add(ones, *plane(7), *plane(8));
        let eights = fours & twos & carry;
        (ones, twos, fours) = (sum, twos ^ carry, fours ^ (twos & carry));
        (by_sum[8], by_sum[9]) = (eights & !ones, eights & ones);
        below_eight = below_eight & !eights;
    }
    for (start, half) in [(0, below_eight & !fours), (4, fours)] {
        by_sum[start] = half & !twos & !ones;
        by_sum[start + 1] = half & !twos & ones;
        by_sum[start + 2] = half & twos & !ones;
        by_sum[start + 3] = half & twos & ones;
    }
}

/// A full adder in every lane: the sum bit and the carry.
#[inline(always)]
pub(super) fn add(a: Lanes, b: Lanes, c: Lanes) -> (Lanes, Lanes) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}
