//! Whether a solver's results change with the seed, and by how much.
//!
//! All the games of one seed share their random choices, such as the first guess. So only other seeds can show how
//! much of a result was luck: the secrets are dealt into groups, and each group is played with a seed of its own.

use reversi_engine::Rng;

use crate::{Code, Conditions, Difference, Knowledge, PlayError, Results, SolverAgent, try_play_many};

pub(crate) struct Reruns {
    /// Places in the list of secrets, group after group. A few come twice, so that the groups are of one size.
    order: Vec<usize>,
    group_size: usize,
}

/// One solver's guesses in the games of the [`Reruns`].
pub(crate) struct Rerun {
    costs: Vec<i32>,
    /// Whether they may differ from its first results.
    pub(crate) varies: bool,
}

impl Reruns {
    pub(crate) fn new(secrets: usize, solvers: usize, seed: u64) -> Reruns {
        // More solvers make more comparisons, each of which needs a stricter interval.
        let groups = 16 + 2 * solvers;
        let (mut order, group_size) = (Vec::from_iter(0..secrets), secrets.div_ceil(groups).max(1));
        Rng::new(seed).shuffle(&mut order);
        Reruns { order: order.into_iter().cycle().take(groups * group_size).collect(), group_size }
    }

    /// Plays the solver again, unless it is known to do as it did at `first`.
    pub(crate) fn play(
        &self,
        solver: &SolverAgent,
        first: &Results,
        start: &Knowledge,
        secrets: &[Code],
        conditions: &Conditions,
    ) -> Result<Rerun, PlayError> {
        let by_secret = Vec::from_iter(first.costs());
        let before = Vec::from_iter(self.order.iter().map(|&place| by_secret[place]));
        let may_vary = solver.factory().may_use_seed() || !first.tally().is_exact();
        // One that has lost games may have hung in them, and would do so again for every group.
        if !may_vary || first.failures() > 0 {
            return Ok(Rerun { costs: before, varies: may_vary });
        }
        let mut costs = Vec::new();
        for (number, group) in (0..).zip(self.order.chunks(self.group_size)) {
            let secrets = Vec::from_iter(group.iter().map(|&place| secrets[place]));
            let conditions = conditions.clone().with_seed(Rng::derive(conditions.seed(), number));
            costs.extend(try_play_many(solver, start, &secrets, &conditions)?.costs());
        }
        Ok(Rerun { varies: costs != before, costs })
    }

    /// How many more guesses a game `own` needs than `other`, over all secrets and seeds. It is one of `comparisons`.
    pub(crate) fn difference(&self, own: &Rerun, other: &Rerun, comparisons: usize) -> Difference {
        let totals = |rerun: &Rerun| {
            Vec::from_iter(rerun.costs.chunks(self.group_size).map(|group| group.iter().sum::<i32>()))
        };
        let by_group = totals(own).into_iter().zip(totals(other)).map(|(own, other)| own - other);
        let (found, games) = (Difference::of_sample(by_group, comparisons), self.group_size as f64);
        Difference { mean: found.mean / games, margin: found.margin.map(|margin| margin / games) }
    }
}
