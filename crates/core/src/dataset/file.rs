//! A dataset as CSV or OBF.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use reversi_engine::words::counted;
use reversi_jobs::{AtomicFile, would_replace};

use super::{Dataset, DatasetSummary, Example, Source};
use crate::{Error, ErrorKind, Result};

const CSV_HEADER: &str = "position,move,score,exact,game,move_number,played,final_margin\n";

type WriteLine = fn(&Example, &mut BufWriter<AtomicFile>) -> io::Result<()>;

impl Dataset {
    /// Writes the examples as CSV or OBF, by the extension of `path`. The path `-` is CSV on the standard output.
    ///
    /// # Errors
    /// As for [`for_each`](Dataset::for_each), or if the file cannot be written. An earlier file then stays as it
    /// was. After a stop, the positions so far are kept beside it.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<DatasetSummary> {
        self.write_with(path, |_| ())
    }

    /// As [`write`](Dataset::write), and shows `progress` each example once it is written.
    ///
    /// # Errors
    /// The same.
    pub fn write_with(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(&Example),
    ) -> Result<DatasetSummary> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (header, write_line): (&str, WriteLine) = if extension == "obf" {
            ("", write_obf)
        } else if extension == "csv" || path == Path::new("-") {
            (CSV_HEADER, write_csv)
        } else {
            let path = path.display();
            return Err(Error::invalid(format_args!("{path} names no format; end the name in .csv or .obf")));
        };
        if matches!(&self.source, Source::File(input) if would_replace(path, [input])) {
            return Err(Error::invalid(format_args!("{} is the input; choose another name", path.display())));
        }
        let failed = |error| Error::writing(path, error);
        let (mut file, mut written) = (BufWriter::with_capacity(1 << 16, AtomicFile::create(path)?), 0_u64);
        file.write_all(header.as_bytes()).map_err(failed)?;
        let outcome = self.for_each(|example| {
            write_line(example, &mut file).map_err(failed)?;
            written += 1;
            progress(example);
            Ok(())
        });
        if outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Stopped || written == 0) {
            return outcome;
        }
        let file = file.into_inner().map_err(|error| failed(error.into_error()))?;
        if outcome.is_ok() || file.draft().is_none() {
            return file.commit().map_err(Error::from).and(outcome);
        }
        let partial = file.commit_partial()?;
        let (partial, positions, path) = (partial.display(), counted(written, "position"), path.display());
        Err(Error::new(
            ErrorKind::Stopped,
            format_args!("{partial} holds the first {positions}, and {path} was not touched"),
        ))
    }
}

fn write_csv(example: &Example, out: &mut impl Write) -> io::Result<()> {
    let Example { position, score, exact, game, number, .. } = example;
    let [best, played] = [example.best, example.played].map(|square| square.algebraic());
    write!(out, "{position},{best},{:.2},{exact},{game},{number},{played},", score + 0.0)?;
    match example.final_margin {
        Some(margin) => writeln!(out, "{margin}"),
        None => writeln!(out),
    }
}

/// An answer in OBF is a claim about perfect play, so an estimate goes into the comment.
fn write_obf(example: &Example, out: &mut impl Write) -> io::Result<()> {
    let Example { position, game, number, .. } = example;
    let (best, score) = (example.best.algebraic(), example.score + 0.0);
    if example.exact {
        writeln!(out, "{position}; {best}:{score:+.0}; % game {game}, move {number}")
    } else {
        writeln!(out, "{position}; % game {game}, move {number}, estimate {best}:{score:+.2}")
    }
}
