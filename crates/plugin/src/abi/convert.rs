//! Between the engine's types and the ABI's, for both sides of it.

use std::ffi::{CStr, CString, c_char};
use std::time::Duration;

use reversi_engine::{self as engine, Side, Size, Square, SquareSet, TimeControl};

use super::{MAX_SQUARES, Position, Thought, Turn};

impl Position {
    #[inline]
    pub fn new(position: &engine::Position) -> Position {
        Position {
            discs: Side::BOTH.map(|side| position.discs(side).words()),
            size: position.size().get() as u32,
            to_move: position.to_move().index() as u32,
        }
    }

    /// `None` if the fields make no position.
    #[inline]
    pub fn read(&self) -> Option<engine::Position> {
        let size = *Size::ALL.iter().find(|size| size.get() == self.size as usize)?;
        let [black, white] = self.discs.map(SquareSet::from_words);
        engine::Position::new(size, black, white, *Side::BOTH.get(self.to_move as usize)?)
    }
}

impl Turn {
    /// `time_kind`, `time_limit_ns` and `increment_ns`.
    #[inline]
    pub fn time_fields(time: TimeControl) -> (u32, u64, u64) {
        let nanoseconds = |time: Duration| time.as_nanos().try_into().unwrap_or(u64::MAX);
        match time {
            TimeControl::Clock { remaining, increment } => {
                (2, nanoseconds(remaining), nanoseconds(increment))
            }
            other => other.limit().map_or((0, 0, 0), |limit| (1, nanoseconds(limit), 0)),
        }
    }

    #[inline]
    pub fn time_control(kind: u32, limit: u64, increment: u64) -> TimeControl {
        match kind {
            0 => TimeControl::Unlimited,
            2 => TimeControl::Clock {
                remaining: Duration::from_nanos(limit),
                increment: Duration::from_nanos(increment),
            },
            _ => TimeControl::PerMove(Duration::from_nanos(limit)),
        }
    }
}

const HAS_SCORE: u32 = 1;
const HAS_DEPTH: u32 = 2;
const HAS_NODES: u32 = 4;
const IS_EXACT: u32 = 8;

impl Thought {
    /// The result points into `thought`.
    pub fn new(thought: &engine::Thought) -> Thought {
        let flag = |flag: u32, is_set: bool| if is_set { flag } else { 0 };
        Thought {
            struct_size: size_of::<Thought>() as u32,
            flags: flag(HAS_SCORE, thought.score.is_some())
                | flag(HAS_DEPTH, thought.depth.is_some())
                | flag(HAS_NODES, thought.nodes.is_some())
                | flag(IS_EXACT, thought.exact),
            score: thought.score.unwrap_or_default(),
            nodes: thought.nodes.unwrap_or_default(),
            depth: thought.depth.unwrap_or_default(),
            line_length: thought.line.len().min(MAX_SQUARES) as u32,
            line: thought.line.as_ptr().cast(),
        }
    }

    /// The thought with the squares that `line` points to.
    pub fn read(&self, line: &[u8]) -> engine::Thought {
        let has = |flag: u32| self.flags & flag != 0;
        let mut thought = engine::Thought::default();
        thought.score = (has(HAS_SCORE) && self.score.is_finite()).then_some(self.score);
        thought.depth = has(HAS_DEPTH).then_some(self.depth);
        thought.nodes = has(HAS_NODES).then_some(self.nodes);
        thought.exact = has(IS_EXACT);
        thought.line = line.iter().take(MAX_SQUARES).map(|&index| Square::from_index(index)).collect();
        thought
    }
}

pub fn size_bits(sizes: &[Size]) -> u32 {
    sizes.iter().map(|size| 1 << size.get()).sum()
}

/// `None` if a bit stands for no size.
pub fn sizes(bits: u32) -> Option<Vec<Size>> {
    let sizes = Size::ALL.into_iter().filter(|size| bits == 0 || bits >> size.get() & 1 == 1);
    (bits & !size_bits(&Size::ALL) == 0).then(|| sizes.collect())
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// A copy of a C string, or `None` for null.
///
/// # Safety
/// `pointer` is null or a string that ends with a zero byte.
pub unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

/// A C array, of which null is an empty one.
///
/// # Safety
/// `pointer` is null or the first of `length` items that outlive `'a`.
#[inline]
pub unsafe fn slice<'a, T>(pointer: *const T, length: u32) -> &'a [T] {
    // SAFETY: the caller's promise.
    if pointer.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(pointer, length as usize) } }
}
