//! Boards as programs print them.

pub(crate) mod fen;
