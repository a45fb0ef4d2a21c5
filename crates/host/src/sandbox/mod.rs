//! Confines plugins and their builds. `docs/class.md` says what is kept out, and what is not.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
mod system;
mod toolchains;
mod working_folder;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use tempfile::TempDir;

use self::toolchains::Toolchains;
use self::working_folder::Written;

/// What any program needs to run. Those that a machine lacks are passed over.
const SYSTEM: [&str; 12] = [
    "/bin",
    "/etc",
    "/gnu/store",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sbin",
    "/snap",
    "/sys",
    "/usr",
];

/// The variables that are passed on. Any other may hold a password.
const VARIABLES: [&str; 7] =
    ["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "OMP_NUM_THREADS", "PATH"];
const BUILD_VARIABLES: [&str; 7] =
    ["CARGO_PROFILE_RELEASE_OPT_LEVEL", "CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "RUSTFLAGS"];

/// The limits of code that is not trusted. It reads the system, the toolchains and its own files, and writes only
/// a scratch folder. It has no network, cannot signal other processes, and is ended if it starts too many or writes
/// too much.
///
/// ```no_run
/// use reversi_host::{Host, Plugin, Sandbox};
///
/// let agents = Plugin::new("ada/agent.py").with_sandbox(Sandbox::new()?).load(&Host::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sandbox {
    readable: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    /// The plugin's folder, whose files are found by their bare names too.
    own_folder: Option<PathBuf>,
    /// The plugin's folder, even if it may not read that. What it writes is kept there.
    home: Option<PathBuf>,
    /// Where the scratch folders are made.
    temporary: PathBuf,
    toolchains: Arc<Toolchains>,
    system: system::System,
}

/// What a confined process needs for as long as it runs. Dropping it removes the scratch folder.
#[derive(Debug)]
pub(crate) struct Confinement {
    watched: Arc<system::Watched>,
    scratch: PathBuf,
    /// Fields are dropped in order, so this still finds the scratch folder.
    _written: Option<Written>,
    _top: TempDir,
}

impl Confinement {
    /// The scratch folder.
    pub(crate) fn path(&self) -> &Path {
        &self.scratch
    }

    /// Why the sandbox ended the process, if it did.
    pub(crate) fn breach(&self) -> Option<&'static str> {
        self.watched.breach()
    }
}

