//! Puts the lines of a text together into games.

use std::io::Read;

use reversi_engine::Size;

use super::line::Moves;
use super::scan::{Item, Scanner};
use crate::ReadError;
use crate::games::draft::Draft;
use crate::games::field::Field;
use crate::games::moves::Step;
use crate::games::rules::{opens_game, play_from_start};
use crate::text::{Below, Window, quote};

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
}

/// What a line of moves is to the game above it.
enum Link {
    NewGame,
    /// It could be either.
    Doubtful,
    GoesOn,
    /// It was meant to go on, but cannot, for this reason.
    Breaks(String),
    /// It belongs to a game to which it can add nothing.
    Redundant,
}

impl Parser {
    /// Reads up to the first line of the game after the next, since only that shows where the next ends.
    pub(crate) fn next_draft(
        &mut self,
        window: &mut Window<impl Read>,
        size: Option<Size>,
    ) -> Result<Option<Draft>, ReadError> {
        // Fields that stand above the game to come, and whether an empty line parts us from the open game.
        let (mut above, mut is_apart) = (Vec::new(), false);
        while let Some((line, item)) = self.next_item(window) {
            let (draft, spans_lines) = match (item, &mut self.open) {
                (Item::Game(draft), _) => (*draft, false),
                (Item::Moves(moves), open) => {
                    let link = open.as_ref().map_or(Link::NewGame, |open| open.link(&moves, is_apart, size));
                    let mut doubts = Vec::new();
                    match (link, open) {
                        (Link::Doubtful, Some(open)) => doubts.push((None, open.doubt())),
                        (link @ (Link::GoesOn | Link::Breaks(_) | Link::Redundant), Some(open)) => {
                            open.extend(line, moves, link);
                            is_apart = false;
                            continue;
                        }
                        _ => {}
                    }
                    let is_sheet = moves.is_sheet_row;
                    (Draft { doubts, ..moves.into_draft(None) }, is_sheet)
                }
                (other, open) => {
                    is_apart |= matches!(other, Item::Blank);
                    let open = open.as_mut().map(|open| &mut open.draft);
                    attach(line, other, open, is_apart, &mut above);
                    continue;
                }
            };
            let mut draft = Draft { line: Some(line), ..draft };
            above.drain(..).for_each(|(field, name, value)| draft.set(field, &name, &value));
            is_apart = false;
            if let Some(done) = self.open.replace(OpenGame { draft, spans_lines }) {
                return Ok(Some(done.draft));
            }
        }
        let Some(OpenGame { mut draft, .. }) = self.open.take() else {
            return window.finish().map(|()| None);
        };
        above.into_iter().for_each(|(field, name, value)| draft.set(field, &name, &value));
        Ok(Some(draft))
    }

    /// The next item, after the number of its line.
    fn next_item(&mut self, window: &mut Window<impl Read>) -> Option<(u64, Item)> {
        let (number, text) = (window.line(), window.ahead());
        let (line, rest) = text.split_once('\n')?;
        let mut below = Below(rest);
        let item = self.scanner.scan(line, &mut below);
        let length = text.len() - below.0.len();
        window.skip(length);
        Some((number, item))
    }
}

/// Gives a line without moves to its game. A field right below a game is that game's, unless it has one of the
/// kind. Any other waits `above` the next.
fn attach(
    line: u64,
    item: Item,
    open: Option<&mut Draft>,
    is_apart: bool,
    above: &mut Vec<(Field, String, String)>,
) {
    match (item, open) {
        (Item::Field(Field::Note, ..), _) => {}
        (Item::Field(field, name, value), Some(open))
            if !is_apart && above.is_empty() && open.get(field).is_none() =>
        {
            open.set(field, &name, &value);
        }
        (Item::Field(field, name, value), _) => {
            above.retain(|(other, ..)| *other != field);
            above.push((field, name, value));
        }
        (Item::Result(result), Some(open)) => open.set_closing(&result),
        (Item::Stray(text), Some(open)) if open.doubts.is_empty() => {
            open.doubts.push((Some(line), format!("{} holds no moves, and is skipped", quote(&text))));
        }
        _ => {}
    }
}

impl OpenGame {
    /// A line that can only begin a game does so, and one that can only go on from this game does that.
    fn link(&self, next: &Moves, is_apart: bool, size: Option<Size>) -> Link {
        let (steps, opens) = (&self.draft.moves, opens_game(next.game()));
        // In a list, the first square has nearly always been played in the game above, which saves replaying that.
        if opens && steps.contains(&next.steps[0]) {
            return Link::NewGame;
        }
        let is_bare_board = self.draft.start.is_some() && steps.is_empty();
        let is_expected = self.spans_lines || is_bare_board || next.is_sheet_row;
        let so_far = match self.draft.play(steps, size) {
            Ok(so_far) if self.draft.fault.is_none() => so_far,
            // The other lines of a damaged game are not games of their own.
            _ if is_expected && !opens && !is_apart => return Link::Redundant,
            _ => return Link::NewGame,
        };
        if so_far.is_over() {
            return if next.steps.iter().all(|step| *step == Step::Pass) {
                Link::Redundant
            } else {
                Link::NewGame
            };
        }
        let fits = next.steps[0].square().is_some_and(|square| so_far.legal_moves().contains(square));
        match (self.draft.play(&[steps, &next.steps[..]].concat(), size), play_from_start(next.game(), size))
        {
            (Ok(_), Ok(_)) if is_apart || next.number == Some(1) => Link::NewGame,
            (Ok(_), Ok(_)) if !self.spans_lines => Link::Doubtful,
            (Ok(_), _) => Link::GoesOn,
            (Err(reason), Err(_)) if !opens && (is_expected || (fits && !next.begins_game())) => {
                Link::Breaks(reason)
            }
            (Err(_), _) => Link::NewGame,
        }
    }

    fn extend(&mut self, line: u64, moves: Moves, link: Link) {
        self.spans_lines = true;
        self.draft.set_closing(&moves.result);
        match link {
            Link::Breaks(reason) => drop(self.draft.fault.get_or_insert((Some(line), reason))),
            Link::GoesOn => self.draft.moves.extend(moves.steps),
            _ => {}
        }
    }

    fn doubt(&self) -> String {
        format!(
            "this line is read as a new game, but may be the rest of the game on line {}; \
             join the two lines, or put an empty line between them",
            self.draft.line.unwrap_or(1)
        )
    }
}
