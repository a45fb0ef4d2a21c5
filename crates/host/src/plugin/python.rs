//! Starts a Python agent. Our Python code travels in the environment, so nothing is installed or written.

use std::path::{Path, PathBuf};

use super::locate::{PYTHON_ENTRY, files_in, has_extension};
use crate::game::Game;
use crate::program::find_program;
use crate::remote::Launch;
use crate::{Host, Limits};

/// What agents import as `reversi_lab`.
pub(crate) const REVERSI_MODULE: &str = include_str!("../../python/reversi_lab.py");
/// What solvers import as `mastermind_lab`.
pub(crate) const MASTERMIND_MODULE: &str = include_str!("../../python/mastermind_lab.py");

const ENVIRONMENT: &[(&str, &str)] = &[
    ("REVERSI_MODULE", REVERSI_MODULE),
    ("MASTERMIND_MODULE", MASTERMIND_MODULE),
    ("REVERSI_WORKER", include_str!("../../python/worker.py")),
    // Otherwise the order of a set of strings, and any move that follows from it, changes from run to run.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONIOENCODING", "utf-8"),
];

/// `-c` puts the current folder on the path, where a user's `random.py` would hide the real one.
const BOOTSTRAP: &str = "import sys; \
    sys.version_info < (3, 9) and sys.exit('an agent needs Python 3.9 or later; set REVERSI_PYTHON to one'); \
    sys.path = [entry for entry in sys.path if entry]; import os; \
    exec(compile(os.environ.pop('REVERSI_WORKER'), '<reversi worker>', 'exec'))";

pub(super) fn launch(file: &Path, game: Game, limits: Limits, host: &Host) -> Result<Launch, String> {
    let folder = file.parent().unwrap_or(file);
    let name = if file.ends_with(PYTHON_ENTRY) {
        folder.canonicalize().ok().and_then(|path| path.file_name().map(Into::into))
    } else {
        None
    };
    let name = name.or_else(|| file.file_stem().map(ToOwned::to_owned)).unwrap_or_default();
    let arguments = vec![
        "-B".into(),
        "-u".into(),
        "-c".into(),
        BOOTSTRAP.into(),
        file.into(),
        name.clone(),
        game.program().into(),
    ];
    let launch = Launch::new(&name.to_string_lossy(), interpreter(folder, host)?, arguments, limits, host);
    Ok(Launch { environment: ENVIRONMENT, ..launch })
}

/// The one in `REVERSI_PYTHON`, else the one in a `.venv` in `folder`, else the host's or the `PATH`'s.
fn interpreter(folder: &Path, host: &Host) -> Result<PathBuf, String> {
    let find = |name: &&str| find_program(Path::new(name), &[folder]).ok();
    // On Windows, python3 is often only an offer to install Python.
    let (venv, usual) = if cfg!(windows) {
        (".venv/Scripts/python", ["py", "python"])
    } else {
        (".venv/bin/python", ["python3", "python"])
    };
    let (own, users) = match std::env::var_os("REVERSI_PYTHON").filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => {
            let found = find_program(Path::new(&chosen), &[Path::new(".")]);
            (None, Some(found.map_err(|why| format!("REVERSI_PYTHON is set, but {why}"))?))
        }
        None => (find(&venv), host.python.clone().or_else(|| usual.iter().find_map(find))),
    };
    // A sandbox runs the user's Python to learn where it lies, and never the plugin's own.
    let users =
        users.map(|python| host.sandbox.as_ref().map_or(python.clone(), |sandbox| sandbox.python(&python)));
    own.or(users).ok_or_else(|| {
        "there is no Python on the PATH; install Python 3.9 or later, or set REVERSI_PYTHON".to_owned()
    })
}

/// The agent's file, and for a folder's agent the modules beside it.
pub(super) fn files(file: &Path) -> Vec<PathBuf> {
    let Some(folder) = file.parent().filter(|_| file.ends_with(PYTHON_ENTRY)) else {
        return vec![file.to_owned()];
    };
    let mut files: Vec<_> = files_in(folder).filter(|file| has_extension(file, "py")).collect();
    files.sort();
    files
}