/// Why this system cannot confine a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this system cannot confine a program: {0}")]
pub struct NoSandbox(&'static str);

impl Sandbox {
    /// What a message adds about confined code that [has been refused](Sandbox::has_refused).
    pub(crate) const REFUSAL: &str = "after the sandbox refused it something: there it can read only its own files and \
        the system's, write only in its working folder, and reach no network and no other process";

    /// Whether what confined code has printed tells of a system call that was refused.
    pub(crate) fn has_refused(printed: &str) -> bool {
        let phrases =
            ["PermissionError", "Permission denied", "Operation not permitted", "AccessDeniedException"];
        phrases.iter().any(|phrase| printed.contains(phrase))
    }

    /// A sandbox that hides the user's home.
    ///
    /// # Errors
    /// Unless this is Linux 6.2 or later on x86-64 or ARM64, with Landlock.
    pub fn new() -> Result<Sandbox, NoSandbox> {
        let system = system::System::probe().map_err(NoSandbox)?;
        let toolchains = Arc::new(Toolchains::find());
        let (readable, hidden, temporary) = (Vec::new(), Vec::new(), env::temp_dir());
        let sandbox =
            Sandbox { readable, hidden, own_folder: None, home: None, temporary, toolchains, system };
        Ok(env::home_dir().into_iter().chain([env::temp_dir()]).fold(sandbox, Sandbox::hiding))
    }

    /// Makes the scratch folders in `folder`, and not among the system's temporary files.
    #[must_use]
    pub fn with_scratch_in(self, folder: impl Into<PathBuf>) -> Sandbox {
        Sandbox { temporary: folder.into(), ..self }
    }

    /// Keeps what an agent writes in the `logs` of this folder, and not of the plugin's own.
    #[must_use]
    pub fn with_logs_in(self, folder: impl Into<PathBuf>) -> Sandbox {
        Sandbox { home: Some(folder.into()), ..self }
    }

    /// Lets the code read this file or folder too.
    #[must_use]
    pub fn reading(mut self, path: impl AsRef<Path>) -> Sandbox {
        self.readable.extend(path.as_ref().canonicalize());
        self
    }

    /// Keeps this folder out of reach even if it lies in a readable one, such as /usr. Folders inside it can still
    /// be made [readable](Sandbox::reading).
    #[must_use]
    pub fn hiding(mut self, folder: impl AsRef<Path>) -> Sandbox {
        self.hidden.extend(folder.as_ref().canonicalize());
        self
    }

    /// The sandbox of the plugin that works in `folder`, and may read `own`: that folder, or one file.
    pub(crate) fn around(self, folder: &Path, own: &Path) -> Sandbox {
        let sandbox = self.reading(own);
        let is_own = |folder: &PathBuf| sandbox.readable.iter().any(|own| folder.starts_with(own));
        let own_folder = folder.canonicalize().ok().filter(is_own);
        Sandbox { own_folder, home: sandbox.home.clone().or(Some(folder.to_owned())), ..sandbox }
    }

    /// The interpreter that `launcher` starts, which may be a script of pyenv or the like. The launcher is run
    /// unconfined, so it must be the user's own.
    pub(crate) fn python(&self, launcher: &Path) -> PathBuf {
        self.toolchains.python(launcher)
    }

    /// Confines an agent's process. It runs in its scratch folder.
    pub(crate) fn confine_agent(&self, command: &mut Command) -> io::Result<Confinement> {
        let scratch = self.confine(command, &[], None)?;
        if let Some(own) = &self.own_folder {
            working_folder::fill(scratch.path(), own)?;
        }
        command.current_dir(scratch.path());
        let written = self.home.clone().map(|folder| Written {
            scratch: scratch.path().to_owned(),
            original: self.own_folder.clone(),
            folder,
        });
        Ok(Confinement { _written: written, ..scratch })
    }

    /// Confines a whole program, which may also write in `folder`.
    pub(crate) fn confine_program(&self, command: &mut Command, folder: &Path) -> io::Result<Confinement> {
        self.confine(command, &[], Some(folder))
    }

    /// Confines a build, which may also write in `folder`.
    pub(crate) fn confine_build(&self, command: &mut Command, folder: &Path) -> io::Result<Confinement> {
        let rust = self.toolchains.rust();
        let sandbox = rust.sysroot.iter().chain(&rust.crates).fold(self.clone(), Sandbox::reading);
        let scratch = sandbox.confine(command, &BUILD_VARIABLES, Some(folder))?;
        let cargo_home = scratch.path().join(".cargo");
        fs::create_dir(&cargo_home)?;
        if let Some(crates) = &rust.crates {
            system::link(crates, &cargo_home.join("registry"))?;
        }
        // The toolchain's own programs come before rustup's stand-ins, which would need the user's home.
        let search_path = env::var_os("PATH").unwrap_or_default();
        let folders = rust.sysroot.iter().map(|root| root.join("bin")).chain(env::split_paths(&search_path));
        command.env("PATH", env::join_paths(folders).map_err(io::Error::other)?);
        command.env("CARGO_HOME", cargo_home).env("CARGO_NET_OFFLINE", "true");
        Ok(scratch)
    }

    fn confine(
        &self,
        command: &mut Command,
        variables: &[&str],
        build: Option<&Path>,
    ) -> io::Result<Confinement> {
        let top = private_folder(&self.temporary)?;
        let scratch = top.path().join("scratch");
        fs::create_dir(&scratch)?;
        let is_passed = |name: &str| variables.contains(&name) || VARIABLES.contains(&name);
        let passed = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_passed));
        let given = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let all: Vec<(OsString, OsString)> = passed.chain(given).chain(self.toolchains.variables()).collect();
        command.env_clear().envs(all).env("HOME", &scratch).env("TMPDIR", &scratch);

        let mut readable = Vec::new();
        let shared = SYSTEM.iter().map(PathBuf::from).chain(self.toolchains.folders());
        for path in shared.filter_map(|path| path.canonicalize().ok()).chain(self.readable.iter().cloned()) {
            carve(path, &self.hidden, &mut readable);
        }
        let writable = build.into_iter().chain([&*scratch]).map(PathBuf::from).collect();
        let watched = self.system.confine(command, &readable, writable, &top.path().join("helpers"))?;
        Ok(Confinement { watched, scratch, _written: None, _top: top })
    }
}

/// A temporary folder that other users cannot look into.
fn private_folder(within: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("reversi-scratch-").tempdir_in(within)
}

/// Adds all of `path` but what is hidden. Landlock can only allow, so a folder that holds something hidden is
/// replaced by its entries.
fn carve(path: PathBuf, hidden: &[PathBuf], pieces: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        pieces.push(path);
    } else if !hidden.contains(&path) {
        let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        entries.filter(|entry| !entry.is_symlink()).for_each(|entry| carve(entry, hidden, pieces));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_folder_is_cut_out_of_a_readable_one() {
        let top = tempfile::tempdir().unwrap();
        let path = |name: &str| top.path().join(name);
        for name in ["bin", "src/class/ada", "src/other"] {
            fs::create_dir_all(path(name)).unwrap();
        }
        let mut pieces = Vec::new();
        for readable in ["", "src/class", "src/class/ada"] {
            carve(path(readable), &[path("src/class")], &mut pieces);
        }
        pieces.sort();
        assert_eq!(pieces, ["bin", "src/class/ada", "src/other"].map(path));
    }
}
