use std::path::PathBuf;

use reversi_engine::TimeControl;
use serde_json::{Value, json};

use crate::cli::{
    ConfigFlag, Error, ExpertFlags, InTerminal, Progress, Result, SeedFlag, ThreadsFlag, TimeFlags, columns,
    counted, note, say, say_json, warn,
};
use crate::{Attempt, Registry, SuiteScore};

/// Score agents on test positions: how many best moves they find, and what the others cost
///
/// The answers come from the file, or from the expert where it has none.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi analyze cup --agent ./mine --blunders blunders.obf
  reversi suite ./mine blunders.obf
  reversi suite minimax expert endgames.obf --move-time 100ms --json")]
pub(super) struct Suite {
    /// NAME, NAME:OPTION=VALUE,..., a sweep or a plugin's path
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<String>,
    /// The positions in OBF: a board on each line, with any answers after it
    file: PathBuf,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    expert: ExpertFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON, with every miss
    #[arg(long)]
    json: bool,
    /// Show what agents print
    #[arg(short, long)]
    verbose: bool,
}

const SHOWN_MISSES: usize = 3;
const SHOWN_DIFFERENCES: usize = 20;

impl Suite {
    pub(super) fn run(self) -> Result {
        let (registry, time) = (self.config.registry(self.verbose)?, self.time.get()?);
        let suite = crate::Suite::open(&self.file)?;
        suite.warning().into_iter().for_each(warn);
        let (seed, stop) = (self.seed.or(registry.config().seed()), registry.stop_on_interrupt()?);
        let agents = Vec::from_iter(registry.field(&self.agents)?.into_iter().map(|entrant| entrant.agent));
        let suite = self.expert.onto(suite, crate::Suite::with_depth, crate::Suite::with_exact);
        let suite = suite.with_time(time).with_seed(seed).with_threads(self.threads.get()).with_stop(stop);
        let marks = registry
            .silence_plugins()
            .map(|_quiet| suite.score_with(&agents, Progress::follow("positions")))??;

        let sheet = Sheet { registry: &registry, marks: &marks, seed, time };
        if self.json { say_json(&sheet.json()) } else { sheet.print() }?;
        let mut outcome = Ok(());
        for marks in &marks {
            let Some((line, fault)) = marks.faults().next() else { continue };
            let (count, place) = (marks.faults().count(), format!("line {line} of {}", self.file.display()));
            let story = registry.explain(fault, &marks.agent, &place, time);
            if count == marks.attempts.len() {
                Error::failed(format_args!("{story}\n  it made no move in any position")).report();
                outcome = Err(Error::Reported);
            } else {
                note!("warning: {story}\n  it made no move in {}", counted(count, "position"));
            }
        }
        outcome
    }
}

struct Sheet<'a> {
    registry: &'a Registry,
    marks: &'a [SuiteScore],
    seed: u64,
    time: TimeControl,
}

impl Sheet<'_> {
    fn command(&self, marks: &SuiteScore, attempt: &Attempt) -> String {
        self.registry.move_command(&marks.agent, &attempt.position, self.seed, self.time)
    }

    /// If there are two agents, the positions in which they move differently, the widest gap first.
    fn differences(&self) -> Option<Vec<[&Attempt; 2]>> {
        let [first, second] = self.marks else { return None };
        let pairs = first.attempts.iter().zip(&second.attempts).map(<[_; 2]>::from);
        let mut pairs: Vec<_> = pairs.filter(|[a, b]| played(a) != played(b)).collect();
        let gap = |[a, b]: &[&Attempt; 2]| (a.loss - b.loss).abs();
        pairs.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        Some(pairs)
    }

    fn json(&self) -> Value {
        let agent = |marks: &SuiteScore| {
            let miss = |attempt: &Attempt| {
                json!({
                    "line": attempt.line, "position": attempt.position.to_string(), "move": played(attempt),
                    "best": attempt.best.algebraic(), "loss": attempt.loss, "exact": attempt.exact,
                    "command": self.command(marks, attempt),
                })
            };
            json!({
                "agent": marks.agent.name(), "positions": marks.attempts.len(), "solved": marks.solved(),
                "mean_loss": marks.mean_loss(), "faults": marks.faults().count(), "seed": self.seed,
                "misses": Vec::from_iter(marks.misses().into_iter().map(miss)),
            })
        };
        let difference = |pair: [&Attempt; 2]| {
            json!({
                "line": pair[0].line, "position": pair[0].position.to_string(), "best": pair[0].best.algebraic(),
                "moves": pair.map(played), "losses": pair.map(|attempt| attempt.loss),
            })
        };
        match self.marks {
            [only] => agent(only),
            all => json!({
                "agents": Vec::from_iter(all.iter().map(agent)),
                "differences": self.differences().map(|pairs| Vec::from_iter(pairs.into_iter().map(difference))),
            }),
        }
    }

    fn print(&self) -> Result {
        let row = |marks: &SuiteScore| {
            let (name, solved, count) = (marks.agent.name(), marks.solved(), marks.attempts.len());
            [name.into(), format!("{solved} of {count}"), format!("{:.2}", marks.mean_loss())]
        };
        say!(
            "{}",
            columns(["Agent", "Best moves", "Discs lost a position"], self.marks.iter().map(row)).trim_end()
        )?;
        for marks in self.marks.iter().filter(|marks| marks.solved() < marks.attempts.len()) {
            say!("\nThe worst misses of {}:", marks.agent.name())?;
            for miss in marks.misses().into_iter().take(SHOWN_MISSES) {
                let (played, best) = (played(miss).unwrap_or("a fault".into()), miss.best.algebraic());
                let basis = if miss.exact { "exact" } else { "an estimate" };
                say!("  Line {}: {played} loses {} against {best} ({basis}).", miss.line, loss(miss))?;
                say!("    {}", self.command(marks, miss))?;
            }
        }
        let Some(pairs) = self.differences() else { return Ok(()) };
        let more = if pairs.len() > SHOWN_DIFFERENCES { "; --json lists them all" } else { "" };
        say!("\nThe two move differently in {}{more}.", counted(pairs.len(), "position"))?;
        if pairs.is_empty() {
            return Ok(());
        }
        let [first, second] = [0, 1].map(|index| self.marks[index].agent.name());
        let row = |&[a, b]: &[&Attempt; 2]| {
            let name = |attempt| played(attempt).unwrap_or("fault".into());
            [a.line.to_string(), a.best.algebraic(), name(a), loss(a), name(b), loss(b)]
        };
        let rows = pairs.iter().take(SHOWN_DIFFERENCES).map(row);
        say!("{}", columns(["Line", "Best", first, "Lost", second, "Lost"], rows).trim_end())
    }
}

fn played(attempt: &Attempt) -> Option<String> {
    attempt.played.as_ref().ok().map(|square| square.algebraic())
}

/// Exact losses are whole, and estimates have a decimal.
fn loss(attempt: &Attempt) -> String {
    format!("{:.*}", usize::from(!attempt.exact), attempt.loss)
}
