//! The report on a comparison of Mastermind solvers.

mod figures;
mod tables;

use std::io::Write;

use askama::Template;
use reversi_mastermind::{Comparison, MAX_TURNS};

use crate::ReportError;
use crate::contents::figures::Chart;
use crate::document::Document;
use crate::figure::{Paper, font};
use crate::page::{self, MOST_ROWS};
use crate::spreadsheet::inert;
use crate::table::{self, Table};
use crate::words::{counted, listed};

/// A comparison of Mastermind solvers, ready to become a page, figures and tables.
#[derive(Clone, Copy, Debug)]
pub struct SolverReport<'a>(&'a Comparison);

#[derive(Template)]
#[template(path = "mastermind.html")]
struct Page<'a> {
    title: String,
    extent: String,
    verdict: String,
    evidence: String,
    cautions: Vec<String>,
    method: Vec<String>,
    tables: Vec<&'a Table>,
    /// Each for a wide screen and for a phone.
    charts: Vec<(&'a Chart, &'a Chart)>,
    style: String,
}

impl<'a> SolverReport<'a> {
    /// The report on `comparison`.
    pub fn new(comparison: &'a Comparison) -> SolverReport<'a> {
        SolverReport(comparison)
    }

    /// Every file but `tables/games.csv`: its path inside the report's folder, with `/`, and its bytes.
    ///
    /// # Errors
    /// If a figure cannot be drawn.
    pub fn files(self) -> Result<Vec<(String, Vec<u8>)>, ReportError> {
        let (charts, for_phones) = (figures::all(self.0, Paper::Print)?, figures::all(self.0, Paper::Phone)?);
        let tables = tables::all(self.0);
        let page = Page {
            title: match self.0.entries() {
                entries @ ([_] | [_, _] | [_, _, _]) => {
                    listed(entries.iter().map(|entry| entry.name.clone()))
                }
                entries => counted(entries.len() as u64, "solver"),
            },
            extent: extent(self.0),
            verdict: self.0.verdict(),
            evidence: self.evidence(),
            cautions: self.cautions(),
            method: self.method(),
            tables: tables.iter().collect(),
            charts: charts.iter().zip(&for_phones).collect(),
            style: page::style(),
        };
        let page = page.render().map_err(std::io::Error::other)?;
        let document = Document {
            paragraphs: vec![
                format!("{} {}", self.0.verdict(), self.evidence()),
                [self.method(), self.cautions()].concat().join(" "),
            ],
            tables: tables[..2].to_vec(),
            charts: figures::all(self.0, Paper::Document)?,
        };
        crate::report::folder(page, &charts, &tables, &document)
    }

    /// Writes `tables/games.csv`: each secret, and the guesses that each solver took. A lost game has none.
    ///
    /// # Errors
    /// If `rows` cannot be written.
    pub fn write_games(self, rows: impl Write) -> std::io::Result<()> {
        let (mut writer, entries) = (csv::Writer::from_writer(rows), self.0.entries());
        writer.write_record(
            ["secret".to_owned()].into_iter().chain(entries.iter().map(|entry| inert(&entry.name))),
        )?;
        let mut columns = Vec::from_iter(entries.iter().map(|entry| entry.results.guesses()));
        for secret in self.0.secrets() {
            let guesses = columns
                .iter_mut()
                .map(|column| column.next().flatten().map(|count| count.to_string()).unwrap_or_default());
            writer.write_record([secret.to_string()].into_iter().chain(guesses))?;
        }
        writer.flush()
    }

    /// The characters of names that some of the [`files`](SolverReport::files) cannot show, and what to do about it.
    pub fn warnings(self) -> Vec<String> {
        let names = self.0.entries().iter().map(|entry| entry.name.as_str());
        [font::warning(names), table::latex_warning(&tables::all(self.0))].into_iter().flatten().collect()
    }

    fn evidence(self) -> String {
        let winners = self.0.ranking().into_iter().filter(|entry| entry.results.tally().games() > 0);
        let means = listed(
            winners.take(5).map(|entry| format!("{:.4} for {}", entry.results.tally().mean(), entry.name)),
        );
        if means.is_empty() { means } else { format!("The mean number of guesses is {means}.") }
    }

    fn cautions(self) -> Vec<String> {
        let mut cautions = Vec::new();
        for entry in self.0.ranking() {
            let (name, results) = (&entry.name, &entry.results);
            if let Some(loss) = results.losses().first() {
                let error = loss.error.to_string();
                cautions.push(format!(
                    "{name} lost {}. Its mean leaves them out, and its rank counts each as {MAX_TURNS} guesses. With the secret {}, {}.",
                    counted(results.failures(), "game"),
                    loss.secret,
                    error.lines().next().unwrap_or_default(),
                ));
            }
            if entry.varies && results.failures() == 0 {
                cautions.push(format!(
                    "The results of {name} change with the seed. It played every secret again with other seeds, and the intervals allow for that."
                ));
            }
            if !results.tally().is_exact() {
                cautions
                    .push(format!("While candidates were many, {name} applied its rule to a seeded sample."));
            }
        }
        cautions
    }

    fn method(self) -> Vec<String> {
        let (seed, codes) = (self.0.seed(), counted(self.0.rules().code_count() as u64, "code"));
        let secrets = if self.0.is_sample() {
            format!(
                "Every solver played the same secrets, drawn at random from the {codes} with the seed {seed}. A difference is taken secret by \
                 secret. Its 95% interval is that of the score test, widened for the number of pairs of solvers, and one that leaves \
                 out 0 is more than luck."
            )
        } else if self.0.is_exact() {
            format!("Every solver played each of the {codes} once, so the means and differences are exact.")
        } else {
            format!(
                "Every solver played each of the {codes}. A difference is exact between solvers that make no random choices. \
                 Any other has a 95% interval, and one that leaves out 0 is more than luck."
            )
        };
        let rest = format!(
            "The guess that finds the secret counts. A solver's own random choices follow from the seed {seed}. Games with the same hints \
             share their guesses, and the time is that of all the games together on this machine."
        );
        vec![secrets, rest]
    }
}

/// What the numbers rest on, such as `4 pegs of 6 colours: 100 random secrets`.
fn extent(comparison: &Comparison) -> String {
    let (rules, games) = (comparison.rules(), comparison.secrets().len() as u64);
    if comparison.is_sample() {
        format!("{rules}: {}", counted(games, "random secret"))
    } else {
        format!("{rules}: all {}", counted(games, "secret"))
    }
}
