//! Access patterns: groups of five squares on 8x8, in which an empty square also says who may move there.
//!
//! The discs near a square do not show that, since a move can be made legal from the far side of the board.

use std::hint::black_box;

use reversi_engine::Size;

use crate::symmetry::Spot;

/// Each is drawn along the top edge: the corner, the edge's middle, and two groups further in.
const SHAPES: [[Spot; 5]; ACCESS_SHAPES] = [
    [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1)],
    [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5)],
    [(0, 2), (0, 3), (1, 1), (1, 2), (1, 3)],
    [(1, 2), (1, 3), (1, 4), (2, 2), (2, 3)],
];
pub(crate) const ACCESS_SHAPES: usize = 4;
/// Above every code, which is a number of five digits in base 6.
pub(super) const ACCESS_CODES: usize = 8192;

/// A code for each shape in each of the eight [symmetries](Size::moved).
pub(super) type AccessCodes = [u16; 8 * ACCESS_SHAPES];

/// A square's digit is 0 for the opponent's disc and 1 for the mover's. An empty one has 2, plus 1 if the opponent
/// may move there and 2 if the mover may.
#[inline(always)]
pub(super) fn access_codes(own: u64, empties: u64, moves: u64, replies: u64) -> AccessCodes {
    let mut codes = [0; 8 * ACCESS_SHAPES];
    // These are the digits' three bits, from the highest.
    for cells in [moves, empties & !moves, own | replies] {
        codes.iter_mut().for_each(|code| *code *= 2);
        for (row, byte) in PLACES.0.iter().zip(cells.to_le_bytes()) {
            codes.iter_mut().zip(&row[usize::from(byte)]).for_each(|(code, place)| *code += place);
        }
    }
    // Through memory the sums stay in vectors, and each code is then one load.
    black_box(codes)
}

/// By row and by a set of its squares, the sum of their place values in each code.
#[repr(align(64))]
struct Places([[AccessCodes; 256]; 8]);

const PLACES: &Places = &{
    let mut places = [[[0; 8 * ACCESS_SHAPES]; 256]; 8];
    let mut index = 0;
    while index < 8 * ACCESS_SHAPES * 5 {
        let (code, digit) = (index / 5, index % 5);
        let (row, column) = Size::STANDARD.moved(SHAPES[code / 8][digit], code % 8);
        let mut byte = 0;
        while byte < 256 {
            places[row][byte][code] += (byte >> column & 1) as u16 * 6_u16.pow(digit as u32);
            byte += 1;
        }
        index += 1;
    }
    Places(places)
};

#[cfg(test)]
mod tests {
    use reversi_engine::Rng;

    use super::*;

    #[test]
    fn the_codes_are_those_of_reading_square_by_square() {
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            let [own, empties, moves, replies] = [(); 4].map(|()| rng.next_u64());
            let (own, moves, replies) = (own & !empties, moves & empties, replies & empties);
            for (index, code) in access_codes(own, empties, moves, replies).into_iter().enumerate() {
                let digits = SHAPES[index / 8].map(|spot| {
                    let (row, column) = Size::STANDARD.moved(spot, index % 8);
                    let has = |cells: u64| (cells >> (8 * row + column) & 1) as u16;
                    has(own) + 2 * has(empties) + has(replies) + 2 * has(moves)
                });
                assert_eq!(code, digits.into_iter().rfold(0, |code, digit| 6 * code + digit));
            }
        }
    }
}
