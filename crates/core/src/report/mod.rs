//! Games in, and a folder with a page, figures and tables out.

mod analysis;
mod folder;
mod inputs;

use std::path::{Path, PathBuf};

pub use analysis::Analysis;
pub use folder::ReportFolder;
use inputs::Inputs;
use reversi_engine::{Size, Stop};

use crate::shell::shell_word;
use crate::{Error, ErrorKind, Registry, Result, Warning};

/// A page, figures and tables on some game files or on one tournament.
///
/// ```no_run
/// let written = reversi_lab::Report::new(["results.txt"]).write("report")?;
/// println!("{} See {}.", written.verdict, written.page.display());
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    inputs: Vec<PathBuf>,
    names: Vec<[String; 2]>,
    size: Option<Size>,
    analysis: Option<Analysis>,
    stop: Stop,
}

/// A [`Report`] that is on the disk.
#[derive(Debug)]
#[non_exhaustive]
pub struct WrittenReport {
    /// Its index.html.
    pub page: PathBuf,
    /// Its finding, in a sentence.
    pub verdict: String,
    /// The numbers behind that.
    pub evidence: String,
    /// If results.txt cannot tell which of two agents is stronger, a command that plays games enough.
    pub next_step: Option<String>,
    /// How many games could not be read.
    pub left_out: u64,
    /// Those games, and whatever else was amiss.
    pub warnings: Vec<Warning>,
}

/// A report that is drawn, and has not touched its folder yet.
pub struct Draft {
    folder: ReportFolder,
    files: Vec<(String, Vec<u8>)>,
    written: WrittenReport,
}

impl Report {
    /// A report on game files such as results.txt, or on the folders of one tournament.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Report {
        let inputs = inputs.into_iter().map(Into::into).collect();
        Report { inputs, names: Vec::new(), size: None, analysis: None, stop: Stop::new() }
    }

    /// Says what to call Black and White. Call it once for all files, or once for each.
    #[must_use]
    pub fn with_names(mut self, names: [impl Into<String>; 2]) -> Report {
        self.names.push(names.map(Into::into));
        self
    }

    /// Takes only the games on this board from each file that has some, and reads transcripts on it.
    #[must_use]
    pub fn with_size(self, size: Size) -> Report {
        Report { size: Some(size), ..self }
    }

    /// Adds a chart of each agent's mean loss by phase.
    #[must_use]
    pub fn with_analysis(self, analysis: Analysis) -> Report {
        Report { analysis: Some(analysis), ..self }
    }

    /// Gives up, and leaves the folder as it was, when `stop` is requested. An [`Analysis`] has a stop of its own.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Report {
        Report { stop, ..self }
    }

    /// Writes index.html, results.docx, results.tex, figures/ and tables/ in `folder`. It replaces only the files of an
    /// earlier report, and sets aside those that were edited.
    ///
    /// # Errors
    /// If the inputs cannot be read or have no finished game, or the folder cannot be written.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<WrittenReport> {
        let mut warnings = Vec::new();
        let mut written =
            self.draft(folder.as_ref(), &mut |warning| warnings.push(warning), &mut |_, _| ())?.save()?;
        warnings.append(&mut written.warnings);
        Ok(WrittenReport { warnings, ..written })
    }

    /// `progress` hears of the moves that the analysis grades.
    #[doc(hidden)]
    pub fn draft(
        &self,
        out: &Path,
        warn: &mut dyn FnMut(Warning),
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Draft> {
        let is_tournament = self.check_inputs()?;
        let mut folder = ReportFolder::for_reversi(out)?;
        let rows = &mut folder.rows;
        let mut inputs = Inputs { report: self, out, warn, left_out: 0, told: 0 };
        let mut report = if is_tournament { inputs.read_tournament(rows) } else { inputs.read_files(rows) }?;
        if let Some(analysis) = &self.analysis {
            analysis.add_to(&mut report, progress)?;
        }
        let next_step = report.unsettled_sizes().map(|sizes| self.tournament_command(&sizes));
        if let Some(command) = &next_step {
            report.set_next_step(command);
        }
        let files = report.files().map_err(|error| inputs.explain(error))?;
        if self.stop.is_requested() {
            return Err(Error::new(ErrorKind::Stopped, "no report was written"));
        }
        report.warnings().into_iter().map(Warning::Doubtful).for_each(&mut inputs.warn);
        let written = WrittenReport {
            page: out.join("index.html"),
            verdict: report.verdict().to_string(),
            evidence: report.evidence(),
            next_step,
            left_out: inputs.left_out,
            warnings: Vec::new(),
        };
        Ok(Draft { folder, files, written })
    }

    /// results.txt does not say who played. Names may be mere labels, so they are used only if both are built-in agents.
    fn tournament_command(&self, sizes: &[usize]) -> String {
        let built_in = Registry::new();
        let is_built_in = |name: &String| built_in.names().any(|known| name.split(':').next() == Some(known));
        let named = self.names.first().filter(|names| names.iter().all(is_built_in));
        let agents =
            named.map_or("alg1 alg2".into(), |names| names.each_ref().map(|name| shell_word(name)).join(" "));
        let sizes = Vec::from_iter(sizes.iter().map(usize::to_string)).join(",");
        let mut folders = ["cup".to_owned()].into_iter().chain((2..).map(|number| format!("cup-{number}")));
        let folder = folders.find(|name| !Path::new(name).exists()).unwrap_or_default();
        format!("reversi tournament {agents} --sizes {sizes} --out {folder}")
    }
}

impl Draft {
    /// Writes the report.
    pub fn save(self) -> Result<WrittenReport> {
        let warnings = Vec::from_iter(self.folder.replace(&self.files)?.map(Warning::SetAside));
        Ok(WrittenReport { warnings, ..self.written })
    }
}
