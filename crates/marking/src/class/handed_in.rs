//! A submission as a class would see it, for a student who wants to know before handing it in.

use std::fs;
use std::path::{Path, PathBuf};

use reversi_core::registry::CheckTerms;
use reversi_core::{Error, ErrorKind, Registry, Result};
use reversi_engine::Agent;
use reversi_host::{BuildOptions, Language, Sandbox};

use super::candidates::{self, is_paperwork, some_of};
use super::examiner::in_own_paths;
use crate::submission::{Refusal, Submission, extension};

/// A private copy of a folder, an archive or a file, with just the files that a [`Class`](crate::Class) would build.
pub struct HandedIn {
    original: PathBuf,
    copy: Submission,
    /// The agent that would be marked, from the root of the copy.
    plugin: PathBuf,
}

impl HandedIn {
    /// Makes the copy, which is removed when this is dropped.
    ///
    /// # Errors
    /// If `path` cannot be read, is past a submission's limits, or holds no agent.
    pub fn open(path: impl AsRef<Path>) -> Result<HandedIn> {
        let path = path.as_ref();
        let unfit = |why: &str| Error::unsuitable(format_args!("{}: {why}", path.display()));
        let original = path.canonicalize().map_err(|error| Error::reading(path, error))?;
        let mut copy = Submission::open(&original).map_err(|refusal| match refusal {
            Refusal::Unfit(why) => unfit(&why),
            Refusal::Machine(error) => error,
        })?;
        let agents = candidates::agents(&copy);
        let none = || unfit("a class would find no agent there; name the folder that `plugin new` made");
        let (plugin, others) = agents.split_first().ok_or_else(none)?;
        if !others.is_empty() {
            copy.remarks.push(format!(
                "A class would mark {}, and not {}.",
                some_of(&[plugin]),
                some_of(others)
            ));
        }
        clear_for_build(&copy, plugin).map_err(Error::system("copy a submission"))?;
        Ok(HandedIn { original, plugin: plugin.clone(), copy })
    }

    /// What was left out or passed over, in sentences.
    pub fn remarks(&self) -> &[String] {
        &self.copy.remarks
    }

    /// Builds and loads its agent in the sandbox, as a class would. What that writes is kept beside the original.
    ///
    /// # Errors
    /// If the system has no sandbox, or the agent does not build or load.
    pub fn agent(&self, registry: &Registry) -> Result<Agent> {
        let (root, host) = (&self.copy.root, registry.host());
        let beside = self.original.ancestors().find(|folder| folder.is_dir()).unwrap_or(root);
        let sandbox = Sandbox::new().map_err(Error::unsuitable)?.with_logs_in(beside);
        let plugin = CheckTerms::plugin(&root.join(&self.plugin), root, Some(&sandbox));
        let failure = |message: String| Error::new(ErrorKind::Load, self.in_own_paths(message.trim_end()));
        let built = plugin.build(host, &BuildOptions::default().with_time(CheckTerms::CLASS_BUILD_TIME));
        built.map_err(|error| failure(format!("it did not build: {error}\n{}", error.output())))?;
        Ok(Agent::new(plugin.load(host).map_err(|error| failure(error.to_string()))?.swap_remove(0)))
    }

    /// A message with paths from the top of the submission, and not from the copy.
    pub fn in_own_paths(&self, message: &str) -> String {
        in_own_paths(&self.copy.root, message)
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
