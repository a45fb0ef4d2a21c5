"""A PettingZoo environment. It needs `pip install pettingzoo`."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from . import _environment as shared
from ._agents import Side
from ._errors import InputError
from ._native import GameRecord, Position

__all__ = ["ReversiEnv", "env"]

_SIDES = {"player_0": Side.BLACK, "player_1": Side.WHITE}


class ReversiEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is Black and `player_1` is White. After a pass, the same player is selected again.

    An observation has the player's own discs first, and its `action_mask`. The rewards are 1, 0 or -1 at the end. An
    illegal action raises `IllegalMoveError`, and changes nothing. With `openings="seeded"` each game starts from a few
    random moves, which follow from the seed of `reset`.
    """

    metadata = {  # noqa: RUF012
        "name": "reversi_v0",
        "render_modes": shared.RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, size: int = 8, render_mode: str | None = None, openings: str = "none") -> None:
        super().__init__()
        self.game = GameRecord(start=Position.start(size))
        """The game so far."""
        self.render_mode = shared.check_render_mode(render_mode)
        self.possible_agents = list(_SIDES)
        self.action_spaces = {name: spaces.Discrete(size * size) for name in _SIDES}
        self.observation_spaces = {
            name: spaces.Dict(observation=shared.board_space(size), action_mask=spaces.Box(0, 1, (size**2,), np.int8))
            for name in _SIDES
        }
        self._openings, self._rng = shared.check_openings(openings), np.random.default_rng()
        self._begin()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._begin()
        self._show()

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents or (self.game.is_over() and action is not None):
            raise shared.ended()
        if self.game.is_over():
            self._was_dead_step(action)
        elif action is None:
            raise InputError(f"{self.agent_selection} has a move; None is for a game that is over")
        else:
            self._enter(shared.play(self.game, action))
            self._show()

    def _begin(self) -> None:
        self.agents = list(_SIDES)
        self.truncations = dict.fromkeys(_SIDES, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in _SIDES}
        self._enter(shared.new_game(self.game.start.size, self._openings, int(self._rng.integers(2**63))))

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _enter(self, game: GameRecord) -> None:
        self.game = game
        self.agent_selection = self.possible_agents[game.position.to_move]
        self.terminations = dict.fromkeys(_SIDES, game.is_over())
        self.rewards = {name: shared.reward(game, side) for name, side in _SIDES.items()}
        # Only the last move has a reward, so there is nothing to add up.
        self._cumulative_rewards = dict(self.rewards)

    def observe(self, agent: str) -> dict[str, Any]:
        position, side = self.game.position, _SIDES[agent]
        return {"observation": shared.board(position, side), "action_mask": shared.mask(position, side)}

    def render(self) -> Any:
        return shared.render(self.game.position, self.render_mode)

    def close(self) -> None:
        pass


env = ReversiEnv
