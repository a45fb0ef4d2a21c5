//! Where each weight of one phase is kept, and how a board turns into table indices.

use std::{array, hint::black_box};

use reversi_engine::bitboard::{Bits, Board};
use reversi_engine::{Size, SquareSet};

use super::network::{CODES, SHAPES};
use super::shapes::{network_shapes, shapes};
use crate::symmetry::Spot;

/// A group is the four rotations of a shape, which share a table.
pub(crate) const GROUPS: usize = 12;

/// A phase begins with a weight for each linear term, then the tables of the three small counts.
pub(crate) const TERMS: usize = 10;
pub(crate) const COUNT_RANGE: usize = 16;
const FIRST_PATTERN: usize = TERMS + 3 * COUNT_RANGE;
/// Above 8x8, a phase ends with a weight for each side's shortfall of 1 to this many discs.
pub(crate) const SAFE_DISCS: usize = 10;

/// The content of every pattern, as a number in base 3: the opponent's disc 0, empty 1, the mover's 2.
///
/// With these digits a change of sides is one subtraction. A word holds the four codes of a group; carries between
/// them cancel by the end of any update, since every true code fits its 16 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Codes([u64; GROUPS]);

impl Codes {
    const ZERO: Codes = Codes([0; GROUPS]);

    #[inline(always)]
    pub(crate) fn group(&self, group: usize) -> [u16; 4] {
        self.turned(group, 0)
    }

    /// The same, from the rotation by so many quarter `turns` on.
    #[inline(always)]
    pub(crate) fn turned(&self, group: usize, turns: usize) -> [u16; 4] {
        let word = self.0[group].rotate_right(16 * turns as u32);
        [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]
    }

    #[inline(always)]
    fn plus(mut self, other: &Codes) -> Codes {
        for group in 0..GROUPS {
            self.0[group] = self.0[group].wrapping_add(other.0[group]);
        }
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Codes) -> Codes {
        for group in 0..GROUPS {
            self.0[group] = self.0[group].wrapping_sub(other.0[group]);
        }
        self
    }
}

/// Where the codes of a shape are, and those of its mirror image.
#[derive(Clone)]
pub(crate) struct Mirror {
    pub(crate) group: usize,
    /// The next group, or the same one if the image covers the squares of the shape after some quarter `turns`.
    pub(crate) image_group: usize,
    pub(crate) turns: usize,
    /// If the image reads those squares in another order, its code for each of theirs.
    pub(crate) reordered: Option<Box<[u16; CODES.next_power_of_two()]>>,
}

/// The patterns of one board size.
#[derive(Clone)]
pub(crate) struct Layout {
    size: Size,
    /// The place value of each cell in each pattern, or 0.
    places: Box<[Codes; 256]>,
    /// On a board above 8x8, the squares that some pattern has. The middle is in none.
    covered: SquareSet,
    empty_board: Codes,
    /// The codes of a board that the mover fills.
    full_board: Codes,
    /// Where each group's table starts within a phase.
    pub(crate) starts: [u32; GROUPS],
    /// For each weight of a phase, the first weight that symmetry makes equal to it.
    pub(crate) twins: Vec<u32>,
    pub(crate) network_shapes: Option<[Mirror; SHAPES]>,
}

