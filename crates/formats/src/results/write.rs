use reversi_engine::bitboard::{Board, Rules, Search};
use reversi_engine::{GameRecord, Move, Side, SquareSet};

use super::line::{ROOM, write_move};
use super::{name, outcome};

/// Appends a finished game that began at the standard start. Put one empty line between two games.
pub fn write_game(game: &GameRecord, out: &mut Vec<u8>) {
    write_with_flips(game, &Vec::from_iter(game.replay().map(|ply| ply.flips)), out);
}

/// The same, for one who has the `flips` of each move already, as a referee may.
pub fn write_with_flips(game: &GameRecord, flips: &[SquareSet], out: &mut Vec<u8>) {
    out.extend_from_slice(b"size = ");
    write_number(game.size().get(), out);
    game.start().specialize(Moves { moves: game.moves(), flips, out });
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

/// The lines of a whole game's moves, in one visit to the kernel for its count of bits.
struct Moves<'a> {
    moves: &'a [Move],
    flips: &'a [SquareSet],
    out: &'a mut Vec<u8>,
}

impl Search for Moves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rules>(self, _: R, _: Board<R::Bits>) {
        let mut end = self.out.len();
        for (&Move { side, square }, flips) in self.moves.iter().zip(self.flips) {
            if self.out.len() < end + ROOM {
                self.out.resize(end + 4 * ROOM, 0);
            }
            end += write_move::<R::Bits>(side, square, flips, &mut self.out[end..]);
        }
        self.out.truncate(end);
    }
}
