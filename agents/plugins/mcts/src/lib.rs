//! Monte Carlo tree search (UCT). It knows nothing about Reversi but the rules.

#![forbid(unsafe_code)]

use reversi_plugin::{
    AgentInfo, Factory, OptionKind, OptionSpec, Player, PlayerError, Position, Rng, Side, Square, SquareSet,
    Thought, Turn,
};

/// The tree gains a node for each playout, so this also bounds its memory.
const MOST_PLAYOUTS: u32 = 2_000_000;

struct Mcts {
    playouts: u32,
    /// Whether a time limit may raise the number of playouts, because the user did not choose one.
    fills_time: bool,
    exploration: f64,
}

struct Node {
    /// After any forced pass.
    position: Position,
    untried: SquareSet,
    children: Vec<(Square, usize)>,
    visits: u32,
    /// What each side has won in the playouts through here. A draw is half a win.
    wins: [f64; 2],
}

impl Node {
    fn new(position: Position) -> Node {
        let (position, untried) = with_moves(position);
        Node { position, untried, children: Vec::new(), visits: 0, wins: [0.0; 2] }
    }
}

impl Player for Mcts {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let playouts = if self.fills_time && turn.budget().is_some() { MOST_PLAYOUTS } else { self.playouts };
        let mut tree = vec![Node::new(turn.position())];
        for _ in 0..playouts {
            let path = self.descend(&mut tree, turn.rng());
            let winner = play_out(tree[path[path.len() - 1]].position, turn.rng());
            for index in path {
                tree[index].visits += 1;
                for side in Side::BOTH {
                    tree[index].wins[side.index()] += winner.map_or(0.5, |winner| f64::from(winner == side));
                }
            }
            if turn.should_stop() {
                break;
            }
        }

        // The most visited move is a steadier choice than the one with the best mean.
        let most_visited =
            |node: &Node| node.children.iter().copied().max_by_key(|&(_, child)| tree[child].visits);
        let line = std::iter::successors(most_visited(&tree[0]), |&(_, node)| most_visited(&tree[node]));
        let mut thought = Thought::default();
        thought.nodes = Some(tree[0].visits.into());
        thought.line = line.map(|(square, _)| square).collect();
        let best = thought.line[0];
        turn.report(thought);
        Ok(best)
    }
}

impl Mcts {
    /// Follows the most promising moves from the root, and adds one node at the end. Returns the nodes passed.
    fn descend(&self, tree: &mut Vec<Node>, rng: &mut Rng) -> Vec<usize> {
        let mut path = vec![0];
        loop {
            let index = path[path.len() - 1];
            if let Some(square) = pick(tree[index].untried, rng) {
                let child = tree.len();
                tree.push(Node::new(tree[index].position.after(square)));
                tree[index].untried ^= square.into();
                tree[index].children.push((square, child));
                path.push(child);
                return path;
            }
            let parent = &tree[index];
            let children =
                parent.children.iter().map(|&(_, child)| (self.promise(parent, &tree[child]), child));
            match children.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, child)) => path.push(child),
                None => return path,
            }
        }
    }

    /// The upper confidence bound: how well a move has done, plus a bonus for having been tried seldom.
    fn promise(&self, parent: &Node, child: &Node) -> f64 {
        let visits = f64::from(child.visits);
        let mean = child.wins[parent.position.to_move().index()] / visits;
        mean + self.exploration * (f64::from(parent.visits).ln() / visits).sqrt()
    }
}

/// Plays random moves to the end, and returns the winner.
fn play_out(mut position: Position, rng: &mut Rng) -> Option<Side> {
    loop {
        let (mover, moves) = with_moves(position);
        let Some(square) = pick(moves, rng) else { return position.leader() };
        position = mover.after(square);
    }
}

/// Passes if the side to move must. There are then no moves only if the game is over.
fn with_moves(position: Position) -> (Position, SquareSet) {
    let moves = position.legal_moves();
    if moves.is_empty() { (position.pass(), position.pass().legal_moves()) } else { (position, moves) }
}

fn pick(squares: SquareSet, rng: &mut Rng) -> Option<Square> {
    squares.iter().nth(rng.below(squares.len()))
}

fn factory() -> Factory {
    let help = "Random games for each move; left unset under a time limit, as many as time allows";
    let playouts = OptionSpec::integer("playouts", 1..=MOST_PLAYOUTS.into(), help);
    let help = "How much to favour moves that were seldom tried";
    let exploration = OptionSpec::new("exploration", OptionKind::Number(0.0..=10.0), help);
    let info = AgentInfo::new("mcts", "Monte Carlo tree search")
        .with_option(playouts.with_default(1000))
        .with_option(exploration.with_default(0.7));
    Factory::new(info, |options| {
        Ok(Mcts {
            playouts: options.get("playouts")?,
            fills_time: !options.is_given("playouts"),
            exploration: options.get("exploration")?,
        })
    })
}

reversi_plugin::export!(factory());
