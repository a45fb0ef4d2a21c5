//! Mastermind's solvers, by name.

use reversi_config::{AgentConfig, Setting, Source, same_name};
use reversi_mastermind::{Conditions, Loss, Rules, SolverAgent, built_in};

use super::Registry;
use crate::shell::shell_word;
use crate::{Error, ErrorKind, Result};

impl Registry {
    /// The Mastermind solver for `name`, `name:option=value,...` or a plugin's path.
    ///
    /// ```
    /// use reversi_lab::Registry;
    /// use reversi_lab::mastermind::{Comparison, Conditions, Rules};
    ///
    /// let solvers = [Registry::new().solver("knuth")?, Registry::new().solver("random")?];
    /// let comparison = Comparison::play(&solvers, Rules::classic(4, 6)?, None, &Conditions::new(1))?;
    /// assert_eq!(comparison.ranking()[0].results.tally().total(), 5801);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such solver or option, or the solver's code does not load.
    pub fn solver(&self, name: impl Into<Setting>) -> Result<SolverAgent> {
        self.look_up(&name.into())
    }

    /// As [`solver`](Registry::solver), and it must play by these rules.
    ///
    /// # Errors
    /// The same, or if it does not.
    pub fn solver_for(&self, name: impl Into<Setting>, rules: Rules) -> Result<SolverAgent> {
        let solver = self.solver(name)?;
        let refusal = |why| Error::invalid(format_args!("{} cannot play {rules}: {why}", solver.name()));
        solver.factory().check(rules).map_err(refusal).map(|()| solver.clone())
    }

    /// Everything about a lost game of Mastermind, with the command that repeats it.
    pub fn explain_loss(&self, loss: &Loss, solver: &str, rules: Rules, conditions: &Conditions) -> Error {
        let (seed, opening) = (conditions.seed(), conditions.opening());
        let Loss { secret, turn, error, .. } = loss;
        let first = opening.map(|code| format!(" --first {code}")).unwrap_or_default();
        let story = format!(
            "{solver} lost the game of {secret} at guess {turn}: {error}\n  to repeat it: mastermind solve --solver {}{} {} --secret {secret} --seed {seed}{first}",
            shell_word(solver),
            self.config_flag(),
            rule_flags(rules),
        );
        Error::new(ErrorKind::Fault, story).caused_by(error.clone())
    }

    /// The tables of the configuration that may be solvers. A plugin's game is not known until it is loaded.
    #[doc(hidden)]
    pub fn solver_tables(&self) -> impl Iterator<Item = &AgentConfig> {
        self.config
            .agents()
            .iter()
            .filter(|table| matches!(table.source, Source::Plugin(_)) || is_solver(table))
    }
}

/// Whether a table's `kind` is a built-in solver, and not also an agent of Reversi.
pub(super) fn is_solver(table: &AgentConfig) -> bool {
    let Source::BuiltIn(kind) = &table.source else { return false };
    !same_name(kind.text(), "random") && built_in().iter().any(|solver| same_name(solver.name(), kind.text()))
}

fn rule_flags(rules: Rules) -> String {
    match (rules.colors().len(), rules.length()) {
        (0, digits) if rules.forbids_leading_zero() => format!("--digits {digits}"),
        (0, digits) => format!("--digits {digits} --leading-zero"),
        (colors, pegs) => format!("--pegs {pegs} --colors {colors}"),
    }
}
