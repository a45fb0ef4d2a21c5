use reversi_engine::{GameRecord, Referee, Seat, Size, Square, Thought};
use serde_json::json;

use crate::cli::{ConfigFlag, Error, Result, SeedFlag, TimeFlags, say};
use crate::registry::check_sizes;

/// Ask an agent for one move
///
/// Prints the move, or `pass` if the side to move has none, and then what the agent reported about its search.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi move minimax --position '---- -OX- -XO- ---- X'
  reversi move ./mine --moves f5d6c3 --seed 7 --verbose")]
pub(super) struct Move {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    agent: String,
    /// X, O or - for each square, row by row, then X or O for the side to move; or a game [default: the start]
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_parser = crate::cli::parse_position)]
    position: Option<GameRecord>,
    /// Begin at the start of this board
    #[arg(
        long,
        value_name = "N",
        default_value = "8",
        conflicts_with = "position",
        allow_negative_numbers = true
    )]
    size: Size,
    /// Moves to play from the position first, such as f5d6c3
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show what the agent prints
    #[arg(short, long)]
    verbose: bool,
}

impl Move {
    pub(super) fn run(self) -> Result {
        let mut game = self.position.clone().unwrap_or_else(|| GameRecord::new(self.size));
        let moves = self.moves.as_deref().unwrap_or_default();
        game.play_transcript(moves).map_err(|error| Error::bad_call(format_args!("--moves: {error}")))?;
        if game.is_over() {
            return Err(Error::bad_call("neither side can move there; give a position from before the end"));
        }
        let registry = self.config.registry(self.verbose)?;
        let agent = registry.agent(&self.agent)?;
        check_sizes(&agent, &[game.size()])?;
        let seed = self.seed.or(registry.config().seed());
        if game.moves().is_empty() && game.follows_pass() {
            return self.print(None, &Thought::default(), seed);
        }
        let time = self.time.get()?;
        let mut referee = Referee::new(game, seed).with_time(time);
        let outcome = registry.hush().map(|_quiet| Seat::new(agent.clone()).play(&mut referee))?;
        let square = outcome.map_err(|fault| registry.explain(&fault, &agent, "this position", time))?;
        self.print(square, &referee.thought().cloned().unwrap_or_default(), seed)
    }

    fn print(&self, square: Option<Square>, thought: &Thought, seed: u64) -> Result {
        let name = square.map_or("pass".to_owned(), Square::algebraic);
        let line: Vec<String> = thought.line.iter().map(|square| square.algebraic()).collect();
        let Thought { score, exact, depth, nodes, .. } = *thought;
        if self.json {
            let (row, column) = (square.map(Square::row), square.map(Square::column));
            return say!(
                "{}",
                json!({
                    "move": name, "row": row, "column": column, "seed": seed,
                    "score": score, "exact": exact, "depth": depth, "nodes": nodes, "line": line,
                })
            );
        }
        say!("{name}{}", square.map(|square| format!(" ({square})")).unwrap_or_default())?;
        let facts = [
            score.map(|score| format!("score {:+.2}{}", score + 0.0, if exact { " (exact)" } else { "" })),
            depth.map(|depth| format!("depth {depth}")),
            nodes.map(|nodes| format!("nodes {nodes}")),
            (line.len() > 1).then(|| format!("line {}", line.join(" "))),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        if facts.is_empty() { Ok(()) } else { say!("{}", facts.join(", ")) }
    }
}
