"""Leaves the opponent few replies, and plays the last moves perfectly."""

from typing import Annotated

from reversi_lab import Option, Position, Square, Turn


def choose(turn: Turn, empties: Annotated[int, Option("Empty squares from which to solve", 0, 14)] = 6) -> Square:
    position = turn.position
    if position.empties() > empties:
        return turn.best_by(lambda move: 10 * is_corner(position, move) - danger(position.after(move)))

    bound = position.size**2
    margins = {move: -solve(position.after(move), -bound, bound) for move in turn.legal_moves}
    turn.report(score=max(margins.values()), depth=position.empties(), exact=True)
    return turn.best_by(margins.get)


def is_corner(position: Position, square: Square) -> bool:
    return {square.row, square.column} <= {0, position.size - 1}


def danger(position: Position) -> int:
    """The replies that the opponent has, of which a corner counts tenfold."""
    return sum(10 if is_corner(position, reply) else 1 for reply in position.legal_moves())


def solve(position: Position, alpha: int, beta: int) -> int:
    """The mover's final margin under perfect play, if it lies between alpha and beta; else a bound beyond them."""
    moves = position.legal_moves()
    if not moves:
        return position.margin(position.to_move) if position.is_over() else -solve(position.passed(), -beta, -alpha)
    for move in moves:
        alpha = max(alpha, -solve(position.after(move), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
