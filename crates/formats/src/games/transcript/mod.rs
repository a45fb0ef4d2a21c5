//! Moves and boards in plain text: lists, tables and messages.
//!
//! [`scan`] says what each line is, with [`line`] for its moves and [`table`] for its cells. [`read`] then puts
//! the lines together into games.

mod line;
mod read;
mod scan;
mod table;

use reversi_engine::GameRecord;

pub(super) use self::read::Parser;
use super::rules::moves_tell_start;

pub(super) fn write(game: &GameRecord, out: &mut Vec<u8>) {
    let moves = game.transcript();
    let line = if moves_tell_start(game) { moves } else { format!("{} {moves}", game.start()) };
    out.extend_from_slice(line.trim_end().as_bytes());
    out.push(b'\n');
}
