"""Many games that move together, as NumPy arrays."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError, optional, whole
from ._native import GameRecord, Position
from ._players import Agent, Player, ask, chooser, turn_in


class Children(NamedTuple):
    """A row for each legal action of a batch, by game and then by action."""

    observation: NDArray[np.uint8]
    """The board after the action, with the opponent's discs first even if the opponent must pass."""
    game: NDArray[np.intp]
    action: NDArray[np.intp]


class Batch:
    """`n` games, each of which gets one move at every step.

    An action is `row * size + column`. Passes are made for you and a finished game starts again, so every game always
    has a legal action. Each array is made when you ask for it and is yours to keep or change.
    """

    def __init__(self, n: int, size: int = 8, seed: int = 0) -> None:
        self._native = _native.Batch(whole("n", n), size, whole("seed", seed))
        self._n, self._size = int(n), int(size)
        self._agents: dict[Player, Player] = {}

    def __len__(self) -> int:
        return self._n

    def __repr__(self) -> str:
        return f"<Batch of {self._n} games on {self._size}x{self._size}>"

    def __copy__(self) -> Batch:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _native=self._native.copy())
        return other

    def __deepcopy__(self, memo: dict[int, object]) -> Batch:
        return copy.copy(self)

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._size

    @property
    def observation(self) -> NDArray[np.uint8]:
        """Shape (n, 2, size, size): 1 where the mover has a disc, and then 1 where its opponent has."""
        return planes(self._native.observation(), self._size)

    @property
    def legal(self) -> NDArray[np.bool_]:
        """Shape (n, size * size): whether each action is legal."""
        return np.frombuffer(self._native.legal(), np.bool_).reshape(self._n, -1)

    @property
    def to_move(self) -> NDArray[np.int8]:
        """Shape (n,): 0 where Black moves, and 1 where White does."""
        return np.frombuffer(self._native.to_move(), np.int8)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one action in each game, and returns `reward` and `done`.

        The reward is for the side that moved: 1 if it won, -1 if it lost, and else 0. An illegal action raises
        `IllegalMoveError`, and no game changes.
        """
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu" or actions.shape != (self._n,):
            given = f"{actions.dtype} of shape {actions.shape}"
            raise InputError(f"the actions are {given}; give one integer for each game, in shape ({self._n},)")
        reward, done = self._native.step(actions.astype(np.int64, copy=False).tobytes())
        return np.frombuffer(reward, np.float32), np.frombuffer(done, np.bool_)

    def children(self) -> Children:
        """What every legal action leads to. A child's value is always the opposite of its action's."""
        game, action = np.divmod(np.flatnonzero(self.legal), self._size**2)
        return Children(planes(self._native.children(), self._size), game, action)

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as any other. They follow from the seed and the step."""
        return np.frombuffer(self._native.random_actions(), np.int64)

    def actions(self, agent: Player) -> NDArray[np.int64]:
        """The action that an agent or a `choose` function picks in each game. None is played."""
        # A name is loaded only once, since a plugin takes a while to start.
        if not callable(agent):
            agent = self._agents.get(agent) or self._agents.setdefault(agent, chooser(agent))
        if isinstance(agent, Agent):
            return np.frombuffer(self._native.agent_actions(agent._native), np.int64)
        games = map(self._native.game, range(self._n))
        squares = [game.after(ask(chooser(agent), turn_in(game, seed))).moves[-1].square for game, seed in games]
        return np.array([row * self._size + column for row, column in squares], np.int64)

    def values(self, depth: int = 4, *, exact: int | None = None, threads: int | None = None) -> NDArray[np.float32]:
        """Shape (n, size * size): the mover's final lead in discs after each action by the expert, or NaN if illegal.

        Positions with at most `exact` empty squares are solved. It uses every core unless told otherwise.
        """
        threads = optional("threads", threads) or os.cpu_count() or 1
        values = self._native.values(whole("depth", depth), optional("exact", exact), threads)
        return np.frombuffer(values, np.float32).reshape(self._n, -1)

    def positions(self) -> list[Position]:
        """Where each game stands."""
        return self._native.positions()

    def game(self, index: int) -> GameRecord:
        """One game's moves since it last started."""
        return self._native.game(range(self._n)[index])[0]


def observe(positions: Position | Iterable[Position]) -> NDArray[np.uint8]:
    """Positions as a batch shows them: shape (2, size, size) for one, and (n, 2, size, size) for several."""
    if isinstance(positions, Position):
        return planes(_native.observe([positions]), positions.size).squeeze(0)
    listed = list(positions)
    return planes(_native.observe(listed), listed[0].size if listed else 8)


def planes(data: bytearray, size: int) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8).reshape(-1, 2, size, size)
