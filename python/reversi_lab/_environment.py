"""What the two environments share: one game, seen by one side."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._agents import Side
from ._batch import legal, observe
from ._errors import InputError, expect
from ._native import GameRecord, Position

RENDER_MODES = ["ansi", "human", "rgb_array"]
# The side of a square in pixels. Video codecs want a multiple of 16.
TILE = 48


def board_space(size: int) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, size, size), np.uint8)


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise InputError(f"render_mode cannot be {mode!r}; give 'ansi', 'human', 'rgb_array' or None")
    return mode


def check_openings(openings: str) -> str:
    if openings not in ("seeded", "none"):
        raise InputError(f"openings cannot be {openings!r}; give 'seeded' or 'none'")
    return openings


def new_game(size: int, openings: str, seed: int) -> GameRecord:
    return _native.opening(size, seed) if openings == "seeded" else GameRecord(start=Position.start(size))


def ended() -> InputError:
    return InputError("no episode is under way; call reset() before the next step")


def board(position: Position, side: Side) -> NDArray[np.uint8]:
    """The discs of `side`, and then its opponent's."""
    return observe(position if position.to_move == side else position.passed())


def mask(position: Position, side: Side) -> NDArray[np.int8]:
    """1 for each action that `side` may take now."""
    return (legal(position) & (position.to_move == side)).astype(np.int8)


def play(game: GameRecord, action: SupportsIndex) -> GameRecord:
    expect("the action", action, SupportsIndex, "a whole number")
    return game.after(divmod(operator.index(action), game.start.size))


def reward(game: GameRecord, side: Side) -> float:
    return 0.0 if game.winner is None else 1.0 if game.winner == side else -1.0


def render(position: Position, mode: str | None) -> Any:
    if mode == "rgb_array":
        return picture(position)
    cells, size = str(position), position.size
    text = "\n".join(" ".join(cells[row * size : (row + 1) * size]) for row in range(size))
    if mode == "human":
        print(text, end="\n\n", flush=True)
    return text if mode == "ansi" else None


def picture(position: Position) -> NDArray[np.uint8]:
    """Shape (height, width, 3). Each square is one of three tiles: empty, with a black disc, or with a white one."""
    y, x = np.indices((TILE, TILE)) - (TILE - 1) / 2
    tiles = np.full((3, TILE, TILE, 3), (30, 120, 70), np.uint8)
    tiles[:, np.maximum(abs(x), abs(y)) > TILE / 2 - 1] = (15, 70, 40)
    tiles[1:, np.hypot(x, y) < 0.41 * TILE] = [[[20]], [[245]]]
    black, white = board(position, Side.BLACK)
    side = position.size * TILE
    return np.asarray(tiles[black + 2 * white].swapaxes(1, 2).reshape(side, side, 3))
