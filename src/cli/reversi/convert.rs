use std::io::Write;
use std::path::{Path, PathBuf};

use reversi_engine::{Size, Stop};
use reversi_formats::games::Writer;

use crate::cli::{AtomicFile, Error, Result, counted, keep_input, note, stop_on_interrupt, warn};
use crate::{ErrorKind, GameSource};
use reversi_core::reading::Lost;

/// Write the games of a file or a tournament in another format
///
/// Reads results.txt, transcripts, PGN, GGF, SGF, JSON, WTHOR and tournaments, and knows each by its content. A game that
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
    /// Take only the games on this board [default: every size]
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
    /// Any game, with its players' names and its result, for NBoard and Edax
    Ggf,
    /// Any game, with its players' names, its result and its variations, as numbered moves
    Pgn,
}

impl Convert {
    pub(super) fn run(self) -> Result {
        let source = GameSource::open(&self.file, self.size)?;
        let (written, lost) = match &self.output {
            None => {
                keep_input(&self.file, Path::new("-"))?;
                self.copy(source, &mut std::io::stdout().lock(), Path::new("the output"), &Stop::new())?
            }
            Some(path) => {
                keep_input(&self.file, path)?;
                let (stop, mut file) = (stop_on_interrupt()?, AtomicFile::create(path)?);
                let (written, lost) = self.copy(source, &mut file, path, &stop)?;
                if written > 0 {
                    file.commit()?;
                }
                (written, lost)
            }
        };
        match (written, lost.games) {
            (0, _) => Err(Error::failed(format_args!("{} has no game to write", self.file.display()))),
            (_, 0) => Ok(()),
            (_, games) => Err(Error::failed(format_args!(
                "wrote {}, and left out {games}{}",
                counted(written, "game"),
                lost.rest()
            ))),
        }
    }

    /// How many games were written, and what was lost.
    fn copy(
        &self,
        source: GameSource,
        out: &mut impl Write,
        name: &Path,
        stop: &Stop,
    ) -> Result<(u64, Lost)> {
        let mut writer = match self.to {
            Target::Results => Writer::results(),
            Target::Transcript => Writer::transcript(),
            Target::Ggf => Writer::ggf(),
            Target::Pgn => Writer::pgn(),
        };
        let mut reading = source.reading(warn);
        let (mut written, mut text) = (0, Vec::new());
        // A file numbers its games by their places, which are a tournament's numbers only while none is left out.
        let mut numbers_hold = source.format().is_none();
        let mut flush = |text: &mut Vec<u8>| {
            let outcome = out.write_all(text).and_then(|()| out.flush());
            text.clear();
            outcome.map_err(|error| Error::writing(name, error))
        };
        source.for_each(|game| {
            if stop.is_requested() {
                return Err(Error::Interrupted(format!("{} is as it was", name.display())));
            }
            let Some(game) = reading.sift(game) else { return Ok(()) };
            match writer.write(&game, &mut text) {
                Ok(()) => {
                    written += 1;
                    if numbers_hold && game.number() != written {
                        numbers_hold = false;
                        note!(
                            "warning: the output has no gaps, so game {} and later ones get other numbers",
                            game.number()
                        );
                    }
                    writer.warnings(&game).iter().for_each(|doubt| reading.doubt(doubt));
                }
                Err(error) => {
                    let message = error.in_file(self.file.display());
                    reading.leave_out(crate::Error::new(ErrorKind::Unsuitable, message).caused_by(error));
                }
            }
            if text.len() >= 1 << 16 { flush(&mut text) } else { Ok(()) }
        })?;
        reading.check_size()?;
        flush(&mut text).map(|()| (written, reading.finish()))
    }
}
