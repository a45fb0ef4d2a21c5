use std::{array, fmt, iter::FusedIterator, ops};

use crate::Square;

/// A set of squares, such as the legal moves or one side's discs. It iterates in row-major order.
///
/// ```
/// use reversi_engine::{Position, Size};
///
/// let moves = Position::start(Size::STANDARD).legal_moves();
/// let names: Vec<String> = moves.iter().map(|square| square.algebraic()).collect();
/// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct SquareSet([u64; 4]);

impl SquareSet {
    /// The set with no squares.
    pub const EMPTY: SquareSet = SquareSet([0; 4]);

    /// The set whose [`words`](SquareSet::words) are given.
    #[inline(always)]
    pub const fn from_words(words: [u64; 4]) -> SquareSet {
        SquareSet(words)
    }

    /// The set as 256 bits, least significant word first. A square's bit is its [`Square::index`].
    #[inline(always)]
    pub const fn words(self) -> [u64; 4] {
        self.0
    }

    pub(crate) const fn top_left(length: usize) -> SquareSet {
        let mut words = [0; 4];
        let mut row = 0;
        while row < length {
            words[row / 4] |= ((1 << length) - 1) << (row % 4 * 16);
            row += 1;
        }
        SquareSet(words)
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    /// Whether the set has no squares.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub const fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    /// Adds `square`.
    #[inline(always)]
    pub const fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    /// The first square in row-major order.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.iter().next()
    }

    /// The squares in row-major order.
    #[inline(always)]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }
}

impl From<Square> for SquareSet {
    #[inline(always)]
    fn from(square: Square) -> SquareSet {
        // Whole-word selects keep the set in registers, where an indexed store would stall a later vector load.
        let (word, bit) = (square.index() / 64, 1 << (square.index() % 64));
        SquareSet(array::from_fn(|index| if index == word { bit } else { 0 }))
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident $operator:tt;)*) => {$(
        impl ops::$trait for SquareSet {
            type Output = SquareSet;

            #[inline(always)]
            fn $method(self, other: SquareSet) -> SquareSet {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                SquareSet([a $operator e, b $operator f, c $operator g, d $operator h])
            }
        }

        impl ops::$assign_trait for SquareSet {
            #[inline(always)]
            fn $assign(&mut self, other: SquareSet) {
                *self = *self $operator other;
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand BitAndAssign bitand_assign &;
    BitOr bitor BitOrAssign bitor_assign |;
    BitXor bitxor BitXorAssign bitxor_assign ^;
}

/// The complement within the 16x16 board.
impl ops::Not for SquareSet {
    type Output = SquareSet;

    #[inline(always)]
    fn not(self) -> SquareSet {
        self ^ SquareSet([u64::MAX; 4])
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        let mut set = SquareSet::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The squares of a [`SquareSet`], in row-major order.
#[derive(Clone, Debug)]
pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        // Which word comes next is a coin toss to the branch predictor, so it is computed instead.
        let words = &mut self.0.0;
        let filled = (0..4).fold(0_u32, |mask, index| mask | u32::from(words[index] != 0) << index);
        if filled == 0 {
            return None;
        }
        let index = filled.trailing_zeros() as usize % 4;
        let word = words[index];
        words[index] = word & (word - 1);
        Some(Square::from_index((index * 64) as u8 | word.trailing_zeros() as u8))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
