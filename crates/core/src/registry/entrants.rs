//! From names to the agents that take part in a tournament. One name can stand for many.

use std::path::{Path, PathBuf};

use reversi_arena::{Entrant, Settings};
use reversi_config::{Setting, same_name};
use reversi_engine::PlayerFactory;
use reversi_engine::words::counted;
use reversi_host::Plugin;

use super::Registry;
use super::book::Books;
use super::kind::Kind;
use super::spec::Spec;
use super::sweep::sweep;
use crate::{Error, ErrorKind, Result, Warning};

impl Registry {
    /// The entrants that one name stands for: an [agent](Registry::agent), a sweep such as `minimax:depth=1..6`,
    /// or a folder of plugins.
    ///
    /// # Errors
    /// If any of them is unknown or does not load. Each such plugin of a folder is also a [`Warning::LeftOut`].
    pub fn entrants(&self, name: impl Into<Setting>) -> Result<Vec<Entrant>> {
        self.load_all(vec![name.into()])
    }

    /// The entrants for all of `names`. With none, those of `[tournament]`, or else alg1 and alg2.
    ///
    /// # Errors
    /// As for [`entrants`](Registry::entrants).
    pub fn field(&self, names: &[impl AsRef<str>]) -> Result<Vec<Entrant>> {
        let named = match (names, self.config.tournament("agents")) {
            ([], []) => vec![self.config.alg1().clone(), self.config.alg2().clone()],
            ([], listed) => listed.to_vec(),
            _ => names.iter().map(|name| Setting::typed(name.as_ref())).collect(),
        };
        self.load_all(named)
    }

    /// Loading takes a process for each plugin, so they are all counted first.
    fn load_all(&self, named: Vec<Setting>) -> Result<Vec<Entrant>> {
        let (mut groups, mut count) = (Vec::new(), 0);
        for setting in named {
            let setting = <dyn PlayerFactory>::stand_in(self, &setting).cloned().unwrap_or(setting);
            let is_name =
                setting.text().is_empty() || self.names().any(|name| same_name(name, setting.text()));
            let members = if is_name { Vec::new() } else { Plugin::collection(&setting.path()) };
            let singles = if members.is_empty() { sweep(&setting)? } else { Vec::new() };
            count += members.len() + singles.len();
            if count > Settings::MOST_AGENTS {
                let (most, name) = (Settings::MOST_AGENTS, setting.text());
                return Err(Error::invalid(format_args!(
                    "a tournament takes 2 to {most} agents, and {name} makes it {count}; name fewer"
                )));
            }
            groups.push((setting, members, singles));
        }
        let (mut field, mut books) = (Vec::new(), Books::default());
        for (setting, members, singles) in groups {
            if !members.is_empty() {
                field.extend(self.collection(&setting.path(), &members)?);
            }
            for single in &singles {
                field.push(self.entrant(single, &mut books)?);
            }
        }
        Ok(field)
    }

    fn entrant(&self, setting: &Setting, books: &mut Books) -> Result<Entrant> {
        let mut entrant = Entrant::new(books.open(self.look_up(setting)?)?);
        entrant.given = Some(setting.text().to_owned());
        entrant.command = self.command_of(&Spec::parse(setting)?.name);
        Ok(entrant)
    }

    /// A folder's plugins under their own names. Every one that does not load is named, not only the first.
    fn collection(&self, folder: &Path, members: &[PathBuf]) -> Result<Vec<Entrant>> {
        let entries = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| !members.contains(&entry.path()));
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut others: Vec<String> =
            names.filter(|name| !name.starts_with(['.', '_']) && name != "reversi_lab.py").collect();
        others.sort();
        if !others.is_empty() {
            self.warn(Warning::NotPlugins(folder.to_owned(), others));
        }
        let (mut entrants, mut broken) = (Vec::new(), Vec::new());
        for path in members {
            let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
            let name = name.unwrap_or_default().to_string_lossy().into_owned();
            match self.entrant(&Setting::typed(path.to_string_lossy()), &mut Books::default()) {
                Ok(mut entrant) => {
                    entrant.name = name;
                    entrants.push(entrant);
                }
                Err(error) => {
                    self.warn(Warning::LeftOut(error));
                    broken.push(name);
                }
            }
        }
        if broken.is_empty() {
            return Ok(entrants);
        }
        let (count, folder, names) = (counted(broken.len(), "plugin"), folder.display(), broken.join(", "));
        Err(Error::new(
            ErrorKind::Load,
            format_args!("{count} in {folder} cannot take part; mend or move out {names}"),
        ))
    }
}
