//! Where the user's compilers and Python are. They often lie in the home, of which nothing else may be read.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::build::tool_folders;

/// What an installation has under its prefix. The prefix itself may be ~/.local, which holds much else.
const PARTS: [&str; 7] = ["bin", "conf", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];

const WHERE_IS_PYTHON: &str = "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, \
    site.getuserbase(), site.getusersitepackages(), sep='\\n')";

/// Rust and Python are asked only when they are needed, and once.
#[derive(Debug)]
pub(super) struct Toolchains {
    compilers: Vec<PathBuf>,
    rust: OnceLock<Rust>,
    /// By their launchers.
    pythons: Mutex<BTreeMap<PathBuf, Option<Python>>>,
}

#[derive(Debug)]
pub(super) struct Rust {
    pub(super) sysroot: Option<PathBuf>,
    /// The crates that Cargo has downloaded. Its credentials are beside this folder, not in it.
    pub(super) crates: Option<PathBuf>,
}

#[derive(Debug)]
struct Python {
    interpreter: PathBuf,
    folders: Vec<PathBuf>,
    /// Where `pip install --user` goes.
    user_base: OsString,
}

impl Toolchains {
    pub(super) fn find() -> Toolchains {
        let programs = tool_folders();
        let mut compilers: Vec<_> = programs.iter().filter_map(|bin| bin.parent()).flat_map(parts).collect();
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        compilers.extend(env::split_paths(&libraries).filter(|folder| folder.is_absolute()));
        compilers.sort();
        compilers.dedup();
        Toolchains { compilers, rust: OnceLock::new(), pythons: Mutex::default() }
    }

    pub(super) fn rust(&self) -> &Rust {
        self.rust.get_or_init(|| {
            // In another folder, a rust-toolchain.toml could name any program as the compiler.
            let sysroot = ask(Command::new("rustc").args(["--print", "sysroot"]).current_dir("/"));
            let home = env::var_os("CARGO_HOME").map(PathBuf::from);
            let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
            Rust {
                sysroot: sysroot.first().map(PathBuf::from),
                crates: home.and_then(|home| home.join("registry").canonicalize().ok()),
            }
        })
    }

    pub(super) fn python(&self, launcher: &Path) -> PathBuf {
        let mut pythons = self.pythons();
        let python = pythons.entry(launcher.into()).or_insert_with(|| {
            let answer = ask(Command::new(launcher).args(["-I", "-c", WHERE_IS_PYTHON]));
            let [interpreter, prefix, base, user_base, packages] = answer.try_into().ok()?;
            let folders = [prefix, base].into_iter().flat_map(|prefix| parts(Path::new(&prefix)));
            let folders = folders.chain([packages.into()]).collect();
            Some(Python { interpreter: interpreter.into(), folders, user_base: user_base.into() })
        });
        python.as_ref().map_or(launcher, |python| &python.interpreter).to_owned()
    }

    fn pythons(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<Python>>> {
        self.pythons.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What agents and builds alike may read.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let pythons = self.pythons();
        self.compilers
            .iter()
            .chain(pythons.values().flatten().flat_map(|python| &python.folders))
            .cloned()
            .collect()
    }

    /// What they need in place of the user's HOME.
    pub(super) fn variables(&self) -> Option<(OsString, OsString)> {
        self.pythons()
            .values()
            .flatten()
            .next()
            .map(|python| ("PYTHONUSERBASE".into(), python.user_base.clone()))
    }
}

fn parts(prefix: &Path) -> [PathBuf; PARTS.len()] {
    PARTS.map(|part| prefix.join(part))
}

/// The lines that a command prints, or none if it fails.
fn ask(command: &mut Command) -> Vec<String> {
    let output = command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success());
    let text = output.and_then(|output| String::from_utf8(output.stdout).ok());
    text.unwrap_or_default().lines().map(String::from).collect()
}
