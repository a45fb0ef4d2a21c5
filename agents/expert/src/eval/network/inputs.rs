//! What the network sees of a position: which rows of its first layer to add up for each corner.

use std::array;

use reversi_engine::Size;
use reversi_engine::bitboard::Bits;

use super::access::{ACCESS_CODES, ACCESS_SHAPES, AccessCodes, access_codes};
use crate::eval::{Counts, Layout, Node};
use crate::key::as_word;

/// How many of a board's shapes feed the network.
pub(crate) const SHAPES: usize = 8;
/// It reads only the first eight squares of each, which is a code's remainder by 3^8. Longer codes are too rare
/// to learn a whole row for.
pub(crate) const CODES: usize = 6561;

/// The rows come in this order: the shapes, the two kinds of counts near a corner, the counts on the board, and
/// the access patterns.
const FIRST_REGION: usize = SHAPES * CODES;
const FIRST_CONTEST: usize = FIRST_REGION + 17 * 6 * 6;
pub(crate) const FIRST_TOTAL: usize = FIRST_CONTEST + 10 * 4 * 4 * 4 * 4;
const TOTALS: usize = 6;
pub(crate) const FIRST_ACCESS: usize = FIRST_TOTAL + TOTALS * 256;
pub(crate) const ROWS: usize = FIRST_ACCESS + ACCESS_SHAPES * ACCESS_CODES;

/// On 8x8, the 4x4 squares, the 3x3 squares and the one square at each corner, clockwise from a1.
const CORNERS: [[u64; 3]; 4] = [
    [0x0F0F_0F0F, 0x07_0707, 1],
    [0xF0F0_F0F0, 0xE0_E0E0, 1 << 7],
    [0xF0F0_F0F0 << 32, 0xE0_E0E0 << 40, 1 << 63],
    [0x0F0F_0F0F << 32, 0x07_0707 << 40, 1 << 56],
];

