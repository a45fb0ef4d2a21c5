//! `--analyze`: the expert grades the report's sample of games.

use reversi_arena::PlayedGame;
use reversi_engine::{Size, Stop};
use reversi_expert::Limits;
use reversi_report::{PhaseLoss, Report};

use crate::cli::{Result, ThreadsFlag};
use crate::grading::{Losses, Phase, grade_games};

#[derive(clap::Args)]
pub(super) struct AnalysisFlags {
    /// Also chart each agent's mean loss by phase, in up to 200 games that the expert grades
    #[arg(long, alias = "analyse")]
    analyze: bool,
    /// How many moves ahead the expert looks [default: 6, or 4 with boards above 8x8]
    #[arg(long, requires = "analyze", value_name = "D", value_parser = clap::value_parser!(u32).range(1..=60), allow_negative_numbers = true)]
    depth: Option<u32>,
    /// It solves positions with at most this many empty squares
    #[arg(long, requires = "analyze", value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(..=60), allow_negative_numbers = true)]
    exact: u32,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl AnalysisFlags {
    /// Adds the losses to `report`, if they were asked for.
    pub(super) fn apply(&self, report: &mut Report) -> Result {
        if !self.analyze {
            return Ok(());
        }
        let games: Vec<&PlayedGame> = report.sample().collect();
        // Shallower than `analyze` goes for one game, so that hundreds take minutes and not hours.
        let is_small = games.iter().all(|game| game.record.size() <= Size::STANDARD);
        let (depth, exact) = (self.depth.unwrap_or(if is_small { 6 } else { 4 }), self.exact);
        let limits = Limits::default().with_depth(depth).with_exact(exact);
        let agents = games.iter().flat_map(|game| game.seats).max().map_or(0, |last| last + 1);
        let mut losses = vec![Losses::default(); agents];
        let records = games.iter().map(|game| &game.record);
        grade_games(records, limits, self.threads.get(), &Stop::new(), |index, grades| {
            for grade in grades.iter().skip(games[index].opening) {
                losses[games[index].seats[grade.side.index()]].add(grade);
            }
        })?;
        let by_phase = |losses: &Losses| {
            Phase::ALL
                .map(|phase| PhaseLoss::new(losses.moves(&[phase]), losses.mean(&[phase]).unwrap_or(0.0)))
        };
        let judge = format!("The expert agent, at depth {depth} and exact from {exact} empty squares,");
        report.set_losses(&judge, losses.iter().map(by_phase).collect());
        Ok(())
    }
}
