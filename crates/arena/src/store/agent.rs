use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use reversi_engine::{OptionKind, Options};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Entrant, TournamentError};

/// What a manifest says about an agent: enough to notice that it has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentRecord {
    /// Its name in the tables.
    pub name: String,
    /// The name that its code gives itself.
    pub kind: String,
    /// The options that were set.
    pub options: BTreeMap<String, String>,
    /// The program and arguments that run it, if any.
    pub command: Vec<String>,
    /// The SHA-256 of each file that it is made of, by file name.
    pub files: BTreeMap<String, String>,
}

/// The files that an agent's options name, such as the expert's weights.
fn named_files(options: &Options) -> impl Iterator<Item = PathBuf> {
    let is_path = |name: &str| options.spec(name).is_some_and(|spec| *spec.kind() == OptionKind::Path);
    let paths = options.given().filter(move |(name, _)| is_path(name)).map(|(_, path)| PathBuf::from(path));
    paths.filter(|path| path.is_file())
}

impl AgentRecord {
    pub(crate) fn of(name: String, entrant: &Entrant) -> Result<AgentRecord, TournamentError> {
        let agent = &entrant.agent;
        let mut files = BTreeMap::new();
        for path in agent.files().into_iter().chain(named_files(agent.options())) {
            let hash = File::open(&path).and_then(|file| sha256(BufReader::new(file)));
            let hash = hash.map_err(TournamentError::io("read", &path))?;
            // Folders are left out, because shards run on machines that keep them in different places.
            let key = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            files.entry(key).and_modify(|hashes| *hashes = format!("{hashes} {hash}")).or_insert(hash);
        }
        Ok(AgentRecord {
            name,
            kind: agent.info().name().to_owned(),
            options: agent.options().given().map(|(key, value)| (key.into(), value.into())).collect(),
            command: entrant.command.clone(),
            files,
        })
    }
}

pub(super) fn sha256(mut bytes: impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = bytes.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        bytes.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
