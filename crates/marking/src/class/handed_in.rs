//! A submission as a class would see it, for a student who wants to know before handing it in.

use std::fs;
use std::path::{Path, PathBuf};

use reversi_core::{Error, Result};
use reversi_host::Language;

use super::candidates::{self, is_paperwork, some_of};
use crate::submission::{Refusal, Submission, extension};

/// A private copy of a folder, an archive or a file, with just the files that a [`Class`](crate::Class) would build.
pub struct HandedIn {
    copy: Submission,
    plugin: Option<PathBuf>,
}

impl HandedIn {
    /// Makes the copy, which is removed when this is dropped.
    ///
    /// # Errors
    /// If `path` cannot be read, or is past a submission's limits.
    pub fn open(path: impl AsRef<Path>) -> Result<HandedIn> {
        let path = path.as_ref();
        let mut copy =
            match Submission::open(&path.canonicalize().map_err(|error| Error::reading(path, error))?) {
                Ok(copy) => copy,
                Err(Refusal::Unfit(why)) => {
                    return Err(Error::unsuitable(format_args!("{}: {why}", path.display())));
                }
                Err(Refusal::Machine(error)) => return Err(error),
            };
        let agents = candidates::agents(&copy);
        if let Some((first, others)) = agents.split_first() {
            let (name, rest) = (some_of(&[first]), some_of(others));
            copy.remarks
                .extend((!others.is_empty()).then(|| format!("A class would mark {name}, and not {rest}.")));
            clear_for_build(&copy, first).map_err(Error::system("copy a submission"))?;
        }
        Ok(HandedIn { plugin: agents.first().map(|plugin| copy.root.join(plugin)), copy })
    }

    /// The folder of the copy.
    pub fn root(&self) -> &Path {
        &self.copy.root
    }

    /// The agent in it that would be marked.
    pub fn plugin(&self) -> Option<&Path> {
        self.plugin.as_deref()
    }

    /// What was left out or passed over, in sentences.
    pub fn remarks(&self) -> &[String] {
        &self.copy.remarks
    }
}

/// Removes what an agent must not depend on: the paperwork, which its digest leaves out, and beside source that is to
/// be compiled, what was built on another machine.
pub(super) fn clear_for_build(copy: &Submission, plugin: &Path) -> std::io::Result<()> {
    let mut languages = copy.files().filter(|file| file.starts_with(plugin)).filter_map(Language::of_file);
    let is_script = copy.root.join(plugin).join(Language::Python.source_file()).exists();
    let is_compiled = !is_script && languages.any(|language| language != Language::Python);
    let is_built = |file: &Path| ["so", "dll", "dylib", "o", "obj", "class"].contains(&&*extension(file));
    let mut unwanted = copy.files().filter(|file| is_paperwork(file) || is_compiled && is_built(file));
    unwanted.try_for_each(|file| fs::remove_file(copy.root.join(file)))
}
