//! Which rung to play next, how many games, and when to stop. It plays nothing itself.

use super::estimate::{Estimate, Record, estimate, next_opponent};

/// An agent whose whole interval lies this far beyond the last rung wins too often for games to tell more.
const BEYOND: f64 = 150.0;
const FEWEST_GAMES_A_MATCH: u64 = 10;

/// What is known at the end: an interval, or beyond the ladder's ends only one side of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub(super) rating: f64,
    pub(super) low: Option<f64>,
    pub(super) high: Option<f64>,
}

pub(super) struct Climb {
    records: Vec<Record>,
    rung: usize,
}

impl Climb {
    /// It starts on a low rung, whose games cost little.
    pub(super) fn new(ratings: impl IntoIterator<Item = f64>) -> Climb {
        let records =
            Vec::from_iter(ratings.into_iter().map(|rating| Record { rating, ..Record::default() }));
        Climb { rung: records.len() / 3, records }
    }

    /// The place of the next rung, and an even number of games against it. Matches grow, so that a long climb has few.
    pub(super) fn next_match(&self) -> (usize, u64) {
        (self.rung, (self.games() / 30 * 2).max(FEWEST_GAMES_A_MATCH))
    }

    pub(super) fn games(&self) -> u64 {
        self.records.iter().map(|record| record.games).sum::<f64>() as u64
    }

    /// Counts the agent's `points` in that match. The answer comes once each end is within `margin` of the rating.
    pub(super) fn count(&mut self, points: f64, margin: f64) -> Option<Answer> {
        let (rung, games) = self.next_match();
        self.records[rung].games += games as f64;
        self.records[rung].points += points;
        self.rung = next_opponent(&self.records, rung);

        let Estimate { rating, low, high } = estimate(&self.records);
        let ratings = || self.records.iter().map(|record| record.rating);
        if low > ratings().fold(f64::MIN, f64::max) + BEYOND {
            Some(Answer { rating: low, low: Some(low), high: None })
        } else if high < ratings().fold(f64::MAX, f64::min) - BEYOND {
            Some(Answer { rating: high, low: None, high: Some(high) })
        } else {
            (high - rating <= margin && rating - low <= margin).then_some(Answer {
                rating,
                low: Some(low),
                high: Some(high),
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use reversi_engine::Rng;

    use super::super::estimate::expected;
    use super::*;

    /// Uneven steps, as the real ladders have.
    const LADDER: [f64; 8] = [0.0, 70.0, 280.0, 600.0, 720.0, 1100.0, 1350.0, 1700.0];

    /// A made-up agent that does `quirk` Elo better against every other rung, and as much worse against the rest.
    fn climb(strength: f64, quirk: f64, margin: f64, seed: u64) -> Answer {
        let (mut climb, mut rng) = (Climb::new(LADDER), Rng::new(seed));
        loop {
            let (rung, games) = climb.next_match();
            let chance = expected(strength - LADDER[rung] + if rung % 2 == 0 { quirk } else { -quirk });
            let wins = (0..games).filter(|_| rng.fraction() < chance).count();
            if let Some(answer) = climb.count(wins as f64, margin) {
                return answer;
            }
        }
    }

    #[test]
    fn the_interval_holds_a_long_runs_value_even_if_elo_does_not_fit_the_agent() {
        for (strength, quirk) in [(-40.0, 0.0), (440.0, 0.0), (650.0, 80.0), (920.0, 80.0), (1750.0, 40.0)] {
            let truth = climb(strength, quirk, 3.0, 1000).rating;
            assert!((truth - strength).abs() <= quirk + 5.0, "{strength}: {truth}");
            let holds = |&seed: &u64| {
                let answer = climb(strength, quirk, 60.0, seed);
                (answer.low.unwrap_or(f64::MIN)..answer.high.unwrap_or(f64::MAX)).contains(&truth)
            };
            let held = (0..300).filter(holds).count();
            assert!(held >= 273, "{strength}: {held} of 300");
        }
    }

    #[test]
    fn an_agent_beyond_either_end_gets_a_bound() {
        let [above, below] = [3000.0, -900.0].map(|strength| climb(strength, 0.0, 60.0, 1));
        assert!(above.high.is_none() && (1850.0..3000.0).contains(&above.rating), "{above:?}");
        assert!(below.low.is_none() && (-900.0..-150.0).contains(&below.rating), "{below:?}");
    }
}
