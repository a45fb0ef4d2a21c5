use std::path::PathBuf;

use reversi_host::Language;
use reversi_mastermind::{Conditions, Rules};

use super::flags::RuleFlags;
use super::session::{report_losses, watch};
use crate::cli::{Build, ConfigFlag, Error, New, Result, SeedFlag, counted, remark};

/// Start a solver of your own, build it, or check it
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  mastermind plugin new mine\n  mastermind plugin check ./mine")]
pub(super) enum Plugin {
    /// Make a folder with a working solver, to build on
    #[command(
        after_help = "Examples:\n  mastermind plugin new mine\n  mastermind plugin new plugins/mine --lang python"
    )]
    New(New),
    Build(Build),
    Check(Check),
    /// Run a library's solver for the program that started this one
    #[command(hide = true)]
    Worker {
        library: PathBuf,
    },
}

/// Try a solver under awkward rules, and exit 1 if it loses a game
///
/// Without flags for the rules, it plays the classic game, a single code, ten colours, nine pegs, one and three
/// digits, and a leading zero. It plays some games again to see whether a seed repeats them.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mastermind plugin check ./mine\n  mastermind plugin check ./mine:sample=50 --digits 9 --games 5"
)]
pub(super) struct Check {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    solver: String,
    /// Random secrets under each set of rules, besides the lowest and the highest code
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(0..=1_000_000), allow_negative_numbers = true)]
    games: u32,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what the solver prints
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Plugin {
    pub(super) fn run(self) -> Result {
        match self {
            Plugin::New(command) => {
                let made = command.make("mastermind", "solver", Language::scaffold_solver)?;
                remark!("  mastermind compare {} knuth random --pegs 4 --colors 6", made.word)?;
                remark!("\nOr name it in config.toml, by adding this at the end:\n")?;
                remark!("  [mastermind]\n  solver = \"{}\"\n\n{}", made.name, made.table)
            }
            Plugin::Build(command) => command.run(),
            Plugin::Check(command) => command.run(),
            Plugin::Worker { library } => reversi_host::serve_worker(&library).map_err(Error::failed),
        }
    }
}

impl Check {
    fn run(self) -> Result {
        crate::cli::refuse_whole_program(&self.solver, "mastermind")?;
        let all: Vec<Rules> = if self.rules.is_given() {
            vec![self.rules.rules(None)?]
        } else {
            reversi_mastermind::Check::awkward_rules()
        };
        let registry = self.config.registry(self.verbose)?;
        let (solver, conditions) =
            (registry.solver_for(&self.solver, all[0])?, Conditions::new(self.seed.or(Some(1))));
        remark!("{}, with seed {}\n", solver.name(), conditions.seed())?;
        remark!("{:<36}  games    mean  worst      time  repeats", "rules")?;
        let (mut games, mut all_repeat) = (0, true);
        for rules in all {
            let check = |conditions: &Conditions| {
                reversi_mastermind::Check::run(&solver, rules, self.games, conditions)
            };
            let reversi_mastermind::Check { results, repeats, .. } =
                watch(&registry, &conditions, u64::from(self.games) + 2, check)?.map_err(Error::failed)?;
            if results.failures() > 0 {
                report_losses(solver.name(), &results, |loss| {
                    registry.explain_loss(loss, solver.name(), rules, &conditions).into()
                });
                return Err(Error::Reported);
            }
            let (tally, time, answer) = (results.tally(), results.time(), if repeats { "yes" } else { "no" });
            remark!(
                "{:<36} {:>6} {:>7.3} {:>6} {time:>9.1?}  {answer}",
                rules.to_string(),
                tally.games(),
                tally.mean(),
                tally.worst()
            )?;
            (games, all_repeat) = (games + tally.games(), all_repeat && repeats);
        }
        remark!("\nPassed: {}, all won.", counted(games, "game"))?;
        if !all_repeat {
            remark!(
                "The same hints did not get the same guess. For runs to repeat, draw random numbers only from the turn,\n\
                 and keep nothing from one guess to the next that would change it."
            )?;
        }
        Ok(())
    }
}
