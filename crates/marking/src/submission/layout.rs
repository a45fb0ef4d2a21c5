//! Finds the agent and the results.txt among a submission's files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Submission;
use super::names::extension;

/// Where a student's agent is, from the root of the submission.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Code {
    /// A folder with a Cargo.toml.
    Cargo(PathBuf),
    /// A folder with C or C++ sources.
    Native(PathBuf),
    /// A Rust source that has no project around it.
    RustFile(PathBuf),
    /// A Python file or a compiled library, which need no build.
    Ready(PathBuf),
}

impl Code {
    /// What the plugin is named by once it is built.
    pub(crate) fn plugin(&self) -> &Path {
        match self {
            Code::Cargo(path) | Code::Native(path) | Code::Ready(path) | Code::RustFile(path) => path,
        }
    }
}

/// How sure it is that a file is part of an agent, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It is as `plugin new` makes it.
    Scaffold,
    /// It is written as an agent, under another name.
    Source,
    Library,
    /// It is code, but may be the program that wrote the student's results.txt.
    Weak,
}

/// Whether `file` is meant as a results.txt: it has that name, or is a .txt file that begins with a size and a move.
pub(crate) fn is_results(file: &Path) -> bool {
    let name = name_of(file);
    let begins_right = || {
        let text = beginning(file, 256).to_lowercase();
        let is_square = |(at, _): (usize, &str)| {
            let rest = &text[at + 1..];
            let after_row = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            after_row.len() < rest.len() && after_row.starts_with('c')
        };
        let rest = text.trim_start().strip_prefix("size");
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            && (text.contains("alg1") || text.match_indices('r').any(is_square))
    };
    name == "results.txt" || extension(file) == "txt" && name != "results.partial.txt" && begins_right()
}

impl Submission {
    /// Its results.txt. Of several, the one that has that name and is least deep.
    pub(crate) fn results(&self) -> Option<&Path> {
        let is_alone = self.files().count() == 1;
        let fits = |file: &&Path| is_results(&self.root.join(file)) || is_alone && extension(file) == "txt";
        self.files().filter(fits).min_by_key(|file| (name_of(file) != "results.txt", depth(file)))
    }

    /// Its agents, the likeliest first. All are equally sure.
    pub(crate) fn agents(&self) -> Vec<Code> {
        let weakest = if self.results().is_some() { Evidence::Library } else { Evidence::Weak };
        let files = self.files().filter(|file| !file.iter().any(|part| part == "sdk"));
        let ranked =
            files.filter_map(|file| self.code(file).map(|(evidence, code)| (evidence, depth(file), code)));
        let mut found: Vec<_> = ranked.filter(|&(evidence, ..)| evidence <= weakest).collect();
        found.sort();
        let mut agents = Vec::new();
        for (_, _, code) in found.iter().take_while(|(evidence, ..)| *evidence == found[0].0) {
            agents.extend((!agents.contains(code)).then(|| code.clone()));
        }
        agents
    }

    fn code(&self, file: &Path) -> Option<(Evidence, Code)> {
        let has = |words: &str| beginning(&self.root.join(file), 1 << 20).contains(words);
        let evidence = |is_agent, if_so| if is_agent { if_so } else { Evidence::Weak };
        let (name, folder) = (name_of(file), file.parent()?);
        Some(match &*extension(file) {
            _ if name == "cargo.toml" => {
                (evidence(has("cdylib"), Evidence::Scaffold), Code::Cargo(folder.into()))
            }
            _ if name == "makefile" => (Evidence::Weak, Code::Native(folder.into())),
            _ if name == "reversi_lab.py" => return None,
            _ if name == "agent.py" => (Evidence::Scaffold, Code::Ready(file.into())),
            "py" => (
                evidence(has("\ndef choose(") || has("def choose(turn"), Evidence::Source),
                Code::Ready(file.into()),
            ),
            "rs" if has("reversi_plugin") && has("export!") => {
                (Evidence::Source, Code::RustFile(file.into()))
            }
            "c" | "cc" | "cpp" | "cxx" => {
                let is_agent = name.starts_with("agent.") || has("reversi_plugin") || has("REVERSI_PLUGIN");
                let has_makefile = self.root.join(folder).join("Makefile").is_file();
                let project = if has_makefile { folder } else { project_of(file) };
                (evidence(is_agent, Evidence::Scaffold), Code::Native(project.into()))
            }
            "so" | "dll" | "dylib" => (Evidence::Library, Code::Ready(file.into())),
            _ => return None,
        })
    }
}

/// A source's folder, or the one above if that is `src`.
fn project_of(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| !folder.ends_with("src")).unwrap_or(Path::new(""))
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn depth(file: &Path) -> usize {
    file.iter().count()
}

/// The ASCII in a file's first bytes, which reads the same in UTF-16.
fn beginning(file: &Path, length: u64) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read is no evidence.
    let _ = File::open(file).and_then(|file| file.take(length).read_to_end(&mut bytes));
    bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect()
}
