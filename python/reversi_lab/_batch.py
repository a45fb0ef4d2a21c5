"""Many games that move together, as NumPy arrays."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import InputError, expect, optional, whole
from ._native import GameRecord, Position
from ._players import Agent, Player, ask, chooser, turn_in


class Children(NamedTuple):
    """A row for each legal action of a batch, by game and then by action."""

    observation: NDArray[np.uint8]
    """The board after the action, with the opponent's discs first even if the opponent must pass."""
    game: NDArray[np.intp]
    action: NDArray[np.intp]
    passes: NDArray[np.bool_]
    """Whether the opponent must pass, so that the same side moves again."""
    done: NDArray[np.bool_]
    """Whether the action ends the game."""
    reward: NDArray[np.float32]
    """What `step` would give for it."""


class Batch:
    """`n` games, each of which gets one move at every step.

    An action is `row * size + column`. Passes are made for you and a finished game starts again, so every game always
    has a legal action. Each array is made when you ask for it and is yours to keep or change.
    """

    def __init__(self, n: int, size: int = 8, seed: int = 0) -> None:
        self._hold(_native.Batch(whole("n", n), size, whole("seed", seed)), int(n), int(size), int(seed))

    def _hold(self, native: _native.Batch, n: int, size: int, seed: int) -> None:
        self._native, self._n, self._size, self._seed = native, n, size, seed
        self._agents: dict[Player, Player] = {}

    @classmethod
    def from_positions(cls, positions: Position | Iterable[Position], seed: int = 0) -> Batch:
        """A game from each position. A side that must pass does. When a game ends, the next has the standard start."""
        batch = object.__new__(cls)
        games = [GameRecord(start=position) for position in position_list(positions)]
        batch.__setstate__({"version": 1, "games": games, "seed": whole("seed", seed), "steps": 0})
        return batch

    def __getstate__(self) -> dict[str, Any]:
        games = [self.game(index) for index in range(self._n)]
        return {"version": 1, "games": games, "seed": self._seed, "steps": self._native.steps()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise InputError("a later version of reversi-lab pickled this batch; upgrade to open it")
        games, seed = state["games"], state["seed"]
        self._hold(_native.Batch.from_games(games, seed, state["steps"]), len(games), games[0].start.size, seed)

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
        observation, facts = self._native.children()
        passes, done, reward = np.frombuffer(facts, np.int8).reshape(-1, 3).T
        return Children(planes(observation, self._size), game, action, passes > 0, done > 0, reward.astype(np.float32))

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
    listed = position_list(positions)
    boards = planes(_native.observe(listed), listed[0].size if listed else 8)
    return boards.squeeze(0) if isinstance(positions, Position) else boards


def legal(positions: Position | Iterable[Position]) -> NDArray[np.bool_]:
    """Whether each action is legal: shape (size * size,) for one position, and (n, size * size) for several."""
    listed = position_list(positions)
    masks = np.frombuffer(_native.legal(listed), np.bool_).reshape(-1, listed[0].size ** 2 if listed else 64)
    return masks.squeeze(0) if isinstance(positions, Position) else masks


def position_list(positions: Position | Iterable[Position]) -> list[Position]:
    is_several = isinstance(positions, Iterable) and not isinstance(positions, str)
    listed: list[Any] = list(positions) if is_several else [positions]  # type: ignore[arg-type]
    return [expect("a position", one, Position, "a Position, as from Position.parse") for one in listed]


def planes(data: bytearray, size: int) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8).reshape(-1, 2, size, size)
