//! The record of a build: what it was made from, and what it made.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use reversi_jobs::{sha256, sha256_of};

use super::{Project, modified};

/// A file up to this size is hashed at every run, so that no edit can hide behind its date. A larger one, such as
/// weights that are compiled in, is hashed only if its date has moved.
const ALWAYS_HASHED: u64 = 1 << 20;

/// One file as a build found it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Input {
    hash: String,
    length: u64,
    nanoseconds: u128,
}

impl Input {
    /// `None` if it is no file that can be read. `known` is how it was before.
    pub(super) fn of(path: &Path, known: Option<&Input>) -> Option<Input> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let nanoseconds = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let length = metadata.len();
        match known.filter(|known| {
            length > ALWAYS_HASHED && (known.length, known.nanoseconds) == (length, nanoseconds)
        }) {
            Some(known) => Some(known.clone()),
            None => Some(Input { hash: sha256_of(File::open(path).ok()?).ok()?, length, nanoseconds }),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stamp {
    /// What is played. All paths start from the project's folder, so that the folder can be moved.
    pub(super) product: PathBuf,
    pub(super) inputs: BTreeMap<PathBuf, Input>,
}

impl Stamp {
    pub(super) fn path(project: &Project) -> PathBuf {
        project.state().join("stamp")
    }

    /// A stamp that begins otherwise is of another format or machine, and counts as none.
    fn heading(project: &Project) -> String {
        let runtime = project.language.row().runtime.iter().copied().flatten();
        let digest = sha256(String::from_iter(runtime.map(|(_, text)| *text)));
        format!("Reversi Lab build 1 for {OS} on {ARCH}, with {digest:.16}")
    }

    pub(super) fn read(project: &Project) -> Option<Stamp> {
        let path = Some(Stamp::path(project)).filter(|path| path.is_file())?;
        let text = fs::read_to_string(path).ok()?;
        let mut lines = text.lines();
        let (heading, product) = (lines.next()?, PathBuf::from(lines.next()?));
        let input = |line: &str| {
            let [hash, length, time, path] = Vec::from_iter(line.splitn(4, ' '))[..] else { return None };
            Some((
                path.into(),
                Input { hash: hash.into(), length: length.parse().ok()?, nanoseconds: time.parse().ok()? },
            ))
        };
        let is_inside = product.components().all(|part| matches!(part, Component::Normal(_)));
        let inputs = lines.map(input).collect::<Option<_>>()?;
        (heading == Stamp::heading(project) && is_inside).then_some(Stamp { product, inputs })
    }

    pub(super) fn text(&self, project: &Project) -> String {
        let inputs = self.inputs.iter().map(|(path, Input { hash, length, nanoseconds })| {
            format!("{hash} {length} {nanoseconds} {}\n", path.display())
        });
        format!("{}\n{}\n{}", Stamp::heading(project), self.product.display(), String::from_iter(inputs))
    }

    /// The files that are new, gone or changed since the build, with the times at which they were last written.
    pub(super) fn changes(&self, project: &Project) -> Vec<Option<SystemTime>> {
        let has_changed = |(path, was): &(&PathBuf, &Input)| {
            Input::of(&project.folder.join(path), Some(was)).is_none_or(|now| now.hash != was.hash)
        };
        let changed = self.inputs.iter().filter(has_changed).map(|(path, _)| path.clone());
        let new = project.code().into_iter().filter(|path| !self.inputs.contains_key(path));
        changed.chain(new).map(|path| modified(&project.folder.join(path))).collect()
    }
}

/// The prerequisites in the rules that GCC and Cargo write for make: `a.o: a.c my\ file.h`.
pub(super) fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    let lists = rules.lines().filter_map(|rule| Some(rule.split_once(": ")?.1));
    lists
        .flat_map(str::split_whitespace)
        .map(|path| path.replace('\0', " ").replace("$$", "$").into())
        .collect()
}

#[test]
fn prerequisites_may_have_spaces_drives_and_several_lines() {
    let found = prerequisites("C:\\a\\x.o: a.c my\\ file.h \\\n ../b.h\nb.o: C:\\b.c\nempty.h:\n");
    assert_eq!(found, ["a.c", "my file.h", "../b.h", "C:\\b.c"].map(PathBuf::from));
}
