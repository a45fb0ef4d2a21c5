use crate::stats::League;

/// Tests any two of a [`Tally`](crate::Tally)'s agents against each other, by the games of them all.
pub struct Comparison(pub(super) League);

impl Comparison {
    /// Whether the agent with the number `a` is stronger than `b`. Equals pass in at most a share `tail` of the cases.
    pub fn is_ahead(&self, a: usize, b: usize, tail: f64) -> bool {
        self.0.beats(a, b, tail)
    }
}
