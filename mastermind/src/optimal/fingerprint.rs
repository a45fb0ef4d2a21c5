//! Names for sets of candidates, under which sets that differ only by a renaming of symbols and a reordering
//! of places are mostly the same. Such sets have the same total.

use reversi_engine::Rng;

use crate::code::{MAX_LENGTH, SYMBOLS};
use crate::{Code, Rules};

/// Trying more orders of places that look alike would cost more than it saves.
const MOST_ORDERS: usize = 120;

/// How often each symbol stands at each place.
type Census = [[u16; MAX_LENGTH]; SYMBOLS];
type Order = [usize; MAX_LENGTH];
type Names = [usize; SYMBOLS];

/// Zobrist hashing: a set's fingerprint is the sum of a random number for each code.
pub(super) struct Fingerprints {
    length: usize,
    symbols: usize,
    /// Where 0 may not lead, neither the digit 0 nor the first place is like the others. Then this is 1.
    fixed: usize,
    /// Each code's symbols, counted from 0.
    codes: Vec<[u8; MAX_LENGTH]>,
    /// By the number that a code spells in the base `symbols`.
    randoms: Vec<u128>,
    /// The same by the code's place in the list.
    of_code: Vec<u128>,
}

/// For each symbol, a bit for the next lower one that can be swapped with it without changing a set.
pub(super) struct Twins([u16; SYMBOLS]);

impl Fingerprints {
    pub(super) fn new(rules: Rules, codes: &[Code]) -> Self {
        let (length, symbols, mut rng) = (rules.length(), rules.symbols().len(), Rng::new(0));
        let spell = |code: &Code| {
            std::array::from_fn(|place| code.symbol(place).saturating_sub(rules.symbols().start))
        };
        let random = |_| u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        let mut all = Self {
            length,
            symbols,
            fixed: rules.forbids_leading_zero().into(),
            codes: codes.iter().map(spell).collect(),
            randoms: (0..symbols.pow(length as u32)).map(random).collect(),
            of_code: Vec::new(),
        };
        all.of_code =
            (0..codes.len() as u16).map(|code| all.of_image(&[code], &identity(), &identity())).collect();
        all
    }

    /// The fingerprint of the set as it is.
    #[inline]
    pub(super) fn plain(&self, set: &[u16]) -> u128 {
        set.iter().fold(0, |sum, &code| sum.wrapping_add(self.of_code[usize::from(code)]))
    }

    /// The fingerprint of an image of the set, whose places and symbols are sorted by how they are used.
    pub(super) fn canonical(&self, set: &[u16]) -> u128 {
        let census = self.census(set);
        let mut looks = [0_u64; MAX_LENGTH];
        for (symbol, counts) in census[..self.symbols].iter().enumerate() {
            let own = u64::from(symbol < self.fixed) << 20 | u64::from(counts.iter().sum::<u16>());
            for (look, &count) in looks.iter_mut().zip(&counts[..self.length]) {
                *look = look.wrapping_add(Rng::new(own << 16 | u64::from(count)).next_u64());
            }
        }
        let mut order: Order = identity();
        order[self.fixed..self.length].sort_by_key(|&place| looks[place]);
        let mut least = u128::MAX;
        for _ in 0..MOST_ORDERS {
            least = least.min(self.of_image(set, &order, &self.names(&census, &order)));
            // Like an odometer: each run of places that look alike goes through all its orders.
            if !order[self.fixed..self.length]
                .chunk_by_mut(|&a, &b| looks[a] == looks[b])
                .any(next_permutation)
            {
                break;
            }
        }
        least
    }

    pub(super) fn twins(&self, set: &[u16]) -> Twins {
        let (census, plain) = (self.census(set), self.plain(set));
        let can_swap = |a: usize, b: usize| {
            let mut names: Names = identity();
            names.swap(a, b);
            census[a] == census[b]
                && (census[a] == [0; MAX_LENGTH] || self.of_image(set, &identity(), &names) == plain)
        };
        Twins(std::array::from_fn(|symbol| {
            let lower =
                (self.fixed..symbol).rev().find(|&lower| symbol < self.symbols && can_swap(lower, symbol));
            lower.map_or(0, |lower| 1 << lower)
        }))
    }

    /// Whether no swap of twins makes the guess lower. If one does, that lower guess has the same total.
    #[inline]
    pub(super) fn is_lowest(&self, guess: u16, twins: &Twins) -> bool {
        let (mut seen, mut missing) = (0, 0);
        for &symbol in &self.codes[usize::from(guess)][..self.length] {
            missing |= twins.0[usize::from(symbol)] & !seen;
            seen |= 1 << symbol;
        }
        missing == 0
    }

    fn census(&self, set: &[u16]) -> Census {
        let mut census = [[0; MAX_LENGTH]; SYMBOLS];
        for &code in set {
            for (place, &symbol) in self.codes[usize::from(code)][..self.length].iter().enumerate() {
                census[usize::from(symbol)][place] += 1;
            }
        }
        census
    }

    /// Each symbol's rank by its counts, when the places are read in `order`.
    fn names(&self, census: &Census, order: &Order) -> Names {
        let mut looks = [u64::MAX; SYMBOLS];
        for symbol in self.fixed..self.symbols {
            let counts = order[..self.length].iter().map(|&place| u64::from(census[symbol][place]));
            looks[symbol] = counts.fold(0_u64, |look, count| look.wrapping_mul(4099).wrapping_add(count))
                << 4
                | symbol as u64;
        }
        let rank = |symbol: usize| looks.iter().filter(|&&look| look < looks[symbol]).count();
        std::array::from_fn(|symbol| if symbol < self.fixed { symbol } else { self.fixed + rank(symbol) })
    }

    fn of_image(&self, set: &[u16], order: &Order, names: &Names) -> u128 {
        let random = |&code: &u16| {
            let symbols = &self.codes[usize::from(code)];
            let digits = order[..self.length].iter().map(|&place| names[usize::from(symbols[place])]);
            self.randoms[digits.fold(0, |number, digit| number * self.symbols + digit)]
        };
        set.iter().map(random).fold(0, u128::wrapping_add)
    }
}

fn identity<const N: usize>() -> [usize; N] {
    std::array::from_fn(|index| index)
}

/// Steps to the next order, or from the last back to the first, and then says false.
fn next_permutation(items: &mut [usize]) -> bool {
    let tail = (1..items.len()).rfind(|&index| items[index - 1] < items[index]).unwrap_or(0);
    items[tail..].reverse();
    if tail > 0 {
        let larger = tail + items[tail..].partition_point(|&item| item < items[tail - 1]);
        items.swap(tail - 1, larger);
    }
    tail > 0
}
