//! How much text the readers take.

pub(super) const LARGEST_FILE: u64 = 16 << 30;
/// The most text that a line or a game may take. A GGF archive may have all its games on one line.
pub(super) const LONGEST_TEXT: usize = 16 << 20;
/// A line of a transcript is one game. On 16x16, with times and scores, that needs a sixth of this.
pub(super) const LONGEST_TRANSCRIPT: usize = 1 << 16;
pub(super) const MOST_VARIATIONS: usize = 10_000;

pub(super) fn too_long(limit: usize) -> String {
    format!("the game's text is longer than the limit of {limit} bytes")
}
