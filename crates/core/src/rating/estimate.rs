//! One unknown rating, from results against opponents whose ratings are known.

use reversi_arena::bisect;

/// Half the 95% point of the chi-squared distribution with one degree of freedom, and a third more. An agent
/// suits some opponents better than Elo's model says, which adds to the luck of the games.
const LIKELIHOOD_DROP: f64 = 1.92 * 4.0 / 3.0;
/// Further beyond the opponents than this, any rating fits a clean sweep as well as any other.
const REACH: f64 = 3000.0;
/// The standard deviation, in Elo, of the bell by which games are shared among the opponents around a rating.
const SPREAD: f64 = 150.0;

/// The games against one opponent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// The opponent's.
    pub(super) rating: f64,
    pub(super) games: f64,
    pub(super) points: f64,
}

/// The likeliest rating, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) rating: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

/// The score that Elo's model expects of an agent that is `lead` ahead.
pub(super) fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

/// Every game counts as an independent win or loss. Draws and swapped colours make real results vary less than
/// that, so the interval errs on the wide side.
pub(super) fn estimate(records: &[Record]) -> Estimate {
    let log_likelihood = |rating: f64| {
        let each = |one: &Record| {
            let [win, loss] = [rating - one.rating, one.rating - rating].map(expected);
            one.points * win.ln() + (one.games - one.points) * loss.ln()
        };
        records.iter().map(each).sum::<f64>()
    };
    let surplus = |rating: f64| {
        records.iter().map(|one| one.points - one.games * expected(rating - one.rating)).sum::<f64>()
    };
    let ratings = || records.iter().map(|one| one.rating);
    let (least, most) = (ratings().fold(0.0, f64::min) - REACH, ratings().fold(0.0, f64::max) + REACH);
    let rating = bisect(least, most, |rating| surplus(rating) > 0.0);
    let floor = log_likelihood(rating) - LIKELIHOOD_DROP;
    Estimate {
        rating,
        low: bisect(least, rating, |rating| log_likelihood(rating) < floor),
        high: bisect(rating, most, |rating| log_likelihood(rating) > floor),
    }
}

/// The place of the opponent whose games would tell most. `last` is the one that was just played.
///
/// A near opponent tells most. But an agent may suit one opponent better than its rating says, so the near ones share
/// the games, each by its weight, and the answer does not hang on which came first.
pub(super) fn next_opponent(records: &[Record], last: usize) -> usize {
    // After a clean sweep, one imagined draw makes the next step large and not endless.
    let mut imagined = records.to_vec();
    imagined[last].games += 1.0;
    imagined[last].points += 0.5;
    let rating = estimate(&imagined).rating;
    let log_claim = |one: &Record| -((rating - one.rating) / SPREAD).powi(2) / 2.0 - (one.games + 5.0).ln();
    let claims = records.iter().map(log_claim).enumerate();
    claims.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(last, |(place, _)| place)
}
