//! AlphaZero's tree search (PUCT) of many positions at once, with a network that the caller runs.

use reversi_agents::mcts::{Node, Tree};
use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, Size};

use super::boards::board_of;
use super::planes::{write_board, write_plane};
use super::{action, common_size};
use crate::{Error, Result};

/// A tree for each of some positions. They grow together, so that a network values one leaf of each in one call.
///
/// A round is [`select`](TreeSearch::select), the network, and [`expand`](TreeSearch::expand). The first round values
/// the positions themselves, and each later one is a simulation. A descent goes to the child with the highest
/// `Q + exploration * prior * sqrt(parent's visits) / (1 + its visits)`, where `Q` is its mean value, or 0 before its
/// first visit. Of equals it takes the lowest action.
///
/// ```
/// use reversi_lab::{Position, Size, TreeSearch};
///
/// let mut search = TreeSearch::new(&[Position::start(Size::STANDARD)], 1.25)?;
/// let (mut observations, mut legal) = ([0; 2 * 64], [0; 64]);
/// for _ in 0..=100 {
///     search.select(&mut observations, &mut legal);
///     search.expand(&[1.0; 64], &[0.0])?;
/// }
/// assert_eq!(search.findings().visits.iter().sum::<u32>(), 100);
/// # Ok::<(), reversi_lab::Error>(())
/// ```
pub struct TreeSearch {
    size: Size,
    positions: usize,
    forest: Box<dyn Forest>,
}

/// What a [`TreeSearch`] has found. Values are for the side to move in each position, from -1 to 1.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchResult {
    /// For each action of each position, how many simulations began with it. A side that must pass has none.
    pub visits: Vec<u32>,
    /// Their mean value, or NaN if there were none.
    pub action_values: Vec<f32>,
    /// For each position, the mean over all its simulations and the network's value of the position itself.
    pub values: Vec<f32>,
}

impl TreeSearch {
    /// Trees that have only their roots.
    ///
    /// # Errors
    /// If there is no position, or their sizes differ.
    pub fn new(positions: &[Position], exploration: f32) -> Result<TreeSearch> {
        let size = common_size(positions.iter().map(Position::size))?;
        let forest = positions[0].specialize(Plant { positions, exploration });
        Ok(TreeSearch { size, positions: positions.len(), forest })
    }

    /// Finds a leaf of each tree, and writes its observation and legal actions as a [`Batch`](super::Batch) does.
    ///
    /// A leaf that ends its game needs no network. Its row shows the start, so that the arrays keep their shape and
    /// every row has a move. This returns whether any row matters.
    ///
    /// # Panics
    /// If `observations` does not have two bytes for each square of each position, or `legal` one.
    pub fn select(&mut self, observations: &mut [u8], legal: &mut [u8]) -> bool {
        let squares = self.positions * self.size.cells();
        assert_eq!([observations.len(), legal.len()], [2 * squares, squares], "the lengths of the arrays");
        self.forest.select(observations, legal)
    }

    /// Takes the network's answer for those leaves: a weight for each action, and the value for the side to move. The
    /// weights of the legal actions are scaled to sum to 1, and the others are not read.
    ///
    /// # Errors
    /// If a weight that is read is negative, or a number is not finite. The search is of no more use then.
    ///
    /// # Panics
    /// If there is not a weight for each square of each position, and a value for each position.
    pub fn expand(&mut self, priors: &[f32], values: &[f32]) -> Result {
        let lengths = [self.positions * self.size.cells(), self.positions];
        assert_eq!([priors.len(), values.len()], lengths, "the lengths of the arrays");
        self.forest.expand(priors, values)
    }

    /// The visits and values so far.
    pub fn findings(&self) -> SearchResult {
        self.forest.findings()
    }
}

/// Hides the bitboards' width and the kernel, which are chosen once for a whole search.
trait Forest: Send + Sync {
    fn select(&mut self, observations: &mut [u8], legal: &mut [u8]) -> bool;

    fn expand(&mut self, priors: &[f32], values: &[f32]) -> Result;

    fn findings(&self) -> SearchResult;
}

struct Plant<'a> {
    positions: &'a [Position],
    exploration: f32,
}

impl Search for Plant<'_> {
    type Output = Box<dyn Forest>;

    fn run<R: Rules>(self, rules: R, _: Board<R::Bits>) -> Box<dyn Forest> {
        let game =
            |position| Game { root: board_of(position), tree: Tree::default(), awaited: R::Bits::EMPTY };
        let (start, games) =
            (board_of(&Position::start(rules.size())), self.positions.iter().map(game).collect());
        Box::new(Games { rules, start, exploration: self.exploration, games })
    }
}

