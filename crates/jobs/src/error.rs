use std::io;
use std::path::{Path, PathBuf};

/// Why a job cannot use a file or a folder. The text names the place and the way out.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// This file cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// This file cannot be written.
    #[error("cannot write {}: {}; {}", .0.display(), .1, way_out(.1))]
    Write(PathBuf, io::Error),
    /// The user has named this file as an output, and no output may replace it, for this reason.
    #[error("{} {}; choose another name", .0.display(), .1)]
    Protected(PathBuf, &'static str),
    /// This file is in the way of a job's own, for this reason.
    #[error("{} {}; move it, or choose another folder with --out", .0.display(), .1)]
    InTheWay(PathBuf, String),
    /// This folder is held by this other process.
    #[error("another process is writing to {} ({}); wait for it, or use another folder", .0.display(), .1)]
    Busy(PathBuf, String),
    /// This folder was taken from the job while it ran.
    #[error("{} was removed, or taken over by another process, while this one ran; run the command again", .0.display())]
    Lost(PathBuf),
}

impl FileError {
    /// For `map_err`.
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError::Read(path.into(), error)
    }

    /// For `map_err`.
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError::Write(path.into(), error)
    }
}

fn way_out(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::NotFound => "make its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, and run the command again"
        }
        io::ErrorKind::PermissionDenied => {
            "close it in other programs, or choose a place that you may write to"
        }
        _ => "choose another place",
    }
}
