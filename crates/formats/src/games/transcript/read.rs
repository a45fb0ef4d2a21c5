//! Puts the lines of a text together into games.
//!
//! A line that can begin a game does so. One that cannot, but goes on from the game above it, is joined to that.

use std::io::BufRead;

use reversi_engine::{GameRecord, Side, Size};

use super::find::{Moves, find};
use super::line::{after_board, mend_split_squares, without_comment};
use super::table::{Row, Table};
use super::words::{has_square, split_square, starts_game, starts_standard_game};
use crate::games::error::GameError;
use crate::games::game::Game;
use crate::games::limits::{LONGEST_GAME, too_long};
use crate::games::outcome::Outcome;
use crate::games::replay::{play_on, replay};
use crate::text::{Lookahead, folded, is_blank, is_padding, quote};
use crate::{ReadError, board};

#[derive(Debug, Default)]
pub(crate) struct Parser {
    /// The last game, which the next line may continue.
    open: Option<Draft>,
    table: Option<Table>,
    /// Whether the text began with a game on one line, so that it is a plain list in which other lines are suspect.
    is_list: Option<bool>,
    /// The side that the last line without moves said is to move.
    announced: Option<Side>,
    /// Whether a board came without that, so that a side between two boards belongs to the upper one.
    has_sides_below: bool,
    /// Whether an empty line or a comment stands between the last game and here.
    is_apart: bool,
}

#[derive(Debug)]
struct Draft {
    line: u64,
    record: Result<GameRecord, GameError>,
    names: [String; 2],
    /// The result as the columns of a table give it.
    result_cells: Vec<String>,
    result: Option<String>,
    doubts: Vec<(u64, String)>,
    /// Whether it is known to take several lines.
    is_wrapped: bool,
}

impl Parser {
    pub(crate) fn next_game(
        &mut self,
        input: &mut Lookahead<impl BufRead>,
        size: Option<Size>,
    ) -> Result<Option<Result<Game, GameError>>, ReadError> {
        while let Some((number, line)) = input.take() {
            if is_blank(&line) {
                self.is_apart = true;
            } else if let Some(draft) = self.read_line(number, line, input, size) {
                (self.is_apart, self.announced) = (false, None);
                if let Some(done) = self.open.replace(draft) {
                    return Ok(Some(done.finish()));
                }
            }
        }
        match self.open.take() {
            Some(last) => Ok(Some(last.finish())),
            None => input.finish().map(|()| None),
        }
    }

    /// The game that begins on this line, if one does.
    fn read_line(
        &mut self,
        number: u64,
        mut line: String,
        input: &mut Lookahead<impl BufRead>,
        size: Option<Size>,
    ) -> Option<Draft> {
        if line.len() > LONGEST_GAME {
            return Some(Draft::new(number, Err(too_long())));
        }
        mend_split_squares(&mut line, input);
        let is_one_word = line.bytes().all(|byte| byte.is_ascii_alphanumeric());
        // Most lines of most files are nothing but a game.
        if is_one_word
            && starts_game(&line)
            && !self.may_go_on(&line)
            && let Ok(record) = replay(&line, size)
        {
            self.is_list.get_or_insert(true);
            return Some(Draft::new(number, Ok(record)));
        }
        let line = folded(&line);
        if let Some(board) = board::read(&line, input, self.announced.filter(|_| !self.has_sides_below)) {
            self.is_list.get_or_insert_with(|| board::parse_line(&line).is_some_and(|board| board.is_ok()));
            self.has_sides_below |= self.announced.is_none();
            return Some(Draft::new(number, board.and_then(after_board)));
        }
        if let Some(Row { moves, names, results }) = self.table.as_ref().and_then(|table| table.read(&line)) {
            return Some(Draft { names, result_cells: results, ..Draft::of(number, moves, size) });
        }
        match find(without_comment(&line)) {
            // A heading such as `p1` looks like a square.
            Some(moves) if moves.text.len() > 5 || Table::from_header(&line).is_none() => {
                self.is_list.get_or_insert(!line.contains(": "));
                self.read_moves(number, moves, size)
            }
            _ => self.read_prose(number, &line, input.peek(0).is_some_and(has_square)),
        }
    }

    /// Whether the first of `moves` could be the next of the open game.
    fn may_go_on(&self, moves: &str) -> bool {
        let next = split_square(moves.trim_start_matches("pass ")).map(|(square, _)| square);
        let record = self.open.as_ref().and_then(|open| open.record.as_ref().ok());
        record.zip(next).is_some_and(|(record, next)| record.legal_moves().contains(next))
    }

