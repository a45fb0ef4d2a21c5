//! What a plugin is: its files, how it is built, where it runs, and so when it has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_engine::{AgentSource, OpenedFile};

use super::locate::Code;
use crate::build::{
    Build, BuildError, BuildOptions, Product, files_under, is_build_output, name_of, whole_path,
};
use crate::language::has_extension;
use crate::worker::OpenedFiles;
use crate::{Host, Language, Sandbox};

/// What marks a folder as a virtual environment, a cache, a build, or the output of one of our jobs.
const MADE_BY_TOOLS: [&str; 13] = [
    "pyvenv.cfg",
    "conda-meta",
    "CACHEDIR.TAG",
    "CMakeCache.txt",
    ".lock",
    "games.jsonl",
    "tune.json",
    ".reversi-class",
    ".reversi-marking",
    ".reversi-mastermind-report",
    ".reversi-report",
    ".reversi-tournament",
    ".reversi-tuning",
];

/// A plugin that is ready to start. Every command, in both games, gets its agents from one of these.
#[derive(Debug)]
pub(super) struct PluginSource {
    /// `None` for a library that comes without source.
    pub(super) language: Option<Language>,
    /// The name of a plugin that gives itself none.
    pub(super) name: String,
    /// Where it works.
    pub(super) folder: PathBuf,
    /// Whether all in that folder is its own, and not only its code.
    owns_folder: bool,
    pub(super) product: Product,
    /// What its workers have reported.
    pub(super) opened: Arc<OpenedFiles>,
}

impl PluginSource {
    /// Builds the code, if it has changed.
    pub(super) fn prepare(
        code: &Code,
        host: &Host,
        sandbox: Option<&Sandbox>,
        options: BuildOptions<'_>,
    ) -> Result<PluginSource, BuildError> {
        let as_it_is =
            |file: PathBuf| Product { inputs: vec![file.clone()], file, earlier: None, printed: None };
        let (language, name, owns_folder, product) = match code {
            Code::Library { file, owns_folder, .. } => {
                let file = whole_path(&file.with_file_name(".")).join(name_of(file));
                (None, crate::build::library_name(&file), *owns_folder, as_it_is(file))
            }
            Code::Source(project) => {
                let product = match project.language.row().build {
                    Some(recipe) => Build { project, host, sandbox, options }.product(recipe)?,
                    None => as_it_is(project.folder.join(project.script())),
                };
                (Some(project.language), project.name(), project.lone.is_none(), product)
            }
        };
        let folder = code.folder().to_owned();
        Ok(PluginSource { language, name, folder, owns_folder, product, opened: Arc::default() })
    }

    /// Counts as code the modules that a script has imported by the time that it has loaded.
    pub(super) fn add_imports(&mut self) {
        let is_module = |file: &OpenedFile| !file.is_output && Language::of_file(&file.path) == self.language;
        let modules = self.opened(0).into_iter().filter(is_module).map(|file| file.path);
        let modules = Vec::from_iter(modules.filter(|path| path.is_file() && *path != self.product.file));
        self.product.inputs.extend(modules);
    }

    /// Whether something in its folder may decide its play. The manual lists the exceptions.
    fn counts(&self, path: &Path) -> bool {
        let name = name_of(path);
        let is_at_top = path.parent() == Some(&self.folder);
        // Elsewhere a file of this name can only be the agent's own.
        let is_our_config = || {
            let is_here = std::env::current_dir().is_ok_and(|here| whole_path(&here) == self.folder);
            is_here
                && ["config.toml", "config/config.toml"].iter().any(|ours| *path == self.folder.join(ours))
        };
        let is_ignored = if path.is_dir() {
            name == "logs"
                || is_at_top && ["target", "sdk"].contains(&&*name)
                || MADE_BY_TOOLS.iter().any(|mark| path.join(mark).exists())
        } else {
            has_extension(path, &["log", "md"])
                || ["log.txt", "nohup.out"].contains(&&*name)
                || name.starts_with("slurm-") && has_extension(path, &["out"])
                || is_at_top
                    && (name == "input.txt" || name.starts_with("results") && has_extension(path, &["txt"]))
                || is_our_config()
                || Language::is_sdk(Path::new(&name))
                || self.is_built() && is_build_output(path)
        };
        !is_ignored
    }

    fn is_built(&self) -> bool {
        self.language.is_none_or(|language| language.row().build.is_some())
    }
}

impl AgentSource for PluginSource {
    fn code(&self) -> Vec<PathBuf> {
        self.product.inputs.clone()
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.folder)
    }

    fn data(&self) -> Vec<PathBuf> {
        if !self.owns_folder {
            return Vec::new();
        }
        let mut files = files_under(&self.folder, &|path| self.counts(path));
        files.retain(|file| !self.product.inputs.contains(file));
        files
    }

    fn libraries(&self) -> Vec<PathBuf> {
        let libraries = [self.product.file.clone()].into_iter().chain(self.product.earlier.clone());
        libraries.filter(|_| self.is_built()).collect()
    }

    fn opened(&self, skipped: usize) -> Vec<OpenedFile> {
        self.opened.after(skipped)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::Game;

    /// The data of the plugin that the first path names, among empty files with all these paths.
    fn data(paths: &str) -> Vec<String> {
        let top = tempfile::tempdir().unwrap();
        let folder = whole_path(top.path());
        for path in paths.split_whitespace().map(|path| folder.join(path)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let code = Code::locate(&folder.join(paths.split(' ').next().unwrap()), Game::Reversi).unwrap();
        let source = PluginSource::prepare(&code, &Host::new(), None, BuildOptions::default()).unwrap();
        let inner = |path: &PathBuf| path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        source.data().iter().map(inner).collect()
    }

    #[test]
    fn an_agents_own_folder_counts_but_for_logs_notes_and_outputs() {
        let paths = "agent.py config.toml log_probs.bin nets/a/8.npz w.out debug.log log.txt logs/x README.md .git/x \
                     __pycache__/a.pyc venv/pyvenv.cfg venv/x cup/games.jsonl results.txt reversi_lab.py fast.so";
        assert_eq!(data(paths), ["config.toml", "fast.so", "log_probs.bin", "nets/a/8.npz", "w.out"]);
    }

    #[test]
    fn a_lone_script_does_not_own_its_neighbours() {
        assert!(data("mine.py other.py other.bin").is_empty());
    }

    #[test]
    fn a_library_owns_a_folder_of_its_name() {
        let library = format!("x.{}", std::env::consts::DLL_EXTENSION);
        assert_eq!(data(&format!("x/{library} x/w.bin x/x.o")), ["x/w.bin"]);
        assert!(data(&format!("y/{library} y/w.bin")).is_empty());
    }
}
