//! Every code of a small game scored against every other, so that a set of candidates can be split by all the
//! guesses at once. Codes go by their number in the list of all codes.

use super::cpu::Cpu;
use super::kernels::{Scores, add};
use super::lanes::Lanes;
use super::table::{CodePlanes, Layout};
use crate::Code;

/// The guesses that one step of [`Matrix::count`] handles.
const CHUNK: usize = 128;
type Bytes = [u8; CHUNK];

/// Enough to count the 54 hints of the longest codes.
const BITS: usize = 6;

pub(crate) struct Matrix {
    cpu: Cpu,
    /// The hints that do not win. The winning one has this number.
    classes: usize,
    /// The length of a row: an odd number of chunks, so that a column is spread over the cache's sets.
    width: usize,
    /// For each secret and guess, the number of the hint.
    hints: Vec<u8>,
    /// For each block of guesses, secret and hint that does not win, the guesses that get it.
    planes: Vec<Lanes>,
    codes: usize,
}

/// For each guess, how many different hints it can get without winning, in bit-sliced counters.
#[derive(Default)]
pub(crate) struct Parts(Vec<[Lanes; BITS]>);

/// For each guess, the size of each class.
#[derive(Default)]
pub(crate) struct Sizes {
    /// By chunk of guesses, and then by class.
    counts: Vec<Bytes>,
    classes: usize,
}

impl Matrix {
    /// `table` is the table of `codes`.
    pub(crate) fn new(layout: &Layout, codes: &[Code], table: &CodePlanes) -> Self {
        let (classes, width) = (layout.class_count() - 1, (codes.len().div_ceil(CHUNK) | 1) * CHUNK);
        let mut hints = vec![classes as u8; codes.len() * width];
        let mut planes = Vec::with_capacity(codes.len() * width / Lanes::COUNT * classes.next_multiple_of(2));
        let mut scores = Scores::new();
        for (block, first) in table.blocks().zip((0..).step_by(Lanes::COUNT)) {
            for (&secret, row) in codes.iter().zip(hints.chunks_exact_mut(width)) {
                scores.compute(layout, block, &layout.probe(secret));
                for (&class, number) in layout.classes[..classes].iter().zip(0..) {
                    planes.push(scores.class(class));
                    scores.class(class).iter().for_each(|lane| row[first + lane] = number);
                }
                // `count_parts` takes two at a time.
                planes.resize(planes.len().next_multiple_of(2), Lanes::NONE);
            }
        }
        Self { cpu: layout.cpu, classes, width, hints, planes, codes: codes.len() }
    }

    /// The number of hints that do not win, which is also the number of the one that does.
    pub(crate) fn classes(&self) -> usize {
        self.classes
    }

    /// The number of the hint that `code` gives for each code.
    #[inline]
    pub(crate) fn row(&self, code: u16) -> &[u8] {
        &self.hints[usize::from(code) * self.width..][..self.width]
    }

    pub(crate) fn count_parts(&self, secrets: &[u16], parts: &mut Parts) {
        let pairs = self.classes.div_ceil(2);
        parts.0.clear();
        self.cpu.run(
            #[inline(always)]
            || {
                for block in self.planes.as_chunks::<2>().0.chunks_exact((self.codes * pairs).max(1)) {
                    let mut counter = [Lanes::NONE; BITS];
                    for pair in 0..pairs {
                        let (mut first, mut second) = (Lanes::NONE, Lanes::NONE);
                        for &secret in secrets {
                            let planes = &block[usize::from(secret) * pairs + pair];
                            (first, second) = (first | planes[0], second | planes[1]);
                        }
                        let mut carry;
                        (counter[0], carry) = add(counter[0], first, second);
                        for bit in &mut counter[1..] {
                            (*bit, carry) = (*bit ^ carry, *bit & carry);
                        }
                    }
                    parts.0.push(counter);
                }
            },
        );
    }

    /// There must be at most 255 secrets.
    pub(crate) fn count(&self, secrets: &[u16], sizes: &mut Sizes) {
        let (rows, chunks) = (self.hints.as_chunks::<CHUNK>().0, self.width / CHUNK);
        sizes.classes = self.classes;
        sizes.counts.resize(self.codes.div_ceil(CHUNK) * self.classes, [0; CHUNK]);
        self.cpu.run(
            #[inline(always)]
            || {
                for (chunk, counts) in sizes.counts.chunks_exact_mut(self.classes).enumerate() {
                    for (count, class) in counts.iter_mut().zip(0..) {
                        let mut sum = [0_u8; CHUNK];
                        for &secret in secrets {
                            for (sum, &hint) in
                                sum.iter_mut().zip(&rows[usize::from(secret) * chunks + chunk])
                            {
                                *sum = sum.wrapping_add(u8::from(hint == class));
                            }
                        }
                        *count = sum;
                    }
                }
            },
        );
    }

    /// For each guess, the sum over its classes of what `of_size` makes of their sizes. It must fit a byte.
    #[inline(always)]
    pub(crate) fn sum(&self, sizes: &Sizes, sums: &mut Vec<u8>, of_size: impl Fn(u8) -> u8) {
        sums.clear();
        self.cpu.run(
            #[inline(always)]
            || {
                for counts in sizes.counts.chunks_exact(sizes.classes) {
                    let mut total = [0_u8; CHUNK];
                    for count in counts {
                        for (total, &size) in total.iter_mut().zip(count) {
                            *total = total.wrapping_add(of_size(size));
                        }
                    }
                    sums.extend_from_slice(&total);
                }
            },
        );
        sums.truncate(self.codes);
    }
}

impl Parts {
    /// The most that any guess has.
    pub(crate) fn most(&self) -> u32 {
        let of_block = |counter: &[Lanes; BITS]| {
            let (mut leaders, mut most) = (Lanes::ALL, 0);
            for (index, &bit) in counter.iter().enumerate().rev() {
                if !(leaders & bit).is_empty() {
                    (leaders, most) = (leaders & bit, most | 1 << index);
                }
            }
            most
        };
        self.0.iter().map(of_block).max().unwrap_or(0)
    }

    /// The guesses that have just this many, which must not be 0.
    pub(crate) fn guesses_with(&self, parts: u32) -> impl Iterator<Item = u16> {
        self.0.iter().enumerate().flat_map(move |(block, counter)| {
            let agrees = |(index, &bit): (usize, &Lanes)| if parts >> index & 1 == 1 { bit } else { !bit };
            let lanes = counter.iter().enumerate().map(agrees).fold(Lanes::ALL, |all, bit| all & bit);
            lanes.iter().map(move |lane| (block * Lanes::COUNT + lane) as u16)
        })
    }
}

impl Sizes {
    /// The sizes of a guess's classes, without the winning one.
    pub(crate) fn of(&self, guess: u16) -> impl Iterator<Item = u32> {
        let (chunk, lane) = (usize::from(guess) / CHUNK, usize::from(guess) % CHUNK);
        self.counts[chunk * self.classes..][..self.classes].iter().map(move |count| count[lane].into())
    }
}
