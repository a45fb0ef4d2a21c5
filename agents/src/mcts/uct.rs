//! UCT: the tree grows by upper confidence bounds, and a leaf is valued by one random game.

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, Rng, Thought};

use super::{Leaf, Node, Tree};

/// Of 20 bytes each. A full tree stops growing, and its leaves get more playouts.
const MOST_NODES: usize = 3 << 20;

/// A search of one position.
pub(super) struct Uct {
    tree: Tree,
    exploration: f32,
    /// For each first move, by its square's index, the sum of the margins of its playouts.
    margins: [i64; 256],
}

impl Uct {
    pub(super) fn new(exploration: f32) -> Uct {
        Uct { tree: Tree::default(), exploration, margins: [0; 256] }
    }

    /// Runs `count` more simulations.
    pub(super) fn simulate(&mut self, position: Position, count: u32, rng: &mut Rng) {
        position.specialize(Simulations { uct: self, count, rng });
    }

    /// The best line so far. Its score is the mean margin in discs of the playouts that began with its first move.
    pub(super) fn thought(&self) -> Thought {
        let mut thought = Thought::default();
        thought.line = self.tree.principal_line().filter_map(|node| node.square).collect();
        if let Some(&Node { square: Some(square), visits, .. }) = self.tree.principal_line().next() {
            thought.score = Some(self.margins[square.index()] as f64 / f64::from(visits));
        }
        thought.depth = Some(thought.line.len() as u32);
        thought.nodes =
            Some(self.tree.children(self.tree.root()).iter().map(|child| u64::from(child.visits)).sum());
        thought
    }
}

struct Simulations<'a> {
    uct: &'a mut Uct,
    count: u32,
    rng: &'a mut Rng,
}

impl Search for Simulations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) {
        let Simulations { uct: Uct { tree, exploration, margins }, count, rng } = self;
        for _ in 0..count {
            let leaf = tree.descend(rules, board, |node, children| choose(node, children, *exploration, rng));
            if tree.len() < MOST_NODES {
                tree.expand(leaf.moves.cells().map(|cell| (R::Bits::square(cell), 0.0)));
            }
            let margin = playout(rules, &leaf, rng);
            tree.back_up(margin.signum() as f32);
            if let Some(square) = tree.first_move() {
                margins[square.index()] += i64::from(leaf.sign * margin);
            }
        }
    }
}

/// Each child once, in a random order. After that, the one with the highest upper confidence bound (UCB1).
#[inline(always)]
fn choose(node: &Node, children: &[Node], exploration: f32, rng: &mut Rng) -> usize {
    // The node's first visit was its own playout, and each later one went to a child.
    let untried = (children.len() + 1).saturating_sub(node.visits as usize);
    if untried > 0 {
        let mut places = (0..children.len()).filter(|&place| children[place].visits == 0);
        return places.nth(rng.below(untried)).expect("so many children have no visit");
    }
    let log_visits = libm::logf(node.visits as f32);
    let (mut best, mut highest) = (0, f32::MIN);
    for (place, child) in children.iter().enumerate() {
        let bound = child.mean() + exploration * (log_visits / child.visits as f32).sqrt();
        if bound > highest {
            (best, highest) = (place, bound);
        }
    }
    best
}

/// Plays at random to the end, and gives the margin in discs of the side to move at the leaf.
#[inline(always)]
fn playout<R: Rules>(rules: R, leaf: &Leaf<R::Bits>, rng: &mut Rng) -> i32 {
    let (mut board, mut moves, mut sign) = (leaf.board, leaf.moves, 1);
    while !moves.is_empty() {
        (board, sign) = (rules.play(board, moves.random_cell(rules, rng)), -sign);
        moves = rules.moves(board);
        if moves.is_empty() {
            (board, sign) = (board.swapped(), -sign);
            moves = rules.moves(board);
        }
    }
    sign * (board.own.count() as i32 - board.other.count() as i32)
}
