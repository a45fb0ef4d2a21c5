//! What the kernels share for boards up to 8x8: a `u64` with eight cells a row.

/// Runs are followed only through these columns, so that none wraps into the next row.
pub(super) const INNER_COLUMNS: u64 = 0x7E7E_7E7E_7E7E_7E7E;

/// From one cell to the next: right, down-left, down and down-right.
pub(super) const STEPS: [u64; 4] = [1, 7, 8, 9];

/// The cells seen from one cell along each of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher bits.
    pub(super) rising: [u64; 4],
    /// Towards lower bits.
    pub(super) falling: [u64; 4],
}

#[inline(always)]
pub(super) fn rays(cell: usize) -> &'static Rays {
    const RAYS: &[Rays; 64] = &{
        let mut rays = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
        let mut index = 0;
        while index < 64 * 4 {
            let (cell, direction) = (index / 4, index % 4);
            let (down, right) = [(0, 1), (1, -1), (1, 0), (1, 1)][direction];
            rays[cell].rising[direction] = ray(cell, down, right);
            rays[cell].falling[direction] = ray(cell, -down, -right);
            index += 1;
        }
        rays
    };
    &RAYS[cell % 64]
}

const fn ray(cell: usize, down: i32, right: i32) -> u64 {
    let (mut row, mut column) = (cell as i32 / 8 + down, cell as i32 % 8 + right);
    let mut ray = 0;
    while matches!((row, column), (0..8, 0..8)) {
        ray |= 1 << (row * 8 + column);
        (row, column) = (row + down, column + right);
    }
    ray
}

/// Grows runs of up to six discs from `own` in all eight directions, two cells at a time.
#[inline(always)]
pub(super) fn run_ends(own: u64, other: u64) -> u64 {
    let mut ends = 0;
    for step in STEPS {
        let through = if step == 8 { other } else { other & INNER_COLUMNS };
        let pairs = through & through << step;
        let mut rising = through & own << step;
        let mut falling = through & own >> step;
        rising |= through & rising << step;
        falling |= through & falling >> step;
        for _ in 0..2 {
            rising |= pairs & rising << (2 * step);
            falling |= pairs >> step & falling >> (2 * step);
        }
        ends |= rising << step | falling >> step;
    }
    ends
}

#[inline(always)]
pub(super) fn neighbours(cells: u64) -> u64 {
    let beside = (cells << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (cells >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    beside | (beside | cells) << 8 | (beside | cells) >> 8
}
