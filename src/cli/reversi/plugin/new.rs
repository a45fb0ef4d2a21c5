use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use reversi_host::Language;

use crate::cli::{Error, Result, say, shell_word};

/// Make a folder with a working agent, to build on
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi plugin new mine\n  reversi plugin new plugins/mine --lang python"
)]
pub(crate) struct New {
    /// The folder to make, whose name is also the agent's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The language to write it in
    #[arg(long, value_enum, default_value = "rust", ignore_case = true)]
    lang: Lang,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    Rust,
    C,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
}

impl New {
    pub(super) fn run(self) -> Result {
        let language = match self.lang {
            Lang::Rust => Language::Rust,
            Lang::C => Language::C,
            Lang::Cpp => Language::Cpp,
            Lang::Python => Language::Python,
        };
        let folder: PathBuf = self.folder.components().collect();
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
        let files = language.scaffold(&name).map_err(Error::bad_call)?;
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
        next_steps(&folder, &name, language)
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}

fn next_steps(folder: &Path, name: &str, language: Language) -> Result {
    let path = folder.to_string_lossy();
    let agent = shell_word(&if folder.parent() == Some(Path::new("")) {
        format!("./{path}")
    } else {
        path.to_string()
    });
    say!("Made {path}, with a working agent in {}. Next:\n", folder.join(language.source_file()).display())?;
    if language.build_command().is_some() {
        say!("  reversi plugin build {agent}")?;
    }
    say!("  reversi plugin check {agent}\n  reversi --alg1 {agent} --alg2 greedy-flip --sizes 8")?;
    say!(
        "\nOr name it in config.toml, by changing the alg1 line and adding the table at the end:\n\n  alg1 = \"{name}\"\n\n  [agents.{name}]\n  plugin = {path:?}"
    )
}
