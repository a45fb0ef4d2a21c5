//! Positions with the expert's labels, to train an agent on.

mod file;
mod label;

use std::collections::BTreeSet;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use label::{Experts, Labels, SelfPlay};
use reversi_engine::{GameRecord, Position, Size, Square, Stop};
use reversi_expert::Limits;
use reversi_jobs::{Job, Runner, cores, fresh_seed};

use crate::reading::require_size;
use crate::{Error, ErrorKind, GameSource, Result, Warning};

const USUAL_DEPTH: u32 = 6;
/// Positions of a file are read and labelled so many at a time: enough to keep every core busy, in a megabyte or two.
const CHUNK: usize = 8192;

/// Labelled positions from games, or from games that the expert plays against itself.
///
/// The labels depend only on the position and the depth, and self-play only on the seed too.
///
/// ```
/// use reversi_lab::{Dataset, Size};
///
/// let examples = Dataset::self_play(Size::STANDARD, 2).with_depth(2).with_seed(1).examples()?;
/// let last = examples.last().unwrap();
/// assert_eq!((last.game, last.exact, Some(last.score as i32)), (2, true, last.final_margin));
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    source: Source,
    /// The only board whose games are taken.
    size: Option<Size>,
    limits: Limits,
    /// Whether a search may be long enough to need the expert's whole table.
    is_deep: bool,
    seed: u64,
    threads: NonZeroUsize,
    drops_repeats: bool,
    stop: Stop,
}

#[derive(Clone, Debug)]
enum Source {
    File(PathBuf),
    Games(Vec<(u64, GameRecord)>),
    SelfPlay(Size, u64),
}

/// One position of a [`Dataset`]. Scores are the mover's final lead in discs, with empty squares given to the winner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// The position. The side to move has a move.
    pub position: Position,
    /// The expert's move.
    pub best: Square,
    /// The expert's value of the position.
    pub score: f64,
    /// Whether that value is proven.
    pub exact: bool,
    /// The number of the game, from 1.
    pub game: u64,
    /// The number of the move in that game, from 1.
    pub number: usize,
    /// The move that was played.
    pub played: Square,
    /// How the game ended for the side to move, if it was played to its end.
    pub final_margin: Option<i32>,
}

/// How much a [`Dataset`] has given so far.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// The games that were read or played.
    pub games: u64,
    /// The positions that were labelled and handed over.
    pub positions: u64,
    /// The positions that were dropped as repeats.
    pub repeats: u64,
    /// The games of a file that could not be read.
    pub left_out: u64,
    /// What was amiss in the file.
    pub warnings: Vec<Warning>,
}

impl Dataset {
    /// The most games of self-play.
    pub(crate) const MOST_GAMES: u64 = 100_000_000;

    fn new(source: Source) -> Dataset {
        Dataset {
            source,
            size: None,
            limits: Limits::default().with_depth(USUAL_DEPTH),
            is_deep: false,
            seed: fresh_seed(),
            threads: cores(),
            drops_repeats: false,
            stop: Stop::new(),
        }
    }

    /// The positions of the games at `path`, any that [`GameSource`] reads. With a `size`, only those on that board.
    pub fn from_path(path: impl Into<PathBuf>, size: Option<Size>) -> Dataset {
        Dataset::new(Source::File(path.into())).with_size(size)
    }

    /// The positions of these games.
    pub fn from_games(games: impl IntoIterator<Item = GameRecord>) -> Dataset {
        Dataset::new(Source::Games((1..).zip(games).collect()))
    }

    /// The positions of games that keep their own numbers. If two share one, all are numbered by their places.
    pub fn from_numbered(games: Vec<(u64, GameRecord)>) -> Dataset {
        if BTreeSet::from_iter(games.iter().map(|(number, _)| number)).len() < games.len() {
            return Dataset::from_games(games.into_iter().map(|(_, game)| game));
        }
        Dataset::new(Source::Games(games))
    }

    /// The positions of games that begin with some random moves, and go on with the expert's.
    pub fn self_play(size: Size, games: u64) -> Dataset {
        Dataset::new(Source::SelfPlay(size, games))
    }

    /// Takes only the games on a board of `size`, if one is given. It is an error if there are only others.
    #[must_use]
    pub fn with_size(self, size: Option<Size>) -> Dataset {
        Dataset { size, ..self }
    }

