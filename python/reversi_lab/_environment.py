"""What the two environments share: one game, seen by one side."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._agents import Side
from ._batch import observe
from ._errors import InputError
from ._native import GameRecord, Position


def board_space(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, size, size), np.uint8)


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise InputError(f"render_mode cannot be {mode!r}; give 'ansi' or None")
    return mode


def board(position: Position, side: Side) -> NDArray[np.uint8]:
    """The discs of `side`, and then its opponent's."""
    return observe(position if position.to_move == side else position.passed())


def mask(position: Position, side: Side) -> NDArray[np.int8]:
    """1 for each action that `side` may take now."""
    legal = np.zeros((position.size, position.size), np.int8)
    for square in position.legal_moves() if position.to_move == side else ():
        legal[square] = 1
    return legal.ravel()


def play(game: GameRecord, action: SupportsIndex) -> GameRecord:
    return game.after(divmod(operator.index(action), game.start.size))


def reward(game: GameRecord, side: Side) -> float:
    return 0.0 if game.winner is None else 1.0 if game.winner == side else -1.0


def text(position: Position, mode: str | None) -> Any:
    cells, size = str(position), position.size
    return mode and "\n".join(" ".join(cells[row * size : (row + 1) * size]) for row in range(size))
