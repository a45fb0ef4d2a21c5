use std::{io, path::Path};

/// Why weights could not be read. Its text names the file, if there was one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct WeightsError {
    kind: WeightsErrorKind,
    message: String,
}

/// The kinds of [`WeightsError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsErrorKind {
    /// The system could not read the file.
    #[error("{0}")]
    Unreadable(io::ErrorKind),
    /// It is some other kind of file.
    #[error("this is not a weights file")]
    NotWeights,
    /// It has this version of the format, which no release so far has written.
    #[error("the weights file has version {0}, which this program cannot read")]
    UnknownVersion(u8),
    /// Its content does not match its checksum.
    #[error("the weights file is damaged or cut short")]
    Damaged,
}

impl WeightsError {
    /// What went wrong.
    pub fn kind(&self) -> WeightsErrorKind {
        self.kind
    }

    pub(super) fn unreadable(error: io::Error) -> WeightsError {
        WeightsError { kind: WeightsErrorKind::Unreadable(error.kind()), message: error.to_string() }
    }

    pub(super) fn refused(kind: WeightsErrorKind) -> WeightsError {
        WeightsError { kind, message: format!("{kind}; `reversi train` writes a new one") }
    }

    pub(super) fn in_file(self, path: &Path) -> WeightsError {
        WeightsError { message: format!("{}: {self}", path.display()), ..self }
    }
}
