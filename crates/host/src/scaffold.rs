//! The files of a new plugin.

use std::borrow::Cow;

use reversi_plugin::files;

use crate::plugin::PYTHON_MODULE;

const LONGEST_NAME: usize = 48;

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
        self.templates()[0].0
    }

    fn templates(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Rust => &[
                ("src/lib.rs", template!("rust/lib.rs")),
                ("Cargo.toml", template!("rust/Cargo.toml.in")),
                ("sdk/engine/Cargo.toml", template!("rust/engine.toml.in")),
                ("sdk/plugin/Cargo.toml", template!("rust/plugin.toml.in")),
                (".gitignore", "/target/\n"),
            ],
            Language::C => &[
                ("agent.c", template!("c/agent.c")),
                ("Makefile", template!("c/Makefile.in")),
                ("reversi_plugin.h", files::C_HEADER),
                (".gitignore", "*.so\n*.dylib\n*.dll\n"),
            ],
            Language::Cpp => &[
                ("agent.cpp", template!("cpp/agent.cpp")),
                ("Makefile", template!("cpp/Makefile.in")),
                ("reversi_plugin.h", files::C_HEADER),
                ("reversi_plugin.hpp", files::CPP_HEADER),
                (".gitignore", "*.so\n*.dylib\n*.dll\n"),
            ],
            Language::Python => &[
                ("agent.py", template!("python/agent.py")),
                ("reversi_lab.py", PYTHON_MODULE),
                (".gitignore", "__pycache__/\n.venv/\n"),
            ],
        }
    }

    /// Each file of a working plugin called `name`, by its path in the plugin's folder. The SDK is among them.
    ///
    /// # Errors
    /// If the name would not do for a package, a library and a key of config.toml alike.
    pub fn scaffold(self, name: &str) -> Result<Vec<(String, Cow<'static, str>)>, String> {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.len() > LONGEST_NAME {
            return Err(format!(
                "a plugin cannot be called {name:?}; use up to {LONGEST_NAME} letters, digits, - and _, starting with a letter"
            ));
        }
        let fill = |text: &str| {
            let text = text.replace("{{name}}", name).replace("{{version}}", env!("CARGO_PKG_VERSION"));
            Cow::Owned(text.replace("{{library}}", &name.to_lowercase().replace('-', "_")))
        };
        let mut all: Vec<_> =
            self.templates().iter().map(|&(path, text)| (path.to_owned(), fill(text))).collect();
        if self == Language::Rust {
            let sdk = [
                ("engine/src", reversi_engine::SOURCES),
                ("plugin/src", files::SOURCES),
                ("plugin/include", HEADERS),
            ];
            for (folder, sources) in sdk {
                all.extend(sources.iter().map(|&(path, text)| (format!("sdk/{folder}/{path}"), text.into())));
            }
        }
        Ok(all)
    }
}

const HEADERS: &[(&str, &str)] =
    &[("reversi_plugin.h", files::C_HEADER), ("reversi_plugin.hpp", files::CPP_HEADER)];
