//! The expert grades the report's sample of games.

use std::num::NonZeroUsize;

use reversi_arena::PlayedGame;
use reversi_engine::{Size, Stop};
use reversi_jobs::cores;
use reversi_report::{PhaseLoss, Report};

use crate::{Error, ErrorKind, Grade, Grader, Losses, Phase, Result};

/// How the expert grades up to 200 games of a report, for a chart of each agent's mean loss by phase.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// How many moves ahead it looks. By default 6, or 4 with boards above 8x8.
    pub depth: Option<u32>,
    /// It solves positions with at most this many empty squares.
    pub exact: u32,
    /// How many positions are rated at once.
    pub threads: NonZeroUsize,
    /// What calls it off.
    pub stop: Stop,
}

impl Default for Analysis {
    fn default() -> Analysis {
        Analysis { depth: None, exact: 12, threads: cores(), stop: Stop::new() }
    }
}

impl Analysis {
    pub(super) fn add_to(&self, report: &mut Report, progress: impl FnMut(u64, u64)) -> Result {
        let games: Vec<&PlayedGame> = report.sample().collect();
        // Shallower than `analyze` goes for one game, so that hundreds take minutes and not hours.
        let is_small = games.iter().all(|game| game.record.size() <= Size::STANDARD);
        let (depth, exact) = (self.depth.unwrap_or(if is_small { 6 } else { 4 }), self.exact);
        let grader = Grader::new().with_depth(depth).with_exact(exact).with_threads(self.threads);
        let agents = games.iter().flat_map(|game| game.seats).max().map_or(0, |last| last + 1);
        let mut losses = vec![Losses::default(); agents];
        let records = games.iter().map(|game| &game.record);
        let receive = |index: usize, grades: Vec<Grade>| {
            for grade in grades.iter().skip(games[index].opening) {
                losses[games[index].seats[grade.side.index()]].add(grade);
            }
        };
        grader.with_stop(self.stop.clone()).grade_each(records, receive, progress)?;
        if self.stop.is_requested() {
            return Err(Error::new(ErrorKind::Stopped, "no report was written"));
        }
        let by_phase = |losses: &Losses| {
            Phase::ALL
                .map(|phase| PhaseLoss::new(losses.moves(&[phase]), losses.mean(&[phase]).unwrap_or(0.0)))
        };
        let grader = format!("The expert agent, at depth {depth} and exact from {exact} empty squares,");
        report.set_losses(&grader, losses.iter().map(by_phase).collect());
        Ok(())
    }
}
