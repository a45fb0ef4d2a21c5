//! `include/mastermind_plugin.h` in Rust.

use super::{Host, growth};

pub const REPEATS: u32 = 1;
pub const NO_LEADING_ZERO: u32 = 2;

growth::growing! { Turn = "MastermindTurn" }

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Clue {
    pub guess: u64,
    pub hint: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Turn {
    pub struct_size: u32,
    pub length: u32,
    pub first_symbol: u32,
    pub symbol_count: u32,
    pub flags: u32,
    pub clue_count: u32,
    pub candidate_count: u32,
    pub code_count: u32,
    pub clues: *const Clue,
    pub candidates: *const u64,
    pub codes: *const u64,
    pub random_state: u64,
    pub score: Option<extern "C" fn(u64, u64) -> u32>,
    pub make_code: Option<unsafe extern "C" fn(*const u8, u32) -> u64>,
    pub host: *const Host,
}
