//! The one table of what differs by language. A new language is a row here, with the functions that the row names.

pub(crate) mod java;
mod python;
mod scaffold;

use std::path::Path;

use reversi_plugin::files;

use crate::build::{Build, BuildError, Built, cargo, native};
use crate::remote::Launch;
use crate::whole::recipes::{self, Whole};
use crate::{Host, Limits, game::Game};

/// A language that plugins and whole programs are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// Rust, built with Cargo.
    Rust,
    /// C++17.
    Cpp,
    /// C99.
    C,
    /// Java 17 or later.
    Java,
    /// Python 3.9 or later.
    Python,
}

/// Files by their paths in a plugin's folder.
type Files = &'static [(&'static str, &'static str)];

/// What a worker is started for.
pub(crate) struct Start<'a> {
    /// The library, script or jar.
    pub(crate) product: &'a Path,
    /// The plugin's working folder.
    pub(crate) folder: &'a Path,
    /// The name of a plugin that gives itself none.
    pub(crate) name: &'a str,
    pub(crate) game: Game,
    pub(crate) limits: Limits,
    pub(crate) host: &'a Host,
}

/// All that the product knows of one language.
pub(crate) struct Row {
    name: &'static str,
    /// What `--lang` takes, the usual spelling first.
    words: &'static [&'static str],
    extensions: &'static [&'static str],
    /// The endings of code that is only included by other code.
    pub(crate) headers: &'static [&'static str],
    /// The files that tell a tool how to build a folder.
    pub(crate) build_files: &'static [&'static str],
    /// A plugin's source has one of these texts, and a whole program's has none.
    pub(crate) marks: &'static [&'static str],
    /// The file that holds a new plugin's agent.
    source_file: &'static str,
    /// That file's text, for each game.
    templates: [&'static str; 2],
    /// The other files of a new plugin, but for the SDK.
    project: Files,
    /// The SDK for a game, in groups that each have a folder.
    sdk: fn(Game) -> Vec<(&'static str, Files)>,
    /// Our code that is built into a plugin and has no stable ABI. When a release changes it, plugins are built again.
    pub(crate) runtime: &'static [Files],
    /// How a plugin is built, unless its source runs as it is.
    pub(crate) build: Option<Recipe>,
    /// How its worker starts, unless it is a dynamic library. Such a worker loads the code afresh for each player.
    pub(crate) launch: Option<Launcher>,
    /// How a whole program is recognised, built and started.
    pub(crate) whole: Whole,
}

type Recipe = fn(&Build<'_>) -> Result<Built, BuildError>;
type Launcher = fn(&Start<'_>) -> Result<Launch, String>;

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

const C_HEADER: (&str, &str) = ("reversi_plugin.h", files::C_HEADER);
const CPP_HEADER: (&str, &str) = ("reversi_plugin.hpp", files::CPP_HEADER);
const SOLVER_C_HEADER: (&str, &str) = ("mastermind_plugin.h", files::MASTERMIND_C_HEADER);
const SOLVER_CPP_HEADER: (&str, &str) = ("mastermind_plugin.hpp", files::MASTERMIND_CPP_HEADER);
const ALL_HEADERS: Files = &[C_HEADER, CPP_HEADER, SOLVER_C_HEADER, SOLVER_CPP_HEADER];
const IGNORED_LIBRARIES: (&str, &str) = (".gitignore", "*.so\n*.dylib\n*.dll\n");
pub(crate) const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];
pub(crate) const CARGO_MANIFEST: &str = template!("rust/Cargo.toml.in");

const RUST: Row = Row {
    name: "Rust",
    words: &["rust"],
    extensions: &["rs"],
    headers: &[],
    build_files: &["Cargo.toml"],
    marks: &["export!", "export_solvers!", "reversi_plugin_v1"],
    source_file: "src/lib.rs",
    templates: [template!("rust/lib.rs"), template!("mastermind/lib.rs")],
    project: &[("Cargo.toml", CARGO_MANIFEST), (".gitignore", "/target/\n")],
    sdk: |_| {
        const MANIFESTS: Files = &[
            ("engine/Cargo.toml", template!("rust/engine.toml.in")),
            ("plugin/Cargo.toml", template!("rust/plugin.toml.in")),
        ];
        vec![
            ("sdk/", MANIFESTS),
            ("sdk/engine/src/", reversi_engine::SOURCES),
            ("sdk/plugin/src/", files::SOURCES),
            ("sdk/plugin/include/", ALL_HEADERS),
        ]
    },
    runtime: &[],
    build: Some(cargo::build),
    launch: None,
    whole: recipes::RUST,
};

const C: Row = Row {
    name: "C",
    words: &["c"],
    extensions: &["c"],
    headers: &["h"],
    build_files: &[MAKEFILES[0], MAKEFILES[1], MAKEFILES[2], "CMakeLists.txt"],
    marks: &["reversi_plugin", "mastermind_plugin", "REVERSI_PLUGIN"],
    source_file: "agent.c",
    templates: [template!("c/agent.c"), template!("mastermind/agent.c")],
    project: &[("Makefile", template!("c/Makefile.in")), IGNORED_LIBRARIES],
    sdk: |game| match game {
        Game::Reversi => vec![("", &[C_HEADER])],
        Game::Mastermind => vec![("", &[C_HEADER, SOLVER_C_HEADER])],
    },
    runtime: &[],
    build: Some(native::build),
    launch: None,
    whole: recipes::NATIVE,
};

const CPP: Row = Row {
    name: "C++",
    words: &["cpp", "c++"],
    extensions: &["cpp", "cc", "cxx"],
    headers: &["h", "hpp", "hh", "hxx"],
    source_file: "agent.cpp",
    templates: [template!("cpp/agent.cpp"), template!("mastermind/agent.cpp")],
    project: &[("Makefile", template!("cpp/Makefile.in")), IGNORED_LIBRARIES],
    sdk: |game| match game {
        Game::Reversi => vec![("", &[C_HEADER, CPP_HEADER])],
        Game::Mastermind => vec![("", ALL_HEADERS)],
    },
    ..C
};

const JAVA: Row = Row {
    name: "Java",
    words: &["java"],
    extensions: &["java"],
    headers: &[],
    build_files: &[],
    marks: &["reversilab.", "mastermindlab."],
    source_file: "Agent.java",
    templates: [template!("java/Agent.java"), template!("mastermind/Agent.java")],
    project: &[(".gitignore", "*.class\n")],
    sdk: |game| match game {
        Game::Reversi => vec![("sdk/", java::REVERSI)],
        Game::Mastermind => vec![("sdk/", java::REVERSI), ("sdk/", java::MASTERMIND)],
    },
    runtime: java::RUNTIME,
    build: Some(java::build),
    launch: Some(java::launch),
    whole: recipes::JAVA,
};

const PYTHON: Row = Row {
    name: "Python",
    words: &["python", "py"],
    extensions: &["py"],
    headers: &[],
    build_files: &[],
    marks: &["\ndef choose(", "\ndef guess(", "\nchoose = ", "\nguess = ", "import choose", "import guess"],
    source_file: "agent.py",
    templates: [template!("python/agent.py"), template!("mastermind/agent.py")],
    project: &[(".gitignore", "__pycache__/\n.venv/\n")],
    sdk: |game| match game {
        Game::Reversi => vec![("", &[python::REVERSI_COPY])],
        Game::Mastermind => vec![("", &[python::REVERSI_COPY, python::MASTERMIND_COPY])],
    },
    runtime: &[],
    build: None,
    launch: Some(python::launch),
    whole: recipes::PYTHON,
};

impl Language {
    /// All of them. A folder with sources in several is taken to be in the first.
    pub const ALL: [Language; 5] =
        [Language::Rust, Language::Cpp, Language::C, Language::Java, Language::Python];

    pub(crate) fn row(self) -> &'static Row {
        match self {
            Language::Rust => &RUST,
            Language::Cpp => &CPP,
            Language::C => &C,
            Language::Java => &JAVA,
            Language::Python => &PYTHON,
        }
    }

    /// The language of a source file, by its extension. A header has none.
    pub fn of_file(file: &Path) -> Option<Language> {
        Language::ALL.into_iter().find(|language| has_extension(file, language.extensions()))
    }

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Its names on a command line, the usual one first.
    pub fn words(self) -> &'static [&'static str] {
        self.row().words
    }

    /// The extensions of its source files.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// The file that holds a new plugin's agent.
    pub fn source_file(self) -> &'static str {
        self.row().source_file
    }
}

pub(crate) fn has_extension(file: &Path, wanted: &[&str]) -> bool {
    file.extension()
        .is_some_and(|extension| wanted.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}
