//! A game told board by board: on a terminal, or as pages of a figure.

use std::ops::RangeInclusive;

use reversi_engine::{GameRecord, Side, SquareSet};
use reversi_formats::games::{Game, opening_name};

use crate::board_pages::{self, Frame, discs, score};
use crate::figure::Figure;
use crate::notation::Notation;
use crate::numbered::Diagram;
use crate::terminal::TerminalBoard;

/// The boards of a game: the start, then one after each move.
#[derive(Clone, Debug)]
pub struct Storyboard<'a> {
    game: &'a Game,
    moves: RangeInclusive<usize>,
    notation: Notation,
}

impl<'a> Storyboard<'a> {
    /// The boards after each of `moves`, where move 0 is the start. Moves that the game lacks are left out.
    pub const fn new(game: &'a Game, moves: RangeInclusive<usize>, notation: Notation) -> Storyboard<'a> {
        Storyboard { game, moves, notation }
    }

    /// The boards in a grid, on as many A4 pages as it takes to keep them legible.
    pub fn pages(&self) -> Vec<Figure> {
        board_pages::draw(&self.title(), &self.subtitle(), &self.frames(), self.notation)
    }

    /// The moves as one board of numbered discs.
    pub fn numbered(&self) -> Figure {
        Diagram::new(self.game.record(), &self.moves).figure(
            &self.title(),
            &outcome(self.game),
            self.notation,
        )
    }

    /// The same as plain text.
    pub fn numbered_text(&self) -> String {
        let diagram = Diagram::new(self.game.record(), &self.moves).text(self.notation);
        format!("{}\n{}\n{diagram}", self.title(), outcome(self.game))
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
        for row in frames.chunks(((columns + GAP) / width).max(1)) {
            let mut lines = vec![String::new(); size + 4];
            for frame in row {
                let board =
                    TerminalBoard::new(frame.position).with_move(frame.placed, frame.flips).to_string();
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
        outcome(self.game) + &opening.unwrap_or_default()
    }

    fn frames(&self) -> Vec<Frame> {
        let record = self.game.record();
        let frame = |number, heading, position, placed, flips| Frame {
            number,
            heading,
            score: score(&position),
            position,
            placed,
            flips,
        };
        let start = frame(0, "Start".to_owned(), *record.start(), None, SquareSet::EMPTY);
        let moves = (1..).zip(record.replay()).map(|(number, ply)| {
            let heading = format!("Move {number}: {} {}", ply.side, self.notation.name(ply.square));
            frame(number, heading, ply.after, Some(ply.square), ply.flips)
        });
        std::iter::once(start).chain(moves).filter(|frame| self.moves.contains(&frame.number)).collect()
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
