use std::path::Path;

use reversi_engine::GameRecord;
use reversi_formats::results::name;
use reversi_report::Misplay;

use super::claims::{self, Claim, square};
use super::text;

/// A game of a results.txt, up to its first wrong line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaultyGame {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The moves before that line, which are all legal.
    pub record: GameRecord,
    /// The board at that line, with what the line gets wrong.
    pub board: Misplay,
}

impl FaultyGame {
    /// The game whose first wrong line is `line` of `file`. There is none if that line stands between games, or gives
    /// a size.
    pub fn at(file: &Path, line: u64) -> Option<FaultyGame> {
        let (mut number, mut lines, mut wrong) = (0, Vec::new(), Claim::Empty);
        for read in text::lines(file).take_while(|read| read.number <= line) {
            if read.number == line {
                wrong = claims::read(&read.text).0;
            } else if read.text.starts_with("size") {
                (number, lines) = (number + 1, vec![read.text]);
            } else if !lines.is_empty() && !read.text.trim().is_empty() {
                lines.push(read.text);
            }
        }
        let mut before = lines.iter().map(|line| claims::read(line).0);
        let Some(Claim::Size(Some(size))) = before.next() else { return None };
        let mut record = GameRecord::new(size);
        for claim in before {
            match claim {
                Claim::Move(played) => record.play(square(played.place, size)?).ok()?,
                Claim::Count(..) => {}
                _ => return None,
            }
        }
        let position = *record.position();
        let board = match wrong {
            Claim::Move(played) if played.side == position.to_move() || record.is_over() => {
                let listed = played.flips.iter().filter_map(|&flip| square(flip, size)).collect();
                square(played.place, size).map(|square| Misplay::of_move(position, square, listed))
            }
            _ => None,
        };
        Some(FaultyGame { number, record, board: board.unwrap_or(Misplay::without_move(position)) })
    }

    /// Where the game stands, and the board as lines with ANSI colours.
    pub fn text(&self) -> String {
        let (number, moves) = (self.number, self.record.moves().len());
        let state = match self.record.is_over() {
            true => format!("which is over after move {moves}"),
            false => format!("move {}, with {} to move", moves + 1, name(self.record.position().to_move())),
        };
        format!("Game {number}, {state}:\n{}", self.board.text())
    }
}
