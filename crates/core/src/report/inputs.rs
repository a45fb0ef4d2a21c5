//! From game files or a tournament's folders to what a report says.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use reversi_arena::Stored;
use reversi_engine::Side;
use reversi_engine::words::counted;
use reversi_formats::games::Format;
use reversi_report::{ReportError, Survey};

use super::Report;
use crate::games::is_tournament;
use crate::reading::require_size;
use crate::{Error, ErrorKind, GameSource, Result, Warning};

/// Reads the inputs of a report.
pub(super) struct Inputs<'a> {
    pub(super) report: &'a Report,
    /// The report's folder, for messages.
    pub(super) out: &'a Path,
    pub(super) warn: &'a mut dyn FnMut(Warning),
    /// How many games could not be read.
    pub(super) left_out: u64,
    /// How many warnings about games have been given, so that a second pass does not give them again.
    pub(super) told: u64,
}

/// Why a pass over the files ended early.
enum Halt {
    Input(Error),
    Report(ReportError),
}

impl Report {
    /// Whether the inputs are a tournament.
    pub(super) fn check_inputs(&self) -> Result<bool> {
        if self.inputs.is_empty() {
            return Err(Error::invalid("a report needs a game file or a tournament's folder"));
        }
        let tournament = self.inputs.iter().find(|path| is_tournament(path));
        if let (Some(folder), Some(file)) = (tournament, self.inputs.iter().find(|path| !is_tournament(path)))
        {
            GameSource::open(file, self.size)?;
            let (folder, file) = (folder.display(), file.display());
            return Err(Error::invalid(format_args!(
                "the paired games of {folder} cannot be pooled with the single games of {file}; make a report for each"
            )));
        }
        if tournament.is_some() && !self.names.is_empty() {
            return Err(Error::invalid("a tournament names its own agents; leave out --names"));
        }
        if self.names.len() > 1 && self.names.len() != self.inputs.len() {
            let (times, files) = (self.names.len(), counted(self.inputs.len(), "file"));
            return Err(Error::invalid(format_args!(
                "--names is given {times} times for {files}; give it once, or once for each"
            )));
        }
        Ok(tournament.is_some())
    }
}

impl Inputs<'_> {
    /// `rows` gets a line of CSV for each game.
    pub(super) fn read_tournament(&mut self, rows: &File) -> Result<reversi_report::Report> {
        let stored = Stored::open(&self.report.inputs)?;
        let name = match &self.report.inputs[..] {
            [only] => only.display().to_string(),
            several => format!("{} and {} more", several[0].display(), several.len() - 1),
        };
        if let Some(size) = self.report.size {
            let sizes = stored.manifest().settings().sizes.iter().copied().collect();
            require_size(Path::new(&name), size, &sizes)?;
            if sizes.len() > 1 {
                (self.warn)(Warning::Doubtful(
                    "a tournament is reported whole, with each size apart, so --size is ignored".into(),
                ));
            }
        }
        reversi_report::Report::of_tournament(&name, &stored, rows).map_err(|error| self.explain(error))
    }

    /// Compares the files' players or, if a database has too many, the two colours.
    pub(super) fn read_files(&mut self, rows: &mut File) -> Result<reversi_report::Report> {
        let mut outcome = self.survey(&self.report.names, rows);
        if let Err(Halt::Report(crowd @ ReportError::TooManyAgents(_))) = &outcome
            && self.report.inputs.iter().all(|path| path.is_file())
        {
            (self.warn)(Warning::ComparesColours(crowd.to_string()));
            rows.set_len(0).and_then(|()| rows.rewind()).map_err(|error| Error::writing(self.out, error))?;
            outcome = self.survey(&[Side::BOTH.map(|side| side.to_string())], rows);
        }
        outcome.map_err(|halt| match halt {
            Halt::Input(error) => error,
            Halt::Report(error) => self.explain(error),
        })
    }

    fn survey(&mut self, names: &[[String; 2]], rows: &File) -> Result<reversi_report::Report, Halt> {
        let mut survey = Survey::new(rows).map_err(Halt::Report)?;
        let mut warnings = 0;
        let mut warn = |warning| {
            warnings += 1;
            if warnings > self.told {
                self.told = warnings;
                (self.warn)(warning);
            }
        };
        self.left_out = 0;
        // One file may lack the size, as long as another has it.
        let mut refusals = Vec::new();
        for (index, path) in self.report.inputs.iter().enumerate() {
            let source = GameSource::open(path, self.report.size).map_err(Halt::Input)?;
            let (format, names) =
                (source.format().unwrap_or(Format::Results), names.get(index).or(names.first()));
            survey.begin(&path.display().to_string(), format);
            let mut reading = source.reading(&mut warn);
            source.with_stop(self.report.stop.clone()).for_each(|game| match game {
                // A results.txt is one run's output, and a part of it would misstate that run.
                Err(error) if format == Format::Results => Err(Halt::Input(error)),
                Err(error) if error.kind() == ErrorKind::Stopped => Err(Halt::Input(error)),
                game => reading.sift(game).map_or(Ok(()), |game| {
                    let own = || Side::BOTH.map(|side| game.name_or_label(side).to_owned());
                    let [black, white] = names.map_or_else(own, Clone::clone);
                    survey.add(game, [&black, &white]).map_err(Halt::Report)
                }),
            })?;
            refusals.extend(reading.check_size().err().map(|refusal| refusal.to_string()));
            if refusals.len() == self.report.inputs.len() {
                return Err(Halt::Input(Error::unsuitable(refusals.join("\n"))));
            }
            let lost = reading.finish().games;
            survey.leave_out(lost);
            self.left_out += lost;
        }
        survey.finish().map_err(Halt::Report)
    }

    pub(super) fn explain(&self, error: ReportError) -> Error {
        let message = match error {
            ReportError::Io(error) => return Error::writing(self.out, error),
            ReportError::NoGames => {
                format!(
                    "{}: {error}; `reversi show` draws an unfinished one",
                    self.report.inputs[0].display()
                )
            }
            ReportError::TooManyAgents(_) => format!("{error}; compare the colours with --names Black,White"),
            _ => error.to_string(),
        };
        Error::new(ErrorKind::Unsuitable, message).caused_by(error)
    }
}
