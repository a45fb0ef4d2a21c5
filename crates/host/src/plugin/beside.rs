//! The files beside a plugin's code that may decide its play, such as a model or an opening book.
//!
//! A plugin with a folder of its own may read anything in it. One that shares its folder with other things is taken to
//! read what its code names.

use std::collections::{HashSet, VecDeque};
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi_engine::words::plain_name;

use super::locate::{PYTHON_ENTRY, has_extension, is_litter};
use super::stale::{is_source, project_of};

/// The nearest come first, so these limits cost only the depths of a large data set.
const MOST_FILES: usize = 2000;
const MOST_FOLDERS: usize = 500;
const MOST_CODE: u64 = 32 << 20;

const BUILD_FILES: [&str; 4] = ["Cargo.toml", "Cargo.lock", "Makefile", "CMakeLists.txt"];
/// What marks a folder as a virtual environment, a cache, a build, a tournament or a report.
const MADE_BY_TOOLS: [&str; 6] =
    ["pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt", ".lock", "games.jsonl", ".reversi-report"];

/// `code` is the plugin's own files, which are left out. Those of an engine begin with a program, and give none.
pub(crate) fn data_files(code: &[PathBuf]) -> Vec<PathBuf> {
    let is_plugin = |file: &&PathBuf| has_extension(file, "py") || has_extension(file, DLL_EXTENSION);
    let Some(first) = code.first().filter(is_plugin) else { return Vec::new() };
    let main = code.iter().find(|file| file.ends_with(PYTHON_ENTRY)).unwrap_or(first);
    let Some(folder) = project_of(main).or(main.parent()) else { return Vec::new() };
    let is_own = main.ends_with(PYTHON_ENTRY) || !has_extension(main, "py") && is_project(folder, main);

    let mut mentions = Mentions::default();
    code.iter().for_each(|file| mentions.read(file));
    let mut others: Vec<PathBuf> = entries(folder).filter(|path| !code.contains(path)).collect();
    let mut chosen = VecDeque::new();
    // A module that the code imports can name more files.
    loop {
        let counts = |path: &mut PathBuf| is_own && !is_usually_other(path) || mentions.include(path);
        let found: Vec<PathBuf> = others.extract_if(.., counts).collect();
        if found.is_empty() {
            break;
        }
        found.iter().filter(|path| has_extension(path, "py")).for_each(|module| mentions.read(module));
        chosen.extend(found);
    }
    let mut files = files_under(chosen);
    files.retain(|file| !code.contains(file));
    files
}

fn is_project(folder: &Path, library: &Path) -> bool {
    let own_name = fs::canonicalize(folder).ok().map(|path| plain_name(&name(&path)));
    own_name == Some(super::label(library)) || BUILD_FILES.iter().any(|file| folder.join(file).is_file())
}

fn files_under(mut paths: VecDeque<PathBuf>) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), 0);
    while let Some(path) = paths.pop_front().filter(|_| files.len() < MOST_FILES) {
        if path.is_file() {
            files.push(path);
        } else if folders < MOST_FOLDERS {
            folders += 1;
            paths.extend(entries(&path));
        }
    }
    files
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds, sorted, without what never decides an agent's play.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().filter(|path| {
        let name = name(path);
        let is_log = name.to_lowercase().split(['.', '-', '_']).any(|word| ["log", "logs"].contains(&word));
        let is_built_from = is_source(path) || BUILD_FILES.contains(&&*name);
        let is_output = || MADE_BY_TOOLS.iter().any(|mark| path.join(mark).exists());
        !(is_litter(&name) || is_log || is_built_from || path.is_dir() && is_output())
    })
}

/// What counts even in an agent's own folder only if its code names it: our files, notes, and what builds leave.
fn is_usually_other(path: &Path) -> bool {
    let name = name(path);
    ["config.toml", "config", "input.txt", "reversi_lab.py", "target", "build"].contains(&&*name)
        || name.starts_with("results") && has_extension(path, "txt")
        || ["md", "out", "err", "o", "obj", "pdb", "lib", "exp", DLL_EXTENSION]
            .iter()
            .any(|end| has_extension(path, end))
}

/// The names that some code holds.
#[derive(Default)]
struct Mentions {
    text: String,
    /// The pieces between quotes, slashes and the zeros that end C's strings, and the modules that Python imports.
    words: HashSet<String>,
}

impl Mentions {
    fn read(&mut self, file: &Path) {
        let mut bytes = Vec::new();
        let _ = File::open(file).and_then(|file| file.take(MOST_CODE).read_to_end(&mut bytes));
        let text = String::from_utf8_lossy(&bytes);
        let pieces = text.split(['"', '\'', '/', '\\', '\0']).filter(|piece| (2..256).contains(&piece.len()));
        self.words.extend(pieces.map(str::to_owned));
        let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("from ");
        let imports = text.split(['\n', ';']).map(str::trim_start).filter(is_import);
        for module in imports.flat_map(|line| line.split([' ', ',', '.', '\r'])) {
            self.words.extend([module.to_owned(), format!("{module}.py")]);
        }
        self.text.push_str(&text);
    }

    fn include(&self, path: &Path) -> bool {
        // Rust's strings have no end that we could see, so a name with an extension counts wherever it stands.
        let is_data =
            path.extension().is_some() && !has_extension(path, "py") && !has_extension(path, DLL_EXTENSION);
        let name = name(path);
        self.words.contains(&name) || is_data && self.text.contains(&name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let inner =
            |path: &PathBuf| path.strip_prefix(folder.path()).unwrap().to_string_lossy().replace('\\', "/");
        let mut found: Vec<_> = data_files(&[folder.path().join(files[0].0)]).iter().map(inner).collect();
        found.sort();
        found
    }

    #[test]
    fn an_agents_own_folder_counts_but_for_logs_notes_and_outputs() {
        let names = "agent.py model.bin nets/a/8.npz logistic.bin debug.log logs/x train_log.csv README.md .git/x \
                     __pycache__/a.pyc venv/pyvenv.cfg venv/x cup/games.jsonl config.toml results.txt";
        let files = Vec::from_iter(names.split(' ').map(|name| (name, "")));
        assert_eq!(found(&files), ["logistic.bin", "model.bin", "nets/a/8.npz"]);
    }

    #[test]
    fn a_lone_script_has_what_it_and_its_modules_name() {
        let files = [
            ("mine.py", "import os, helper\n# the other report\nBOOK = here / 'books'"),
            ("helper.py", "open(f'{here}/my model.bin')"),
            ("my model.bin", ""),
            ("books/8.txt", ""),
            ("other.py", ""),
            ("other.bin", ""),
            ("report/index.html", ""),
        ];
        assert_eq!(found(&files), ["books/8.txt", "helper.py", "my model.bin"]);
    }

    #[test]
    fn a_librarys_project_counts_without_its_sources() {
        let library = format!("target/release/x.{DLL_EXTENSION}");
        let files =
            [&library, "target/release/x.d", "Cargo.toml", "src/lib.rs", "w.bin"].map(|name| (name, ""));
        assert_eq!(found(&files), ["w.bin"]);
    }
}