    fn read_moves(&mut self, number: u64, moves: Moves, size: Option<Size>) -> Option<Draft> {
        let (may_go_on, begins) = (self.may_go_on(&moves.text), starts_game(&moves.text));
        let (text, is_numbered) = (moves.text.clone(), moves.is_numbered);
        let fresh = Draft::of(number, moves, size);
        let Some(open) = &mut self.open else { return Some(fresh) };
        let Ok(record) = &open.record else {
            // The other lines of a damaged game are not games of their own.
            let is_rest = open.is_wrapped && !begins;
            return (!is_rest).then_some(fresh);
        };
        let is_board = record.moves().is_empty();
        let is_expected = !record.is_over() && (open.is_wrapped || is_board || is_numbered);
        match (play_on(record.clone(), &text), &fresh.record) {
            (Ok(_), Ok(_)) if self.is_apart => return Some(fresh),
            (Ok(_), Ok(_)) if !open.is_wrapped => {
                let doubt = format!(
                    "{} is read as a new game, but may be the rest of the game on line {}; \
                     join the two lines, or put an empty line between them",
                    quote(&text),
                    open.line
                );
                return Some(Draft { doubts: vec![(number, doubt)], ..fresh });
            }
            (Ok(longer), _) => open.record = Ok(longer),
            (Err(reason), Err(_))
                if !begins && (is_expected || (may_go_on && !starts_standard_game(&text))) =>
            {
                open.record = Err(GameError::new(Some(number), reason));
            }
            (Err(_), _) => return Some(fresh),
        }
        (open.is_wrapped, open.result, self.is_apart) = (true, fresh.result, false);
        None
    }

    /// A line without moves is a title, a table's header or part of a message, unless moves were due.
    fn read_prose(&mut self, number: u64, line: &str, precedes_moves: bool) -> Option<Draft> {
        let text = line.trim_matches(is_padding);
        let is_list = *self.is_list.get_or_insert(false);
        self.announced = board::side_of_line(line).or(self.announced);
        if let Some(table) = Table::from_header(line).filter(|_| !is_list) {
            self.table = Some(table);
            return None;
        }
        let is_word = text.contains(char::is_alphabetic) && !text.contains([' ', ':']);
        let is_row = self.table.as_ref().is_some_and(|table| {
            table.expects_moves(line) && (is_word || text.contains([',', ';', '\t', '|']))
        });
        if is_row || (is_list && is_word && precedes_moves) {
            return Some(Draft::new(
                number,
                Err(format!("expected moves such as f5d6c3, found {}", quote(text))),
            ));
        }
        let open = self.open.as_mut()?;
        if Outcome::read(text, Size::STANDARD).is_some() && open.is_wrapped {
            open.result = Some(text.to_owned());
        } else if is_list && open.doubts.is_empty() && text.contains(char::is_alphanumeric) {
            open.doubts.push((number, format!("{} holds no moves, and is skipped", quote(text))));
        }
        None
    }
}

impl Draft {
    fn new(line: u64, record: Result<GameRecord, String>) -> Draft {
        let record = record.map_err(|reason| GameError::new(Some(line), reason));
        Draft {
            line,
            record,
            names: Default::default(),
            result_cells: Vec::new(),
            result: None,
            doubts: Vec::new(),
            is_wrapped: false,
        }
    }

    fn of(line: u64, moves: Moves, size: Option<Size>) -> Draft {
        /// A damaged line of this many letters is likely to have been wrapped, and to go on below.
        const FULL_LINE: usize = 40;
        let record = replay(&moves.text, size).map_err(|reason| moves.two_games.unwrap_or(reason));
        let is_wrapped =
            moves.is_numbered || (record.is_err() && (FULL_LINE..=2 * FULL_LINE).contains(&moves.text.len()));
        Draft { result: moves.result, is_wrapped, ..Draft::new(line, record) }
    }

    fn finish(self) -> Result<Game, GameError> {
        let record = self.record?;
        let results: Vec<String> = self.result_cells.into_iter().chain(self.result).collect();
        let game = Game::new(record).on_line(Some(self.line)).with_names(&self.names).with_results(&results);
        Ok(self.doubts.into_iter().fold(game, |game, (line, doubt)| game.with_doubt(Some(line), doubt)))
    }
}
