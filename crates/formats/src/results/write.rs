use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{GameRecord, Move, Side};

use super::line::{ROOM, write_move};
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
            if self.out.len() < end + ROOM {
                self.out.resize(end + 6 * ROOM, 0);
            }
            board = if side == mover { board } else { board.swapped() };
            let cell = R::Bits::cell(square);
            let flips = rules.flips(board, cell);
            end += write_move(side, square, flips, &mut self.out[end..]);
            (board, mover) = (board.after(cell, flips), side.opponent());
        }
        self.out.truncate(end);
    }
}
