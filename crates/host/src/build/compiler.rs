//! The machine's C and C++ compilers: GCC, Clang or MSVC.

use std::env::{self, consts};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Build, BuildError};
use crate::Language;
use crate::program::find_program;

const MAKES: [&str; 3] = ["make", "gmake", "mingw32-make"];

/// How a language's compiler is named and called.
struct Dialect {
    /// The variable that names the compiler, and the one with its flags.
    variables: [&'static str; 2],
    usual_names: [&'static str; 3],
    gcc_flags: &'static str,
    msvc_flags: &'static str,
}

const C: Dialect = Dialect {
    variables: ["CC", "CFLAGS"],
    usual_names: ["cc", "gcc", "clang"],
    gcc_flags: "-std=c99",
    msvc_flags: "/std:c11",
};

const CPP: Dialect = Dialect {
    variables: ["CXX", "CXXFLAGS"],
    usual_names: ["c++", "g++", "clang++"],
    gcc_flags: "-std=c++17",
    msvc_flags: "/std:c++17 /EHsc",
};

pub(super) struct Compiler {
    dialect: &'static Dialect,
    program: PathBuf,
    /// What MSVC needs to find its headers and libraries.
    variables: Vec<(OsString, OsString)>,
}

impl Compiler {
    pub(super) fn find(language: Language) -> Result<Compiler, BuildError> {
        let dialect = if language == Language::C { &C } else { &CPP };
        let found = dialect.on_path().map(|program| (program, Vec::new())).or_else(visual_studio);
        let (program, variables) = found.ok_or_else(|| {
            let way_out = match consts::OS {
                "windows" => "install Visual Studio's \"Desktop development with C++\"",
                "macos" => "run `xcode-select --install`",
                _ => "install GCC or Clang",
            };
            let (name, variable) = (if language == Language::C { "C" } else { "C++" }, dialect.variables[0]);
            BuildError::no_tool(format_args!(
                "there is no {name} compiler; {way_out}, or set {variable} to one"
            ))
        })?;
        Ok(Compiler { dialect, program, variables })
    }

    fn is_msvc(&self) -> bool {
        self.program
            .file_stem()
            .is_some_and(|name| ["cl", "clang-cl"].iter().any(|cl| name.eq_ignore_ascii_case(cl)))
    }

    /// The folder's Makefile, which is written for the flags of GCC and Clang.
    pub(super) fn make(&self, folder: &Path) -> Result<Build, BuildError> {
        let make = MAKES.into_iter().find_map(on_path).filter(|_| !self.is_msvc());
        let make =
            make.ok_or(BuildError::no_tool("a Makefile needs make, with GCC or Clang; install them"))?;
        let mut build = Build::new(folder, make, [""; 0]);
        // Left to itself make calls cc or g++, and a machine may have only gcc or clang++.
        let variable = self.dialect.variables[0];
        if env::var_os(variable).is_none() {
            build.variables.extend(self.program.file_name().map(|name| (variable.into(), name.into())));
        }
        Ok(build)
    }

    /// What the scaffold's Makefile does.
    pub(super) fn compile(self, folder: &Path, sources: &[PathBuf]) -> Build {
        let name = folder
            .canonicalize()
            .ok()
            .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let name = name.unwrap_or_default().to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let library = format!("{}{name}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let chosen = env::var(self.dialect.variables[1]).ok();
        let (before, after) = if self.is_msvc() {
            let flags = chosen.unwrap_or("/O2 /W3".into());
            (format!("/nologo /LD /utf-8 {} {flags} /I.", self.dialect.msvc_flags), format!("/Fe{library}"))
        } else {
            let flags = chosen.unwrap_or("-O2 -g -Wall -Wextra".into());
            // MinGW's own libraries are not where Windows looks for them.
            let system = if cfg!(windows) { "-static" } else { "-fPIC -lm" };
            let before = format!("{} -shared -fvisibility=hidden {flags} -I.", self.dialect.gcc_flags);
            (before, format!("-o {library} {system}"))
        };
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(OsString::from));
        let arguments = [words(&before), sources.iter().map(Into::into).collect(), words(&after)].concat();
        Build { variables: self.variables, ..Build::new(folder, self.program, arguments) }
    }
}

impl Dialect {
    fn on_path(&self) -> Option<PathBuf> {
        let chosen = env::var(self.variables[0]).ok();
        chosen.as_deref().into_iter().chain(self.usual_names).find_map(on_path)
    }
}

pub(super) fn on_path(name: &str) -> Option<PathBuf> {
    find_program(Path::new(name), &[Path::new(".")]).ok()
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

/// The folders that hold make and the compilers.
pub(crate) fn tool_folders() -> Vec<PathBuf> {
    let programs = [C.on_path(), CPP.on_path(), MAKES.into_iter().find_map(on_path)].into_iter().flatten();
    programs.filter_map(|program| Some(program.canonicalize().ok()?.parent()?.to_owned())).collect()
}

/// The C++ files in `folder` and its `src`, or else the C files, by their paths from there.
pub(super) fn sources(folder: &Path) -> Option<(Language, Vec<PathBuf>)> {
    let within = |place: &'static str| {
        let entries = fs::read_dir(folder.join(place)).into_iter().flatten().flatten();
        // With its folder in front, no name is taken for a flag.
        entries.map(move |entry| Path::new(place).join(entry.file_name()))
    };
    let mut files: Vec<PathBuf> = [".", "./src"].into_iter().flat_map(within).collect();
    files.retain(|file| file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    files.sort();
    let with = |endings: &[&str]| {
        let fits =
            |file: &&PathBuf| file.extension().is_some_and(|end| endings.iter().any(|ours| end == *ours));
        Vec::from_iter(files.iter().filter(fits).cloned())
    };
    let languages = [(Language::Cpp, with(&["cpp", "cc", "cxx"])), (Language::C, with(&["c"]))];
    languages.into_iter().find(|(_, sources)| !sources.is_empty())
}

#[test]
fn msvc_gets_its_own_flags_and_no_makefile() {
    let compiler =
        Compiler { dialect: &CPP, program: "cl.exe".into(), variables: vec![("LIB".into(), "x".into())] };
    assert!(compiler.make(Path::new(".")).is_err());
    let top = tempfile::tempdir().unwrap();
    fs::create_dir(top.path().join("My Agent")).unwrap();
    let build = compiler.compile(&top.path().join("My Agent"), &["a b.cpp".into()]);
    let library = format!("/Fe{}my_agent{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    for argument in ["/LD", "/std:c++17", "/EHsc", "a b.cpp", &library] {
        assert!(build.arguments.contains(&argument.into()), "{argument}: {build:?}");
    }
    assert_eq!(build.command().get_envs().count(), 1);
}
