use std::io::Write;
use std::path::{Path, PathBuf};

use reversi_engine::{Size, Stop};
use reversi_formats::games::{GameError, Writer};

use crate::GameSource;
use crate::cli::{AtomicFile, Error, Result, counted, keep_input, note, stop_on_interrupt};

/// Write the games of a file or a tournament in another format
///
/// Reads results.txt, transcripts, PGN, GGF, WTHOR and tournaments, and knows each by its content. A game that
/// cannot be read or written is named, the others are kept, and the exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi convert results.txt --to ggf --output games.ggf
  reversi convert WTH_2001.wtb --to transcript")]
pub(super) struct Convert {
    /// A game file, or a tournament's folder
    #[arg(default_value = "results.txt")]
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Take only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// Where to write [default: the standard output]
    #[arg(long, short, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// results.txt: finished games from the standard start
    Results,
    /// One line a game, such as f5d6c3
    Transcript,
    /// Any game, with its players' names
    Ggf,
}

/// What became of the games.
#[derive(Default)]
struct Counts {
    written: u64,
    refused: u64,
    other_size: u64,
}

impl Convert {
    pub(super) fn run(self) -> Result {
        let source = GameSource::open(&self.file, self.size)?;
        let counts = match &self.output {
            None => {
                self.copy(source, &mut std::io::stdout().lock(), Path::new("the output"), &Stop::new())?
            }
            Some(path) => {
                keep_input(&self.file, path)?;
                let (stop, mut file) = (stop_on_interrupt()?, AtomicFile::create(path)?);
                let counts = self.copy(source, &mut file, path, &stop)?;
                if counts.written > 0 {
                    file.commit()?;
                }
                counts
            }
        };
        if let (Some(size), 1..) = (self.size, counts.other_size) {
            note!("left out {} on other boards than {size}x{size}", counted(counts.other_size, "game"));
        }
        match (counts.written, counts.refused) {
            (0, _) => Err(Error::failed(format_args!("{} has no game to write", self.file.display()))),
            (_, 0) => Ok(()),
            (written, refused) => {
                Err(Error::failed(format_args!("wrote {}, and left out {refused}", counted(written, "game"))))
            }
        }
    }

    fn copy(&self, source: GameSource, out: &mut impl Write, name: &Path, stop: &Stop) -> Result<Counts> {
        let mut writer = match self.to {
            Target::Results => Writer::results(),
            Target::Transcript => Writer::transcript(),
            Target::Ggf => Writer::ggf(),
        };
        let (mut counts, mut text) = (Counts::default(), Vec::new());
        let mut flush = |text: &mut Vec<u8>| {
            let outcome = out.write_all(text).and_then(|()| out.flush());
            text.clear();
            outcome.map_err(|error| Error::writing(name, error))
        };
        source.for_each(|game| {
            if stop.is_requested() {
                return Err(Error::Interrupted(format!("{} is as it was", name.display())));
            }
            if game.as_ref().is_ok_and(|game| self.size.is_some_and(|size| size != game.record().size())) {
                counts.other_size += 1;
                return Ok(());
            }
            let unfit = |error: GameError| Error::Failed(error.in_file(self.file.display()));
            match game.map_err(Error::from).and_then(|game| writer.write(&game, &mut text).map_err(unfit)) {
                Ok(()) => counts.written += 1,
                Err(error) => {
                    error.report();
                    counts.refused += 1;
                }
            }
            if text.len() >= 1 << 16 { flush(&mut text) } else { Ok(()) }
        })?;
        flush(&mut text).map(|()| counts)
    }
}
