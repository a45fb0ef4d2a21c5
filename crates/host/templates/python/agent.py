"""Looks ahead for corners and mobility.

To make this agent yours, start with `evaluate`.
"""

from typing import Annotated

from reversi_lab import Option, Position, Side, Square, Turn

CORNER = 25
WIN = 10_000


def choose(turn: Turn, depth: Annotated[int, Option("Moves to look ahead", 1, 8)] = 2) -> Square:
    return turn.best_by(lambda move: -search(turn.position.after(move), depth - 1))


def search(position: Position, depth: int) -> int:
    """The value of a position for the side to move, if both sides play their best for `depth` moves."""
    if position.is_over():
        return WIN * position.margin(position.to_move)
    if depth == 0:
        return evaluate(position)
    moves = position.legal_moves()
    if not moves:
        return -search(position.passed(), depth)
    return max(-search(position.after(move), depth - 1) for move in moves)


def evaluate(position: Position) -> int:
    """A guess at its value for the side to move: corners, which never flip, and moves to choose from."""
    own, other = position.to_move, position.to_move.opponent
    mobility = position.mobility() - position.passed().mobility()
    return CORNER * (corners(position, own) - corners(position, other)) + mobility


def corners(position: Position, side: Side) -> int:
    ends = (0, position.size - 1)
    return sum(position.at((row, column)) == side for row in ends for column in ends)
