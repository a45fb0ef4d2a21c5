//! Puts the lines of a text together into games.

use std::io::Read;

use reversi_engine::Size;

use super::line::Moves;
use super::scan::{Item, Scanner};
use crate::games::draft::Draft;
use crate::games::error::GameError;
use crate::games::field::Field;
use crate::games::moves::Step;
use crate::games::rules::{opens_game, play_from_start};
use crate::text::{Window, quote};

#[derive(Debug, Default)]
pub(crate) struct Parser {
    scanner: Scanner,
    /// The last game, to which the next lines may add.
    open: Option<OpenGame>,
}

#[derive(Debug)]
struct OpenGame {
    draft: Draft,
    /// Whether it is known to take several lines: it has done so, or is a score sheet.
    spans_lines: bool,
    /// Whether an empty line or a comment has come since its last line.
    is_apart: bool,
}

impl Parser {
    /// Reads up to the first line of the game after the next, since only that shows where the next ends.
    pub(crate) fn next_draft(&mut self, window: &mut Window<impl Read>, size: Option<Size>) -> Option<Draft> {
        // The fields that stand above the game to come.
        let mut above = Draft::default();
        while let Some((line, item)) = self.scanner.next_item(window) {
            let mut next = None;
            match (item, &mut self.open) {
                (Item::Game(draft), _) => next = Some(OpenGame::new(*draft, false)),
                (Item::Moves(moves), None) => next = Some(OpenGame::of(moves)),
                (Item::Moves(moves), Some(open)) => next = open.go_on(line, moves, size),
                (Item::Field(field, name, value), open) => {
                    let open = open.as_mut().filter(|open| !open.is_apart && above.fields.is_empty());
                    let owner = open.map(|open| &mut open.draft).filter(|open| open.get(field).is_none());
                    // Fields that no moves followed are not the next game's.
                    above.fields.retain(|(earlier, _)| *earlier != field);
                    owner.unwrap_or(&mut above).set(field, &name, &value);
                }
                (Item::Result(result), Some(open)) => open.draft.set(Field::Closing, "", &result),
                (Item::Stray(text), Some(open)) if open.draft.doubts.is_empty() => {
                    let doubt = format!("{} holds no moves, and is skipped", quote(&text));
                    open.draft.doubts.push(GameError::new(Some(line), doubt));
                }
                (Item::Blank, Some(open)) => open.is_apart = true,
                _ => {}
            }
            let Some(mut next) = next else { continue };
            next.draft = Draft { line: Some(line), ..with_fields(next.draft, std::mem::take(&mut above)) };
            if let Some(done) = self.open.replace(next) {
                return Some(done.draft);
            }
        }
        let mut last = self.open.take()?.draft;
        if let Some((_, value)) = above.fields.iter().find(|(field, _)| last.get(*field).is_some()) {
            let advice = "put each game's fields above its moves, or below them with no empty line between";
            last.doubts.push(GameError::new(None, format!("{} belongs to no game; {advice}", quote(value))));
        }
        Some(with_fields(last, above))
    }
}

fn with_fields(mut draft: Draft, from: Draft) -> Draft {
    draft.fields.extend(from.fields);
    Draft { fault: draft.fault.or(from.fault), ..draft }
}

impl OpenGame {
    const fn new(draft: Draft, spans_lines: bool) -> OpenGame {
        OpenGame { draft, spans_lines, is_apart: false }
    }

    fn of(moves: Moves) -> OpenGame {
        let is_sheet = moves.is_sheet_row;
        OpenGame::new(moves.into_draft(None), is_sheet)
    }

    /// Takes a line that can only go on from this game, or was meant to. Any other comes back as a new game.
    fn go_on(&mut self, line: u64, next: Moves, size: Option<Size>) -> Option<OpenGame> {
        let (steps, opens) = (&self.draft.moves, opens_game(next.game()));
        // In a list, the first square has nearly always been played in the game above, which saves replaying that.
        if opens && steps.contains(&next.steps[0]) {
            return Some(OpenGame::of(next));
        }
        let is_bare_board = self.draft.start.is_some() && steps.is_empty();
        let is_expected = !opens && (self.spans_lines || is_bare_board || next.is_sheet_row);
        let Some(so_far) = self.draft.play(steps, size).ok().filter(|_| self.draft.fault.is_none()) else {
            // The other lines of a damaged game are not games of their own.
            return (!is_expected || self.is_apart).then(|| OpenGame::of(next));
        };
        if so_far.is_over() {
            return next.steps.iter().any(|step| *step != Step::Pass).then(|| OpenGame::of(next));
        }
        let fits = next.steps[0].square().is_some_and(|square| so_far.legal_moves().contains(square));
        let longer = [steps, &next.steps[..]].concat();
        match (self.draft.play(&longer, size), play_from_start(next.game(), size).is_ok()) {
            (Ok(_), true) if self.is_apart || next.number == Some(1) => return Some(OpenGame::of(next)),
            (Ok(_), true) if !self.spans_lines => {
                let doubt = format!(
                    "this line is read as a new game, but may be the rest of the game on line {}; \
                     join the two lines, or put an empty line between them",
                    self.draft.line.unwrap_or(1)
                );
                return Some(OpenGame::new(next.into_doubtful_draft(doubt), false));
            }
            (Ok(_), _) => self.draft.moves = longer,
            (Err(reason), false) if is_expected || (fits && !next.begins_game()) => {
                self.draft.fault = Some(GameError::new(Some(line), reason));
            }
            (Err(_), _) => return Some(OpenGame::of(next)),
        }
        self.draft.set(Field::Closing, "", &next.result);
        (self.spans_lines, self.is_apart) = (true, false);
        None
    }
}
