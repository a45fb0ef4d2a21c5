//! Says what each line of a transcript is, by its syntax.

use std::borrow::Cow;
use std::io::Read;

use reversi_engine::Position;

use super::line::Moves;
use super::table::CsvTable;
use crate::board::Boards;
use crate::games::draft::Draft;
use crate::games::field::Field;
use crate::games::limits::{LONGEST_TRANSCRIPT, too_long};
use crate::games::moves::{Word, is_number, is_result, words};
use crate::text::{Below, Window, folded, is_blank, is_padding, quote};

pub(super) enum Item {
    /// An empty line or a comment.
    Blank,
    /// Moves, which may begin a game or go on from the last.
    Moves(Moves),
    /// What can only begin a game: a board, a table's row, or a fault.
    Game(Box<Draft>),
    /// `Black: Ann`: the field, its name and its value.
    Field(Field, String, String),
    /// A line that is only a result.
    Result(String),
    /// Other text in a plain list, where it is not expected.
    Stray(String),
    /// A title, a table's header, or part of a message.
    Text,
}

#[derive(Debug, Default)]
pub(super) struct Scanner {
    table: Option<CsvTable>,
    boards: Boards,
    /// Whether the text is a plain list: one that begins with a game on one line, or with a heading for moves.
    is_list: Option<bool>,
}

impl Scanner {
    /// The next item, after the number of its first line.
    pub(super) fn next_item(&mut self, window: &mut Window<impl Read>) -> Option<(u64, Item)> {
        let (number, text) = (window.line(), window.ahead());
        let (line, mut below) = text.split_once('\n').map(|(line, rest)| (line, Below(rest)))?;
        let (item, length) = (self.scan(line, &mut below), text.len() - below.0.len());
        window.skip(length);
        Some((number, item))
    }

    /// What `line` is. Any other lines that it needs are taken from `below`.
    fn scan(&mut self, line: &str, below: &mut Below<'_>) -> Item {
        if is_blank(line) {
            return Item::Blank;
        }
        if line.len() > LONGEST_TRANSCRIPT {
            return Item::Game(Draft::faulty(too_long(LONGEST_TRANSCRIPT)).into());
        }
        let line = unwrapped(line, below);
        let length = below.0.len();
        let item = Moves::of_word(&line).map_or_else(|| self.scan_words(&line, below), Item::Moves);
        let is_game = matches!(item, Item::Moves(_) | Item::Game(_));
        self.is_list.get_or_insert_with(|| is_game && below.0.len() == length && !line.contains(": "));
        self.boards.pass((!is_game).then(|| folded(&line)).as_deref());
        item
    }

    fn scan_words(&mut self, written: &str, below: &mut Below<'_>) -> Item {
        let line = folded(written);
        let cells = self.table.as_mut().and_then(|table| table.cells(written, below)).unwrap_or_default();
        let in_cells = self.table.as_ref().and_then(|table| table.moves(&cells));
        let draft = match (self.boards.read(&line, below), in_cells) {
            (Some(Err(reason)), _) => Some(Draft::faulty(reason)),
            (Some(Ok(board)), Some(moves)) => Some(moves.into_draft(Some(board.position))),
            (Some(Ok(board)), None) => Some(after_board(board.position, &board.rest)),
            (None, moves) => moves.map(|moves| moves.into_draft(None)),
        };
        if let Some(mut draft) = draft {
            self.table.iter().for_each(|table| table.set_fields(&cells, &mut draft));
            return Item::Game(draft.into());
        }
        if let Some(field) = field(written) {
            return field;
        }
        let moves = Moves::find(&line);
        // A heading such as `p1` looks like a square.
        let is_header = |table: &CsvTable| {
            moves.is_none() || (table.has_moves() && !moves.iter().any(Moves::begins_game))
        };
        if let Some(table) = CsvTable::from_header(written).filter(is_header) {
            self.is_list.get_or_insert(table.has_moves() && table.width() == 1);
            self.table = Some(table).filter(|table| table.width() > 1).or(self.table.take());
            return Item::Text;
        }
        match (moves, self.table.as_ref().and_then(|table| table.misfit(written))) {
            (Some(moves), Some(doubt)) if !moves.is_sheet_row => {
                Item::Game(moves.into_doubtful_draft(doubt).into())
            }
            (Some(moves), _) => Item::Moves(moves),
            (None, _) => self.text(line.trim_matches(is_padding), cells.len(), below),
        }
    }

