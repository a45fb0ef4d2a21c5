//! What the agents' choices cost, by the judgement of whoever graded the sample.

use super::figures::{Chart, Field};
use super::prose::sample;
use crate::charts::{self, Axis, Interval, Series};
use crate::table::{Cell, Column, Table};
use crate::{FigureError, Report};

const PHASES: [&str; 3] = ["Opening", "Middle", "Endgame"];

/// What one agent's choices cost in a third of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhaseLoss {
    choices: u64,
    discs: f64,
}

impl PhaseLoss {
    /// So many `choices`, which lost a mean of `mean` discs against the best move.
    pub fn new(choices: u64, mean: f64) -> PhaseLoss {
        PhaseLoss { choices, discs: mean * choices as f64 }
    }
}

fn mean(phases: &[PhaseLoss]) -> Option<f64> {
    let choices: u64 = phases.iter().map(|phase| phase.choices).sum();
    (choices > 0).then(|| phases.iter().map(|phase| phase.discs).sum::<f64>() / choices as f64)
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub(crate) judge: String,
    pub(crate) by_seat: Vec<[PhaseLoss; 3]>,
}

impl Analysis {
    fn of(&self, report: &Report, agent: &str) -> [PhaseLoss; 3] {
        self.by_seat.get(report.findings.seat(agent)).copied().unwrap_or([PhaseLoss::new(0, 0.0); 3])
    }

    pub(super) fn method(&self, report: &Report) -> String {
        format!(
            "{} graded the moves of {}. A move's loss is how many discs better the best move ends: \
             exact near the end of a game, and an estimate before that, which is unfair to an agent that sees further. Forced moves and given openings \
             do not count. Each phase is a third of the moves that the board has room for. Larger boards have \
             more moves and larger losses, so they weigh more.",
            self.judge,
            sample(report)
        )
    }

    pub(super) fn table(&self, report: &Report) -> Table {
        let mut columns = vec![Column::text("Agent", "agent"), Column::numbers("Choices", &["moves"])];
        columns.extend(PHASES.map(|phase| Column::numbers(phase, &[&phase.to_lowercase()])));
        columns.push(Column::numbers("Whole game", &["loss"]));
        let rows = report.standings.overall.rows.iter().map(|row| {
            let phases = self.of(report, &row.agent);
            let means = phases.chunks(1).chain([&phases[..]]).map(mean);
            let cells = means
                .map(|mean| Cell::numbers(mean.map_or("–".to_owned(), |mean| format!("{mean:.2}")), &[mean]));
            let choices = Cell::count(phases.iter().map(|phase| phase.choices).sum());
            [Cell::text(&row.agent), choices].into_iter().chain(cells).collect()
        });
        let caption = format!("Mean discs lost a move, in {}. Less is better.", sample(report));
        Table { name: "loss-by-phase", caption, columns, rows: rows.collect() }
    }

    pub(super) fn chart(&self, report: &Report, field: &Field<'_>) -> Result<Chart, FigureError> {
        let point = |phase| mean(&[phase]).map(Interval::exactly);
        let series = field.rows.iter().zip(&field.labels).map(|(row, name)| Series {
            name: name.clone(),
            values: self.of(report, &row.agent).map(point).to_vec(),
        });
        let series: Vec<Series> = series.collect();
        let highest = series
            .iter()
            .flat_map(|one| one.values.iter().flatten())
            .fold(0.0, |most, at| at.value.max(most));
        let note = &format!(
            "Against the best move that the expert finds, in {}. Less is better.{}",
            sample(report),
            field.rest
        );
        let words = field.words("Mean loss by phase", note, "Phase of the game", "Discs lost a move");
        let figure =
            charts::by_category(words, &PHASES.map(String::from), &series, &Axis::amounts(highest), None)?;
        Ok(Chart::new("loss-by-phase", figure))
    }
}
