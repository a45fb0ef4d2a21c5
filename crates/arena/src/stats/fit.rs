//! The Bradley-Terry model: one strength for each agent, fitted to all pairings at once.

use super::rating::logistic;
use super::sample::Sample;

pub(super) type Matrix = Vec<Vec<f64>>;

/// Strengths in log odds.
pub(super) struct Fit {
    strengths: Vec<f64>,
    /// The inverse of the curvature, measured from the origin.
    influence: Matrix,
    worth: Matrix,
}

/// One pairing, as the first agent sees it.
struct Edge {
    agents: [usize; 2],
    size: f64,
    mean: f64,
    /// Imagined even results. They come to one drawn game an agent, and keep a clean sweep finite.
    imagined: f64,
}

/// A faint pull to zero, which fixes the scale's origin and copes with agents that have not met anyone yet.
const PULL: f64 = 1e-4;

impl Fit {
    /// The agents in `origin`, of which there is at least one, have mean zero.
    pub(super) fn new(agents: usize, origin: &[usize], pairings: &[([usize; 2], Sample)]) -> Fit {
        let edges = edges(agents, pairings);
        let mut strengths = vec![0.0; agents];
        for _ in 0..100 {
            let mut slope: Vec<f64> = strengths.iter().map(|strength| -PULL * strength).collect();
            for edge in &edges {
                let expected = edge.expected(&strengths);
                let surplus = edge.size * (edge.mean - expected) + edge.imagined * (0.5 - expected);
                slope[edge.agents[0]] += surplus;
                slope[edge.agents[1]] -= surplus;
            }
            // Newton's method, with short steps while it is far from the top.
            let step = times(&inverse(curvature(&edges, &strengths)), &slope);
            let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
            if longest < 1e-8 {
                break;
            }
        }
        let zero = mean(origin, |agent| strengths[agent]);
        strengths.iter_mut().for_each(|strength| *strength -= zero);
        let mut influence = inverse(curvature(&edges, &strengths));
        let zero: Vec<f64> =
            (0..agents).map(|column| mean(origin, |agent| influence[agent][column])).collect();
        for row in &mut influence {
            row.iter_mut().zip(&zero).for_each(|(entry, zero)| *entry -= zero);
        }
        let mut worth = vec![vec![0.0; agents]; agents];
        for &([a, b], sample) in pairings {
            worth[a][b] = sample.weight() / sample.size();
            worth[b][a] = worth[a][b];
        }
        Fit { strengths, influence, worth }
    }

    /// An agent's lead over the origin.
    pub(super) fn strength(&self, agent: usize) -> f64 {
        self.strengths[agent]
    }

    /// The score that `a` should make against `b`.
    pub(super) fn expected(&self, a: usize, b: usize) -> f64 {
        logistic(self.strengths[a] - self.strengths[b])
    }

    /// What one result of a pairing counts for: 1, or less if the pairing repeats itself.
    pub(super) fn worth(&self, a: usize, b: usize) -> f64 {
        self.worth[a][b]
    }

    /// How far one more point for `other` moves the strength of `agent`.
    pub(super) fn influence(&self, agent: usize, other: usize) -> f64 {
        self.influence[agent][other]
    }

    /// The covariance of the strengths, from that of the agents' points.
    pub(super) fn sandwich(&self, mut scatter: Matrix) -> Matrix {
        // Without this, groups of agents that have never met would seem to be exactly level.
        scatter.iter_mut().enumerate().for_each(|(agent, row)| row[agent] += PULL);
        self.influence.iter().map(|row| times(&self.influence, &times(&scatter, row))).collect()
    }
}

impl Edge {
    fn expected(&self, strengths: &[f64]) -> f64 {
        logistic(strengths[self.agents[0]] - strengths[self.agents[1]])
    }
}

fn edges(agents: usize, pairings: &[([usize; 2], Sample)]) -> Vec<Edge> {
    let mut opponents = vec![0_u32; agents];
    pairings.iter().flat_map(|(pair, _)| pair).for_each(|&agent| opponents[agent] += 1);
    let edge = |&(agents, sample): &([usize; 2], Sample)| {
        let seen = sample.distribution()?;
        let imagined = 1.0 / sample.games_each() / f64::from(opponents[agents[0]].min(opponents[agents[1]]));
        Some(Edge { agents, size: sample.weight(), mean: seen.mean(), imagined })
    };
    pairings.iter().filter_map(edge).collect()
}

fn mean(agents: &[usize], value: impl Fn(usize) -> f64) -> f64 {
    agents.iter().map(|&agent| value(agent)).sum::<f64>() / agents.len() as f64
}

/// Minus the second derivatives of the log-likelihood.
fn curvature(edges: &[Edge], strengths: &[f64]) -> Matrix {
    let mut matrix = vec![vec![0.0; strengths.len()]; strengths.len()];
    matrix.iter_mut().enumerate().for_each(|(agent, row)| row[agent] = PULL);
    for edge in edges {
        let ([a, b], expected) = (edge.agents, edge.expected(strengths));
        let weight = (edge.size + edge.imagined) * expected * (1.0 - expected);
        matrix[a][a] += weight;
        matrix[b][b] += weight;
        matrix[a][b] -= weight;
        matrix[b][a] -= weight;
    }
    matrix
}

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    matrix
}
