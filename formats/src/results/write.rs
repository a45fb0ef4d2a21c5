use reversi_engine::{GameRecord, Side, Square, SquareSet};

use super::{name, outcome};

/// Appends a finished game that began at the standard start. Put one empty line between two games.
pub fn write_game(game: &GameRecord, out: &mut Vec<u8>) {
    out.extend_from_slice(b"size = ");
    write_number(game.size().get(), out);
    for ply in game.replay() {
        write_move(ply.side, ply.square, ply.flips, out);
    }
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

/// Up, left, right, down, up-left, up-right, down-left and down-right, as steps between square indices.
///
/// A step off the board wraps round to the far edge. A disc there has nothing behind it, so it is never flipped.
const DIRECTIONS: [i8; 8] = [-16, -1, 1, 16, -17, -15, 15, 17];

#[inline(always)]
pub(super) fn write_move(side: Side, square: Square, flips: SquareSet, out: &mut Vec<u8>) {
    let flipped = |index: u8| flips.contains(Square::from_index(index));
    let start = square.index() as u8;
    write_label(&LABELS[usize::from(start)][1..], out);
    out.extend_from_slice(if side == Side::Black { b" alg1," } else { b" alg2," });
    // Finding the directions without a branch spares the processor eight guesses a move.
    let mut directions = 0_u8;
    for (bit, step) in DIRECTIONS.into_iter().enumerate() {
        directions |= u8::from(flipped(start.wrapping_add_signed(step))) << bit;
    }
    let mut index = start;
    while directions != 0 {
        let step = DIRECTIONS[directions.trailing_zeros() as usize];
        index = index.wrapping_add_signed(step);
        write_label(&LABELS[usize::from(index)], out);
        let is_last = !flipped(index.wrapping_add_signed(step));
        directions &= directions - u8::from(is_last);
        index = if is_last { start } else { index };
    }
    out.push(b'\n');
}

/// Copies a fixed number of bytes and then drops the padding, which is faster than a copy of varying length.
#[inline(always)]
fn write_label(label: &[u8], out: &mut Vec<u8>) {
    let padding = usize::from(label[label.len() - 1]);
    out.extend_from_slice(label);
    out.truncate(out.len() - padding);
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
