//! Opening books.

use reversi_engine::{GameRecord, Position, Rng, Square};

/// The moves that some games made in each of their positions.
///
/// A position is found in any mirror image, and by any order of moves. A book takes 8 bytes for each move.
///
/// ```
/// use reversi_engine::{GameRecord, Rng, Size};
/// use reversi_formats::games::Book;
///
/// let book: Book = [GameRecord::from_transcript(Size::STANDARD, "f5d6")?].into_iter().collect();
/// let mirrored = GameRecord::from_transcript(Size::STANDARD, "c4")?;
/// assert_eq!(book.choose(mirrored.position(), &mut Rng::new(1)), Some("e3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// A [`step`] for each move of each game, sorted.
    steps: Vec<u64>,
}

impl Book {
    /// A move that the games made in `position`, each as likely as they made it, or `None` if they never got there.
    pub fn choose(&self, position: &Position, rng: &mut Rng) -> Option<Square> {
        let before = position.fingerprint();
        let steps =
            position.legal_moves().iter().map(|square| (step(before, &position.after(square)), square));
        let steps: Vec<(u64, Square)> = steps.collect();
        let first = |wanted: u64| self.steps.partition_point(|&step| step < wanted);
        let count = |wanted: u64| self.steps.partition_point(|&step| step <= wanted) - first(wanted);
        // On a symmetric board several moves are one step. They share its games, which 8 can always divide.
        let share =
            |wanted: u64| 8 * count(wanted) / steps.iter().filter(|(step, _)| *step == wanted).count();
        let mut tickets = steps.iter().flat_map(|&(step, square)| std::iter::repeat_n(square, share(step)));
        let total = tickets.clone().count();
        tickets.nth((total > 0).then(|| rng.below(total))?)
    }
}

impl FromIterator<GameRecord> for Book {
    fn from_iter<I: IntoIterator<Item = GameRecord>>(games: I) -> Book {
        let mut steps = Vec::new();
        for game in games {
            let plies = game.replay();
            steps.extend(plies.map(|ply| step(ply.before.fingerprint(), &ply.before.after(ply.square))));
        }
        steps.sort_unstable();
        Book { steps }
    }
}

/// A number for a move: from the position with the fingerprint `before`, to `after`.
fn step(before: u64, after: &Position) -> u64 {
    Rng::derive(before, after.fingerprint())
}
