//! Several solvers on the same secrets.

use crate::reruns::Reruns;
use crate::{
    Code, Conditions, Difference, Knowledge, MAX_TURNS, PlayError, Results, Rules, SolverAgent, try_play_many,
};

/// How several solvers did on the same secrets.
///
/// ```
/// use reversi_mastermind::{Comparison, Conditions, Rules, built_in};
///
/// let comparison = Comparison::play(&built_in(), Rules::classic(3, 6)?, None, &Conditions::new(1))?;
/// assert_eq!(comparison.ranking()[0].difference.mean, 0.0);
/// println!("{}", comparison.verdict());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    rules: Rules,
    secrets: Vec<Code>,
    is_sample: bool,
    seed: u64,
    entries: Vec<Entry>,
}

/// One solver's part in a [`Comparison`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The solver's name.
    pub name: String,
    /// Its games.
    pub results: Results,
    /// How many more guesses it needs than the best solver. A lost game counts as [`MAX_TURNS`] here, so that
    /// giving up on hard secrets does not pay.
    pub difference: Difference,
    /// Whether its results change with the seed, or, after lost games, may do so.
    pub varies: bool,
}

fn cost(results: &Results) -> u64 {
    results.tally().total() + results.failures() * MAX_TURNS as u64
}

impl Comparison {
    /// Has each solver play `games` secrets that are drawn with the seed, or without that number every secret.
    /// One whose choices may be random plays them a second time, with other seeds, for the sake of the intervals.
    ///
    /// # Errors
    /// If the games are called off, or the machine cannot run a solver.
    pub fn play(
        solvers: &[SolverAgent],
        rules: Rules,
        games: Option<u32>,
        conditions: &Conditions,
    ) -> Result<Self, PlayError> {
        let (start, seed) = (Knowledge::new(rules), conditions.seed());
        let secrets = games.map_or_else(
            || start.codes().to_vec(),
            |games| rules.random_codes(seed).take(games as usize).collect(),
        );
        let play = |solver| try_play_many(solver, &start, &secrets, conditions);
        let all = solvers.iter().map(play).collect::<Result<Vec<_>, _>>()?;
        let reruns = Reruns::new(secrets.len(), solvers.len(), seed);
        let rerun = |(solver, first)| reruns.play(solver, first, &start, &secrets, conditions);
        // Any solver might have come first, so every pair counts as a comparison.
        let pairs = all.len() * all.len().saturating_sub(1) / 2;
        let again =
            solvers.iter().zip(&all).filter(|_| pairs > 0).map(rerun).collect::<Result<Vec<_>, _>>()?;
        let best = (0..all.len()).min_by_key(|&solver| cost(&all[solver])).unwrap_or(0);
        let varies = |solver: usize| again.get(solver).is_some_and(|rerun| rerun.varies);
        let difference = |solver: usize| {
            let by_secret = all[solver].costs().zip(all[best].costs()).map(|(own, best)| own - best);
            let found = Difference::of_sample(by_secret, pairs);
            if solver != best && (varies(solver) || varies(best)) {
                found.widened_to(reruns.difference(&again[solver], &again[best], pairs))
            } else if games.is_none() {
                Difference { margin: Some(0.0), ..found }
            } else {
                found
            }
        };
        let differences = Vec::from_iter((0..all.len()).map(difference));
        let entry = |(solver, results): (usize, Results)| {
            let name = solvers[solver].name().to_owned();
            Entry { name, results, difference: differences[solver], varies: varies(solver) }
        };
        let entries = all.into_iter().enumerate().map(entry).collect();
        Ok(Self { rules, secrets, is_sample: games.is_some(), seed, entries })
    }

    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The secrets, in the order of [`Results::guesses`].
    pub fn secrets(&self) -> &[Code] {
        &self.secrets
    }

    /// Whether the secrets were drawn at random, and are not simply all there are.
    pub fn is_sample(&self) -> bool {
        self.is_sample
    }

    /// The seed of the secrets and of the solvers' random choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The solvers in the order given.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The solvers, the best first.
    pub fn ranking(&self) -> Vec<&Entry> {
        let mut ranking = Vec::from_iter(&self.entries);
        ranking.sort_by_key(|entry| cost(&entry.results));
        ranking
    }

    /// A sentence or two on which solver is best, or that the games cannot tell.
    pub fn verdict(&self) -> String {
        let ranking = self.ranking();
        let (best, others) = match &ranking[..] {
            [best, others @ ..] if best.results.tally().games() > 0 => (best, others),
            _ => return "No solver found a secret.".to_owned(),
        };
        let name = &best.name;
        let Some(next) = others.first() else {
            let tally = best.results.tally();
            return format!(
                "{name} found {} of {} secrets, in {:.4} guesses a game.",
                tally.games(),
                self.secrets.len(),
                tally.mean()
            );
        };
        let level = others.iter().filter(|other| !other.difference.is_significant());
        let is_level_exact = level.clone().all(|other| other.difference.is_exact());
        let level = Vec::from_iter(level.map(|other| &*other.name));
        let lead =
            format!("{name} needs fewer guesses than {}, by {:.4} a game", next.name, next.difference.mean);
        if level.is_empty() && next.difference.is_exact() {
            format!("{lead}. Every secret was played, so that is exact.")
        } else if level.is_empty() {
            format!("{lead}. That is more than luck.")
        } else if is_level_exact {
            format!("{name} and {} need just as many guesses over all the secrets.", level.join(" and "))
        } else {
            let advice = if self.is_sample { "Play more games." } else { "It changes with the seed." };
            let others = level.join(" or ");
            format!("These games cannot tell {name} from {others}: the difference may be luck. {advice}")
        }
    }

    /// Whether every difference is exact.
    pub fn is_exact(&self) -> bool {
        self.entries.iter().all(|entry| entry.difference.is_exact())
    }
}
