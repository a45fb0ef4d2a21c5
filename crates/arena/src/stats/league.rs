//! What the games of three or more agents show, when they come in clusters that depend on each other.
//!
//! The strengths are a Bradley-Terry fit. Their covariance is the cluster-robust sandwich estimate: the residuals of a
//! cluster are summed before they are squared, so ten opponents that play alike tell no more than one.

use std::collections::BTreeMap;

use super::fit::{Fit, Matrix};
use super::quantiles::TAIL;
use super::rating::{ELO_PER_LOGIT, Rating, logistic, logit};
use super::sample::Sample;
use super::spread::{Spread, margin};

/// With fewer, even an agent that wins them all may have been lucky: 2^-5 is more than 2.5%.
const FEWEST_CLUSTERS: usize = 6;
/// An interval that reaches further than this many Elo to each side is not worth showing.
const WIDEST_MARGIN: f64 = 2000.0;

/// One pair of games, or one game.
pub(crate) struct Observation {
    pub(crate) cluster: u64,
    /// The same for the same moves, whoever played them. `None` if the two agents played exactly alike.
    pub(crate) moves: Option<u64>,
    pub(crate) agents: [u32; 2],
    /// The first agent's, from 0 to 1.
    pub(crate) score: f32,
    /// 1, or a half for half a pair.
    pub(crate) weight: f32,
}

/// One agent's 95% intervals.
#[derive(Clone, Copy)]
pub(crate) struct Strength {
    pub(crate) score: [f64; 2],
    pub(crate) rating: Rating,
}

impl Strength {
    /// For one of only two agents.
    pub(crate) fn of(sample: &Sample) -> Strength {
        match sample.estimate() {
            Some(estimate) => {
                Strength { score: [estimate.score_low, estimate.score_high], rating: estimate.rating }
            }
            None => Strength { score: [0.0, 1.0], rating: Rating::UNKNOWN },
        }
    }
}

pub(crate) struct League {
    fit: Fit,
    /// Of the strengths, before the correction for few clusters.
    covariance: Matrix,
    agents: Vec<Agent>,
    clusters: usize,
    /// For the winner and the loser of all games of a pairing, how many clusters those were in.
    sweeps: BTreeMap<[usize; 2], usize>,
}

#[derive(Clone, Default)]
struct Agent {
    /// The weight of its results, and its mean score in them.
    weight: f64,
    score: f64,
    clusters: usize,
    /// The sum of the squares of the clusters' residuals from that score.
    scatter: f64,
    of_score: Spread,
    of_strength: Spread,
}

/// What some observations come to for one agent.
#[derive(Clone, Copy, Default)]
struct Sums {
    weight: f64,
    points: f64,
    /// The weight as the first agent, less that as the second.
    balance: f64,
    /// The same weights in the fit, where repeats count for less.
    fit_weight: f64,
    fit_balance: f64,
    /// Its points beyond those that the fit expects.
    surplus: f64,
}

impl League {
    /// `observations` are the results of `pairings`, sorted by cluster and then by moves.
    pub(crate) fn new(
        count: usize,
        pairings: &[([usize; 2], Sample)],
        observations: &[Observation],
    ) -> League {
        let mut samples = vec![Sample::empty(true); count];
        for &([a, b], sample) in pairings {
            samples[a].merge(&sample);
            samples[b].merge(&sample.reversed());
        }
        let agent =
            |sample: &Sample| Agent { weight: sample.size(), score: sample.mean(), ..Agent::default() };
        let agents: Vec<Agent> = samples.iter().map(agent).collect();
        let fit = Fit::new(count, &origin(&agents), pairings);
        let winner_first = |&([a, b], sample): &([usize; 2], Sample)| match sample.mean() {
            1.0 => Some(([a, b], 0)),
            0.0 => Some(([b, a], 0)),
            _ => None,
        };
        let sweeps = pairings.iter().filter_map(winner_first).collect();
        let mut league = League { fit, covariance: Matrix::new(), agents, clusters: 0, sweeps };
        let mut scatter = vec![vec![0.0; count]; count];
        for cluster in observations.chunk_by(|a, b| a.cluster == b.cluster) {
            league.add_cluster(cluster, &mut scatter);
            let games = cluster.chunk_by(|a, b| a.moves == b.moves);
            games.filter(|copies| copies[0].moves.is_some()).for_each(|copies| league.add_game(copies));
        }
        league.covariance = league.fit.sandwich(scatter);
        league
    }

    fn sums(&self, observations: &[Observation]) -> BTreeMap<usize, Sums> {
        let mut all = BTreeMap::<usize, Sums>::new();
        for seen in observations {
            let [a, b] = seen.agents.map(|agent| agent as usize);
            let [weight, score] = [seen.weight, seen.score].map(f64::from);
            let fit_weight = weight * self.fit.worth(a, b);
            let surplus = fit_weight * (score - self.fit.expected(a, b));
            for (agent, score, sign) in [(a, score, 1.0), (b, 1.0 - score, -1.0)] {
                let sums = all.entry(agent).or_default();
                sums.weight += weight;
                sums.points += weight * score;
                sums.balance += sign * weight;
                sums.fit_weight += fit_weight;
                sums.fit_balance += sign * fit_weight;
                sums.surplus += sign * surplus;
            }
        }
        all
    }

