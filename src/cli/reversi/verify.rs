use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use reversi_engine::Side;
use reversi_formats::{ReadError, results::Reader};

use crate::cli::{Error, Result, counted, say};

/// Replay anyone's results.txt, and name the first wrong line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reversi verify\n  reversi verify submissions/*/results.txt")]
pub(super) struct Verify {
    /// The files to check
    #[arg(value_name = "FILE", default_value = "results.txt")]
    files: Vec<PathBuf>,
    /// Also demand our order of flips, LF line ends, and no stray space or byte-order mark
    #[arg(long)]
    strict: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result {
        let mut outcome = Ok(());
        for path in &self.files {
            match self.tally(path) {
                Ok([alg1, alg2, draws]) => {
                    let games = counted(alg1 + alg2 + draws, "game");
                    match say!(
                        "{}: {games}, all correct (alg1 won {alg1}, alg2 won {alg2}, {draws} drawn)",
                        path.display()
                    ) {
                        // The exit status is a verdict on every file, whoever is listening.
                        Err(Error::PipeClosed) => {}
                        other => other?,
                    }
                }
                Err(error) => {
                    Error::reading(path, error).report();
                    outcome = Err(Error::Reported);
                }
            }
        }
        outcome
    }

    /// The wins of alg1, the wins of alg2, and the draws.
    fn tally(&self, path: &Path) -> std::result::Result<[u64; 3], ReadError> {
        if path.is_dir() {
            let reason =
                "this is a folder; name a results.txt, or check a tournament with `reversi standings`";
            return Err(ReadError::Unsuitable(reason.into()));
        }
        let file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut tally = [0; 3];
        for game in if self.strict { Reader::strict(file) } else { Reader::new(file) }? {
            tally[game?.winner().map_or(2, Side::index)] += 1;
        }
        Ok(tally)
    }
}
