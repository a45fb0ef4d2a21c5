"""The eight ways to turn or mirror a board, which make one example into eight."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._native import Position


class Symmetry:
    """One of `symmetries`. Each method returns a new array."""

    def __init__(self, sources: NDArray[np.intp]) -> None:
        self._sources = sources
        """For each square of the board, the action that lands on it."""
        self._targets = np.argsort(sources, axis=None)

    def boards(self, array: ArrayLike) -> NDArray[Any]:
        """Turns an array whose last two axes are rows and columns, such as an observation."""
        return _ending_in(self._sources.shape, array)[(..., *np.divmod(self._sources, len(self._sources)))]

    def squares(self, array: ArrayLike) -> NDArray[Any]:
        """Turns an array whose last axis has an entry for each action, such as `legal`, values or a policy."""
        return _ending_in(self._targets.shape, array)[..., self._sources.ravel()]

    def actions(self, actions: ArrayLike) -> NDArray[np.intp]:
        """Where actions land."""
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu" or ((actions < 0) | (actions >= len(self._targets))).any():
            raise InputError(f"an action is an integer from 0 to {len(self._targets) - 1}")
        return np.take(self._targets, actions)

    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
        return Symmetry(self._targets.reshape(self._sources.shape))


def symmetries(size: int = 8) -> list[Symmetry]:
    """No change, three quarter turns to the left, and then the same four of the transposed board."""
    board = np.arange(Position.start(size).size ** 2).reshape(size, size)
    return [Symmetry(np.rot90(image, turns)) for image in (board, board.T) for turns in range(4)]


def _ending_in(shape: tuple[int, ...], values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape[-len(shape) :] != shape:
        raise InputError(f"the array has shape {array.shape}; give one whose shape ends in {shape}")
    return array
