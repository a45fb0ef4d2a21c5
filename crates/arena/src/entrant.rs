use std::path::PathBuf;

use reversi_engine::{Agent, OptionKind};

/// An agent as it takes part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The agent.
    pub agent: Agent,
    /// What the tables call it. A second entrant of one name gets ` #2` after it.
    pub name: String,
    /// The text that the user wrote for it, if it came from one.
    pub given: Option<String>,
    /// The program and arguments that run it, if any. A tournament resumes only if they are the same.
    pub command: Vec<String>,
}

impl Entrant {
    /// An agent under its own name.
    pub fn new(agent: Agent) -> Entrant {
        Entrant { name: agent.name().to_owned(), agent, given: None, command: Vec::new() }
    }

    /// The files of its code, and those that its options name, such as the expert's weights.
    pub fn files(&self) -> Vec<PathBuf> {
        self.agent.files().into_iter().chain(self.named_paths().filter(|path| path.is_file())).collect()
    }

    /// The files and folders that its options name.
    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        let options = self.agent.options();
        let is_path = |name: &str| options.spec(name).is_some_and(|spec| *spec.kind() == OptionKind::Path);
        options.given().filter(move |(name, _)| is_path(name)).map(|(_, path)| PathBuf::from(path))
    }
}

impl From<Agent> for Entrant {
    fn from(agent: Agent) -> Entrant {
        Entrant::new(agent)
    }
}
