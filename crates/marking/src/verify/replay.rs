//! Replays a game by the rules of a program that has certain slips. The board is a plain array, as a student's is.

use reversi_engine::Side;

use super::claims::{Claim, Game, Move, Place};
use super::slips::{Direction, Slip};

/// How much of a game a set of slips explains.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The lines before the first that a program with those slips would not write.
    pub(super) lines: usize,
    pub(super) is_whole: bool,
}

pub(super) fn fit(game: &Game, slips: &[Slip]) -> Fit {
    let Some(size) = game.size else { return Fit { lines: 0, is_whole: false } };
    let mut board = Board::start(size.get() as i32, slips);
    let mut lines = 0;
    while let Some(Claim::Move(played)) = game.claims.get(lines)
        && board.play(&as_meant(played, slips))
    {
        lines += 1;
    }
    let ending = &game.claims[lines..];
    let [Claim::Count(first, one), Claim::Count(second, other), ..] = *ending else {
        return Fit { lines, is_whole: false };
    };
    let counts = if first == Side::Black { [one, other] } else { [other, one] };
    // Each step of the ending counts as a line, so that undoing one of two slips there is a gain.
    let steps = [
        board.may_end(),
        first != second && board.fits_counts(counts),
        board.fits_winner(counts, &ending[2..]),
    ];
    let passed = steps.iter().take_while(|&&fits| fits).count();
    Fit { lines: lines + passed, is_whole: passed == steps.len() }
}

/// A move with its squares as the program means them.
pub(super) fn as_meant(played: &Move, slips: &[Slip]) -> Move {
    let base = i32::from(slips.contains(&Slip::FromOne));
    let from_zero = |(row, column): Place| (row - base, column - base);
    let is_swapped = slips.contains(&Slip::FlipsSwapped);
    let flip = |&(row, column): &Place| from_zero(if is_swapped { (column, row) } else { (row, column) });
    Move { side: played.side, place: from_zero(played.place), flips: played.flips.iter().map(flip).collect() }
}

struct Board<'a> {
    slips: &'a [Slip],
    size: i32,
    cells: Vec<Option<Side>>,
    to_move: Side,
}

