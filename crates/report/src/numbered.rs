//! A whole game on one board, as tournament players write it down: each disc has the number of its move, and the
//! colour that it had when it was placed.

use std::ops::RangeInclusive;

use reversi_engine::{GameRecord, Position, Side, Square};

use crate::board_pages::{INK, MARGIN, circle, grid, heading};
use crate::figure::{Figure, Paper};
use crate::notation::Notation;

pub(crate) struct Diagram {
    /// The discs that were there before the first numbered move.
    before: Position,
    moves: Vec<(usize, Side, Square)>,
    /// What the numbers mean, and who had to pass.
    key: String,
}

impl Diagram {
    pub(crate) fn new(game: &GameRecord, moves: &RangeInclusive<usize>) -> Diagram {
        let plies = Vec::from_iter((1..).zip(game.replay()).filter(|(number, _)| moves.contains(number)));
        let mut key = "Each disc has its move's number, and the colour that it was placed in.".to_owned();
        for side in Side::BOTH {
            let passes = plies.iter().filter(|(_, ply)| ply.after_pass && ply.side != side);
            let numbers = Vec::from_iter(passes.map(|(number, _)| number.to_string()));
            if !numbers.is_empty() {
                key += &format!(" {side} passes before {}.", numbers.join(", "));
            }
        }
        Diagram {
            before: plies.first().map_or(*game.start(), |(_, ply)| ply.before),
            moves: plies.iter().map(|&(number, ply)| (number, ply.side, ply.square)).collect(),
            key,
        }
    }

    /// The disc on a square, with its number if it has one.
    fn at(&self, square: Square) -> Option<(Side, Option<usize>)> {
        let placed =
            self.moves.iter().find(|made| made.2 == square).map(|&(number, side, _)| (side, Some(number)));
        placed.or(self.before.at(square).map(|side| (side, None)))
    }

    pub(crate) fn figure(&self, title: &str, outcome: &str, notation: Notation) -> Figure {
        let size = self.before.size();
        // An 8x8 board is 8 cm wide, which leaves most of a page for words.
        let side = (100 * size.get() as u32).clamp(600, 1400);
        let disc = |square: Square| {
            let (owner, number) = self.at(square)?;
            let (fill, ink) = if owner == Side::Black { (INK, "#fff") } else { ("#fff", INK) };
            let (row, column) = (square.row(), square.column());
            let disc =
                circle(row, column, &format!("r=\"44\" fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"3\""));
            let label = number.map(|number| {
                let size = if number < 100 { 48 } else { 40 };
                let (x, y) = (100 * column + 50, 100 * row + 50 + size * 7 / 20);
                format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\" font-size=\"{size}\" font-weight=\"bold\" fill=\"{ink}\">{number}</text>\n")
            });
            Some(disc + &label.unwrap_or_default())
        };
        let discs = String::from_iter(size.squares().iter().filter_map(disc));
        let (head, y) = heading(title, &[outcome, &self.key]);
        let (x, top) = ((Paper::Print.width() - side) / 2, y + 60);
        Figure::new(
            title,
            Paper::Print,
            top + side + MARGIN,
            &(head + &grid(size, (x, top), side, notation, "", &discs)),
        )
    }

    pub(crate) fn text(&self, notation: Notation) -> String {
        let size = self.before.size();
        let width = if size.cells() > 100 { 5 } else { 4 };
        let headings = Vec::from_iter((0..size.get()).map(|index| notation.headings(index)));
        let mut text = format!("{}\nX Black   O White\n\n   ", self.key);
        text.extend(headings.iter().map(|[_, column]| format!("{column:>width$}")));
        for square in size.squares() {
            if square.column() == 0 {
                text += &format!("\n{:>3}", headings[square.row()][0]);
            }
            let cell = self.at(square).map_or(".".into(), |(owner, number)| {
                format!(
                    "{}{}",
                    if owner == Side::Black { 'X' } else { 'O' },
                    number.map(|number| number.to_string()).unwrap_or_default()
                )
            });
            text += &format!("{cell:>width$}");
        }
        text + "\n"
    }
}
