//! The files of a new plugin.

use std::borrow::Cow;
use std::path::Path;

use super::Language;
use crate::game::Game;

const LONGEST_NAME: usize = 48;

/// Each file's path in a plugin's folder, and its text.
type Scaffold = Vec<(String, Cow<'static, str>)>;

impl Language {
    /// Each file of a working plugin called `name`, by its path in the plugin's folder. The SDK is among them.
    ///
    /// # Errors
    /// If the name would not do for a package, a library and a key of config.toml alike.
    pub fn scaffold(self, name: &str) -> Result<Scaffold, String> {
        self.files(Game::Reversi, name)
    }

    /// As [`scaffold`](Language::scaffold), for a Mastermind solver.
    ///
    /// # Errors
    /// As [`scaffold`](Language::scaffold).
    pub fn scaffold_solver(self, name: &str) -> Result<Scaffold, String> {
        self.files(Game::Mastermind, name)
    }

    fn files(self, game: Game, name: &str) -> Result<Scaffold, String> {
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
        let row = self.row();
        let own =
            [(row.source_file, row.templates[game as usize])].into_iter().chain(row.project.iter().copied());
        let own = own.map(|(path, text)| (path.to_owned(), Language::fill(text, name)));
        Ok(own.chain(self.sdk(game)).collect())
    }

    /// The SDK's files. Mastermind's include Reversi's.
    pub(crate) fn sdk(self, game: Game) -> Scaffold {
        let groups = (self.row().sdk)(game).into_iter();
        let files = groups.flat_map(|(folder, files)| files.iter().map(move |file| (folder, file)));
        files.map(|(folder, (path, text))| (format!("{folder}{path}"), Language::fill(text, ""))).collect()
    }

    /// Whether a path in a plugin's folder is where `plugin new` puts a file of the SDK.
    pub(crate) fn is_sdk(path: &Path) -> bool {
        let groups = Language::ALL.into_iter().flat_map(|language| (language.row().sdk)(Game::Mastermind));
        let mut beside = groups.filter(|(folder, _)| folder.is_empty()).flat_map(|(_, files)| files);
        path.starts_with("sdk") || beside.any(|(name, _)| path.ends_with(name))
    }

    /// A template's text for the plugin called `name`.
    pub(crate) fn fill(text: &'static str, name: &str) -> Cow<'static, str> {
        let library = name.to_lowercase().replace('-', "_");
        let fields =
            [("{{name}}", name), ("{{version}}", env!("CARGO_PKG_VERSION")), ("{{library}}", &library)];
        fields.into_iter().fold(text.into(), |text, (field, value)| match text.contains(field) {
            true => text.replace(field, value).into(),
            false => text,
        })
    }
}