    fn add_cluster(&mut self, cluster: &[Observation], scatter: &mut Matrix) {
        self.clusters += 1;
        let all = self.sums(cluster);
        for (&number, sums) in &all {
            all.iter().for_each(|(&other, theirs)| scatter[number][other] += sums.surplus * theirs.surplus);
            let agent = &mut self.agents[number];
            agent.clusters += 1;
            agent.scatter += ((sums.points - sums.weight * agent.score) / agent.weight).powi(2);
            agent.of_score.add_cluster(sums.weight);
            agent.of_strength.add_cluster(sums.fit_weight);
        }
        let winner_first = |seen: &Observation| {
            let [a, b] = seen.agents.map(|agent| agent as usize);
            if seen.score > 0.5 { [a, b] } else { [b, a] }
        };
        let mut swept: Vec<_> =
            cluster.iter().map(winner_first).filter(|key| self.sweeps.contains_key(key)).collect();
        swept.sort_unstable();
        swept.dedup();
        swept.into_iter().for_each(|key| *self.sweeps.entry(key).or_default() += 1);
    }

    fn add_game(&mut self, copies: &[Observation]) {
        let all = self.sums(copies);
        for (number, agent) in self.agents.iter_mut().enumerate() {
            let moved = all.iter().map(|(&other, sums)| self.fit.influence(number, other) * sums.fit_balance);
            agent.of_strength.add_game(moved.sum());
        }
        for (number, sums) in all {
            let agent = &mut self.agents[number];
            agent.of_score.add_game(sums.balance / agent.weight);
        }
    }

    /// How many clusters there are, if that is too few for any agent to be shown better than another.
    pub(crate) fn too_few_clusters(&self) -> Option<usize> {
        (1..FEWEST_CLUSTERS).contains(&self.clusters).then_some(self.clusters)
    }

    pub(crate) fn strength(&self, number: usize) -> Strength {
        let (agent, strength) = (&self.agents[number], self.fit.strength(number));
        let elo = ELO_PER_LOGIT * strength;
        if agent.clusters == 0 {
            return Strength { score: [0.0, 1.0], rating: Rating::UNKNOWN };
        }
        if agent.score == 1.0 {
            let low = self.bounds_by_sweeps(number, 0).reduce(f64::max);
            return Strength {
                score: [least_score(agent.clusters), 1.0],
                rating: Rating { elo, low, high: None },
            };
        }
        if agent.score == 0.0 {
            let high = self.bounds_by_sweeps(number, 1).reduce(f64::min);
            let score = [0.0, 1.0 - least_score(agent.clusters)];
            return Strength { score, rating: Rating { elo, low: None, high } };
        }
        // Log odds keep the score's interval between 0 and 1.
        let slope = agent.score * (1.0 - agent.score);
        let reach = own_margin(
            agent.scatter / slope.powi(2),
            agent.of_score.surprise() / slope.powi(2),
            &agent.of_score,
        );
        let score = [-reach, reach].map(|reach| logistic(logit(agent.score) + reach));
        let reach =
            own_margin(self.covariance[number][number], agent.of_strength.surprise(), &agent.of_strength);
        let reach = Some(ELO_PER_LOGIT * reach).filter(|&reach| reach < WIDEST_MARGIN);
        let [low, high] = [-1.0, 1.0].map(|side| reach.map(|reach| elo + side * reach));
        Strength { score, rating: Rating { elo, low, high } }
    }

    /// The bound in Elo that each of an agent's sweeps sets. Its `place` in them is 0 as the winner, and 1 as the loser.
    fn bounds_by_sweeps(&self, agent: usize, place: usize) -> impl Iterator<Item = f64> {
        self.sweeps.iter().filter(move |(pairing, _)| pairing[place] == agent).map(
            move |(pairing, &clusters)| {
                let lead = logit(least_score(clusters));
                ELO_PER_LOGIT
                    * (self.fit.strength(pairing[1 - place]) + if place == 0 { lead } else { -lead })
            },
        )
    }

    /// Whether `a` is stronger than `b`, by a test that equals pass in at most a share `tail` of the cases.
    pub(crate) fn beats(&self, a: usize, b: usize, tail: f64) -> bool {
        let [first, second] = [a, b].map(|agent| &self.agents[agent]);
        let scatter = self.covariance[a][a] + self.covariance[b][b] - 2.0 * self.covariance[a][b];
        let surprise = first.of_strength.surprise() + second.of_strength.surprise();
        let clusters = first.of_strength.clusters().min(second.of_strength.clusters());
        let is_ahead =
            self.fit.strength(a) - self.fit.strength(b) > margin(scatter, surprise, clusters, tail);
        // The fit is at its vaguest about a sweep, which a sign test judges exactly.
        let has_swept =
            self.sweeps.get(&[a, b]).is_some_and(|&clusters| 0.5_f64.powf(clusters as f64) < tail);
        has_swept || is_ahead && first.clusters.min(second.clusters) >= FEWEST_CLUSTERS
    }
}

/// Half the width of a 95% interval in log odds.
fn own_margin(scatter: f64, surprise: f64, spread: &Spread) -> f64 {
    // If all have played exactly alike there is no game to imagine otherwise, but an unseen opening may still part them.
    let clusters = spread.clusters();
    let unseen =
        if surprise < 1e-18 { logit(1.0 - least_score(clusters.round() as usize) / 2.0) } else { 0.0 };
    margin(scatter, surprise, clusters, TAIL).max(unseen)
}

/// The lowest score with which an agent might win so many clusters out of so many: the exact binomial bound.
fn least_score(clusters: usize) -> f64 {
    TAIL.powf(1.0 / clusters as f64)
}

/// The agents whose average is zero Elo. One that won or lost every game could be of any strength, and would pass
/// that doubt on to all the others.
fn origin(agents: &[Agent]) -> Vec<usize> {
    let those =
        |holds: fn(&Agent) -> bool| Vec::from_iter((0..agents.len()).filter(|&agent| holds(&agents[agent])));
    let choices = [those(|agent| 0.0 < agent.score && agent.score < 1.0), those(|agent| agent.weight > 0.0)];
    choices.into_iter().find(|choice| choice.len() >= 2).unwrap_or_else(|| those(|_| true))
}
