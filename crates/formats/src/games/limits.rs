//! How much text the readers take.

pub(super) const LARGEST_FILE: u64 = 16 << 30;
/// A GGF archive may have all its games on one line.
pub(super) const LONGEST_LINE: usize = 16 << 20;
/// The most text that one game may take. A 16x16 game with times and scores needs a sixth of it.
pub(super) const LONGEST_GAME: usize = 1 << 16;

pub(super) fn too_large() -> String {
    format!("the file is larger than the limit of {} GiB; split it", LARGEST_FILE >> 30)
}

pub(super) fn too_long() -> String {
    format!("the game's text is longer than the limit of {LONGEST_GAME} bytes")
}
