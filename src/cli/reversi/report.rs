use std::path::PathBuf;

use reversi_engine::Size;

use crate::Analysis;
use crate::cli::{
    Error, Names, Progress, Result, ThreadsFlag, counted, given, say, shown, stop_on_interrupt, warn,
};

/// Turn results.txt or a tournament into a page, figures and tables
///
/// Writes index.html, a Results section for Word (results.docx) and for LaTeX (results.tex), figures/ (SVG, PNG and
/// PDF) and tables/ (CSV, Markdown and LaTeX). It replaces only the files of an earlier report, and moves any
/// that you have edited to set-aside/.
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
    /// Take only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

#[derive(clap::Args)]
struct AnalysisFlags {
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

impl Report {
    pub(super) fn run(self) -> Result {
        let report = crate::Report::new(self.inputs);
        let report = self.names.into_iter().fold(report, |report, names| report.with_names(names.0));
        let mut report = given(report, self.size, crate::Report::with_size);
        if let AnalysisFlags { analyze: true, depth, exact, threads } = self.analysis {
            report = report.with_analysis(Analysis {
                depth,
                exact,
                threads: threads.get(),
                ..Analysis::default()
            });
        }
        let draft = report.draft(&self.out, &mut warn, &mut Progress::follow("moves"))?;
        // What follows takes a moment, and Ctrl-C waits for it.
        stop_on_interrupt()?;
        let written = draft.save()?;
        written.warnings.into_iter().for_each(warn);
        let mut text = format!("{}\n{}\n", written.verdict, written.evidence);
        text +=
            &format!("wrote {}, with results.docx, results.tex, figures and tables", shown(&written.page));
        if let Some(command) = &written.next_step {
            text += &format!(
                "\nTo settle it, play more games with both colours, and report on their folder:\n  {command}"
            );
        }
        match say!("{text}") {
            _ if written.left_out > 0 => Err(Error::failed(format_args!(
                "the report leaves out {}",
                counted(written.left_out, "game")
            ))),
            outcome => outcome,
        }
    }
}
