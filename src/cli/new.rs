//! `plugin new`, which is the same for both games.

use std::borrow::Cow;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use reversi_host::Language;

use super::{Error, Result, say, shell_word};

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make, whose name is also the agent's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The language to write it in
    #[arg(long, default_value = "rust", ignore_case = true, value_parser = languages())]
    lang: Language,
}

fn languages() -> impl TypedValueParser<Value = Language> {
    let value = |language: Language| {
        let (word, aliases) = language.words().split_first()?;
        Some(PossibleValue::new(word).aliases(aliases))
    };
    PossibleValuesParser::new(Language::ALL.into_iter().filter_map(value)).try_map(|given| {
        let is_given =
            |language: &Language| language.words().iter().any(|word| word.eq_ignore_ascii_case(&given));
        Language::ALL.into_iter().find(is_given).ok_or("there is no such language")
    })
}

type Scaffold = fn(Language, &str) -> std::result::Result<Vec<(String, Cow<'static, str>)>, String>;

/// A new plugin, as commands and config.toml name it.
pub(crate) struct Made {
    pub(crate) name: String,
    /// Its path, as a word of a command.
    pub(crate) word: String,
    /// Its `[agents.NAME]` table, indented.
    pub(crate) table: String,
}

impl New {
    /// Writes the files, and prints the first steps with `program`. `noun` is what the plugin holds.
    pub(crate) fn make(self, program: &str, noun: &str, scaffold: Scaffold) -> Result<Made> {
        let language = self.lang;
        let folder: PathBuf = self.folder.components().collect();
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
        let files = scaffold(language, &name).map_err(Error::bad_call)?;
        if folder.symlink_metadata().is_ok()
            && !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none())
        {
            return Err(Error::failed(format_args!(
                "{} exists already; choose another name",
                folder.display()
            )));
        }
        for (path, text) in files {
            let path = folder.join(path);
            write(&path, &text).map_err(|error| Error::writing(&path, error))?;
        }
        let path = folder.to_string_lossy();
        let word = shell_word(&if folder.parent() == Some(Path::new("")) {
            format!("./{path}")
        } else {
            path.to_string()
        });
        say!(
            "Made {path}, with a working {noun} in {}. Next:\n",
            folder.join(language.source_file()).display()
        )?;
        say!("  {program} plugin check {word}")?;
        Ok(Made { table: format!("  [agents.{name}]\n  plugin = {path:?}"), name: name.into_owned(), word })
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
