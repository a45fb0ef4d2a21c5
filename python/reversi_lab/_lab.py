"""Solving positions, and reading, grading and reporting games."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Union

from . import _native
from ._agents import Side, Square
from ._errors import InputError, expect, file_name, optional, whole
from ._native import GameRecord, Position

File = Union[str, "os.PathLike[str]"]


class Solution(NamedTuple):
    """The result of perfect play."""

    score: int
    """The final lead in discs of the side to move, with empty squares given to the winner."""
    move: Square | None
    """A best move. None if the side to move must pass, or the game is over."""
    nodes: int


def solve(position: Position | str, *, threads: int = 1) -> Solution:
    """Solves a position or a board string. Each empty square past 20 makes it take two or three times as long."""
    position = Position.parse(position) if isinstance(position, str) else position
    expect("the position", position, Position, "a Position or a board string")
    return Solution(*_native.solve(position, whole("threads", threads)))


def read_games(path: File, *, size: int | None = None) -> list[GameRecord]:
    """The games of results.txt, any other game file or a tournament's folder; with `size`, those on that board.

    A game that cannot be read is left out, with a warning. It is an error if no game is left.
    """
    return _native.read_games(file_name("path", path), size)


class Grade(NamedTuple):
    """One move against the best. Scores are the mover's final lead in discs."""

    side: Side
    move: Square
    score: float
    best: Square
    best_score: float
    loss: float
    exact: bool
    """Whether both scores are proven."""
    forced: bool
    """Whether there was no other move."""


class Analysis(NamedTuple):
    """What the expert makes of a game."""

    moves: list[Grade]
    deciding_move: int | None
    """The number, from 1, of the move that gave the game away."""


def analyze(game: GameRecord | str, *, depth: int | None = None, exact: int | None = None) -> Analysis:
    """Grades each move of a game or a transcript. Positions with at most `exact` empty squares are solved."""
    game = GameRecord(game) if isinstance(game, str) else game
    expect("the game", game, GameRecord, "a GameRecord or a transcript")
    grades, deciding = _native.analyze(game, optional("depth", depth), optional("exact", exact))
    return Analysis([Grade(*fields) for fields in grades], None if deciding is None else deciding + 1)


class Report(NamedTuple):
    """A report on the disk."""

    page: Path
    verdict: str


def report(
    inputs: File | Sequence[File] = "results.txt",
    out: File = "report",
    *,
    names: tuple[str, str] | None = None,
    analyze: bool = False,
) -> Report:
    """Writes a page, figures and tables on game files or a tournament's folder, as `reversi report` does."""
    files = list(inputs) if isinstance(inputs, Sequence) and not isinstance(inputs, str) else [inputs]
    if not all(isinstance(file, (str, os.PathLike)) for file in files):
        raise InputError("a report is made from files; give a tournament out='cup', and report on 'cup'")
    if names is not None and not (isinstance(names, (tuple, list)) and [type(name) for name in names] == [str, str]):
        raise InputError(f"names cannot be {names!r}; give those of Black and White, such as ('minimax', 'greedy')")
    return Report(*_native.report(files, file_name("out", out), names, bool(analyze)))
