//! Which part of a line may hold moves.

use std::io::BufRead;

use reversi_engine::GameRecord;

use super::find::find;
use super::words::split_square;
use crate::board;
use crate::games::limits::LONGEST_GAME;
use crate::games::replay::play_on;
use crate::text::{Lookahead, is_padding};

/// `line` up to a `#`, unless that numbers something, as in `Game #3: f5d6`.
pub(super) fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let is_number =
        |&at: &usize| line[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && find(&line[..at]).is_none();
    // Only the first can be a label's.
    let first = marks.next();
    first.filter(|at| !is_number(at)).or_else(|| marks.next()).map_or(line, |at| &line[..at])
}

/// Joins lines that were wrapped inside a square's name.
pub(super) fn mend_split_squares(line: &mut String, input: &mut Lookahead<impl BufRead>) {
    let is_cut = |line: &str, next: &str| {
        let is_rest = next.starts_with(|c: char| c.is_ascii_digit())
            && next.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match line.as_bytes() {
            [.., b'0'..=b'9', b'A'..=b'z'] => is_rest,
            // The break may part the digits of `a10`. On a small board, a number below a game is its score.
            [.., b'0'..=b'9', b'A'..=b'z', b'1'] => {
                is_rest && (next.len() > 2 || line.contains(['i', 'I', '9']))
            }
            _ => false,
        }
    };
    while line.len() < LONGEST_GAME
        && let Some(next) = input.peek(0).map(str::trim).filter(|next| is_cut(line, next))
    {
        line.push_str(next);
        input.skip(1);
    }
}

/// The game that starts at a board. Scores after it, such as OBF's `g8:+18;`, are not moves.
pub(super) fn after_board(board: board::Board) -> Result<GameRecord, String> {
    let rest = board.rest.split(['#', '%']).next().unwrap_or_default();
    let is_answer = |item: &&str| {
        item.split_once(':').is_some_and(|(name, _)| {
            (2..=4).contains(&name.trim().len()) && !name.trim().starts_with(|c: char| c.is_ascii_digit())
        })
    };
    let rest = rest.split(';').filter(|item| !is_answer(item)).collect::<Vec<_>>().join(";");
    let moves = find(&rest).unwrap_or_default().text;
    // One square beside a score is the best move, which is not played.
    let has_score = rest.split(is_padding).any(|word| word.parse::<f64>().is_ok() && !word.ends_with('.'));
    let is_best_move = has_score && split_square(&moves).is_some_and(|(_, others)| others.is_empty());
    play_on(GameRecord::from_position(board.position), if is_best_move { "" } else { &moves })
}
