//! A Reversi agent that looks a few moves ahead. To make it yours, start with `evaluate`.

use reversi_plugin::{AgentInfo, Factory, OptionSpec, Player, PlayerError, Position, Side, Square, Turn};

const CORNER: i32 = 25;
const WIN: i32 = 10_000;

struct Lookahead {
    depth: u32,
}

impl Player for Lookahead {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let position = turn.position();
        Ok(turn.best_by_key(|square| -search(position.after(square), self.depth - 1)))
    }
}

/// The value of `position` for the side to move, if both sides play their best for `depth` moves.
fn search(position: Position, depth: u32) -> i32 {
    let moves = position.legal_moves();
    if moves.is_empty() && position.is_over() {
        return WIN * position.margin(position.to_move());
    }
    if depth == 0 {
        return evaluate(position);
    }
    let best = moves.iter().map(|square| -search(position.after(square), depth - 1)).max();
    best.unwrap_or_else(|| -search(position.pass(), depth))
}

/// A guess at the value of `position` for the side to move: corners, which never flip, and moves to choose from.
fn evaluate(position: Position) -> i32 {
    let (own, other) = (position.to_move(), position.to_move().opponent());
    let mobility = position.legal_moves().len() as i32 - position.pass().legal_moves().len() as i32;
    CORNER * (corners(position, own) - corners(position, other)) + mobility
}

fn corners(position: Position, side: Side) -> i32 {
    let last = position.size().get() - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    let squares = corners.into_iter().filter_map(|(row, column)| Square::new(row, column));
    squares.filter(|&square| position.at(square) == Some(side)).count() as i32
}

fn factory() -> Factory {
    let info = AgentInfo::new("{{name}}", "Looks ahead for corners and mobility")
        .with_option(OptionSpec::integer("depth", 1..=8, "Moves to look ahead").with_default(2));
    Factory::new(info, |options| Ok(Lookahead { depth: options.get("depth")? }))
}

reversi_plugin::export!(factory());
