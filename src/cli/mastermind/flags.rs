//! The flags that every Mastermind command takes.

use reversi_config::Setting;
use reversi_mastermind::{Code, Conditions, Rules};

use super::session::Session;
use crate::cli::{ConfigFlag, Error, Result, SeedFlag, ThreadsFlag};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The code is a number of N different digits, the first not 0 [default: 4]
    #[arg(long, value_name = "N", conflicts_with_all = ["pegs", "colors"], allow_negative_numbers = true)]
    digits: Option<usize>,
    /// Let the number begin with 0, as in Bulls and Cows
    #[arg(long, conflicts_with_all = ["pegs", "colors"])]
    leading_zero: bool,
    /// The code is P pegs whose colours may repeat, as in the classic game [default with --colors: 4]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pegs: Option<usize>,
    /// The colours are 1 to C, with 0 for a tenth [default with --pegs: 6]
    #[arg(long, alias = "colours", value_name = "C", allow_negative_numbers = true)]
    colors: Option<usize>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub(super) struct SolverFlags {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path; see `mastermind agents` [default: the config's solver, else knuth]
    #[arg(long, value_name = "SOLVER")]
    solver: Option<String>,
    #[command(flatten)]
    pub(super) seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what a plugin prints
    #[arg(short, long)]
    verbose: bool,
}

#[derive(clap::Args)]
pub(super) struct SharingFlag {
    /// Ask a plugin once for all the games that have had the same hints: faster, but wrong if it keeps state
    #[arg(long)]
    pub(super) share_guesses: bool,
}

impl RuleFlags {
    pub(super) fn is_given(&self) -> bool {
        self.digits.or(self.pegs).or(self.colors).is_some() || self.leading_zero
    }

    /// Without a flag for the length, it is that of `secret`. A secret in letters asks for the classic game.
    pub(super) fn rules(&self, secret: Option<&str>) -> Result<Rules> {
        let symbols = || secret.unwrap_or_default().chars().filter(|&c| !c.is_whitespace() && c != ',');
        let length = self.digits.or(self.pegs).or(secret.map(|_| symbols().count())).unwrap_or(4);
        let is_lettered = !self.is_given() && secret.is_some() && symbols().all(char::is_alphabetic);
        let rules = match (self.pegs.or(self.colors).is_some() || is_lettered, self.leading_zero) {
            (true, _) => Rules::classic(length, self.colors.unwrap_or(6)),
            (false, true) => Rules::bulls_and_cows(length),
            (false, false) => Rules::numbers(length),
        };
        rules.map_err(Error::bad_call)
    }
}

impl SolverFlags {
    pub(super) fn session(&self, rules: Rules) -> Result<Session> {
        let registry = self.config.registry(self.verbose)?;
        let name = self.solver.as_ref().map(Setting::typed).or(registry.config().solver().cloned());
        let solver = registry.solver_for(name.unwrap_or_else(|| Setting::typed("knuth")), rules)?;
        // Without a seed only the secrets are fresh, so that one secret always gets the same guesses.
        let conditions = Conditions::new(self.seed.seed.unwrap_or(0)).with_threads(self.threads.get());
        Ok(Session::new(registry, solver, conditions))
    }
}

pub(super) fn read_code(rules: Rules, flag: &str, text: &str) -> Result<Code> {
    rules.read(text).map_err(|error| {
        Error::bad_call(format_args!(
            "{flag}: {error}; a code here has {rules} (--colors and --leading-zero choose other rules)"
        ))
    })
}

pub(super) fn random_secret(rules: Rules, seed: u64) -> Code {
    rules.random_codes(seed).next().expect("random codes never end")
}
