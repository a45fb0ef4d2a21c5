use std::hint::select_unpredictable;

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{GameRecord, Move, Side};

use super::{name, outcome};

/// Appends a finished game that began at the standard start. Put one empty line between two games.
pub fn write_game(game: &GameRecord, out: &mut Vec<u8>) {
    out.extend_from_slice(b"size = ");
    write_number(game.size().get(), out);
    game.start().specialize(Moves { game, out });
    for side in Side::BOTH {
        out.extend_from_slice(name(side).as_bytes());
        out.extend_from_slice(b" = ");
        write_number(game.count(side), out);
    }
    out.extend_from_slice(b"win = ");
    out.extend_from_slice(outcome(game).as_bytes());
    out.push(b'\n');
}

/// A number below 1,000, and the end of its line.
fn write_number(number: usize, out: &mut Vec<u8>) {
    let digits = [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit as u8);
    out.extend_from_slice(&digits[usize::from(number < 100) + usize::from(number < 10)..]);
    out.push(b'\n');
}

/// The lines of a whole game's moves, in one visit to the kernel.
struct Moves<'a> {
    game: &'a GameRecord,
    out: &'a mut Vec<u8>,
}

impl Search for Moves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, mut board: Board<R::Bits>) {
        let (mut mover, mut end) = (self.game.start().to_move(), self.out.len());
        for &Move { side, square } in self.game.moves() {
            if self.out.len() < end + LONGEST_LINE {
                self.out.resize(end + 6 * LONGEST_LINE, 0);
            }
            board = if side == mover { board } else { board.swapped() };
            let cell = R::Bits::cell(square);
            let flips = rules.flips(board, cell);
            end += write_move(side, cell, flips, &mut self.out[end..end + LONGEST_LINE]);
            (board, mover) = (board.after(cell, flips), side.opponent());
        }
        self.out.truncate(end);
    }
}

/// A move flips at most 14 discs on each of its four lines, and a label takes eight bytes to write.
pub(super) const LONGEST_LINE: usize = 16 + 4 * 14 * 8;

/// Writes a move's line at the start of `line`, which has room for the longest, and returns its length.
#[inline(always)]
pub(super) fn write_move<B: Bits>(side: Side, start: usize, flips: B, line: &mut [u8]) -> usize {
    // Up, left, right, down, up-left, up-right, down-left and down-right. A step off the board wraps round to the
    // far edge. A disc there has nothing behind it, so it is never flipped.
    let steps = const {
        let row = B::STRIDE as isize;
        &[-row, -1, 1, row, -row - 1, -row + 1, row - 1, row + 1]
    };
    let label = |cell: usize| &LABELS[B::square(cell).index()];
    // Copying a fixed number of bytes and then overwriting the padding is faster than a copy of varying length.
    line[..7].copy_from_slice(&label(start)[1..]);
    let mut end = 7 - usize::from(label(start)[7]);
    line[end..end + 6].copy_from_slice(if side == Side::Black { b" alg1," } else { b" alg2," });
    end += 6;
    // Finding the directions without a branch spares the processor eight guesses a move.
    let mut directions = 0_u32;
    for (bit, &step) in steps.iter().enumerate() {
        directions |= u32::from(flips.has(start.wrapping_add_signed(step))) << bit;
    }
    let mut cell = start;
    for _ in 0..flips.count() {
        let step = steps[directions.trailing_zeros() as usize % 8];
        cell = cell.wrapping_add_signed(step);
        line[end..end + 8].copy_from_slice(label(cell));
        end += 8 - usize::from(label(cell)[7]);
        let is_last = !flips.has(cell.wrapping_add_signed(step));
        directions &= directions - u32::from(is_last);
        cell = select_unpredictable(is_last, start, cell);
    }
    line[end] = b'\n';
    end + 1
}

/// `" r2c3"` for every square, padded to eight bytes. The last byte is the length of the padding.
const LABELS: &[[u8; 8]; 256] = &{
    let mut labels = [[b' '; 8]; 256];
    let mut index = 0;
    while index < 256 {
        let label = &mut labels[index];
        let end = put_coordinate(label, 1, b'r', index as u8 / 16);
        let end = put_coordinate(label, end, b'c', index as u8 % 16);
        label[7] = 8 - end as u8;
        index += 1;
    }
    labels
};

const fn put_coordinate(label: &mut [u8; 8], at: usize, letter: u8, value: u8) -> usize {
    let end = at + if value < 10 { 2 } else { 3 };
    label[at] = letter;
    label[at + 1] = b'1';
    label[end - 1] = b'0' + value % 10;
    end
}
