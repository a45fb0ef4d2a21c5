//! The flags that every Mastermind command takes.

use reversi_config::Setting;
use reversi_mastermind::{Code, Rules, Solver, Strategy};

use crate::cli::{ConfigFlag, Error, Result, SeedFlag};

#[derive(clap::Args)]
#[command(next_help_heading = "Game and solver")]
pub(super) struct GameFlags {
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
    /// knuth, entropy, most-parts or consistent [default: the config's solver, else knuth]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
}

pub(super) struct Setup {
    pub(super) rules: Rules,
    pub(super) strategy: Strategy,
    pub(super) solver: Solver,
    /// The source of random secrets.
    pub(super) seed: u64,
}

impl GameFlags {
    /// Without a flag for the length, it is that of `secret`.
    pub(super) fn setup(&self, secret: Option<&str>) -> Result<Setup> {
        let length = self.digits.or(self.pegs).or(secret.map(|secret| secret.chars().count())).unwrap_or(4);
        let rules = match (self.pegs.or(self.colors), self.leading_zero) {
            (Some(_), _) => Rules::classic(length, self.colors.unwrap_or(6)),
            (None, true) => Rules::bulls_and_cows(length),
            (None, false) => Rules::numbers(length),
        };
        let rules = rules.map_err(Error::bad_call)?;
        let config = self.config.load()?;
        let names: Vec<&str> = Strategy::ALL.iter().map(|strategy| strategy.name()).collect();
        let name = self.solver.as_ref().map(Setting::typed).or(config.solver().cloned());
        let name = name.map(|name| name.one_of("solver", &names)).transpose()?;
        let strategy = name.and_then(Strategy::from_name).unwrap_or(Strategy::Knuth);
        // Without a seed only the secrets are fresh, so that one secret always gets the same guesses.
        let solver = Solver::new(strategy).with_seed(self.seed.seed.unwrap_or(0));
        Ok(Setup { rules, strategy, solver, seed: self.seed.or(None) })
    }
}

pub(super) fn read_code(rules: Rules, flag: &str, text: &str) -> Result<Code> {
    rules.parse(text).map_err(|error| {
        Error::bad_call(format_args!(
            "{flag}: {error}; a code here has {rules} (--colors and --leading-zero choose other rules)"
        ))
    })
}

pub(super) fn random_secret(rules: Rules, seed: u64) -> Code {
    rules.random_codes(seed).next().expect("random codes never end")
}
