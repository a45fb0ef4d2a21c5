//! `include/reversi_plugin.h` in Rust. The header documents every item, and a test compares the layouts.

#![allow(missing_docs)]

mod convert;
mod growth;
pub mod mastermind;
mod option;

use std::ffi::{c_char, c_void};

pub use convert::{c_string, size_bits, sizes, slice, text};
pub use growth::{Growing, read};
pub use option::{declaration, option_kind};
/// It is laid out as `ReversiMove`, so a history crosses without a copy.
pub use reversi_engine::Move;

pub const VERSION: u32 = 1;

pub const OK: i32 = 0;
pub const FAILED: i32 = -1;
pub const CRASHED: i32 = -2;

pub const MAX_SQUARES: usize = 256;

growth::growing! {
    Thought = "ReversiThought",
    Host = "ReversiHost",
    Setup = "ReversiSetup",
    Game = "ReversiGame",
    Turn = "ReversiTurn",
    AgentOption = "ReversiOption",
    Agent = "ReversiAgent",
    Plugin = "ReversiPlugin",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub discs: [[u64; 4]; 2],
    pub size: u32,
    pub to_move: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Thought {
    pub struct_size: u32,
    pub flags: u32,
    pub score: f64,
    pub nodes: u64,
    pub depth: u32,
    pub line_length: u32,
    pub line: *const u8,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Host {
    pub struct_size: u32,
    pub context: *const c_void,
    pub explain: Option<unsafe extern "C" fn(*const Host, *const c_char)>,
    pub report: Option<unsafe extern "C" fn(*const Host, *const Thought)>,
    pub should_stop: Option<unsafe extern "C" fn(*const Host) -> i32>,
    pub is_cancelled: Option<unsafe extern "C" fn(*const Host) -> i32>,
    pub legal_moves: Option<unsafe extern "C" fn(*const Position, *mut u8) -> u32>,
    pub flips: Option<unsafe extern "C" fn(*const Position, u8, *mut u8) -> u32>,
    pub play: Option<unsafe extern "C" fn(*mut Position, u8) -> u32>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Value {
    pub text: *const c_char,
    pub number: f64,
    pub integer: i64,
    pub given: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Setup {
    pub struct_size: u32,
    pub value_count: u32,
    pub values: *const Value,
    pub agent: *const Agent,
    pub host: *const Host,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Game {
    pub struct_size: u32,
    pub size: u32,
    pub side: u32,
    pub seed: u64,
    pub host: *const Host,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Turn {
    pub struct_size: u32,
    pub move_count: u32,
    pub moves: *const u8,
    pub move_set: [u64; 4],
    pub position: Position,
    pub start: Position,
    pub history: *const Move,
    pub history_length: u32,
    pub time_kind: u32,
    pub time_limit_ns: u64,
    pub increment_ns: u64,
    pub budget_ns: u64,
    pub seed: u64,
    pub random_state: u64,
    pub host: *const Host,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AgentOption {
    pub struct_size: u32,
    pub kind: u32,
    pub name: *const c_char,
    pub help: *const c_char,
    pub default_text: *const c_char,
    pub allowed: *const c_char,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Agent {
    pub struct_size: u32,
    pub sizes: u32,
    pub name: *const c_char,
    pub summary: *const c_char,
    pub options: *const *const AgentOption,
    pub option_count: u32,
    pub data: *const c_void,
    pub choose: Option<unsafe extern "C" fn(*mut c_void, *mut Turn) -> i32>,
    pub create: Option<unsafe extern "C" fn(*const Setup, *mut *mut c_void) -> i32>,
    pub new_game: Option<unsafe extern "C" fn(*mut c_void, *const Game) -> i32>,
    pub destroy: Option<unsafe extern "C" fn(*mut c_void)>,
    pub guess: Option<unsafe extern "C" fn(*mut c_void, *mut mastermind::Turn, *mut u64) -> i32>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Plugin {
    pub struct_size: u32,
    pub abi_version: u32,
    pub agents: *const *const Agent,
    pub agent_count: u32,
}
