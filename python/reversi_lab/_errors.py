"""The exceptions, and the checks of arguments that raise one."""

from __future__ import annotations

import numbers
import operator
import os
from typing import SupportsIndex, TypeVar

T = TypeVar("T")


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
    "simulations": (1, 10**7),
}
_SPANS = {"exploration": (0.0, 1000.0), "noise": (0.0, 1.0), "alpha": (0.001, 1000.0)}


def whole(name: str, value: SupportsIndex) -> int:
    """The argument of this name as an `int`, if it is one and lies in its range."""
    low, high = _RANGES[name]
    if not (hasattr(value, "__index__") and low <= operator.index(value) <= high):
        raise InputError(f"{name} cannot be {value!r}; give a whole number from {low} to {high}")
    return operator.index(value)


def optional(name: str, value: SupportsIndex | None) -> int | None:
    """The same for an argument that may be left out."""
    return None if value is None else whole(name, value)


def number(name: str, value: float) -> float:
    """The same for one that need not be whole."""
    low, high = _SPANS[name]
    if not (isinstance(value, numbers.Real) and low <= float(value) <= high):
        raise InputError(f"{name} cannot be {value!r}; give a number from {low:g} to {high:g}")
    return float(value)


def expect(name: str, value: T, kinds: type | tuple[type, ...], way_out: str) -> T:
    """The argument of this name, if it is of one of the `kinds`."""
    if not isinstance(value, kinds):
        raise InputError(f"{name} cannot be {value!r:.100}; give {way_out}")
    return value


def file_name(name: str, value: T) -> T:
    return expect(name, value, (str, os.PathLike), "the name of a file or a folder")
