//! How a whole program is built and started in each language.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::WholeProgram;
use super::find::{defines_main, is_header, java_package, text, without_comments, words};
use crate::build::Step;
use crate::build::tools::{self, Compiler};
use crate::language::java::{JVM, compiler_flags};
use crate::{BuildError, Host};

/// A language's column in the table of languages.
pub(crate) struct Whole {
    /// Whether a source without comments starts a program.
    pub(super) has_main: fn(&str) -> bool,
    pub(super) recipe: fn(&Job<'_>) -> Result<Recipe, BuildError>,
}

pub(crate) const NATIVE: Whole = Whole {
    has_main: |code| defines_main(code, &["int", "int32_t", "signed", "void", "auto"]),
    recipe: native,
};
pub(crate) const JAVA: Whole = Whole { has_main: |code| defines_main(code, &["void"]), recipe: java };
pub(crate) const PYTHON: Whole = Whole { has_main: |_| true, recipe: python };
pub(crate) const RUST: Whole = Whole { has_main: |code| defines_main(code, &["fn"]), recipe: rust };

pub(super) struct Job<'a> {
    pub(super) program: &'a WholeProgram,
    /// Where the build runs.
    pub(super) folder: &'a Path,
    /// An empty folder for what it makes.
    pub(super) out: &'a Path,
    pub(super) host: &'a Host,
}

pub(super) struct Recipe {
    pub(super) step: Step,
    /// What starts the program once the step has run.
    pub(super) command: Vec<OsString>,
    pub(super) debug_information: Option<PathBuf>,
}

impl Job<'_> {
    /// The sources by their paths from the build's folder, the main one first.
    fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let within =
            self.program.sources().filter_map(|source| source.strip_prefix(&self.program.folder).ok());
        // With a folder in front, no name is taken for a flag.
        within.map(|source| {
            if source.to_string_lossy().starts_with(['-', '@']) {
                Path::new(".").join(source)
            } else {
                source.into()
            }
        })
    }

    fn main(&self) -> PathBuf {
        self.sources().next().unwrap_or_default()
    }

    fn executable(&self) -> PathBuf {
        self.out.join(format!("program{EXE_SUFFIX}"))
    }
}

fn split(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

/// One call of the compiler with no optimisation, as in a teacher's `g++ *.cpp`, which also keeps every variable.
fn native(job: &Job<'_>) -> Result<Recipe, BuildError> {
    let (compiler, executable) = (Compiler::find(job.program.language)?, job.executable());
    let code =
        String::from_iter(job.sources().map(|source| without_comments(&text(&job.folder.join(source)))));
    let included = Vec::from_iter(
        code.lines()
            .filter(|line| line.trim_start().starts_with('#'))
            .filter_map(|line| line.split('"').nth(1)),
    );
    let is_included =
        |source: &PathBuf| included.iter().any(|name| Path::new(name).file_name() == source.file_name());
    let (headers, mut units): (Vec<_>, Vec<_>) = job.sources().partition(|source| is_header(source));
    units.retain(|unit| *unit == job.main() || !is_included(unit));
    let mut folders =
        Vec::from_iter(headers.iter().filter_map(|header| Some(Path::new(".").join(header.parent()?))));
    folders.dedup();

    let is_cpp = job.program.language == crate::Language::Cpp;
    let (first, search, output, last) = match compiler.is_msvc() {
        true => (if is_cpp { "/nologo /std:c++17 /EHsc" } else { "/nologo" }, "/I", "/Fe", ""),
        // MinGW's own libraries are not where Windows looks for them. A student's time.h must not hide the system's.
        false => (
            if is_cpp { "-std=gnu++17 -g" } else { "-g" },
            "-idirafter",
            "-o",
            if cfg!(windows) { "-static" } else { "-lm -pthread" },
        ),
    };
    let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    let mut arguments = [split(first), split(&compiler.flags().unwrap_or_default())].concat();
    arguments.extend(folders.iter().map(|folder| joined(search, folder)));
    arguments.extend(
        units.into_iter().map(OsString::from).chain([joined(output, &executable)]).chain(split(last)),
    );

    let dwarf = if cfg!(target_os = "macos") {
        job.out.join("program.dSYM/Contents/Resources/DWARF/program")
    } else {
        executable.clone()
    };
    let debug_information = (!compiler.is_msvc()).then_some(dwarf);
    let step = Step::new(job.folder, compiler.program, arguments).with_variables(compiler.variables);
    Ok(Recipe { step, command: vec![executable.into()], debug_information })
}

fn java(job: &Job<'_>) -> Result<Recipe, BuildError> {
    let code = without_comments(&text(&job.folder.join(job.main())));
    let stem = job.main().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let all = Vec::from_iter(words(&code));
    let classes = Vec::from_iter(all.windows(2).filter(|pair| pair[0] == "class").map(|pair| pair[1]));
    // Only a public class must have its file's name.
    let class =
        classes.iter().copied().find(|class| *class == stem).or(classes.first().copied()).unwrap_or(&stem);
    let class = java_package(&code).map_or(class.to_owned(), |package| format!("{package}.{class}"));

    let mut arguments = compiler_flags(job.sources().map(|source| job.folder.join(source)));
    arguments.push("-sourcepath".into());
    arguments.push(if job.main().starts_with("src") { "src" } else { "." }.into());
    arguments.extend(["-d".into(), job.out.into()].into_iter().chain(job.sources().map(OsString::from)));
    let mut command = vec![tools::jdk("java")?.into()];
    // The heap stays within our limit on memory.
    command.extend(
        JVM.into_iter().chain(["-Xmx1g", "-cp"]).map(OsString::from).chain([job.out.into(), class.into()]),
    );
    Ok(Recipe {
        step: Step::new(job.folder, tools::jdk("javac")?, arguments),
        command,
        debug_information: None,
    })
}

/// Its build looks for errors of syntax. Python's own warnings are not the program's output.
fn python(job: &Job<'_>) -> Result<Recipe, BuildError> {
    let python = tools::python(job.folder, job.host).map_err(BuildError::no_tool)?;
    let step = Step::new(job.folder, &python, [split("-I -m py_compile"), vec![job.main().into()]].concat());
    let command = [vec![python.into()], split("-B -W ignore"), vec![job.main().into()]].concat();
    Ok(Recipe { step, command, debug_information: None })
}

fn rust(job: &Job<'_>) -> Result<Recipe, BuildError> {
    let executable = job.executable();
    let step = if job.folder.join("Cargo.toml").is_file() {
        let mut arguments = split("rustc --quiet --release --target-dir");
        // A package may call its program anything, so the compiler is told where to put a copy.
        let link = OsString::from_iter(["--emit=link=".as_ref(), executable.as_os_str()]);
        arguments.extend([job.out.into(), "--bins".into(), "--".into(), link]);
        Step::new(job.folder, tools::rust("cargo")?, arguments)
    } else {
        let mut arguments = split("--edition 2021 -C opt-level=1 --crate-name program -o");
        arguments.extend([executable.clone().into(), job.main().into()]);
        Step::new(job.folder, tools::rust("rustc")?, arguments)
    };
    Ok(Recipe { step, command: vec![executable.into()], debug_information: None })
}
