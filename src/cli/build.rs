//! `plugin build`, which is the same for both games.

use std::path::{Path, PathBuf};

use super::{Error, Result, say};

/// Build plugins in Rust, C or C++ with the compiler that this machine has
///
/// It runs Cargo, or the folder's Makefile, or GCC, Clang or MSVC alone. CC and CXX name another compiler.
#[derive(clap::Args)]
pub(crate) struct Build {
    /// Folders that `plugin new` made
    #[arg(value_name = "FOLDER", default_value = ".")]
    folders: Vec<PathBuf>,
}

impl Build {
    pub(crate) fn run(self) -> Result {
        let failures = self.folders.iter().filter_map(|folder| build(folder).err());
        if failures.filter(|error| error.report() != 0).count() == 0 { Ok(()) } else { Err(Error::Reported) }
    }
}

fn build(folder: &Path) -> Result {
    let name = folder.display();
    if !folder.is_dir() {
        return Err(Error::failed(format_args!(
            "there is no folder {name}; name one that `plugin new` made"
        )));
    }
    let Some(build) = reversi_host::Build::of(folder).map_err(Error::failed)? else {
        return say!("{name} is in Python, and needs no build.");
    };
    match build.command().status() {
        Ok(status) if status.success() => say!("Built {name}."),
        Ok(_) => Err(Error::failed(format_args!("{name} did not build; mend the first error above"))),
        Err(error) => Err(Error::failed(format_args!("cannot build {name}: {error}"))),
    }
}
