//! The `ReversiHost` that a library calls back during one call. Its callers keep the promises of the header.

use std::cell::Cell;
use std::ffi::c_char;

use reversi_engine::{FaultKind, PlayerError, Square, SquareSet, Thought, Turn};
use reversi_plugin::abi;

use crate::lines::paragraph;

/// What a library leaves behind in one call.
#[derive(Default)]
pub(super) struct Call<'a> {
    turn: Option<&'a Turn<'a>>,
    message: Cell<Option<String>>,
    thought: Cell<Option<Thought>>,
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn during(turn: &'a Turn<'a>) -> Call<'a> {
        Call { turn: Some(turn), ..Call::default() }
    }

    /// The result points to `self`, and must not outlive it.
    #[inline]
    pub(super) fn host(&self) -> abi::Host {
        abi::Host {
            struct_size: size_of::<abi::Host>() as u32,
            context: std::ptr::from_ref(self).cast(),
            explain: Some(explain),
            report: Some(report),
            should_stop: Some(should_stop),
            is_cancelled: Some(is_cancelled),
            legal_moves: Some(legal_moves),
            flips: Some(flips),
            play: Some(play),
        }
    }

    /// The error behind a status that is not a success.
    #[cold]
    pub(super) fn failure(&self, function: &str, status: i32) -> PlayerError {
        let kind = if status == abi::CRASHED { FaultKind::Crash } else { FaultKind::Error };
        let message = self
            .message
            .take()
            .unwrap_or_else(|| format!("its {function} returned {status} and gave no reason"));
        PlayerError::with_kind(kind, paragraph(&message))
    }

    #[inline]
    pub(super) fn into_thought(self) -> Option<Thought> {
        self.thought.into_inner()
    }
}

/// # Safety
/// `host` came from [`Call::host`], and the call has not returned.
unsafe fn call<'a>(host: *const abi::Host) -> &'a Call<'a> {
    // SAFETY: the caller's promise.
    unsafe { &*(*host).context.cast() }
}

unsafe extern "C" fn explain(host: *const abi::Host, message: *const c_char) {
    // SAFETY: only one thread at a time reaches the cell, and the message is null or a string.
    unsafe { call(host).message.set(abi::text(message)) };
}

unsafe extern "C" fn report(host: *const abi::Host, thought: *const abi::Thought) {
    // SAFETY: only one thread at a time reaches the cell, and the thought is valid until we return.
    unsafe {
        let Ok(thought) = super::sized(thought) else { return };
        let thought = thought.read(abi::slice(thought.line, thought.line_length));
        call(host).turn.inspect(|turn| turn.announce(&thought));
        call(host).thought.set(Some(thought));
    }
}

unsafe extern "C" fn should_stop(host: *const abi::Host) -> i32 {
    // SAFETY: any thread may read the turn, which is `Sync`.
    unsafe { call(host) }.turn.is_some_and(Turn::should_stop).into()
}

unsafe extern "C" fn is_cancelled(host: *const abi::Host) -> i32 {
    // SAFETY: any thread may read the turn, which is `Sync`.
    unsafe { call(host) }.turn.is_some_and(Turn::is_cancelled).into()
}

/// # Safety
/// `list` is null or has room for `squares`.
#[inline]
pub(super) unsafe fn write_list(squares: SquareSet, list: *mut u8) -> u32 {
    if list.is_null() {
        return squares.len() as u32;
    }
    let mut count = 0;
    // Word by word, the bits stay in a register, which the set's own iterator cannot promise.
    for (first, mut bits) in [0, 64, 128, 192].into_iter().zip(squares.words()) {
        while bits != 0 {
            // SAFETY: the caller's promise.
            unsafe { list.add(count).write(first + bits.trailing_zeros() as u8) };
            (count, bits) = (count + 1, bits & (bits - 1));
        }
    }
    count as u32
}

unsafe extern "C" fn legal_moves(position: *const abi::Position, list: *mut u8) -> u32 {
    // SAFETY: the position is readable, and the list is null or long enough.
    unsafe { (*position).read().map_or(0, |position| write_list(position.legal_moves(), list)) }
}

unsafe extern "C" fn flips(position: *const abi::Position, square: u8, list: *mut u8) -> u32 {
    // SAFETY: the position is readable, and the list is null or long enough.
    unsafe {
        (*position).read().map_or(0, |position| write_list(position.flips(Square::from_index(square)), list))
    }
}

unsafe extern "C" fn play(position: *mut abi::Position, square: u8) -> u32 {
    // SAFETY: the position is the caller's to change.
    let position = unsafe { &mut *position };
    let Some(before) = position.read() else { return 0 };
    let Ok(after) = before.try_after(Square::from_index(square)) else { return 0 };
    *position = abi::Position::new(&after);
    (before.discs(after.to_move()) ^ after.discs(after.to_move())).len() as u32
}