    /// Sets how many moves ahead the expert looks, 6 unless set.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Dataset {
        Dataset { limits: self.limits.with_depth(depth), is_deep: self.is_deep || depth > 8, ..self }
    }

    /// Solves positions with at most this many empty squares.
    #[must_use]
    pub fn with_exact(self, empties: u32) -> Dataset {
        Dataset { limits: self.limits.with_exact(empties), is_deep: self.is_deep || empties > 16, ..self }
    }

    /// Fixes the random moves of self-play.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Dataset {
        Dataset { seed, ..self }
    }

    /// Sets how many positions are labelled at once. That changes no label, and not their order.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Dataset {
        Dataset { threads, ..self }
    }

    /// Whether to drop a position that came before, however it is turned, mirrored or coloured. Remembering them
    /// takes 10 to 30 bytes a position.
    #[must_use]
    pub fn with_distinct(self, drops_repeats: bool) -> Dataset {
        Dataset { drops_repeats, ..self }
    }

    /// Gives up when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Dataset {
        Dataset { stop, ..self }
    }

    /// Every example at once.
    ///
    /// # Errors
    /// As for [`for_each`](Dataset::for_each).
    pub fn examples(&self) -> Result<Vec<Example>> {
        let mut examples = Vec::new();
        self.for_each(|example| {
            examples.push(*example);
            Ok(())
        })?;
        Ok(examples)
    }

    /// Shows `visit` each example, game by game and move by move. Few are in memory at a time.
    ///
    /// # Errors
    /// If the file has no game that can be read, the stop is requested, or `visit` fails.
    pub fn for_each(&self, mut visit: impl FnMut(&Example) -> Result) -> Result<DatasetSummary> {
        self.flow_to(&mut visit)
    }

    fn flow_to(&self, visit: &mut dyn FnMut(&Example) -> Result) -> Result<DatasetSummary> {
        let repeats = self.drops_repeats.then(HashSet::new);
        let mut flow = Flow { dataset: self, visit, repeats, summary: DatasetSummary::default() };
        let experts = Experts::new(self.limits, self.is_deep);
        match &self.source {
            &Source::SelfPlay(size, games) => {
                flow.self_play(SelfPlay { experts, size, seed: self.seed }, games)?
            }
            Source::Games(games) => {
                let mut chunk = Labels::new(experts);
                if let Some(size) = self.size.filter(|_| !games.is_empty()) {
                    require_size(
                        Path::new("the list"),
                        size,
                        &games.iter().map(|(_, game)| game.size()).collect(),
                    )?;
                }
                let mut taken =
                    games.iter().filter(|(_, game)| self.size.is_none_or(|size| size == game.size()));
                taken.try_for_each(|(number, game)| flow.add(&mut chunk, *number, game))?;
                flow.label(&mut chunk)?;
            }
            Source::File(path) => flow.read(Labels::new(experts), path, self.size)?,
        }
        Ok(flow.summary)
    }
}

/// Examples on their way from the games to a visitor.
struct Flow<'a> {
    dataset: &'a Dataset,
    visit: &'a mut dyn FnMut(&Example) -> Result,
    /// The fingerprints of the positions so far. Among 100 million, two share one with a chance of 1 in 500.
    repeats: Option<HashSet<u64>>,
    summary: DatasetSummary,
}

impl Flow<'_> {
    fn self_play(&mut self, job: SelfPlay, games: u64) -> Result {
        if !(1..=Dataset::MOST_GAMES).contains(&games) {
            let most = Dataset::MOST_GAMES;
            return Err(Error::invalid(format_args!("games cannot be {games}; ask for 1 to {most}")));
        }
        self.summary.games = games;
        self.run(job, games, Flow::is_new)
    }

    fn read(&mut self, mut chunk: Labels, path: &Path, size: Option<Size>) -> Result {
        let (source, mut warnings) = (GameSource::open(path, size)?, Vec::new());
        let mut reading = source.reading(|warning| warnings.push(warning));
        source.for_each(|game| {
            reading.sift(game).map_or(Ok(()), |game| self.add(&mut chunk, game.number(), game.record()))
        })?;
        reading.check_size()?;
        self.summary.left_out = reading.finish().games;
        self.label(&mut chunk)?;
        if self.summary.positions > 0 {
            self.summary.warnings = warnings;
            return Ok(());
        }
        Err(match warnings.into_iter().next() {
            Some(Warning::LeftOut(error)) => error,
            _ => Error::unsuitable(format_args!("{} has no moves; name a file of games", path.display())),
        })
    }

    /// Repeats are dropped here, before they cost a search.
    fn add(&mut self, chunk: &mut Labels, number: u64, game: &GameRecord) -> Result {
        self.summary.games += 1;
        chunk.examples.extend(label::unlabelled(number, game).filter(|example| self.is_new(example)));
        if chunk.examples.len() >= CHUNK || self.dataset.stop.is_requested() {
            self.label(chunk)
        } else {
            Ok(())
        }
    }

    fn label(&mut self, chunk: &mut Labels) -> Result {
        let job = std::mem::replace(chunk, Labels::new(chunk.experts.clone()));
        let count = job.examples.len() as u64;
        self.run(job, count, |_, _| true)
    }

    fn is_new(&mut self, example: &Example) -> bool {
        let is_new =
            self.repeats.as_mut().is_none_or(|repeats| repeats.insert(example.position.fingerprint()));
        self.summary.repeats += u64::from(!is_new);
        is_new
    }

    fn run(
        &mut self,
        job: impl Job<Batch = Vec<Example>>,
        items: u64,
        is_wanted: fn(&mut Self, &Example) -> bool,
    ) -> Result {
        let stop = &self.dataset.stop;
        let runner = Runner::new(self.dataset.threads, stop);
        let stopped = || Error::new(ErrorKind::Stopped, "not every position was labelled");
        let mut deliver = |batch: Vec<Example>| {
            // A search that the stop cut short has given a shallower label.
            if stop.is_requested() {
                return Err(stopped());
            }
            for example in &batch {
                if is_wanted(self, example) {
                    self.summary.positions += 1;
                    (self.visit)(example)?;
                }
            }
            Ok(())
        };
        let ending = runner
            .run(job, items, |batch| deliver(batch).map_or_else(ControlFlow::Break, ControlFlow::Continue));
        match ending.map_err(Error::system("start a thread"))? {
            Some(error) => Err(error),
            None if stop.is_requested() => Err(stopped()),
            None => Ok(()),
        }
    }
}
