"""The exceptions, and the check of whole numbers that raises one."""

from __future__ import annotations

import operator
from typing import SupportsIndex


class Error(Exception):
    """Every error of this package. Its text names the place, the value and the way out."""


class InputError(Error, ValueError):
    """An argument, or a line of config.toml, is wrong."""


class IllegalMoveError(InputError):
    """A move is not legal. In a batch, `game` is the first game that has such a move."""

    def __init__(self, message: str, game: int | None = None) -> None:
        super().__init__(message)
        self.game = game


class AgentError(Error):
    """An agent does not load, or it crashed, ran out of time or broke a rule."""


class FileError(Error, OSError):
    """A file cannot be read or written, or is wrong inside."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


_RANGES = {
    "n": (1, 2**22),
    "games": (1, 10**8),
    "seed": (0, 2**64 - 1),
    "depth": (1, 256),
    "exact": (0, 256),
    "threads": (1, 1024),
}


def whole(name: str, value: SupportsIndex) -> int:
    """The argument of this name as an `int`, if it is one and lies in its range."""
    low, high = _RANGES[name]
    if not (hasattr(value, "__index__") and low <= operator.index(value) <= high):
        raise InputError(f"{name} cannot be {value!r}; give a whole number from {low} to {high}")
    return operator.index(value)


def optional(name: str, value: SupportsIndex | None) -> int | None:
    """The same for an argument that may be left out."""
    return None if value is None else whole(name, value)