    /// A line without moves, which is a fault where moves were due: in a table's row, or in a list of single words.
    fn text(&self, text: &str, cells: usize, below: &Below<'_>) -> Item {
        let is_list = self.is_list == Some(true);
        let is_row = self.table.as_ref().is_some_and(|table| table.has_moves() && cells >= table.width());
        let is_total =
            ["total", "sum", "mean", "average"].iter().any(|word| text.to_lowercase().starts_with(word));
        let is_word = text.contains(char::is_alphabetic) && !text.contains([' ', ':']);
        let precedes_moves = || below.peek(0).is_some_and(|next| words(next).iter().any(Word::has_squares));
        if is_result(text) {
            Item::Result(text.to_owned())
        } else if !text.contains(char::is_alphanumeric) {
            Item::Text
        } else if (is_row && !is_total) || (is_list && is_word && precedes_moves()) {
            Item::Game(Draft::faulty(format!("expected moves such as f5d6c3, found {}", quote(text))).into())
        } else if is_list {
            Item::Stray(text.to_owned())
        } else {
            Item::Text
        }
    }
}

/// `Black: Ann` or `size = 6`, but not `Black: f5`, which is a move.
fn field(line: &str) -> Option<Item> {
    let (name, value) = line.split_once([':', '=', '：'])?;
    let value = value.trim_matches(is_padding);
    let field = match Field::named(name)? {
        Field::Name(side) if is_number(value) => Field::Discs(side),
        Field::Name(_) if value.contains(": ") || words(value).first().is_some_and(Word::has_squares) => {
            return None;
        }
        field => field,
    };
    Some(Item::Field(field, name.trim().to_owned(), value.to_owned()))
}

/// `line`, with the lines below it for as long as each was wrapped inside the name of a square.
fn unwrapped<'a>(line: &'a str, below: &mut Below<'_>) -> Cow<'a, str> {
    let mut line = Cow::from(line.trim_end());
    while line.len() < LONGEST_TRANSCRIPT
        && below.0.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit())
        && let Some(next) = below.peek(0).map(str::trim)
        && next.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && match line.as_bytes() {
            [.., b'0'..=b'9', b'A'..=b'z'] => true,
            // The break may part the digits of `a10`. Without such rows, a number below a game is its score.
            [.., b'0'..=b'9', b'A'..=b'z', b'1'] => !is_number(next) || line.contains("10"),
            _ => false,
        }
    {
        line.to_mut().push_str(next);
        below.skip(1);
    }
    line
}

/// The game that starts at a board. Answers after it, such as OBF's `g8:+18;`, are not moves.
fn after_board(start: Position, rest: &str) -> Draft {
    let is_answer = |item: &&str| {
        item.split_once(':').is_some_and(|(name, _)| {
            (2..=4).contains(&name.trim().len()) && !name.trim().starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let items = rest.split(['#', '%']).next().unwrap_or_default().split(';');
    let rest = items.filter(|item| !is_answer(item)).collect::<Vec<_>>().join(";");
    // One square beside a score is the best move, which is not played.
    let has_score = rest.split(is_padding).any(|word| word.parse::<f64>().is_ok() && !word.ends_with('.'));
    let moves = Moves::find(&rest).filter(|moves| !has_score || moves.steps.len() > 1).unwrap_or_default();
    moves.into_draft(Some(start))
}