impl Board<'_> {
    fn start(size: i32, slips: &[Slip]) -> Board<'_> {
        let side_if = |slip| {
            if slips.contains(&slip) || slips.contains(&Slip::NamesSwapped) {
                Side::White
            } else {
                Side::Black
            }
        };
        let (top_right, half) = (side_if(Slip::Mirrored), size / 2);
        let mut cells = vec![None; (size * size) as usize];
        for (row, column) in [(half - 1, half - 1), (half - 1, half), (half, half - 1), (half, half)] {
            cells[(row * size + column) as usize] =
                Some(if row == column { top_right.opponent() } else { top_right });
        }
        Board { slips, size, cells, to_move: side_if(Slip::SecondFirst) }
    }

    fn has(&self, slip: Slip) -> bool {
        self.slips.contains(&slip)
    }

    /// The index of a place that is on the board.
    fn cell(&self, (row, column): Place) -> Option<usize> {
        let is_inside = (0..self.size).contains(&row) && (0..self.size).contains(&column);
        is_inside.then(|| (row * self.size + column) as usize)
    }

    /// The same for a program whose runs may wrap.
    fn wrapped_cell(&self, (row, column): Place) -> Option<usize> {
        if self.has(Slip::WrapsToNextRow) {
            usize::try_from(row * self.size + column).ok().filter(|&cell| cell < self.cells.len())
        } else if self.has(Slip::WrapsToOtherSide) {
            self.cell((row.rem_euclid(self.size), column.rem_euclid(self.size)))
        } else {
            self.cell((row, column))
        }
    }

    /// The places from `from` outwards. A run that wraps may be longer than the board is wide.
    fn ray(&self, from: Place, direction: Direction) -> impl Iterator<Item = Place> + use<> {
        let (down, right) = direction.step();
        (1..=self.size * self.size).map(move |steps| (from.0 + steps * down, from.1 + steps * right))
    }

    /// The run that `side` closes by the true rules, unless the program overlooks it.
    fn seen_run(&self, side: Side, from: Place, direction: Direction) -> Vec<usize> {
        let is_seen = |&(row, column): &Place| {
            !(self.has(Slip::BlindToFirstEdges) && row.min(column) == 0
                || self.has(Slip::BlindToLastEdges) && row.max(column) == self.size - 1)
        };
        let cells = self.ray(from, direction).take_while(is_seen).map_while(|place| self.cell(place));
        if self.has(Slip::NeverFlips(direction)) { Vec::new() } else { self.closed_run(side, cells) }
    }

    fn closed_run(&self, side: Side, cells: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut run = Vec::new();
        for cell in cells {
            match self.cells[cell] {
                Some(owner) if owner == side => return run,
                Some(_) => run.push(cell),
                None => break,
            }
        }
        Vec::new()
    }

    /// The run that the program flips. Where a slip comes in several forms, the `listed` flips tell which it has.
    fn flipped_run(&self, side: Side, from: Place, direction: Direction, listed: &[usize]) -> Vec<usize> {
        let mut run = self.seen_run(side, from, direction);
        if self.has(Slip::OneDisc) {
            run.truncate(1);
        }
        if !run.is_empty() || self.has(Slip::NeverFlips(direction)) {
            return run;
        }
        let line = Vec::from_iter(self.ray(from, direction).map_while(|place| self.cell(place)));
        let is_opponents = |cell: &usize| self.cells[*cell] == Some(side.opponent());
        let open = line.iter().copied().take_while(is_opponents).count();
        let is_closed = match line.get(open) {
            None => self.has(Slip::EdgeClosesRun),
            Some(&next) => self.cells[next].is_none() && self.has(Slip::GapClosesRun),
        };
        if is_closed {
            return line[..open].to_vec();
        }
        if self.has(Slip::JumpsGaps) {
            let end = line.iter().position(|&cell| self.cells[cell] == Some(side)).unwrap_or(0);
            // Some programs look only where the first square is the opponent's, and some fill the gaps too.
            let is_flipped = |cell: &usize| listed.contains(cell) || open > 0 && is_opponents(cell);
            return line[..end].iter().copied().filter(is_flipped).collect();
        }
        if !self.has(Slip::WrapsToNextRow) && !self.has(Slip::WrapsToOtherSide) {
            return Vec::new();
        }
        // A program may test some edges and forget others.
        let wrapped =
            self.closed_run(side, self.ray(from, direction).map_while(|place| self.wrapped_cell(place)));
        if wrapped.iter().all(|cell| listed.contains(cell)) { wrapped } else { Vec::new() }
    }

    fn can_move(&self, side: Side) -> bool {
        let places = (0..self.size).flat_map(|row| (0..self.size).map(move |column| (row, column)));
        let mut empty = places.zip(&self.cells).filter(|(_, disc)| disc.is_none());
        empty.any(|(place, _)| {
            Direction::all().any(|direction| !self.seen_run(side, place, direction).is_empty())
        })
    }

    /// Makes a move, if the program would have written it so.
    fn play(&mut self, Move { side, place, flips }: &Move) -> bool {
        let Some(cell) = self.cell(*place) else { return false };
        let Some(mut listed): Option<Vec<_>> = flips.iter().map(|&flip| self.wrapped_cell(flip)).collect()
        else {
            return false;
        };
        let is_in_turn = *side == self.to_move || !self.can_move(self.to_move);
        if !is_in_turn || self.cells[cell].is_some() && !self.has(Slip::PlaysOnDiscs) {
            return false;
        }
        let runs = Direction::all()
            .map(|direction| (direction, self.flipped_run(*side, *place, direction, &listed)));
        let mut runs = Vec::from_iter(runs.filter(|(_, run)| !run.is_empty()));
        if self.has(Slip::OneDirection) {
            runs = Vec::from_iter(runs.into_iter().find(|(_, run)| listed.contains(&run[0])));
        }
        let written = runs.iter().filter(|(direction, _)| !self.has(Slip::NeverLists(*direction)));
        let mut written = Vec::from_iter(written.flat_map(|(_, run)| run).copied());
        written.sort_unstable();
        listed.sort_unstable();
        if listed != written
            || runs.is_empty() && !self.has(Slip::PlaysWithoutFlips) && !self.is_legal(*side, *place)
        {
            return false;
        }
        for cell in runs.into_iter().flat_map(|(_, run)| run).chain([cell]) {
            self.cells[cell] = Some(*side);
        }
        self.to_move = side.opponent();
        true
    }

    /// By the true rules. A program may find its moves with right code and flip with wrong code.
    fn is_legal(&self, side: Side, from: Place) -> bool {
        let cells = |direction| self.ray(from, direction).map_while(|place| self.cell(place));
        Direction::all().any(|direction| !self.closed_run(side, cells(direction)).is_empty())
    }

    fn may_end(&self) -> bool {
        let stuck = Side::BOTH.into_iter().filter(|&side| !self.can_move(side)).count();
        stuck == 2 || stuck == 1 && self.has(Slip::EndsAtPass)
    }

    fn counts(&self) -> [usize; 2] {
        Side::BOTH.map(|side| self.cells.iter().filter(|&&disc| disc == Some(side)).count())
    }

    fn fits_counts(&self, written: [usize; 2]) -> bool {
        let [black, white] = self.counts();
        if self.has(Slip::CountsSwapped) {
            written == [white, black]
        } else if self.has(Slip::CountsEmpties) {
            written[0] >= black
                && written[1] >= white
                && written[0].saturating_add(written[1]) == self.cells.len()
        } else {
            written == [black, white] || self.has(Slip::Counts)
        }
    }

    /// A winner that follows from wrong counts is no second slip.
    fn fits_winner(&self, written: [usize; 2], last_lines: &[Claim]) -> bool {
        let leader = |[black, white]: [usize; 2]| {
            (black != white).then_some(if black > white { Side::Black } else { Side::White })
        };
        [written, self.counts()].into_iter().map(leader).any(|leader| match *last_lines {
            [Claim::Winner(named)] => {
                named == leader || self.has(Slip::Winner) || leader.is_none() && self.has(Slip::TieIsWin)
            }
            [] => leader.is_none() && self.has(Slip::NoTieLine),
            _ => false,
        })
    }
}
