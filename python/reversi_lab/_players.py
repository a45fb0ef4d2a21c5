"""Who can play: an agent by its name, or a plain function from a turn to a move."""

from __future__ import annotations

import operator
import os
import random
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, Union

from . import _native
from ._agents import Move, Square, Turn
from ._errors import InputError, expect, whole
from ._native import GameRecord, Position

Choose = Callable[[Turn], Union[tuple[int, int], SupportsIndex]]
Name = Union[str, "os.PathLike[str]"]
Player = Union[Name, Choose]


class Agent:
    """What `agent` returns. It keeps its player from move to move, and is itself a `choose` function."""

    def __init__(self, name: Name) -> None:
        self._native = _native.Agent(name_of(name))

    @property
    def name(self) -> str:
        """Its name with its options, tidied. `agent` takes it back."""
        return self._native.name

    def __call__(self, turn: Turn | Position | GameRecord, seed: int = 0) -> Square:
        """Its move. A turn has a seed of its own."""
        if isinstance(turn, GameRecord):
            turn = turn_in(turn, whole("seed", seed))
        elif not isinstance(turn, Turn):
            expect("the turn", turn, Position, "a Turn, a Position or a GameRecord")
            turn = Turn(turn, whole("seed", seed))
        if not turn.legal_moves:
            way_out = "the game is over" if turn.position.is_over() else "ask again with position.passed()"
            raise InputError(f"the side to move has no move in {turn.position}; {way_out}")
        game = GameRecord([square for _, square in turn.history], turn.start)
        if game.position != turn.position:
            game = GameRecord(start=turn.position)
        return self._native.choose(game, turn.seed % 2**64, turn.budget)

    def __repr__(self) -> str:
        return f"agent({self.name!r})"

    def __reduce__(self) -> tuple[type[Agent], tuple[str]]:
        return Agent, (self.name,)


def agent(name: Name) -> Agent:
    """An agent as the commands name it: `"expert:depth=4"`, a plugin's path, or a name in config.toml."""
    return Agent(name)


def name_of(player: Name | Agent) -> str:
    if isinstance(player, Agent):
        return player.name
    if isinstance(player, os.PathLike):
        # A Path drops the ./ that marks a plugin.
        return os.path.join(".", player)
    if not isinstance(player, str):
        raise InputError(f"{player!r} is no agent; give a name such as 'minimax', or a function choose(turn)")
    return player


def chooser(player: Player) -> Choose:
    return player if callable(player) else Agent(player)


def turn_in(game: GameRecord, seed: int) -> Turn:
    return Turn(game.position, seed, start=game.start, history=game.moves)


def ask(choose: Choose, turn: Turn) -> tuple[int, int]:
    """Seeds the `random` module for one move, as it is seeded for a plugin, so that both play the same games."""
    users = random.getstate()
    random.seed(turn._state ^ 1)
    try:
        answer: Any = choose(turn)
    finally:
        random.setstate(users)
    size = turn.position.size
    # An array has `__index__` whatever it holds, and only one without a shape is a number.
    is_action = hasattr(answer, "__index__") and not getattr(answer, "shape", ()) and 0 <= answer < size * size
    move: tuple[int, int] = divmod(operator.index(answer), size) if is_action else answer
    return move


def asker(choose: Choose) -> Callable[[Position, Position, Sequence[Move], int, float | None], tuple[int, int]]:
    """The function in the form that a tournament calls."""
    return lambda position, start, history, seed, budget: ask(
        choose, Turn(position, seed, start=start, history=history, budget=budget)
    )
