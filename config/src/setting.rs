use std::fmt::Display;
use std::path::{Path, PathBuf};

use reversi_engine::words::same_name;

use crate::ConfigError;
use crate::error::Place;
use crate::names::nearest;

/// A key or a value, as text, that knows where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    text: String,
    place: Option<Place>,
}

impl Setting {
    pub(crate) fn at(place: Place, text: impl Into<String>) -> Setting {
        Setting { text: text.into(), place: Some(place) }
    }

    /// A value that comes from no file, such as an argument of a command.
    pub fn typed(text: impl Into<String>) -> Setting {
        Setting { text: text.into(), place: None }
    }

    /// Other text at the same place, such as a part of this setting.
    #[must_use]
    pub fn with_text(&self, text: impl Into<String>) -> Setting {
        Setting { text: text.into(), place: self.place.clone() }
    }

    /// The text. Numbers are in decimal, and Booleans are `true` or `false`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as a path. A relative path in a file starts from the file's folder.
    pub fn path(&self) -> PathBuf {
        let folder = self.place.as_ref().and_then(|place| place.file.path.parent());
        folder.unwrap_or(Path::new("")).join(&self.text)
    }

    /// Reads the text with `parser`.
    ///
    /// # Errors
    /// The parser's message, pointing at this setting.
    pub fn parse<T, E: Display>(&self, parser: impl FnOnce(&str) -> Result<T, E>) -> Result<T, ConfigError> {
        parser(&self.text).map_err(|error| self.error(error, ""))
    }

    /// Which of `names` the text is. `what` says what they are names of.
    ///
    /// # Errors
    /// If it is none of them.
    pub fn one_of<'a>(&self, what: &str, names: &[&'a str]) -> Result<&'a str, ConfigError> {
        let found = names.iter().find(|name| same_name(name, &self.text));
        found.copied().ok_or_else(|| self.unknown(what, names.iter().copied()))
    }

    /// An error that points at this setting. `help` is the way out, and may be empty.
    pub fn error(&self, title: impl Display, help: impl Display) -> ConfigError {
        ConfigError::new(self.place.clone(), title, help)
    }

    /// The error for a name that is none of `names`. It suggests the nearest, or lists them all.
    pub fn unknown<'a>(&self, what: &str, names: impl IntoIterator<Item = &'a str>) -> ConfigError {
        let names: Vec<&str> = names.into_iter().collect();
        let help = match nearest(&self.text, &names) {
            Some(name) => format!("did you mean {name:?}?"),
            None if names.is_empty() => format!("no {what} can be given here"),
            None => format!("choose from {}", names.join(", ")),
        };
        self.error(format_args!("unknown {what} {:?}", self.text), help)
    }
}

impl From<&str> for Setting {
    fn from(text: &str) -> Setting {
        Setting::typed(text)
    }
}

impl From<&String> for Setting {
    fn from(text: &String) -> Setting {
        Setting::typed(text)
    }
}

impl From<&Setting> for Setting {
    fn from(setting: &Setting) -> Setting {
        setting.clone()
    }
}
