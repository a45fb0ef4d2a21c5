//! A whole program, as a student hands it in: found among files, built, and run under limits.

mod find;
pub(crate) mod recipes;
mod running;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::running::{End, Finished, RunLimits, Running};
use crate::{BuildError, Host, Language, Sandbox};

/// The sources of a program that has its own `main`, and so is no [`Plugin`](crate::Plugin).
#[derive(Clone, Debug)]
pub struct WholeProgram {
    root: PathBuf,
    language: Language,
    /// The folder that it is built and run in. This and the other paths start at `root`.
    folder: PathBuf,
    main: PathBuf,
    /// Its other sources and headers.
    others: Vec<PathBuf>,
    /// Of two programs in one submission, the one with the lower rank is likelier to be meant.
    rank: [usize; 4],
}

/// A program that has been built.
#[derive(Clone, Debug)]
pub struct Executable {
    command: Vec<OsString>,
    folder: PathBuf,
    workspace: PathBuf,
    host: Host,
    debug_information: Option<PathBuf>,
}

/// Where a build puts its files, in the workspace.
const BUILT: &str = "built";

impl WholeProgram {
    /// Whether a file, or one in a folder or its `src`, is the main file of a program.
    pub fn is_at(path: &Path) -> bool {
        let (root, files) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if path.is_file() => (folder, vec![name.into()]),
            _ => {
                let within = |place: &'static str| {
                    let entries = fs::read_dir(path.join(place)).into_iter().flatten().flatten();
                    entries.map(move |entry| Path::new(place).join(entry.file_name()))
                };
                (path, ["", "src"].into_iter().flat_map(within).collect())
            }
        };
        WholeProgram::find(root, files.iter().map(PathBuf::as_path)).iter().any(WholeProgram::is_certain)
    }

    /// Its language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The file that has its `main`.
    pub fn main(&self) -> &Path {
        &self.main
    }

    /// That file, and then its other sources and headers.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        [&self.main].into_iter().chain(&self.others).map(PathBuf::as_path)
    }

    /// Whether nothing speaks for either of the two being the one that was meant.
    pub fn is_as_likely_as(&self, other: &WholeProgram) -> bool {
        self.rank == other.rank
    }

    /// Builds it, for at most `time`. The build and the program write in `workspace`, which must hold the sources,
    /// and with a sandbox they write nowhere else.
    ///
    /// # Errors
    /// If the machine has no compiler for it, or the build fails or takes too long.
    pub fn build(
        &self,
        workspace: &Path,
        host: &Host,
        time: Duration,
        sandbox: Option<&Sandbox>,
    ) -> Result<Executable, BuildError> {
        let (folder, out) = (self.root.join(&self.folder), workspace.join(BUILT));
        fs::create_dir_all(&out)
            .map_err(|error| BuildError::no_tool(format_args!("cannot build: {error}")))?;
        let host = Host { sandbox: sandbox.cloned(), ..host.clone() };
        let recipe = (self.language.row().whole.recipe)(&recipes::Job {
            program: self,
            folder: &folder,
            out: &out,
            host: &host,
        })?;
        // A compiler that is killed leaves its temporary files behind.
        let step = recipe.step.with_variables([("TMPDIR", &out)]);
        step.run(&host, time, sandbox.map(|sandbox| (sandbox, workspace)))?;
        let (command, debug_information) = (recipe.command, recipe.debug_information);
        Ok(Executable { command, folder, workspace: workspace.into(), host, debug_information })
    }
}

impl Executable {
    /// The folder that it runs in.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file that describes its variables in DWARF. Only C and C++ have one, and not with Microsoft's compiler.
    pub fn debug_information(&self) -> Option<&Path> {
        self.debug_information.as_deref()
    }
}
