use crate::cli::Result;
use crate::cli::class::ClassFlags;

/// Mark a whole class: build each student's number game, and check it as `check` does
///
/// Writes marks.csv, a table in index.html, and a page to hand back to each student. Running it again does only the
/// new work. The students' code is kept in a sandbox.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mastermind class download.zip --out marks
  mastermind class submissions --choose ada=final.cpp --out marks")]
pub(super) struct Class {
    #[command(flatten)]
    class: ClassFlags,
}

impl Class {
    pub(super) fn run(self) -> Result {
        self.class.mark(crate::Class::of_mastermind)
    }
}
