//! The rules on a plain array, written for clarity alone.

use reversi_engine::{Position, Side, Square, SquareSet};

pub(crate) struct Naive {
    cells: Vec<Vec<Option<Side>>>,
    pub(crate) to_move: Side,
}

impl Naive {
    pub(crate) fn of(position: &Position) -> Naive {
        let size = position.size().get();
        let row = |row| (0..size).map(|column| position.at(Square::new(row, column).unwrap())).collect();
        Naive { cells: (0..size).map(row).collect(), to_move: position.to_move() }
    }

    fn at(&self, row: i32, column: i32) -> Option<Side> {
        *self.cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        let size = self.cells.len();
        (0..size * size).map(move |index| Square::new(index / size, index % size).unwrap())
    }

    pub(crate) fn discs(&self, side: Side) -> SquareSet {
        self.squares().filter(|square| self.cells[square.row()][square.column()] == Some(side)).collect()
    }

    pub(crate) fn flips(&self, square: Square) -> SquareSet {
        let mut flips = Vec::new();
        if self.cells[square.row()][square.column()].is_some() {
            return SquareSet::EMPTY;
        }
        for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
            let (mut row, mut column) = (square.row() as i32 + down, square.column() as i32 + right);
            let mut run = Vec::new();
            while self.at(row, column) == Some(self.to_move.opponent()) {
                run.push(Square::new(row as usize, column as usize).unwrap());
                (row, column) = (row + down, column + right);
            }
            if self.at(row, column) == Some(self.to_move) {
                flips.extend(run);
            }
        }
        flips.into_iter().collect()
    }

    pub(crate) fn moves(&self) -> SquareSet {
        self.squares().filter(|&square| !self.flips(square).is_empty()).collect()
    }

    pub(crate) fn play(&mut self, square: Square) {
        for changed in self.flips(square).iter().chain([square]) {
            self.cells[changed.row()][changed.column()] = Some(self.to_move);
        }
        self.to_move = self.to_move.opponent();
    }
}
