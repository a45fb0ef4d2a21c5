//! Finds the machine's compilers and interpreters.

use std::env::{self, consts};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::BuildError;
use crate::program::find_program;
use crate::{Host, Language};

/// How a language's compiler is named and called.
struct Dialect {
    /// The variable that names the compiler, and the one with its flags.
    variables: [&'static str; 2],
    usual_names: [&'static str; 3],
    gcc_standard: &'static str,
    msvc_standard: &'static str,
}

const C: Dialect = Dialect {
    variables: ["CC", "CFLAGS"],
    usual_names: ["cc", "gcc", "clang"],
    gcc_standard: "-std=c99",
    msvc_standard: "/std:c11",
};

const CPP: Dialect = Dialect {
    variables: ["CXX", "CXXFLAGS"],
    usual_names: ["c++", "g++", "clang++"],
    gcc_standard: "-std=c++17",
    msvc_standard: "/std:c++17 /EHsc",
};

impl Dialect {
    fn on_path(&self) -> Option<PathBuf> {
        let chosen = env::var(self.variables[0]).ok();
        chosen.as_deref().into_iter().chain(self.usual_names).find_map(on_path)
    }
}

/// A C or C++ compiler: GCC, Clang or MSVC.
pub(crate) struct Compiler {
    dialect: &'static Dialect,
    pub(crate) program: PathBuf,
    /// What MSVC needs to find its headers and libraries.
    pub(crate) variables: Vec<(OsString, OsString)>,
}

impl Compiler {
    pub(crate) fn find(language: Language) -> Result<Compiler, BuildError> {
        let dialect = if language == Language::C { &C } else { &CPP };
        let found = dialect.on_path().map(|program| (program, Vec::new())).or_else(visual_studio);
        let (program, variables) = found.ok_or_else(|| {
            let way_out = match consts::OS {
                "windows" => "install Visual Studio's \"Desktop development with C++\"",
                "macos" => "run `xcode-select --install`",
                _ => "install GCC or Clang",
            };
            let (name, variable) = (language.name(), dialect.variables[0]);
            BuildError::no_tool(format_args!(
                "there is no {name} compiler; {way_out}, or set {variable} to one"
            ))
        })?;
        Ok(Compiler { dialect, program, variables })
    }

    #[cfg(test)]
    pub(super) fn msvc() -> Compiler {
        Compiler { dialect: &CPP, program: "cl.exe".into(), variables: vec![("LIB".into(), "x".into())] }
    }

    pub(crate) fn is_msvc(&self) -> bool {
        let name = self.program.file_stem().unwrap_or_default();
        ["cl", "clang-cl"].iter().any(|cl| name.eq_ignore_ascii_case(cl))
    }

    /// The flags that choose the language's version.
    pub(crate) fn standard(&self) -> &'static str {
        if self.is_msvc() { self.dialect.msvc_standard } else { self.dialect.gcc_standard }
    }

    /// What the user has put in `CFLAGS` or `CXXFLAGS`.
    pub(crate) fn flags(&self) -> Option<String> {
        env::var(self.dialect.variables[1]).ok()
    }

    /// `CC` or `CXX`.
    pub(super) fn variable(&self) -> &'static str {
        self.dialect.variables[0]
    }
}

pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    find_program(Path::new(name), &[Path::new(".")]).ok()
}

pub(crate) fn make() -> Option<PathBuf> {
    ["make", "gmake", "mingw32-make"].into_iter().find_map(on_path)
}

/// MSVC is on the PATH only in Visual Studio's own command prompt.
#[cfg(windows)]
fn visual_studio() -> Option<(PathBuf, Vec<(OsString, OsString)>)> {
    let tool = find_msvc_tools::find_tool(consts::ARCH, "cl.exe")?;
    Some((tool.path().to_owned(), tool.env().into_iter().cloned().collect()))
}

#[cfg(not(windows))]
fn visual_studio() -> Option<(PathBuf, Vec<(OsString, OsString)>)> {
    None
}

/// `cargo` or `rustc`, by its bare name: a sandbox puts the toolchain's own before rustup's on the PATH.
pub(crate) fn rust(tool: &str) -> Result<PathBuf, BuildError> {
    let lack = || BuildError::no_tool(format_args!("there is no {tool} on the PATH; install Rust"));
    on_path(tool).map(|_| tool.into()).ok_or_else(lack)
}

/// `javac` or `java`, both of one JDK: that in `JAVA_HOME`, or else that of the `javac` on the PATH.
pub(crate) fn jdk(tool: &str) -> Result<PathBuf, BuildError> {
    let home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/javac"));
    let javac =
        home.and_then(|javac| find_program(&javac, &[Path::new(".")]).ok()).or_else(|| on_path("javac"));
    let javac = javac.map(|javac| crate::build::whole_path(&javac));
    let beside = javac.and_then(|javac| find_program(&javac.with_file_name(tool), &[Path::new(".")]).ok());
    beside.or_else(|| on_path(tool)).ok_or_else(|| {
        BuildError::no_tool(format_args!(
            "there is no {tool} on the PATH; install a JDK, 17 or later, or set JAVA_HOME"
        ))
    })
}

/// The one in `REVERSI_PYTHON`, else the one in a `.venv` in `folder`, else the host's or the `PATH`'s.
pub(crate) fn python(folder: &Path, host: &Host) -> Result<PathBuf, String> {
    let find = |name: &&str| find_program(Path::new(name), &[folder]).ok();
    let venv = if cfg!(windows) { ".venv/Scripts/python" } else { ".venv/bin/python" };
    let is_activated = ["CONDA_PREFIX", "VIRTUAL_ENV"].iter().any(|name| env::var_os(name).is_some());
    let usual = python_names(cfg!(windows), is_activated);
    let (own, users) = match env::var_os("REVERSI_PYTHON").filter(|chosen| !chosen.is_empty()) {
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

/// On Windows `python` is often only an offer to install Python, so `py` comes first. But `py` knows nothing of an
/// activated conda environment, which has put its own `python` at the head of the PATH.
fn python_names(is_windows: bool, is_activated: bool) -> [&'static str; 2] {
    match (is_windows, is_activated) {
        (true, true) => ["python", "py"],
        (true, false) => ["py", "python"],
        (false, _) => ["python3", "python"],
    }
}

/// The folders that hold make and the compilers.
pub(crate) fn tool_folders() -> Vec<PathBuf> {
    let programs = [C.on_path(), CPP.on_path(), make(), jdk("javac").ok()].into_iter().flatten();
    programs.filter_map(|program| Some(program.canonicalize().ok()?.parent()?.to_owned())).collect()
}

#[test]
fn an_activated_environment_comes_before_the_launcher_of_windows() {
    assert_eq!([true, false].map(|is_activated| python_names(true, is_activated)[0]), ["python", "py"]);
}
