//! A report's folder, for either game.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use reversi_jobs::{FileState, Folder, SetAside};
use reversi_report::spreadsheet::excel_mark;

use crate::{Error, Result};

/// Only a report on Mastermind has this file.
const SOLVERS: &str = "tables/solvers.csv";
const ROWS: &str = "tables/games.csv";

/// Where a report is to go. The folder is held only while it is written, so a report that is given up leaves nothing.
#[doc(hidden)]
pub struct ReportFolder {
    path: PathBuf,
    is_mastermind: bool,
    /// The report's games.csv, which can be too large for memory. It has no name yet.
    pub rows: File,
}

impl ReportFolder {
    /// Finds out now, and not after the work, whether a report on Reversi has a place.
    pub(super) fn for_reversi(path: &Path) -> Result<ReportFolder> {
        ReportFolder::new(path, false)
    }

    /// The same for one on Mastermind.
    pub fn for_mastermind(path: &Path) -> Result<ReportFolder> {
        ReportFolder::new(path, true)
    }

    fn new(path: &Path, is_mastermind: bool) -> Result<ReportFolder> {
        drop(claim(path, is_mastermind)?);
        let nearest = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let rows = tempfile::tempfile_in(nearest).map_err(|error| Error::writing(path, error))?;
        Ok(ReportFolder { path: path.into(), is_mastermind, rows })
    }

    /// Writes `files` and the rows in place of the earlier report.
    pub fn replace(mut self, files: &[(String, Vec<u8>)]) -> Result<Option<SetAside>> {
        let folder = claim(&self.path, self.is_mastermind)?;
        self.rows.rewind().map_err(folder.writing(ROWS))?;
        let mark = excel_mark(BufReader::new(&self.rows)).map_err(folder.writing(ROWS))?;
        self.rows.rewind().map_err(folder.writing(ROWS))?;
        let rows: (&str, Box<dyn Read>) = (ROWS, Box::new(mark.chain(self.rows)));
        // The page is the first of the files, and appears last.
        let others = files.iter().rev().map(|(name, bytes)| (&**name, Box::new(&bytes[..]) as Box<dyn Read>));
        Ok(folder.publish([rows].into_iter().chain(others), |_| true)?)
    }
}

fn claim(path: &Path, is_mastermind: bool) -> Result<Folder> {
    let folder = Folder::claim(path, "report")?;
    let owned = folder.owned()?;
    let is_there = |name: &String| !matches!(folder.state(name), Ok(FileState::Missing));
    if owned.iter().any(|name| name == SOLVERS) != is_mastermind && owned.iter().any(is_there) {
        let (path, game) = (path.display(), if is_mastermind { "Reversi" } else { "Mastermind" });
        return Err(Error::unsuitable(format_args!(
            "{path} holds a report on {game}; choose another folder with --out"
        )));
    }
    folder.check(["index.html", "results.docx", "results.tex", ROWS])?;
    Ok(folder)
}
