"""Positions with the expert's labels, as arrays."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import planes
from ._errors import InputError, expect, optional
from ._lab import File
from ._native import GameRecord


@dataclass(frozen=True, eq=False)
class Dataset:
    """A row for each position. Scores are the mover's final lead in discs, with empty squares given to the winner."""

    observation: NDArray[np.uint8]
    """Shape (n, 2, size, size), the mover's discs first."""
    legal: NDArray[np.bool_]
    """Shape (n, size * size)."""
    move: NDArray[np.int64]
    """The expert's action."""
    score: NDArray[np.float32]
    """The expert's value of the position."""
    exact: NDArray[np.bool_]
    """Whether that value is proven."""
    played: NDArray[np.int64]
    """The action that was played."""
    game: NDArray[np.int64]
    """The number of the game, from 1."""
    final_margin: NDArray[np.float32]
    """How the game ended, or NaN if it was not played out."""

    def __len__(self) -> int:
        return len(self.score)


def dataset(
    source: File | Iterable[GameRecord] | None = None,
    *,
    games: int | None = None,
    size: int | None = None,
    depth: int | None = None,
    exact: int | None = None,
    seed: int | None = None,
    distinct: bool = False,
    threads: int | None = None,
) -> Dataset:
    """Labels the positions of a game file, a tournament's folder, some games, or `games` games of self-play.

    `size` is the board of self-play, or picks the games of one size. `distinct` drops a position that came before,
    however it is turned.
    """
    if (source is None) == (games is None):
        raise InputError("give either a source of games, or games=N for self-play")
    given = source if source is None or isinstance(source, (str, os.PathLike)) else _game_list(source)
    length, observation, legal, labels = _native.dataset(
        optional("games", games) or given,
        size,
        (optional("depth", depth), optional("exact", exact), optional("seed", seed), optional("threads", threads)),
        bool(distinct),
    )
    move, score, is_exact, played, game, final_margin = np.frombuffer(labels, np.float64).reshape(-1, 6).T
    return Dataset(
        planes(observation, length),
        np.frombuffer(legal, np.bool_).reshape(-1, length**2),
        move.astype(np.int64),
        score.astype(np.float32),
        is_exact.astype(np.bool_),
        played.astype(np.int64),
        game.astype(np.int64),
        final_margin.astype(np.float32),
    )


def _game_list(source: Iterable[GameRecord]) -> list[GameRecord]:
    expect("the source", source, Iterable, "a file, a tournament's folder or a list of games")
    return [expect("a game", game, GameRecord, "a GameRecord, as from read_games") for game in source]
