//! Discs that can never be flipped again, on boards up to 8x8. They cap the other side's score.

use reversi_engine::Size;
use reversi_engine::bitboard::Bits;

/// From one cell to the next along each of the four lines through it.
const STEPS: [u32; 4] = [1, 7, 8, 9];
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

pub(super) struct Stability {
    /// By line, the cells at its ends. A disc there cannot be flipped along it.
    ends: [u64; 4],
}

impl Stability {
    pub(super) fn new(size: Size) -> Stability {
        let length = size.get().min(8);
        let board = u64::from_set(size.squares());
        let sides = board & (LEFT_COLUMN | LEFT_COLUMN << (length - 1));
        let top_and_bottom = board & (0xFF | 0xFF << (8 * (length - 1)));
        Stability { ends: [sides, sides | top_and_bottom, top_and_bottom, sides | top_and_bottom] }
    }

    /// Those of `discs` that, along every line, have no empty square or lean on a wall or on another such disc.
    #[inline(always)]
    pub(super) fn stable(&self, discs: u64, empties: u64) -> u64 {
        let open = lines_through(empties);
        let mut safe = self.ends;
        for line in 0..4 {
            safe[line] |= !open[line];
        }
        let mut stable = discs & safe[0] & safe[1] & safe[2] & safe[3];
        loop {
            let mut grown = discs;
            // A shift that wraps lands on the end of a line, which is safe anyway.
            for line in 0..4 {
                grown &= safe[line] | stable << STEPS[line] | stable >> STEPS[line];
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// For each of [`STEPS`], the cells of the lines that hold one of `cells`.
#[inline(always)]
fn lines_through(cells: u64) -> [u64; 4] {
    const LOW_BITS: u64 = 0x7F * LEFT_COLUMN;
    let rows = ((((cells & LOW_BITS) + LOW_BITS) | cells) >> 7 & LEFT_COLUMN) * 0xFF;
    let (mut columns, mut rising, mut falling) = (cells, cells, cells);
    for distance in [1, 2, 4] {
        let (left, right) = ((0xFF >> distance) * LEFT_COLUMN, (0xFF << distance & 0xFF) * LEFT_COLUMN);
        columns |= columns.rotate_left(8 * distance);
        rising |= (rising & right) << (7 * distance) | (rising & left) >> (7 * distance);
        falling |= (falling & left) << (9 * distance) | (falling & right) >> (9 * distance);
    }
    [rows, rising, columns, falling]
}
