//! A game in progress as one line of GGF, for engines.

use std::fmt::Write;

use reversi_engine::{Move, Position, Side, TimeControl};

/// The game with every forced pass written, even one that follows the last move.
pub(crate) fn write(start: Position, moves: &[Move], time: TimeControl) -> String {
    let size = start.size();
    let seconds = time.limit().map_or(0, |limit| limit.as_secs());
    let board = start.to_string().replace('X', "*");
    let mut text = format!(
        "(;GM[Othello]PC[Reversi Lab]PB[black]PW[white]RE[?]TI[{}:{:02}]TY[{size}]BO[{size} {board}]",
        seconds / 60,
        seconds % 60
    );
    let mut position = start;
    let mut moves = moves.iter();
    while !position.is_over() {
        let letter = if position.to_move() == Side::Black { 'B' } else { 'W' };
        if position.legal_moves().is_empty() {
            let _ = write!(text, "{letter}[PA]");
            position = position.pass();
        } else if let Some(next) = moves.next() {
            let _ = write!(text, "{letter}[{}]", next.square.algebraic().to_uppercase());
            position = position.after(next.square);
        } else {
            break;
        }
    }
    text + ";)"
}
