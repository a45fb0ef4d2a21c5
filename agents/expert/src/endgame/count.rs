//! Counts the flips of the very last move on a board up to 8x8. Every other square is taken, so one side's discs
//! along each of the four lines say it all.

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The number of discs that the owner of `discs` flips by playing on `cell`.
#[inline(always)]
pub(super) fn last_flips(discs: u64, cell: usize) -> u32 {
    let (row, column) = (cell / 8 % 8, cell % 8);
    let flips = |at: usize, line: u64| u32::from(FLIPS[at][line as u8 as usize]);
    // Each multiplication gathers a line's cells in the top byte.
    let [falling, rising] =
        DIAGONALS[cell % 64].map(|diagonal| (discs & diagonal).wrapping_mul(LEFT_COLUMN) >> 56);
    let upright = (discs >> column & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flips(column, discs >> (8 * row)) + flips(row, upright) + flips(column, falling) + flips(column, rising)
}

/// By place in a line and the mover's discs there, the gaps to the nearest of them on both sides.
const FLIPS: &[[u8; 256]; 8] = &{
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (at, line) = (index / 256, index as u32 % 256);
        let (above, below) = (line >> at >> 1, line % (1 << at));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { at as u32 - 1 - below.ilog2() };
        flips[at][line as usize] = (up + down) as u8;
        index += 1;
    }
    flips
};

const DIAGONALS: &[[u64; 2]; 64] = &{
    let mut diagonals = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (cell, other) = (index / 64, index % 64);
        diagonals[cell][0] |= ((cell / 8 + other % 8 == other / 8 + cell % 8) as u64) << other;
        diagonals[cell][1] |= ((cell / 8 + cell % 8 == other / 8 + other % 8) as u64) << other;
        index += 1;
    }
    diagonals
};