struct Games<R: Rules> {
    rules: R,
    start: Board<R::Bits>,
    exploration: f32,
    games: Vec<Game<R::Bits>>,
}

struct Game<B> {
    root: Board<B>,
    tree: Tree,
    /// The moves of the leaf that waits for the network. It is empty if none does.
    awaited: B,
}

impl<R: Rules> Forest for Games<R> {
    fn select(&mut self, observations: &mut [u8], legal: &mut [u8]) -> bool {
        let (rules, start, exploration) = (self.rules, self.start, self.exploration);
        let cells = rules.size().cells();
        let rows = observations.chunks_exact_mut(2 * cells).zip(legal.chunks_exact_mut(cells));
        rules.enter(
            #[inline(always)]
            || {
                let mut is_any_awaited = false;
                for (game, (observation, legal)) in self.games.iter_mut().zip(rows) {
                    let leaf = game
                        .tree
                        .descend(rules, game.root, |node, children| choose(node, children, exploration));
                    let (mut board, mut moves) = (leaf.board, leaf.moves);
                    game.awaited = moves;
                    if moves.is_empty() {
                        game.tree.back_up(f32::from(board.own.count().cmp(&board.other.count()) as i8));
                        (board, moves) = (start, rules.moves(start));
                    } else {
                        is_any_awaited = true;
                    }
                    write_board(rules, board, observation);
                    write_plane(rules, moves, legal);
                }
                is_any_awaited
            },
        )
    }

    fn expand(&mut self, priors: &[f32], values: &[f32]) -> Result {
        let size = self.rules.size();
        let answers = priors.chunks_exact(size.cells()).zip(values);
        for (row, (game, (priors, &value))) in self.games.iter_mut().zip(answers).enumerate() {
            let moves = std::mem::replace(&mut game.awaited, R::Bits::EMPTY);
            if moves.is_empty() {
                continue;
            }
            let squares = moves.cells().map(R::Bits::square);
            let children = game.tree.expand(squares.map(|square| (square, priors[action(square, size)])));
            let sum: f32 = children.iter().map(|child| child.prior).sum();
            if !(sum.is_finite() && value.is_finite()) || children.iter().any(|child| child.prior < 0.0) {
                return Err(refusal(row, children, value));
            }
            let even = 1.0 / children.len() as f32;
            for child in children {
                child.prior = if sum > 0.0 { child.prior / sum } else { even };
            }
            game.tree.back_up(value);
        }
        Ok(())
    }

    fn findings(&self) -> SearchResult {
        let size = self.rules.size();
        let (squares, mut values) = (self.games.len() * size.cells(), Vec::new());
        let (mut visits, mut action_values) = (vec![0; squares], vec![f32::NAN; squares]);
        for (row, Game { root, tree, .. }) in self.games.iter().enumerate() {
            // A node's value is for the side that moved into it. Subtracting from 0 keeps a draw from being -0.
            values.push(0.0 - tree.root().mean());
            let children = if self.rules.moves(*root).is_empty() { &[] } else { tree.children(tree.root()) };
            for child in children.iter().filter(|child| child.visits > 0) {
                let at = row * size.cells() + child.square.map_or(0, |square| action(square, size));
                (visits[at], action_values[at]) = (child.visits, child.mean());
            }
        }
        SearchResult { visits, action_values, values }
    }
}

#[inline(always)]
fn choose(node: &Node, children: &[Node], exploration: f32) -> usize {
    let weight = exploration * (node.visits as f32).sqrt();
    let (mut best, mut highest) = (0, f32::MIN);
    for (place, child) in children.iter().enumerate() {
        let score = child.mean() + weight * child.prior / (1 + child.visits) as f32;
        if score > highest {
            (best, highest) = (place, score);
        }
    }
    best
}

#[cold]
fn refusal(row: usize, children: &[Node], value: f32) -> Error {
    let wrong = children.iter().map(|child| child.prior).find(|prior| !(0.0..1e30).contains(prior));
    Error::invalid(match wrong {
        Some(prior) => {
            format!("the network gave row {row} a prior of {prior}; give probabilities, as from a softmax")
        }
        None => format!("the network gave row {row} a value of {value}; give a number from -1 to 1"),
    })
}