/// A position, ready for the network.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    /// By shape, side and corner, the code of a pattern's first eight squares. From a corner there are two *sides*
    /// to look along. They mirror each other and share their rows, so a position and its mirror image have one value.
    shapes: [[[u16; 4]; 2]; SHAPES],
    /// By corner, two codes that sum up its empty squares and who can move there.
    regions: [[u16; 2]; 4],
    /// The empty squares, the mover's discs, and each side's moves and frontier discs.
    totals: [u8; TOTALS],
    /// Only 8x8 has these.
    access: Option<AccessCodes>,
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn new<B: Bits>(node: &Node<B>, counts: &Counts<B>, layout: &Layout) -> Inputs {
        let size = super::size::<B>(layout);
        let empties = !corners(node.board.own | node.board.other, size);
        let (moves, replies) = (corners(counts.moves, size), corners(counts.replies, size));
        let mut regions = [[0; 2]; 4];
        for (codes, [region, near, corner]) in regions.iter_mut().zip(CORNERS) {
            // Each count is a digit, which stops at one less than its base.
            let push = |code: u16, cells: u64, base: u16| code * base + (cells.count() as u16).min(base - 1);
            let mut code = (empties & region).count() as u16;
            code = push(code, moves & region, 6);
            codes[0] = push(code, replies & region, 6);
            code = (empties & near).count() as u16;
            code = push(code, moves & !replies & near, 4);
            code = push(code, replies & !moves & near, 4);
            code = push(code, moves & replies & near, 4);
            code = push(code, moves & corner, 2);
            codes[1] = push(code, replies & corner, 2);
        }
        let access = as_word(node.board.own).map(
            #[inline(always)]
            |own| access_codes(own, empties, moves, replies),
        );
        let mut shapes = [[[0; 4]; 2]; SHAPES];
        if let Some(mirrors) = &layout.network_shapes {
            for (codes, mirror) in shapes.iter_mut().zip(mirrors) {
                *codes =
                    [node.codes.group(mirror.group), node.codes.turned(mirror.image_group, mirror.turns)];
            }
            for code in shapes.as_flattened_mut().as_flattened_mut() {
                *code %= CODES as u16;
            }
            for ([_, images], mirror) in shapes.iter_mut().zip(mirrors) {
                if let Some(reordered) = &mirror.reordered {
                    // The remainder changes no code, and spares a bounds check.
                    *images = images.map(|code| reordered[usize::from(code) % reordered.len()]);
                }
            }
        }
        let [moves, replies, .., own_frontier, other_frontier, _, _] = counts.terms;
        // Counts that grow with the board are scaled to 8x8, so that a network carries over to another size.
        let (length, area) = (size.get() as u32, size.cells() as u32);
        let [empties, discs] = [node.empties, node.board.own.count()].map(|count| count * 64 / area);
        let [own_frontier, other_frontier] =
            [own_frontier, other_frontier].map(|count| count as u32 * 8 / length);
        let totals = [empties, discs, moves as u32, replies as u32, own_frontier, other_frontier]
            .map(|total| total as u8);
        Inputs { shapes, regions, totals, access }
    }

    /// The row of a shape as seen from `corner`.
    #[inline(always)]
    pub(crate) fn shape_row(&self, shape: usize, corner: usize, side: usize) -> usize {
        // The remainder changes no code, and spares a bounds check.
        shape * CODES + usize::from(self.shapes[shape][side][corner]) % CODES.next_power_of_two()
    }

    /// The same for each access pattern, if the board has them.
    #[inline(always)]
    pub(crate) fn access_rows(&self, corner: usize, side: usize) -> Option<[usize; ACCESS_SHAPES]> {
        let codes = self.access.as_ref()?;
        let code = |shape: usize| usize::from(codes[8 * shape + 4 * side + corner]) % ACCESS_CODES;
        Some(array::from_fn(|shape| FIRST_ACCESS + shape * ACCESS_CODES + code(shape)))
    }

    #[inline(always)]
    pub(crate) fn region_rows(&self, corner: usize) -> [usize; 2] {
        let [region, contest] = self.regions[corner];
        [FIRST_REGION + usize::from(region), FIRST_CONTEST + usize::from(contest)]
    }

    /// The rows that every corner adds.
    #[inline(always)]
    pub(crate) fn total_rows(&self) -> [usize; TOTALS] {
        array::from_fn(|index| FIRST_TOTAL + 256 * index + usize::from(self.totals[index]))
    }
}

/// The 4x4 squares at each corner of a board from 8x8 up, pushed together into an 8x8 board.
#[inline(always)]
fn corners<B: Bits>(cells: B, size: Size) -> u64 {
    if let Some(word) = as_word(cells) {
        return word;
    }
    // A word holds four rows of 16 bits. The last four rows fill a word, or lie across two.
    let (words, length) = (cells.to_set().words(), size.get());
    let (first, second) = (words[(length / 4 - 1) % 4], words[length / 4 % 4]);
    let bottom = if length % 4 == 0 { first } else { first >> 32 | second << 32 };
    let squeeze = |rows: u64| {
        let bytes = rows & 0x000F_000F_000F_000F | rows >> (length - 8) & 0x00F0_00F0_00F0_00F0;
        let pairs = bytes | bytes >> 8;
        pairs & 0xFFFF | pairs >> 16 & 0xFFFF_0000
    };
    squeeze(words[0]) | squeeze(bottom) << 32
}

#[cfg(test)]
mod tests {
    use reversi_engine::SquareSet;

    use super::*;

    #[test]
    fn each_square_near_a_corner_lands_in_its_place_on_every_size() {
        for size in Size::ALL.into_iter().filter(|&size| size > Size::STANDARD) {
            let line = |at: usize| {
                if at < 4 { Some(at) } else { (at + 8).checked_sub(size.get()).filter(|&at| at >= 4) }
            };
            for square in size.squares() {
                let expected = line(square.row())
                    .zip(line(square.column()))
                    .map_or(0, |(row, column)| 1 << (8 * row + column));
                assert_eq!(corners(SquareSet::from(square), size), expected, "{square} on {size}");
            }
        }
    }
}
