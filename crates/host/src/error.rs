use std::fmt::Display;

/// Why a plugin or an engine cannot be used. The message names the file and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{summary}{}{output}", if output.is_empty() { "" } else { "\n" })]
pub struct LoadError {
    kind: LoadErrorKind,
    summary: String,
    output: String,
}

/// The kinds of [`LoadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The path leads to no code that can run: it is missing or ambiguous.
    NotFound,
    /// Its source did not build.
    Build,
    /// The plugin needs a worker, and the host has no program for one.
    NoWorker,
    /// The code is there, but does not start or does not answer as it should.
    Broken,
    /// The machine could not start it, for want of memory, processes or open files.
    Host,
}

impl LoadError {
    /// What the code printed follows the first line of `message`.
    pub(crate) fn new(kind: LoadErrorKind, message: impl Display) -> LoadError {
        let message = message.to_string();
        let (summary, output) = message.split_once('\n').unwrap_or((&message, ""));
        LoadError { kind, summary: summary.to_owned(), output: output.to_owned() }
    }

    pub(crate) fn not_found(message: impl Display) -> LoadError {
        LoadError::new(LoadErrorKind::NotFound, message)
    }

    pub(crate) fn broken(message: impl Display) -> LoadError {
        LoadError::new(LoadErrorKind::Broken, message)
    }

    /// What kind of error this is.
    pub fn kind(&self) -> LoadErrorKind {
        self.kind
    }

    /// What went wrong, in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What the code printed before it failed, such as a traceback. It may be empty.
    pub fn output(&self) -> &str {
        &self.output
    }
}