impl Layout {
    pub(crate) fn new(size: Size) -> Layout {
        let stride = if size <= Size::STANDARD { 8 } else { 16 };
        let mut places = Box::new([Codes::ZERO; 256]);
        let mut twins: Vec<u32> = (0..=FIRST_PATTERN as u32).collect();
        // Groups that no shape needs keep the code 0, and share a table of one weight.
        let mut starts = [FIRST_PATTERN as u32; GROUPS];
        let (mut group, mut mirrors) = (0, Vec::new());
        for shape in shapes(size) {
            let image = |symmetry| shape.iter().map(|&spot| size.moved(spot, symmetry)).collect();
            let images: [Vec<Spot>; 8] = array::from_fn(image);
            let orders: Vec<_> = images.iter().map(|image| reordering(&shape, image)).collect();
            let same_squares =
                (0..4).find_map(|turns| Some((turns, reordering(&images[turns], &images[4])?)));
            let is_own_mirror = same_squares.is_some();
            let (turns, order) = same_squares.unzip();
            let reordered = order.filter(|order| !order.is_sorted()).map(|order| {
                let codes = reordered_codes(&order);
                Box::new(array::from_fn(|code| codes.get(code).map_or(0, |&image| image as u16)))
            });
            let image_group = if is_own_mirror { group } else { group + 1 };
            mirrors.push(Mirror { group, image_group, turns: turns.unwrap_or(0), reordered });
            for rotations in images.chunks(4).take(if is_own_mirror { 1 } else { 2 }) {
                starts[group] = twins.len() as u32;
                for (lane, spots) in rotations.iter().enumerate() {
                    for (digit, (row, column)) in (0..).zip(spots) {
                        places[row * stride + column].0[group] += 3_u64.pow(digit) << (16 * lane);
                    }
                }
                group += 1;
            }
            let start = twins.len();
            twins.extend(start as u32..start as u32 + 3_u32.pow(shape.len() as u32));
            for order in orders[1..].iter().flatten() {
                for (twin, code) in twins[start..].iter_mut().zip(reordered_codes(order)) {
                    *twin = (*twin).min(start as u32 + code);
                }
            }
        }
        if size > Size::STANDARD {
            twins.extend(twins.len() as u32..(twins.len() + 2 * SAFE_DISCS) as u32);
        }
        let empty_board = places.iter().fold(Codes::ZERO, Codes::plus);
        let full_board = empty_board.plus(&empty_board);
        let network_shapes = network_shapes(size).map(|chosen| chosen.map(|shape| mirrors[shape].clone()));
        let covered = size.squares().iter().filter(|square| places[square.index()] != Codes::ZERO).collect();
        Layout { size, places, covered, empty_board, full_board, starts, twins, network_shapes }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The number of weights in a phase.
    pub(crate) fn len(&self) -> usize {
        self.twins.len()
    }

    /// Where the weight is for these shortfalls of the mover and the opponent, unless both are 0.
    #[inline(always)]
    pub(crate) fn shortfall_weight(&self, [own, other]: [u8; 2]) -> Option<usize> {
        // Only the side with fewer discs can have one.
        let number = if other > 0 { SAFE_DISCS + usize::from(other) } else { usize::from(own) };
        number.checked_sub(1).map(|index| self.len() - 2 * SAFE_DISCS + index)
    }

    pub(crate) fn phases(&self) -> usize {
        match self.size.get() {
            4 => 3,
            8 => 15,
            _ => 8,
        }
    }

    /// The phase of a position, from 0 at the end of the game.
    pub(crate) fn phase(&self, empties: usize) -> usize {
        (empties.saturating_sub(1) * self.phases() / (self.size.cells() - 4)).min(self.phases() - 1)
    }

    /// Reads a board from scratch.
    #[inline(always)]
    pub(crate) fn codes<B: Bits>(&self, board: Board<B>) -> Codes {
        self.empty_board.plus(&self.sum(board.own)).minus(&self.sum(board.other))
    }

    /// The codes, from the opponent's view, after a move.
    #[inline(always)]
    pub(crate) fn after<B: Bits>(&self, codes: &Codes, cell: usize, flips: B) -> Codes {
        let flipped = self.sum(flips);
        let codes = self.swapped(codes).minus(&self.places[cell % 256]).minus(&flipped).minus(&flipped);
        // Through memory the update stays in vectors, and each code is then one load.
        black_box(codes)
    }

    /// The codes after a pass.
    #[inline(always)]
    pub(crate) fn swapped(&self, codes: &Codes) -> Codes {
        self.full_board.minus(codes)
    }

    #[inline(always)]
    fn sum<B: Bits>(&self, cells: B) -> Codes {
        let mut sum = Codes::ZERO;
        if B::STRIDE == 8 {
            for cell in cells.cells() {
                sum = sum.plus(&self.places[cell % 256]);
            }
            return sum;
        }
        // Looking for the next cell word by word would be a hard branch to predict. So `left` has a bit for each
        // word that still has cells.
        let mut words = (cells.to_set() & self.covered).words();
        let mut left = (0..4).fold(0, |left, index| left | u32::from(words[index] != 0) << index);
        while left != 0 {
            let index = left.trailing_zeros() as usize % 4;
            sum = sum.plus(&self.places[64 * index + words[index].trailing_zeros() as usize % 64]);
            words[index] &= words[index] - 1;
            left ^= u32::from(words[index] == 0) << index;
        }
        sum
    }
}

/// Where in `shape` each spot of `image` lies, if the two cover the same squares.
fn reordering(shape: &[Spot], image: &[Spot]) -> Option<Vec<usize>> {
    image.iter().map(|spot| shape.iter().position(|other| other == spot)).collect()
}

/// Every code in turn, with its digits moved to the places in `order`.
fn reordered_codes(order: &[usize]) -> Vec<u32> {
    let mut codes = vec![0];
    for &digit in order {
        let (place, known) = (3_u32.pow(digit as u32), codes.len());
        for index in 0..2 * known {
            codes.push(codes[index] + place);
        }
    }
    codes
}
