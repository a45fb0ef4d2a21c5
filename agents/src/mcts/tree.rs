//! The tree of a Monte Carlo search. How to choose a child and how to value a leaf are left to the caller.

use reversi_engine::Square;
use reversi_engine::bitboard::{Bits, Board, Rules};

/// A position in the tree. It holds only the move that leads to it, since playing that again is cheap.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// `None` at the root.
    pub square: Option<Square>,
    /// The opponent has no reply, so the side that made the move is to move again.
    keeps_turn: bool,
    child_count: u8,
    /// The children lie side by side from here.
    first_child: u32,
    /// How many descents have come this way.
    pub visits: u32,
    /// The sum of the visits' values, each from -1 to 1, for the side that made the move.
    total: f32,
    /// How promising the move looked before any visit, for a search that has an opinion.
    pub prior: f32,
}

impl Node {
    fn new(square: Option<Square>, prior: f32) -> Node {
        Node { square, keeps_turn: false, child_count: 0, first_child: 0, visits: 0, total: 0.0, prior }
    }

    /// The mean value of the move, or that of a draw before its first visit.
    #[inline]
    pub fn mean(&self) -> f32 {
        self.total / self.visits.max(1) as f32
    }
}

/// Where a descent ends.
pub struct Leaf<B> {
    /// From the view of the side to move there.
    pub board: Board<B>,
    /// A side that must pass has passed, so there is no move only if the game is over.
    pub moves: B,
    /// 1 if the side to move is that of the root's board, and -1 if it is the other.
    pub sign: i32,
}

/// A search tree. It starts as a root alone.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    /// The nodes of the last descent, from the root to the leaf.
    path: Vec<usize>,
}

impl Default for Tree {
    fn default() -> Tree {
        // Room for about a hundred leaves, since growing many small trees step by step costs as much as searching them.
        let mut nodes = Vec::with_capacity(1024);
        nodes.push(Node::new(None, 1.0));
        Tree { nodes, path: Vec::with_capacity(16) }
    }
}

impl Tree {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The position that is searched.
    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    /// A node's children, in the order in which they were given.
    #[inline]
    pub fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.first_child as usize..][..node.child_count.into()]
    }

    /// Selection: walks from the root, whose `board` this is, to a node without children.
    ///
    /// `choose` is given a node and its children, and answers with the place of one of those.
    #[inline(always)]
    pub fn descend<R: Rules>(
        &mut self,
        rules: R,
        mut board: Board<R::Bits>,
        mut choose: impl FnMut(&Node, &[Node]) -> usize,
    ) -> Leaf<R::Bits> {
        let (mut at, mut sign) = (0, 1);
        self.path.clear();
        loop {
            self.path.push(at);
            let node = &self.nodes[at];
            if let Some(square) = node.square {
                (board, sign) = (rules.play(board, R::Bits::cell(square)), -sign);
            }
            if node.keeps_turn {
                (board, sign) = (board.swapped(), -sign);
            }
            if node.child_count == 0 {
                break;
            }
            at = node.first_child as usize + choose(node, self.children(node));
        }
        let mut moves = rules.moves(board);
        if moves.is_empty() {
            moves = rules.moves(board.swapped());
            if !moves.is_empty() {
                (board, sign) = (board.swapped(), -sign);
                self.nodes[at].keeps_turn = true;
            }
        }
        Leaf { board, moves, sign }
    }

    /// The first move of the last descent, if that left the root.
    pub(super) fn first_move(&self) -> Option<Square> {
        self.nodes[*self.path.get(1)?].square
    }

    /// Expansion: gives the last leaf a child for each of its `moves`, which come with their priors.
    #[inline(always)]
    pub fn expand(&mut self, moves: impl Iterator<Item = (Square, f32)>) -> &mut [Node] {
        let (leaf, first) = (self.path[self.path.len() - 1], self.nodes.len());
        self.nodes.extend(moves.map(|(square, prior)| Node::new(Some(square), prior)));
        self.nodes[leaf].first_child = first as u32;
        self.nodes[leaf].child_count = (self.nodes.len() - first) as u8;
        &mut self.nodes[first..]
    }

    /// Backpropagation: counts a visit along the last descent. `value` is for the side to move at its leaf.
    #[inline(always)]
    pub fn back_up(&mut self, mut value: f32) {
        for &at in self.path.iter().rev() {
            let node = &mut self.nodes[at];
            if !node.keeps_turn {
                value = -value;
            }
            node.visits += 1;
            node.total += value;
        }
    }

    /// The line that the search expects: from the root, the most visited child each time.
    pub(super) fn principal_line(&self) -> impl Iterator<Item = &Node> {
        let best_child = |node: &&Node| {
            let visited = self.children(node).iter().filter(|child| child.visits > 0);
            visited.max_by(|a, b| a.visits.cmp(&b.visits).then(a.total.total_cmp(&b.total)))
        };
        std::iter::successors(Some(self.root()), best_child).skip(1)
    }
}
