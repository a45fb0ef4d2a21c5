mod analysis;
mod folder;

use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;

use analysis::AnalysisFlags;
use folder::Folder;
use reversi_arena::Stored;
use reversi_engine::{Side, Size};
use reversi_formats::games::Format;
use reversi_report::{ReportError, Survey};

use crate::cli::{Error, Result, counted, note, say};
use crate::games::{GameSource, Names, is_tournament};

/// Turn results.txt or a tournament into a page, figures and tables
///
/// Writes index.html, figures/ (SVG, PNG and PDF) and tables/ (CSV, Markdown and LaTeX). It replaces only the
/// files of an earlier report.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi report                                Report on results.txt, in report/
  reversi report --names minimax,greedy         Say who alg1 and alg2 are
  reversi report a.txt b.txt --names A,B --names B,A
                                                Pool two runs with the colours swapped
  reversi report league --out league-report     Report on a tournament")]
pub(super) struct Report {
    /// Game files such as results.txt, or the folders of one tournament
    #[arg(value_name = "INPUT", default_value = "results.txt")]
    inputs: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, short, alias = "output", value_name = "DIR", default_value = "report")]
    out: PathBuf,
    /// What to call Black (alg1) and White (alg2): once for all files, or once for each
    #[arg(long, value_name = "A,B", value_parser = Names::parse)]
    names: Vec<Names>,
    /// The board of transcripts [default: the one that their moves fit]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

impl Report {
    pub(super) fn run(self) -> Result {
        let is_tournament = self.check_inputs()?;
        let folder = Folder::claim(&self.out)?;
        let (mut rows, mut unreadable) = (folder.scratch_file()?, 0);
        let mut report = if is_tournament {
            self.read_tournament(&rows)
        } else {
            self.read_files(&mut rows, &mut unreadable)
        }?;
        self.analysis.apply(&mut report)?;
        let files = report.files().map_err(|error| self.explain(error))?;
        folder.replace(&files, ("tables/games.csv", rows))?;
        report.warnings().iter().for_each(|warning| note!("warning: {warning}"));
        match say!(
            "{}\nwrote {}, with figures and tables",
            report.verdict(),
            self.out.join("index.html").display()
        ) {
            _ if unreadable > 0 => {
                Err(Error::failed(format_args!("the report leaves out {}", counted(unreadable, "game"))))
            }
            outcome => outcome,
        }
    }

    /// Whether the inputs are a tournament.
    fn check_inputs(&self) -> Result<bool> {
        let tournament = self.inputs.iter().find(|path| is_tournament(path));
        if let (Some(folder), Some(file)) = (tournament, self.inputs.iter().find(|path| !is_tournament(path)))
        {
            GameSource::open(file, self.size)?;
            let (folder, file) = (folder.display(), file.display());
            return Err(Error::bad_call(format_args!(
                "the paired games of {folder} cannot be pooled with the single games of {file}; make a report for each"
            )));
        }
        if tournament.is_some() && !self.names.is_empty() {
            return Err(Error::bad_call("a tournament names its own agents; leave out --names"));
        }
        if self.names.len() > 1 && self.names.len() != self.inputs.len() {
            let (times, files) = (self.names.len(), counted(self.inputs.len() as u64, "file"));
            return Err(Error::bad_call(format_args!(
                "--names is given {times} times for {files}; give it once, or once for each"
            )));
        }
        Ok(tournament.is_some())
    }

    fn read_tournament(&self, rows: &File) -> Result<reversi_report::Report> {
        let stored = Stored::open(&self.inputs).map_err(Error::failed)?;
        let name = match &self.inputs[..] {
            [only] => only.display().to_string(),
            several => format!("{} and {} more", several[0].display(), several.len() - 1),
        };
        reversi_report::Report::of_tournament(&name, &stored, rows).map_err(|error| self.explain(error))
    }

    /// Compares the files' players or, if a database has too many, the two colours.
    fn read_files(&self, rows: &mut File, unreadable: &mut u64) -> Result<reversi_report::Report> {
        let mut outcome = self.survey(&self.names, rows, unreadable)?;
        if let Err(crowd @ ReportError::TooManyAgents(_)) = &outcome
            && self.inputs.iter().all(|path| path.is_file())
        {
            note!("{crowd}, so the report compares Black with White");
            rows.set_len(0).and_then(|()| rows.rewind()).map_err(|error| Error::writing(&self.out, error))?;
            outcome = self.survey(&[Names(Side::BOTH.map(|side| side.to_string()))], rows, unreadable)?;
        }
        outcome.map_err(|error| self.explain(error))
    }

    /// The outer error is about an input, and the inner one about the report. `unreadable` counts the
    /// games that have been named as such, so that a second pass does not name them again.
    fn survey(
        &self,
        names: &[Names],
        rows: &File,
        unreadable: &mut u64,
    ) -> Result<std::result::Result<reversi_report::Report, ReportError>> {
        let mut survey = Survey::new(rows).map_err(|error| self.explain(error))?;
        let mut faults = 0;
        for (index, path) in self.inputs.iter().enumerate() {
            let source = GameSource::open(path, self.size)?;
            let (format, names) =
                (source.format().unwrap_or(Format::Results), names.get(index).or(names.first()));
            survey.begin(&path.display().to_string(), format);
            let mut refusal = None;
            let read = source.for_each(|game| {
                let game = match game {
                    // A results.txt is one run's output, and a part of it would misstate that run.
                    Err(error) if format != Format::Results => {
                        survey.leave_out();
                        faults += 1;
                        if faults > *unreadable {
                            error.report();
                            *unreadable = faults;
                        }
                        return Ok(());
                    }
                    other => other?,
                };
                let own = || Side::BOTH.map(|side| game.name_or_label(side).to_owned());
                let [black, white] = names.map_or_else(own, |names| names.0.clone());
                refusal = survey.add(game, [&black, &white]).err();
                if refusal.is_some() { Err(Error::Reported) } else { Ok(()) }
            });
            match refusal {
                Some(error) => return Ok(Err(error)),
                None => read?,
            }
        }
        Ok(survey.finish())
    }

    fn explain(&self, error: ReportError) -> Error {
        match error {
            ReportError::Io(error) => Error::writing(&self.out, error),
            ReportError::NoGames => Error::failed(format_args!(
                "{}: {error}; `reversi show` draws an unfinished one",
                self.inputs[0].display()
            )),
            ReportError::TooManyAgents(_) => {
                Error::failed(format_args!("{error}; compare the colours with --names Black,White"))
            }
            other => Error::failed(other),
        }
    }
}
