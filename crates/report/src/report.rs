use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::slice;

use reversi_arena::{PlayedGame, Standings, Stored, TournamentError};
use reversi_formats::games::Format;
use reversi_jobs::{Context, cores};

use crate::contents::figures::Chart;
use crate::contents::losses::{Analysis, PhaseLoss};
use crate::contents::{figures, prose, results, tables};
use crate::document::Document;
use crate::figure::{Paper, font};
use crate::survey::{self, Findings};
use crate::{Figure, FigureError, Notation, page, table};

/// What some games show, ready to become a page, figures and tables. For game files it comes from a
/// [`Survey`](crate::Survey).
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) findings: Findings,
    pub(crate) standings: Standings,
    pub(crate) analysis: Option<Analysis>,
    pub(crate) next_step: Option<String>,
}

impl Report {
    pub(crate) const fn new(findings: Findings, standings: Standings) -> Report {
        Report { findings, standings, analysis: None, next_step: None }
    }

    /// The report on a tournament, which it calls `name`. `rows` receives `games.csv`.
    ///
    /// # Errors
    /// If the tournament is damaged or has no games, or `rows` cannot be written.
    pub fn of_tournament(name: &str, stored: &Stored, rows: impl Write) -> Result<Report, ReportError> {
        survey::tournament(name, stored, rows)
    }

    /// One sentence that says who is stronger, or that the games cannot tell.
    pub fn verdict(&self) -> &str {
        &self.standings.overall.verdict
    }

    /// The numbers behind the verdict, in a sentence or two.
    pub fn evidence(&self) -> String {
        prose::evidence(self)
    }

    /// If these are results.txt files that cannot tell which of two agents is stronger, their board sizes.
    pub fn unsettled_sizes(&self) -> Option<Vec<usize>> {
        let overall = &self.standings.overall;
        let is_open = self.is_of_results() && overall.rows.len() == 2 && overall.strongest.is_none();
        is_open.then(|| self.standings.sizes.iter().filter_map(|table| table.size).collect())
    }

    /// Has the page show a command that would settle what these games cannot.
    pub fn set_next_step(&mut self, command: &str) {
        self.next_step = Some(command.to_owned());
    }

    /// The games that the page replays: all, or a random 200.
    pub fn sample(&self) -> impl Iterator<Item = &PlayedGame> {
        self.findings.sample.games().map(|listed| &listed.played)
    }

    /// Adds a table and a chart from a grading of the [`sample`](Report::sample).
    ///
    /// `judge` starts the sentence that goes on "graded the moves". `by_seat` has each agent's opening, middle
    /// and endgame, by the numbers in the games' seats.
    pub fn set_losses(&mut self, judge: &str, by_seat: Vec<[PhaseLoss; 3]>) {
        self.analysis = Some(Analysis { judge: judge.to_owned(), by_seat });
    }

    /// Every file but `tables/games.csv`: its path inside the report's folder, with `/`, and its bytes.
    ///
    /// # Errors
    /// If a figure cannot be drawn.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, ReportError> {
        let (charts, tables) = (figures::all(self, Paper::Print)?, tables::all(self));
        let page = page::render(self, &charts, &figures::all(self, Paper::Phone)?, &tables)?;
        folder(page, &charts, &tables, &results::document(self)?)
    }

    /// The characters of names that some of the [`files`](Report::files) cannot show, and what to do about it.
    pub fn warnings(&self) -> Vec<String> {
        let names = self.findings.agents.iter().map(String::as_str);
        [font::warning(names), table::latex_warning(&tables::all(self))].into_iter().flatten().collect()
    }

    pub(crate) fn is_of_results(&self) -> bool {
        self.findings.sources.iter().all(|source| source.format == Some(Format::Results))
    }

    pub(crate) fn notation(&self) -> Notation {
        if self.is_of_results() { Notation::RowColumn } else { Notation::Algebraic }
    }
}

/// The files of a report, by their paths inside its folder.
pub(crate) fn folder(
    page: String,
    charts: &[Chart],
    tables: &[table::Table],
    document: &Document,
) -> Result<Vec<(String, Vec<u8>)>, ReportError> {
    let mut files = vec![("index.html".to_owned(), page.into_bytes())];
    files.extend(encode_all(charts)?);
    files.extend(document.files()?);
    for table in tables {
        let path = |extension| format!("tables/{}.{extension}", table.name);
        files.push((path("csv"), table.csv().into_bytes()));
        files.push((path("md"), table.markdown().into()));
        files.push((path("tex"), table.latex().into()));
    }
    Ok(files)
}

/// Each chart in its three formats. This is most of a report's time unless the games are very many.
fn encode_all(charts: &[Chart]) -> Result<Vec<(String, Vec<u8>)>, FigureError> {
    /// Each thread holds a picture of up to 30 MB.
    const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(4).unwrap();
    let encode = |Chart { name, figure, .. }: &Chart| {
        let contents = [
            ("svg", figure.svg().into()),
            ("png", figure.png()?),
            ("pdf", Figure::pdf(slice::from_ref(figure))?),
        ];
        Ok(contents.map(|(extension, bytes)| (format!("figures/{name}.{extension}"), bytes)))
    };
    let context = Context { threads: Some(cores().min(MOST_THREADS)), ..Context::default() };
    let encoded: Result<Vec<_>, FigureError> = context.map(charts, encode).into_iter().flatten().collect();
    Ok(encoded?.into_iter().flatten().collect())
}

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// No game has a result.
    #[error("there is no finished game to report on")]
    NoGames,
    /// The files name more players than this limit.
    #[error("the games have more than {0} players")]
    TooManyAgents(usize),
    /// The tournament cannot be read.
    #[error(transparent)]
    Tournament(TournamentError),
    /// A figure cannot be drawn.
    #[error(transparent)]
    Figure(#[from] FigureError),
    /// The games' rows cannot be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}
