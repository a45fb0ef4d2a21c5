//! Simultaneous perturbation stochastic approximation (SPSA), with no games in sight.
//!
//! A step pushes every option up or down at random, and compares that agent with its mirror image, in which every
//! push is reversed. The options then move a little toward the winner. Options are kept as shares of their ranges
//! and results are divided by their usual size, so the same constants suit every agent.

use std::collections::VecDeque;

use reversi_engine::Rng;

use super::range::Range;

/// The push at the first step and at the last, as shares of the range. Wide pushes tell agents apart in fewer
/// games, and narrow ones find the top of a lopsided hill.
const PUSH: [f64; 2] = [0.3, 0.12];
/// The move for a usual result at the first step and at the last, times the root of the number of steps. So pure
/// noise moves an option equally far however long the run is.
const RATE: [f64; 2] = [0.6, 0.2];

#[derive(Clone)]
pub(super) struct Spsa {
    ranges: Vec<Range>,
    seed: u64,
    steps: u64,
    /// How many steps may be played at once. A step sees only the results of steps at least this far back, so
    /// the search is the same on any number of threads.
    lag: usize,
    /// The results so far.
    done: u64,
    /// The sum of their squares.
    squares: f64,
    /// The points for the next `lag` steps. The last is the newest.
    points: VecDeque<Vec<f64>>,
    /// The mean of the points in the second half of the run, in which their noise cancels (Polyak averaging).
    mean: Vec<f64>,
}

impl Spsa {
    pub(super) fn new(ranges: Vec<Range>, steps: u64, seed: u64) -> Spsa {
        let (start, lag) =
            (Vec::from_iter(ranges.iter().map(Range::start)), (steps.isqrt() as usize / 2).max(1));
        Spsa {
            ranges,
            seed,
            steps,
            lag,
            done: 0,
            squares: 0.0,
            points: vec![start.clone(); lag].into(),
            mean: start,
        }
    }

    pub(super) fn done(&self) -> u64 {
        self.done
    }

    /// The seed of a step's opening and games.
    pub(super) fn seed_of(&self, step: u64) -> u64 {
        Rng::derive(self.seed, 2 * step)
    }

    /// For each option: the direction of a step's push, and the threshold at which it rounds a whole number up.
    /// A random threshold makes the mean of the rounded values true.
    fn draws(&self, step: u64) -> impl Iterator<Item = (f64, f64)> + use<> {
        let mut rng = Rng::new(Rng::derive(self.seed, 2 * step + 1));
        std::iter::repeat_with(move || ([-1.0, 1.0][rng.below(2)], 1.0 - rng.fraction()))
    }

    fn scheduled(&self, [first, last]: [f64; 2], step: u64) -> f64 {
        first + (last - first) * step as f64 / self.steps as f64
    }

    /// The options of the two agents of a step that is not done, or `None` while it must wait for earlier results.
    pub(super) fn rivals(&self, step: u64) -> Option<[Vec<f64>; 2]> {
        let (point, push) = (self.points.get((step - self.done) as usize)?, self.scheduled(PUSH, step));
        Some([1.0, -1.0].map(|sign| {
            let pushed = |((range, share), (direction, threshold)): ((&Range, &f64), (f64, f64))| {
                // Whole numbers that are less than 1 apart would often be the same.
                let push = if range.is_whole { push.max(0.5 / range.width()) } else { push };
                range.value(share + sign * direction * push, threshold)
            };
            self.ranges.iter().zip(point).zip(self.draws(step)).map(pushed).collect()
        }))
    }

