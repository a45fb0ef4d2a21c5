//! The files of a new plugin.

use std::borrow::Cow;

use reversi_plugin::files;

use crate::game::Game;
use crate::plugin::{MASTERMIND_MODULE, REVERSI_MODULE};

const LONGEST_NAME: usize = 48;

const C_HEADER: (&str, &str) = ("reversi_plugin.h", files::C_HEADER);
const CPP_HEADER: (&str, &str) = ("reversi_plugin.hpp", files::CPP_HEADER);
const MASTERMIND_C_HEADER: (&str, &str) = ("mastermind_plugin.h", files::MASTERMIND_C_HEADER);
const MASTERMIND_CPP_HEADER: (&str, &str) = ("mastermind_plugin.hpp", files::MASTERMIND_CPP_HEADER);

/// A language that a plugin can be started in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Rust, built with Cargo.
    Rust,
    /// C99, built with make.
    C,
    /// C++17, built with make.
    Cpp,
    /// Python 3.9 or later.
    Python,
}

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../templates/", $path))
    };
}

impl Language {
    /// The command that builds a new plugin, in its folder.
    pub fn build_command(self) -> Option<&'static str> {
        match self {
            Language::Rust => Some("cargo build --release"),
            Language::C | Language::Cpp => Some("make"),
            Language::Python => None,
        }
    }

    /// The file that holds a new plugin's agent.
    pub fn source_file(self) -> &'static str {
        match self {
            Language::Rust => "src/lib.rs",
            Language::C => "agent.c",
            Language::Cpp => "agent.cpp",
            Language::Python => "agent.py",
        }
    }

    fn source(self, game: Game) -> &'static str {
        match (game, self) {
            (Game::Reversi, Language::Rust) => template!("rust/lib.rs"),
            (Game::Reversi, Language::C) => template!("c/agent.c"),
            (Game::Reversi, Language::Cpp) => template!("cpp/agent.cpp"),
            (Game::Reversi, Language::Python) => template!("python/agent.py"),
            (Game::Mastermind, Language::Rust) => template!("mastermind/lib.rs"),
            (Game::Mastermind, Language::C) => template!("mastermind/agent.c"),
            (Game::Mastermind, Language::Cpp) => template!("mastermind/agent.cpp"),
            (Game::Mastermind, Language::Python) => template!("mastermind/agent.py"),
        }
    }

    /// What a solver needs besides the [`templates`](Language::templates).
    fn mastermind_files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Rust => &[],
            Language::C => &[MASTERMIND_C_HEADER],
            Language::Cpp => &[MASTERMIND_C_HEADER, MASTERMIND_CPP_HEADER],
            Language::Python => &[("mastermind_lab.py", MASTERMIND_MODULE)],
        }
    }

    /// The files that a plugin of either game has.
    fn templates(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Rust => &[
                ("Cargo.toml", template!("rust/Cargo.toml.in")),
                ("sdk/engine/Cargo.toml", template!("rust/engine.toml.in")),
                ("sdk/plugin/Cargo.toml", template!("rust/plugin.toml.in")),
                (".gitignore", "/target/\n"),
            ],
            Language::C => &[
                ("Makefile", template!("c/Makefile.in")),
                C_HEADER,
                (".gitignore", "*.so\n*.dylib\n*.dll\n"),
            ],
            Language::Cpp => &[
                ("Makefile", template!("cpp/Makefile.in")),
                C_HEADER,
                CPP_HEADER,
                (".gitignore", "*.so\n*.dylib\n*.dll\n"),
            ],
            Language::Python => {
                &[("reversi_lab.py", REVERSI_MODULE), (".gitignore", "__pycache__/\n.venv/\n")]
            }
        }
    }

    /// Each file of a working plugin called `name`, by its path in the plugin's folder. The SDK is among them.
    ///
    /// # Errors
    /// If the name would not do for a package, a library and a key of config.toml alike.
    pub fn scaffold(self, name: &str) -> Result<Vec<(String, Cow<'static, str>)>, String> {
        self.files(Game::Reversi, name)
    }

    /// As [`scaffold`](Language::scaffold), for a Mastermind solver.
    ///
    /// # Errors
    /// As [`scaffold`](Language::scaffold).
    pub fn scaffold_solver(self, name: &str) -> Result<Vec<(String, Cow<'static, str>)>, String> {
        self.files(Game::Mastermind, name)
    }

    fn files(self, game: Game, name: &str) -> Result<Vec<(String, Cow<'static, str>)>, String> {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.len() > LONGEST_NAME {
            return Err(format!(
                "a plugin cannot be called {name:?}; use up to {LONGEST_NAME} letters, digits, - and _, starting with a letter"
            ));
        }
        if crate::is_reserved_name(name) {
            return Err(format!(
                "a plugin cannot be called {name:?}, which is a device on Windows; choose another name"
            ));
        }
        let fill = |text: &str| {
            let text = text.replace("{{name}}", name).replace("{{version}}", env!("CARGO_PKG_VERSION"));
            Cow::Owned(text.replace("{{library}}", &name.to_lowercase().replace('-', "_")))
        };
        let source = [(self.source_file(), self.source(game))];
        let extra = if game == Game::Mastermind { self.mastermind_files() } else { &[] };
        let mut all: Vec<_> = source
            .iter()
            .chain(self.templates())
            .chain(extra)
            .map(|&(path, text)| (path.to_owned(), fill(text)))
            .collect();
        if self == Language::Rust {
            let sdk = [
                ("engine/src", reversi_engine::SOURCES),
                ("plugin/src", files::SOURCES),
                ("plugin/include", &[C_HEADER, CPP_HEADER, MASTERMIND_C_HEADER, MASTERMIND_CPP_HEADER]),
            ];
            for (folder, sources) in sdk {
                all.extend(sources.iter().map(|&(path, text)| (format!("sdk/{folder}/{path}"), text.into())));
            }
        }
        Ok(all)
    }
}
