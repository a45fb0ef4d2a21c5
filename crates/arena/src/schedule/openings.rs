use std::collections::HashSet;

use reversi_engine::{GameRecord, Position, Rng, Size, Square};

use crate::game::{longest_opening, own_start, usual_opening};
use crate::{Settings, TournamentError};

/// Where games start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// A few random moves, scaled to the board, to a position that no earlier round had.
    Seeded,
    /// The standard start.
    None,
    /// These, shuffled by the seed. Each size of the tournament needs at least one. They may start from any position.
    List(Vec<GameRecord>),
}

/// The openings of one size, in the order of the rounds. They come round again when they run out.
pub(crate) struct Book {
    size: Size,
    lines: Vec<Line>,
}

/// An opening in less memory than its record.
#[derive(Default)]
struct Line {
    /// Unless it is the standard start.
    start: Option<Box<Position>>,
    squares: Box<[Square]>,
}

const MOST_SEEDED: u64 = 100_000;
/// How many there are when each pairing begins at its own place in the book.
const SHARED_OUT: usize = 4096;
/// After this many repeats in a row, a small board has no more openings to give.
const PATIENCE: usize = 2000;

impl Book {
    pub(crate) fn new(openings: &Openings, size: Size, settings: &Settings) -> Result<Book, TournamentError> {
        // Games take the streams from 0 upwards.
        let mut rng = Rng::new(Rng::derive(settings.seed, u64::MAX - size.get() as u64));
        let lines = match openings {
            Openings::None => vec![Line::default()],
            Openings::Seeded if settings.by_name => seeded(size, SHARED_OUT, &mut rng),
            Openings::Seeded => seeded(size, (settings.games / 2).min(MOST_SEEDED) as usize, &mut rng),
            Openings::List(games) => {
                let mut lines = listed(size, games)?;
                rng.shuffle(&mut lines);
                lines
            }
        };
        Ok(Book { size, lines })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn opening(&self, place: u64) -> GameRecord {
        let Line { start, squares } = &self.lines[(place % self.lines.len() as u64) as usize];
        let mut game = start
            .as_ref()
            .map_or_else(|| GameRecord::new(self.size), |start| GameRecord::from_position(**start));
        for &square in squares {
            game.play(square).expect("a book holds only moves that were played");
        }
        game
    }
}

impl Line {
    fn of(game: &GameRecord) -> Line {
        let squares = game.moves().iter().map(|made| made.square).collect();
        Line { start: own_start(game).copied().map(Box::new), squares }
    }
}

fn listed(size: Size, games: &[GameRecord]) -> Result<Vec<Line>, TournamentError> {
    let (mut seen, mut lines) = (HashSet::new(), Vec::new());
    for (number, game) in (1..).zip(games).filter(|(_, game)| game.size() == size) {
        if game.is_over() {
            return Err(TournamentError::settings(format_args!(
                "opening {number} is a finished game; an opening is only a game's first moves"
            )));
        }
        if seen.insert(*game.position()) {
            lines.push(Line::of(game));
        }
    }
    if lines.is_empty() {
        let size = size.get();
        return Err(TournamentError::settings(format_args!(
            "no opening is for size {size}; add some, or leave out that size"
        )));
    }
    Ok(lines)
}

/// As many random moves as a tournament's opening usually has.
pub fn random_opening(size: Size, seed: u64) -> GameRecord {
    let (mut game, mut rng) = (GameRecord::new(size), Rng::new(seed));
    loop {
        for _ in 0..usual_opening(size) {
            play_one(&mut game, |moves| rng.below(moves));
        }
        // From 10x10 up, an opening is long enough for the shortest game.
        if !game.is_over() {
            return game;
        }
        game = GameRecord::new(size);
    }
}

/// Plays the legal move whose place `choose` picks from their number, if there is one.
fn play_one(game: &mut GameRecord, choose: impl FnOnce(usize) -> usize) {
    let moves = game.legal_moves();
    if !moves.is_empty()
        && let Some(square) = moves.iter().nth(choose(moves.len()))
    {
        game.play(square).expect("the move is legal");
    }
}

/// An opening has the usual length, and one more move while its position is taken.
fn seeded(size: Size, wanted: usize, rng: &mut Rng) -> Vec<Line> {
    let (usual, longest) = (usual_opening(size), longest_opening(size));
    let (mut seen, mut lines, mut repeats) = (HashSet::new(), Vec::new(), 0);
    while lines.len() < wanted && repeats < PATIENCE {
        let mut game = GameRecord::new(size);
        repeats += 1;
        for length in 1..=longest {
            // The four first moves are mirror images, so one stands for all.
            play_one(&mut game, |moves| if length == 1 { moves - 1 } else { rng.below(moves) });
            if game.is_over() {
                break;
            }
            if length >= usual && seen.insert(*game.position()) {
                lines.push(Line::of(&game));
                repeats = 0;
                break;
            }
        }
    }
    lines
}
