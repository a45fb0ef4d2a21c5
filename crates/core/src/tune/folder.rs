//! What a search keeps: its settings in tune.json, and a line of steps.csv for each step.
//!
//! Only the results are read back. The values follow from them, and are there for the user.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use reversi_jobs::AtomicFile;

use super::search::Step;
use crate::{Error, Result};

/// The results mean something only to the search that made them, so a change to that needs another version.
pub(super) const VERSION: u64 = 1;
const SETTINGS: &str = "tune.json";
const STEPS: &str = "steps.csv";
pub(super) const MATCH: &str = "match";
pub(super) const FIGURE: &str = "options";

/// A folder that this process alone writes to.
pub(super) struct Folder {
    path: PathBuf,
    steps: File,
    /// The settings of the steps that are there, if there are any.
    stored: Option<Value>,
}

impl Folder {
    pub(super) fn claim(path: &Path) -> Result<Folder> {
        let (settings, log) = (path.join(SETTINGS), path.join(STEPS));
        let ours = [STEPS.into(), MATCH.into(), format!("{FIGURE}.svg"), format!("{FIGURE}.png")]
            .map(|name: String| path.join(name));
        let stored = if settings.exists() {
            let text = reversi_formats::text::read(&settings, 1 << 20)
                .map_err(|error| Error::reading(&settings, error))?;
            let stored =
                serde_json::from_str(&text).ok().filter(|stored: &Value| stored["version"] == VERSION);
            Some(stored.ok_or_else(|| refusal(&settings, "is damaged or of a later version"))?)
        } else if let Some(file) = ours.iter().find(|file| file.exists()) {
            return Err(refusal(file, "exists and is not from a tuning run"));
        } else {
            fs::create_dir_all(path).map_err(|error| Error::writing(path, error))?;
            AtomicFile::save(&settings, format!("{{\"version\": {VERSION}}}\n").as_bytes())?;
            None
        };
        let steps = File::options().read(true).write(true).create(true).truncate(false).open(&log);
        let steps = steps.map_err(|error| Error::writing(&log, error))?;
        // A file system that has no locks is trusted.
        if let Err(TryLockError::WouldBlock) = steps.try_lock() {
            return Err(refusal(path, "is in use by another run"));
        }
        let has_steps = BufReader::new(&steps).split(b'\n').nth(1).is_some();
        Ok(Folder { path: path.to_owned(), steps, stored: stored.filter(|_| has_steps) })
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.stored.as_ref()?["seed"].as_u64()
    }

    /// Checks that the steps in the folder were made with `settings`, and shows `replay` the result of each.
    /// There may be `most` of them, and `options` name their columns.
    pub(super) fn resume(
        &mut self,
        settings: &Value,
        options: &[&str],
        most: u64,
        mut replay: impl FnMut(i64),
    ) -> Result {
        let log = self.path.join(STEPS);
        let failed = |error| Error::writing(&log, error);
        let Some(stored) = &self.stored else {
            self.cut(0).map_err(failed)?;
            AtomicFile::save(&self.path.join(SETTINGS), format!("{settings:#}\n").as_bytes())?;
            let names = String::from_iter(options.iter().map(|name| format!(",{name}")));
            return writeln!(self.steps, "step,result{names}").map_err(failed);
        };
        if let Some((key, now)) =
            settings.as_object().into_iter().flatten().find(|(key, now)| stored[key] != **now)
        {
            let then = &stored[key];
            return Err(match &**key {
                "code" => refusal(&self.path, "was tuned with another version of an agent"),
                _ => refusal(&self.path, &format!("was tuned with {key} {then}, and not {now}")),
            });
        }
        self.steps.rewind().map_err(failed)?;
        let (mut reader, mut line, mut whole) = (BufReader::new(&self.steps), Vec::new(), 0);
        for number in 0.. {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(|error| Error::reading(&log, error))?;
            // A run that was killed may have left half a line.
            if !line.ends_with(b"\n") {
                break;
            }
            whole += line.len() as u64;
            if number > 0 {
                let damaged = || {
                    refusal(
                        &log,
                        &format!(
                            "is damaged on line {}, and only the lines before it can be used",
                            number + 1
                        ),
                    )
                };
                replay(result_of(&line, number).filter(|_| number <= most).ok_or_else(damaged)?);
            }
        }
        self.cut(whole).map_err(failed)
    }

    /// Drops all after `length` bytes, and goes on writing there.
    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.steps.set_len(length)?;
        self.steps.seek(SeekFrom::Start(length)).map(drop)
    }

    pub(super) fn append(&mut self, steps: &[Step]) -> Result {
        let line = |Step { number, lead, values, .. }: &Step| {
            format!(
                "{},{lead}{}\n",
                number + 1,
                String::from_iter(values.iter().map(|value| format!(",{value}")))
            )
        };
        let text = String::from_iter(steps.iter().map(line));
        self.steps.write_all(text.as_bytes()).map_err(|error| Error::writing(&self.path.join(STEPS), error))
    }
}

fn result_of(line: &[u8], step: u64) -> Option<i64> {
    let mut fields = str::from_utf8(line).ok()?.split(',');
    fields.next().filter(|number| number.parse() == Ok(step)).and(fields.next())?.parse().ok()
}

fn refusal(path: &Path, what: &str) -> Error {
    Error::unsuitable(format_args!("{} {what}; choose another folder with --out", path.display()))
}
