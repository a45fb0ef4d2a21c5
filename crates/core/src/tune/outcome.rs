//! What a search found, and what the match after it proved.

use reversi_arena::{Rating, Standings};
use reversi_engine::Agent;

use crate::FirstFault;

/// What a [`Tuner`](crate::Tuner) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The agent with the values that were found. Its name gives it back from a [`Registry`](crate::Registry).
    pub best: Agent,
    /// The options, in the order given.
    pub options: Vec<TunedOption>,
    /// The games of the search.
    pub games: u64,
    /// The seed that repeats it.
    pub seed: u64,
    /// How much stronger `best` is than the agent as it was, by the final match alone.
    pub gain: Rating,
    /// That match.
    pub standings: Standings,
    /// How many games of the search were forfeited since it was started or resumed.
    pub forfeits: u64,
    /// The first of them.
    pub fault: Option<FirstFault>,
}

/// One option of [`Tuned`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TunedOption {
    /// Its name.
    pub name: String,
    /// The ends of its range.
    pub range: [f64; 2],
    /// The agent's own value, if it had one.
    pub before: Option<f64>,
    /// The value that was found.
    pub value: f64,
    /// Where the search stood after some numbers of games, from 0 to the last.
    pub history: Vec<(u64, f64)>,
}

impl Tuned {
    /// One sentence on what the match shows.
    pub fn verdict(&self) -> String {
        if !self.gain.is_known() {
            return "The match has too few games to tell whether the tuned agent is stronger.".into();
        }
        let finding = match self.gain {
            gain if gain.is_positive() => "The tuned agent is stronger",
            Rating { high: Some(high), .. } if high < 0.0 => {
                "The tuned agent is weaker, so keep the old values"
            }
            _ => "The match cannot tell whether the tuned agent is stronger",
        };
        format!(
            "{finding}: its gain in Elo is {} with 95% confidence, by {} games on fresh openings.",
            self.gain, self.standings.overall.games
        )
    }
}

/// The gain of the tuned agent. It is the first of two, or else the second after an opponent that both met.
pub(super) fn gain(standings: &Standings) -> Option<Rating> {
    let rating = |index: usize| Some(standings.overall.pairings.get(index)?.estimate?.rating);
    let Some(over_old) = rating(1) else { return rating(0) };
    // The opponent leads the old agent by more than it leads the new one. The errors of the two add as squares.
    let (over_new, mut gain) = (rating(0)?, over_old);
    let error = |old: Option<f64>, new: Option<f64>| Some((old? - over_old.elo).hypot(new? - over_new.elo));
    gain.elo = over_old.elo - over_new.elo;
    gain.low = error(over_old.low, over_new.high).map(|error| gain.elo - error);
    gain.high = error(over_old.high, over_new.low).map(|error| gain.elo + error);
    Some(gain)
}
