//! The rules on raw bitboards, for searches that visit millions of positions.
//!
//! A search is written once, generic over [`Rules`]. [`Position::specialize`](crate::Position::specialize) runs
//! it on `u64` for boards up to 8x8 or on 256 bits for larger ones, with the best [`Kernel`] that the CPU has.
//!
//! ```
//! use reversi_engine::bitboard::{Bits, Board, Rules, Search};
//! use reversi_engine::{Position, Size};
//!
//! struct Replies;
//!
//! impl Search for Replies {
//!     type Output = u32;
//!
//!     #[inline(always)]
//!     fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> u32 {
//!         let mut replies = 0;
//!         for cell in rules.moves(board).cells() {
//!             replies += rules.moves(rules.play(board, cell)).count();
//!         }
//!         replies
//!     }
//! }
//!
//! assert_eq!(Position::start(Size::STANDARD).specialize(Replies), 12);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
mod kernel;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod lines;
mod narrow;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packing;
mod portable;
mod rules;
mod wide;

pub use bits::{Bits, Cells};
pub use kernel::Kernel;
pub(crate) use kernel::dispatch;
pub use rules::{Board, Rules, Search};

mod private {
    /// Keeps the public traits ours to extend.
    pub trait Sealed {}
}
