use std::path::PathBuf;
use std::time::Instant;

use reversi_core::reading::Reading;
use reversi_core::solving::{Solution, Solver};
use reversi_engine::{GameRecord, Position, Square};
use reversi_formats::obf::{self, Answer};
use reversi_formats::text;
use reversi_jobs::Context;
use serde_json::json;

use crate::cli::{
    Error, Progress, Result, ThreadsFlag, counted, note, parse_position, say, stop_on_interrupt, unheard,
    warn,
};

/// Find the best move and the exact score of endgames
///
/// The score is the final margin for the side to move, with empty squares given to the winner. The best answer on
/// each line of the file is checked, or every answer with --all, and a wrong one makes the exit status 1. On 8x8,
/// 20 empty squares take a tenth of a second, and each one more takes two or three times as long.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi solve endgames.obf
  reversi solve --position '---- -OX- -XO- ---- X' --all")]
pub(super) struct Solve {
    /// Boards in any form, with any answers as in OBF (`; g8:+18;`); or games, for their last positions
    #[arg(required_unless_present = "position")]
    file: Option<PathBuf>,
    /// One board (the cells row by row as X, O and -, then the side to move), or the moves that lead to it
    #[arg(long, value_name = "BOARD", conflicts_with = "file", allow_hyphen_values = true, value_parser = parse_position)]
    position: Option<GameRecord>,
    /// Solve every legal move, not only the best
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// The table's size in MiB [default: 16 to 1024, by the number of empty squares]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=65536))]
    hash: Option<u32>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

const LARGEST_FILE: u64 = 64 << 20;
const HEADER: &str = "   #  empties  move  score          nodes   seconds";

impl Solve {
    pub(super) fn run(self) -> Result {
        let problems = self.problems()?;
        let total = problems.len() as u64;
        let empties = problems.iter().map(|(_, position, _)| position.empties()).fold(0, usize::max);
        let context = Context { threads: self.threads.threads, stop: stop_on_interrupt()?, seed: None };
        let mut solver =
            Solver::new(&context, self.hash.map_or(Solver::table_for(empties), |hash| hash as usize));
        let start = Instant::now();
        // If the file has answers, the exit status is a verdict on them all, whoever is listening.
        let is_check = problems.iter().any(|(_, _, answers)| !answers.is_empty());
        let printed = |outcome| if is_check { unheard(outcome) } else { outcome };
        if !self.json {
            printed(say!("{HEADER}"))?;
        }
        let progress = Progress::new(0, total, "positions");
        let (mut nodes, mut checked, mut wrong) = (0, 0, 0);
        for (number, (place, position, answers)) in (1..).zip(&problems) {
            let show = |estimate| progress.describe(estimate);
            let solution = solver.solve(position, answers, self.all, &show).map_err(|estimate| {
                Error::Interrupted(format!("solved {} of {total}; {estimate}", number - 1))
            })?;
            progress.suspend(|| {
                if let Some(mismatch) = &solution.mismatch {
                    note!("{place}: {mismatch}");
                }
                printed(say!(
                    "{}",
                    if self.json { json(position, &solution) } else { rows(number, position, &solution) }
                ))
            })?;
            progress.advance(1);
            nodes += solution.nodes;
            checked += u64::from(!answers.is_empty());
            wrong += u64::from(solution.mismatch.is_some());
        }
        drop((solver, progress));
        if !self.json && (total > 1 || checked > 0) {
            let verdict = if checked > 0 {
                format!("; {} of {checked} match the file", checked - wrong)
            } else {
                String::new()
            };
            let seconds = start.elapsed().as_secs_f64();
            printed(say!("{}, {nodes} nodes, {seconds:.2} s{verdict}", counted(total, "position")))?;
        }
        if wrong > 0 {
            return Err(Error::failed(format_args!(
                "the file is wrong about {}",
                counted(wrong, "position")
            )));
        }
        Ok(())
    }

    /// Each position, with its place and its answers.
    fn problems(&self) -> Result<Vec<(String, Position, Vec<Answer>)>> {
        let Some(path) = &self.file else {
            // A board stands as it was given, even if its side must pass.
            let last =
                |game: &GameRecord| *if game.moves().is_empty() { game.start() } else { game.position() };
            return Ok(self.position.iter().map(|game| (String::new(), last(game), Vec::new())).collect());
        };
        let text = text::read(path, LARGEST_FILE).map_err(|error| Error::reading(path, error))?;
        let problems = obf::parse(&text).map_err(|error| Error::reading(path, error))?;
        let mut reading = Reading::new(path, warn);
        problems.iter().flat_map(|problem| &problem.warnings).for_each(|doubt| reading.doubt(doubt));
        reading.finish();
        Ok(problems
            .into_iter()
            .map(|one| (format!("{}:{}", path.display(), one.line), one.position, one.answers))
            .collect())
    }
}

/// Nothing if the game is over.
fn move_name(position: &Position, solution: &Solution) -> Option<String> {
    solution.best.map(Square::algebraic).or_else(|| (!position.is_over()).then(|| "pass".into()))
}

fn rows(number: u64, position: &Position, solution: &Solution) -> String {
    let (empties, name) = (position.empties(), move_name(position, solution).unwrap_or("-".into()));
    let Solution { score, nodes, seconds, .. } = solution;
    let mut rows = format!("{number:4}  {empties:7}  {name:4}  {score:+5}  {nodes:13}  {seconds:8.3}");
    for (square, score) in solution.moves.iter().flatten().skip(1) {
        rows += &format!("\n{:15}{:4}  {score:+5}", "", square.algebraic());
    }
    rows
}

fn json(position: &Position, solution: &Solution) -> String {
    let mut object = json!({
        "position": position.to_string(),
        "move": move_name(position, solution),
        "score": solution.score,
        "nodes": solution.nodes,
        "seconds": solution.seconds,
    });
    if let Some(moves) = &solution.moves {
        let entry = |(square, score): &(Square, i32)| json!({ "move": square.algebraic(), "score": score });
        object["moves"] = moves.iter().map(entry).collect();
    }
    if let Some(mismatch) = &solution.mismatch {
        object["mismatch"] = mismatch.as_str().into();
    }
    object.to_string()
}
