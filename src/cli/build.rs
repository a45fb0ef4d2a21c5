//! `plugin build`, which is the same for both games.

use std::path::{Path, PathBuf};

use reversi_host::{BuildErrorKind, BuildOptions};

use super::{ConfigFlag, Error, Result, note, say};
use crate::Registry;

/// Build plugins now, and show the compiler's warnings
///
/// Every command that plays a plugin builds it if its source has changed, so this is only needed for other flags, such as
/// those in CFLAGS, or before the folder goes where nothing can be built. CC and CXX name another compiler.
#[derive(clap::Args)]
pub(crate) struct Build {
    /// Folders that `plugin new` made, or source files
    #[arg(value_name = "FOLDER", default_value = ".")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Build {
    pub(crate) fn run(self) -> Result {
        let registry = self.config.registry(false)?;
        let failures = self.folders.iter().filter_map(|folder| build(&registry, folder).err());
        if failures.filter(|error| error.report() != 0).count() == 0 { Ok(()) } else { Err(Error::Reported) }
    }
}

fn build(registry: &Registry, path: &Path) -> Result {
    let name = path.display();
    if !path.exists() {
        return Err(Error::failed(format_args!(
            "there is no folder {name}; name one that `plugin new` made"
        )));
    }
    match registry.plugin_at(path)?.build(registry.host(), &BuildOptions::default().forced()) {
        Ok(Some(printed)) => {
            if !printed.is_empty() {
                note!("{printed}");
            }
            say!("Built {name}.")
        }
        Ok(None) => say!("{name} needs no build."),
        Err(error) if error.kind() == BuildErrorKind::NoSource => Err(Error::failed(error)),
        Err(error) => {
            Err(Error::failed(format!("{name} did not build: {error}\n{}", error.output()).trim_end()))
        }
    }
}