    /// Takes the result of the next step: how much better its first agent did than its second, in any unit.
    pub(super) fn advance(&mut self, lead: f64) {
        self.squares += lead * lead;
        let usual = (self.squares / (self.done + 1) as f64).sqrt();
        // After many draws the first result would count for too much.
        let lead = if usual > 0.0 { (lead / usual).clamp(-3.0, 3.0) } else { 0.0 };
        let stride = lead * self.scheduled(RATE, self.done) / (self.steps as f64).sqrt();
        let moved =
            |(share, (direction, _)): (&f64, (f64, f64))| (share + direction * stride).clamp(0.0, 1.0);
        let point: Vec<f64> =
            self.points[self.lag - 1].iter().zip(self.draws(self.done)).map(moved).collect();
        self.done += 1;
        let averaged = self.done.saturating_sub(self.steps / 2).max(1) as f64;
        self.mean.iter_mut().zip(&point).for_each(|(mean, share)| *mean += (share - *mean) / averaged);
        self.points.pop_front();
        self.points.push_back(point);
    }

    /// Where the search stands, with fractions even for whole numbers.
    pub(super) fn current(&self) -> Vec<f64> {
        self.ranges.iter().zip(&self.points[self.lag - 1]).map(|(range, &share)| range.at(share)).collect()
    }

    /// The best values that it knows.
    pub(super) fn best(&self) -> Vec<f64> {
        self.ranges.iter().zip(&self.mean).map(|(range, &share)| range.value(share, 0.5)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(low: f64, high: f64, is_whole: bool) -> Range {
        Range { name: String::new(), low, high, is_whole, before: Some(low) }
    }

    /// The mean Elo of the answers of ten searches, if games follow the Elo model and `elo` rates the options.
    fn mean_elo(ranges: &[Range], elo: impl Fn(&[f64]) -> f64) -> f64 {
        let search = |seed| {
            let (mut spsa, mut rng) = (Spsa::new(ranges.to_vec(), 1500, seed), Rng::new(!seed));
            for step in 0..1500 {
                let [first, second] = spsa.rivals(step).unwrap();
                let mut values = first.iter().zip(ranges).chain(second.iter().zip(ranges));
                assert!(values.all(|(&value, range)| (range.low..=range.high).contains(&value)
                    && (!range.is_whole || value.fract() == 0.0)));
                let chance = 1.0 / (1.0 + 10_f64.powf((elo(&second) - elo(&first)) / 400.0));
                spsa.advance((0..2).map(|_| if rng.fraction() < chance { 1.0 } else { -1.0 }).sum());
            }
            elo(&spsa.best())
        };
        (0..10).map(search).sum::<f64>() / 10.0
    }

    #[test]
    fn it_climbs_from_a_corner_whatever_the_scales() {
        let ranges =
            [range(0.0, 1e-6, false), range(-1e9, 1e9, false), range(1.0, 8.0, true), range(0.0, 1.0, true)];
        let squares =
            |x: &[f64]| (x[0] * 1e6 - 0.7).powi(2) + (x[1] / 2e9).powi(2) + ((x[2] - 6.0) / 7.0).powi(2);
        // The corner is 500 Elo or more below the top.
        for steepness in [400.0, 8000.0] {
            let elo = mean_elo(&ranges, |x| 50.0 * (x[3] - 1.0) - steepness * squares(x));
            assert!(elo > -40.0, "{elo}");
        }
    }

    #[test]
    fn it_finds_a_hill_beside_a_plain_and_a_top_at_the_edge() {
        let ranges = [range(0.0, 1.0, false), range(0.0, 1.0, false)];
        let hill = mean_elo(&ranges, |x| 300.0 * (-((x[0] - 0.65) / 0.2).powi(2)).exp());
        let edge = mean_elo(&ranges, |x| 300.0 * (x[0] + x[1]));
        assert!(hill > 290.0 && edge > 560.0, "{hill} {edge}");
    }

    #[test]
    fn a_step_does_not_depend_on_how_many_results_are_in() {
        let mut spsa = Spsa::new(vec![range(0.0, 1.0, false)], 100, 1);
        (0..7).for_each(|step| spsa.advance(f64::from(step % 3 - 1)));
        let ahead = spsa.rivals(11);
        assert!(ahead.is_some() && spsa.rivals(12).is_none());
        (7..11).for_each(|_| spsa.advance(1.0));
        assert_eq!(spsa.rivals(11), ahead);
    }
}
