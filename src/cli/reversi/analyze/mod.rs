//! Where a game was lost.

mod findings;
mod text;

use std::path::PathBuf;

use findings::Findings;
use reversi_engine::Size;
use reversi_formats::games::Game;
pub(super) use text::story;

use crate::cli::{
    Error, Names, Progress, Result, ThreadsFlag, counted, named_game, say_json, stop_on_interrupt, warn,
};
use crate::reading::{Lost, Reading};
use crate::{GameSource, Grader};

/// Grade each move of a game with the expert, and name the move that decided it
///
/// One game is shown move by move. Several get a line each. Both end with each agent's mean loss by phase.
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    after_help = "Examples:
  reversi analyze                       Every game in results.txt
  reversi analyze games.ggf --game 3
  reversi analyze cup --depth 4 --json"
)]
pub(super) struct Analyze {
    /// A game file, or a tournament's folder
    #[arg(default_value = "results.txt")]
    file: PathBuf,
    /// Only this game, from 1 [default: all]
    #[arg(long, value_name = "K", value_parser = crate::cli::parse_game_number, allow_negative_numbers = true)]
    game: Option<u64>,
    /// What to call Black (alg1) and White (alg2)
    #[arg(long, value_name = "A,B", value_parser = Names::parse)]
    names: Option<Names>,
    /// Take only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// How many moves ahead to look [default: the expert's own for the board]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=60), allow_negative_numbers = true)]
    depth: Option<u32>,
    /// Solve positions with at most this many empty squares [default: the expert's own for the board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=60), allow_negative_numbers = true)]
    exact: Option<u32>,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Print every grade as JSON
    #[arg(long)]
    json: bool,
}

const MOST_GAMES: usize = 10_000;

impl Analyze {
    pub(super) fn run(self) -> Result {
        let source = GameSource::open(&self.file, self.size)?;
        let notation = source.notation();
        let (games, lost) = self.read(source)?;
        let games: Vec<Game> =
            games.into_iter().map(|game| self.names.iter().fold(game, Names::onto)).collect();
        let stop = stop_on_interrupt()?;
        let grader = Grader::new().with_threads(self.threads.get()).with_stop(stop.clone());
        let grader = self.depth.into_iter().fold(grader, Grader::with_depth);
        let grader = self.exact.into_iter().fold(grader, Grader::with_exact);

        let mut findings = Findings::default();
        let receive = |index, grades| findings.add(&games[index], grades);
        grader.grade_each(games.iter().map(Game::record), receive, Progress::follow("moves"))?;
        if self.json { say_json(&findings.json()) } else { text::print(&findings, notation) }?;
        if stop.is_requested() {
            let graded = findings.games.len();
            return Err(Error::Interrupted(format!(
                "{graded} of {} were graded; --depth 4 is quicker",
                counted(games.len() as u64, "game")
            )));
        }
        if lost.games == 0 { Ok(()) } else { Err(Error::failed(format_args!("left out {lost}"))) }
    }

    /// The games, and what could not be read.
    fn read(&self, source: GameSource) -> Result<(Vec<Game>, Lost)> {
        if let Some(number) = self.game {
            return Ok((vec![named_game(source, &self.file, number, self.size)?], Lost::default()));
        }
        let (mut games, file) = (Vec::new(), self.file.display());
        let mut reading = Reading::lenient(&self.file, self.size, warn);
        source.for_each(|game| {
            games.extend(reading.sift(game));
            if games.len() > MOST_GAMES {
                return Err(Error::failed(format_args!(
                    "{file} has more than {MOST_GAMES} games; choose one with --game"
                )));
            }
            Ok(())
        })?;
        let lost = reading.finish();
        if games.is_empty() {
            Err(Error::failed(format_args!("{file} has no game to grade")))
        } else {
            Ok((games, lost))
        }
    }
}
