//! The line of one move, such as `r2c3 alg1, r3c3`.
//!
//! A loop over the flipped discs would end at a point that the processor cannot guess. So the names of the squares
//! along every line of the board stand ready as text, and each direction that has flips copies a piece of that.

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Side, Square, SquareSet};

/// Rows down and columns right, in the order of a line: up, left, right, down, and then the diagonals.
const DIRECTIONS: [(i8, i8); 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
/// Copying this many bytes and then overwriting the excess is faster than a copy of varying length.
const CHUNK: usize = 32;
/// Above the length of a line, and of all names together: a move flips at most 14 discs on each of its four lines of
/// the board, and a name takes at most 7 bytes. Places are taken modulo these, which costs less than a bounds check.
const LINE: usize = 512;
const TEXT: usize = 2048;

/// Room for a line.
pub(super) const ROOM: usize = LINE + CHUNK;

/// Writes the line of a move at the start of `line`, and finds its length.
pub(super) struct MoveLine<'a> {
    pub(super) side: Side,
    pub(super) square: Square,
    pub(super) line: &'a mut [u8],
}

impl Search for MoveLine<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> usize {
        let flips = rules.flips(board, R::Bits::cell(self.square)).to_set();
        write_move::<R::Bits>(self.side, self.square, &flips, self.line)
    }
}

/// Writes a move's line at the start of `line`, which has [`ROOM`], and returns its length.
#[inline(always)]
pub(super) fn write_move<B: Bits>(side: Side, square: Square, flips: &SquareSet, line: &mut [u8]) -> usize {
    let (line, index, flips) = (&mut line[..ROOM], square.index(), flips.words());
    let (own, length) = &OWN_NAMES[index];
    line[..own.len()].copy_from_slice(own);
    let mut end = usize::from(*length % 8);
    line[end..end + 6].copy_from_slice(if side == Side::Black { b" alg1," } else { b" alg2," });
    end += 6;
    let mut left = flipped_directions(square, &flips);
    // Few moves flip in more than three directions. So three are always written, and those that it lacks are empty.
    loop {
        for _ in 0..3 {
            let direction = left.trailing_zeros() as usize;
            left &= left.wrapping_sub(1);
            let (names, ray) = (&NAMES[direction % 8], &RAYS[index][direction]);
            let flipped: u32 = (0..B::STRIDE / 4).map(|word| (flips[word] & ray[word]).count_ones()).sum();
            let last = (index as u8).wrapping_add(names.step.wrapping_mul(flipped as u8));
            let [from, to] = [index, last.into()].map(|index| usize::from(names.ends[index]));
            line[end % LINE..][..CHUNK].copy_from_slice(&names.text[from % TEXT..][..CHUNK]);
            // Up to 8x8, the names in one direction always fit.
            if B::STRIDE > 8 && to - from > CHUNK {
                line[end..][..to - from].copy_from_slice(&names.text[from..to]);
            }
            end += to - from;
        }
        if left == 0 {
            line[end % LINE] = b'\n';
            return end + 1;
        }
    }
}

/// A bit for each of the [`DIRECTIONS`] in which the neighbour of `square` is among `flips`.
#[inline(always)]
fn flipped_directions(square: Square, flips: &[u64; 4]) -> u8 {
    // A move in the first row flips nothing in the last, so rows may wrap round.
    let three_of =
        |row: usize| (u32::from((flips[row / 4 % 4] >> (row % 4 * 16)) as u16) << 1 >> square.column()) & 7;
    let around = three_of(square.row() + 15) | three_of(square.row()) << 3 | three_of(square.row() + 1) << 6;
    DIRECTION_BITS[around as usize]
}

/// By a set of the 3x3 squares around a move, row by row, the directions to them.
const DIRECTION_BITS: &[u8; 512] = &{
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let (around, direction) = (entry / 8, entry % 8);
        let (down, right) = DIRECTIONS[direction];
        table[around] |= ((around >> (4 + 3 * down + right) & 1) as u8) << direction;
        entry += 1;
    }
    table
};

/// The names of all squares of a 16x16 board, line after line in one direction. Each follows a space.
struct Names {
    text: [u8; TEXT + CHUNK],
    /// By the index of a square, where its name ends.
    ends: [u16; 256],
    /// From the index of a square to that of the next, modulo 256.
    step: u8,
}

impl Names {
    const fn along(direction: usize) -> Names {
        let (down, right) = DIRECTIONS[direction];
        let mut names = Names { text: [b' '; TEXT + CHUNK], ends: [0; 256], step: (16 * down + right) as u8 };
        let (mut first, mut end) = (0, 0);
        while first < 256 {
            // A line starts at a square with none before it.
            let mut next = if neighbour(first, (-down, -right)).is_none() { Some(first) } else { None };
            while let Some(index) = next {
                end = put_name(&mut names.text, end + 1, index);
                names.ends[index] = end as u16;
                next = neighbour(index, (down, right));
            }
            first += 1;
        }
        names
    }
}

/// Puts a name such as `r2c3` into `text`, `at` that place, and returns where it ends.
const fn put_name(text: &mut [u8], at: usize, index: usize) -> usize {
    let at = put_coordinate(text, at, b'r', index as u8 / 16);
    put_coordinate(text, at, b'c', index as u8 % 16)
}

const fn put_coordinate(text: &mut [u8], at: usize, letter: u8, value: u8) -> usize {
    let end = at + if value < 10 { 2 } else { 3 };
    text[at] = letter;
    text[at + 1] = b'1';
    text[end - 1] = b'0' + value % 10;
    end
}

/// By the index of a square, its name alone and the length of that.
const OWN_NAMES: &[([u8; 8], u8); 256] = &{
    let mut names = [([0; 8], 0); 256];
    let mut index = 0;
    while index < 256 {
        names[index].1 = put_name(&mut names[index].0, 0, index) as u8;
        index += 1;
    }
    names
};

const NAMES: &[Names; 8] = &{
    let mut names = [const { Names::along(0) }; 8];
    let mut direction = 1;
    while direction < 8 {
        names[direction] = Names::along(direction);
        direction += 1;
    }
    names
};

/// By the index of a square and by direction, the words of the set of squares beyond it. A ninth stands for no
/// direction, and is empty.
const RAYS: &[[[u64; 4]; 9]; 256] = &{
    let mut rays = [[[0; 4]; 9]; 256];
    let mut ray = 0;
    while ray < 256 * 8 {
        let (start, direction) = (ray / 8, ray % 8);
        let mut index = start;
        while let Some(next) = neighbour(index, DIRECTIONS[direction]) {
            rays[start][direction][next / 64] |= 1 << (next % 64);
            index = next;
        }
        ray += 1;
    }
    rays
};

const fn neighbour(index: usize, (down, right): (i8, i8)) -> Option<usize> {
    match ((index / 16) as i8 + down, (index % 16) as i8 + right) {
        (row @ 0..16, column @ 0..16) => Some(16 * row as usize + column as usize),
        _ => None,
    }
}
