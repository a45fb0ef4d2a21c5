//! A game told board by board: on a terminal, or as pages of a figure.

use std::ops::RangeInclusive;

use reversi_engine::{GameRecord, Side};
use reversi_formats::games::{Game, opening_name};

use crate::board_pages::{self, Frame, discs, score};
use crate::figure::Figure;
use crate::marks::{Marks, Misplay};
use crate::notation::Notation;
use crate::numbered::Diagram;
use crate::terminal::TerminalBoard;

/// The boards of a game: the start, then one after each move.
#[derive(Clone, Debug)]
pub struct Storyboard<'a> {
    game: &'a Game,
    moves: RangeInclusive<usize>,
    notation: Notation,
    /// The wrong line at which the game stops, and what is wrong with it.
    fault: Option<(Misplay, &'a str)>,
}

impl<'a> Storyboard<'a> {
    /// The boards after each of `moves`, where move 0 is the start. Moves that the game lacks are left out.
    pub const fn new(game: &'a Game, moves: RangeInclusive<usize>, notation: Notation) -> Storyboard<'a> {
        Storyboard { game, moves, notation, fault: None }
    }

    /// Ends the game at a wrong line, whose board counts as one more move. `reason` stands in place of the result.
    #[must_use]
    pub fn with_fault(self, board: Misplay, reason: &'a str) -> Storyboard<'a> {
        Storyboard { fault: Some((board, reason)), ..self }
    }

    /// The boards in a grid, on as many A4 pages as it takes to keep them legible.
    pub fn pages(&self) -> Vec<Figure> {
        board_pages::draw(&self.title(), &self.subtitle(), &self.frames(), self.notation)
    }

    /// The moves as one board of numbered discs.
    pub fn numbered(&self) -> Figure {
        Diagram::new(self.game.record(), &self.moves).figure(&self.title(), &self.ending(), self.notation)
    }

    /// The same as plain text.
    pub fn numbered_text(&self) -> String {
        let diagram = Diagram::new(self.game.record(), &self.moves).text(self.notation);
        format!("{}\n{}\n{diagram}", self.title(), self.ending())
    }

    /// The boards as text with ANSI colours, side by side where `columns` leave room.
    pub fn text(&self, columns: usize) -> String {
        const GAP: usize = 3;
        let (frames, size) = (self.frames(), self.game.record().size().get());
        let board_width = TerminalBoard::width(self.game.record().size());
        let width = frames
            .iter()
            .map(|frame| frame.heading.len().max(frame.score.len()))
            .fold(board_width, usize::max)
            + GAP;
        let mut text = format!(
            "{}\n{}\nX Black   O White   [ ] new disc   ( ) flipped\n",
            self.title(),
            self.subtitle()
        );
        let key = self.fault_frame().and(self.fault).map(|(board, _)| board.key()).unwrap_or_default();
        if !key.is_empty() {
            text += &format!("At the wrong line:{key}\n");
        }
        for row in frames.chunks(((columns + GAP) / width).max(1)) {
            let mut lines = vec![String::new(); size + 4];
            for frame in row {
                let board = TerminalBoard::new(frame.position).with_marks(frame.marks).to_string();
                let block = [frame.heading.as_str(), &frame.score].into_iter().chain(board.lines());
                for (line, part) in lines.iter_mut().zip(block) {
                    let visible = anstream::adapter::strip_str(part).map(str::len).sum();
                    line.extend([part, &" ".repeat(width.saturating_sub(visible))]);
                }
            }
            text.push('\n');
            text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
        }
        text
    }

    fn title(&self) -> String {
        let [black, white] = Side::BOTH.map(|side| self.game.name_or_label(side));
        let size = self.game.record().size();
        format!("Game {}, {size}x{size}: {black} (Black) against {white} (White)", self.game.number())
    }

    fn subtitle(&self) -> String {
        let opening = opening_name(self.game.record(), usize::MAX).map(|name| format!(" Opening: {name}."));
        self.ending() + &opening.unwrap_or_default()
    }

    fn ending(&self) -> String {
        self.fault.map_or_else(|| outcome(self.game), |(_, reason)| reason.to_owned())
    }

    /// The board of the wrong line, if there is one among the moves that are shown.
    fn fault_frame(&self) -> Option<Frame> {
        let (Misplay { position, marks }, _) = self.fault?;
        let (record, heading) = (self.game.record(), "The wrong line".to_owned());
        let score =
            if record.is_over() { score(&position) } else { format!("{} to move", position.to_move()) };
        let number = record.moves().len() + 1;
        self.moves.contains(&number).then_some(Frame { number, heading, score, position, marks })
    }

    fn frames(&self) -> Vec<Frame> {
        let record = self.game.record();
        let frame = |number, heading, position, marks| Frame {
            number,
            heading,
            score: score(&position),
            position,
            marks,
        };
        let start = frame(0, "Start".to_owned(), *record.start(), Marks::NONE);
        let moves = (1..).zip(record.replay()).map(|(number, ply)| {
            let heading = format!("Move {number}: {} {}", ply.side, self.notation.name(ply.square));
            frame(number, heading, ply.after, Marks::of_move(Some(ply.square), ply.flips))
        });
        let shown = std::iter::once(start).chain(moves).filter(|frame| self.moves.contains(&frame.number));
        shown.chain(self.fault_frame()).collect()
    }
}

/// How a game ended, in a sentence.
fn outcome(game: &Game) -> String {
    let record: &GameRecord = game.record();
    let (discs, moves) =
        (discs(record.position()), crate::words::counted(record.moves().len() as u64, "move"));
    let stop = if record.is_over() { "Ended" } else { "Stopped" };
    match (game.outcome_off_board().map(|outcome| (outcome, outcome.winner())), record.winner()) {
        (Some((outcome, Some(side))), _) => {
            format!(
                "{stop} at {discs} after {moves}, and recorded as a win for {} ({outcome}).",
                game.name_or_label(side)
            )
        }
        (Some((outcome, None)), _) => format!("{stop} at {discs} after {moves}, and recorded as {outcome}."),
        (None, Some(side)) => format!("{} ({side}) wins: {discs} after {moves}.", game.name_or_label(side)),
        (None, None) if record.is_over() => format!("A draw: {discs} after {moves}."),
        (None, None) => format!("Unfinished: {discs} after {moves}."),
    }
}
