//! Moves and boards in plain text: lists, tables and messages.
//!
//! [`words`] cuts a line into words, [`find`] picks the moves among them, [`table`] knows a table's columns, and
//! [`read`] puts lines together into games.

mod find;
mod line;
mod read;
mod table;
mod words;

use reversi_engine::GameRecord;

pub(super) use self::find::only_moves;
pub(super) use self::read::Parser;
pub(crate) use self::words::{has_square, is_pass};
use super::replay::moves_tell_start;

pub(super) fn write(game: &GameRecord, out: &mut Vec<u8>) {
    let moves = game.transcript();
    let line = if moves_tell_start(game) { moves } else { format!("{} {moves}", game.start()) };
    out.extend_from_slice(line.trim_end().as_bytes());
    out.push(b'\n');
}
