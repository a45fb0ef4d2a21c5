"""A Gymnasium environment, `Reversi-v0`. It needs `pip install gymnasium`."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _environment as shared
from ._agents import Side
from ._errors import IllegalMoveError, InputError
from ._native import GameRecord, Position
from ._players import Player, ask, chooser, turn_in

__all__ = ["ReversiEnv"]


class ReversiEnv(gymnasium.Env[NDArray[np.uint8], SupportsIndex]):
    """Games against a named agent or a `choose` function, with your discs first in each observation.

    You play `side`, or a side drawn for each game. The reward is 1, 0 or -1 at the end. The legal actions are in
    `info["action_mask"]`, and any other loses the game at once. Each game starts from a few random moves, as in a
    tournament, so that two players without chance still play many games; `openings="none"` gives the standard start.
    """

    metadata = {"render_modes": shared.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: Player = "random",
        size: int = 8,
        side: Side | None = None,
        render_mode: str | None = None,
        openings: str = "seeded",
    ) -> None:
        if side not in (None, *Side):
            raise InputError(f"side cannot be {side!r}; give Side.BLACK, Side.WHITE or None")
        self.game = GameRecord(start=Position.start(size))
        """The game so far."""
        self.side = Side(side or 0)
        """Your side in this game."""
        self.observation_space = shared.board_space(size)
        self.action_space = gymnasium.spaces.Discrete(size * size)
        self.render_mode = shared.check_render_mode(render_mode)
        self._opponent, self._draws_side, self._seed = chooser(opponent), side is None, 0
        self._openings, self._is_running = shared.check_openings(openings), False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        self._is_running = False
        # On a small board the opponent can finish a game before you have had a move. That is no episode.
        while not self._is_running:
            self._seed = int(self.np_random.integers(2**63))
            if self._draws_side:
                self.side = Side(int(self.np_random.integers(2)))
            self.game = shared.new_game(self.game.start.size, self._openings, self._seed)
            self._let_opponent_move()
        return shared.board(self.game.position, self.side), self._info()

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise shared.ended()
        # Gymnasium's own tools sample actions with no regard to the mask, so this is no error.
        try:
            self.game = shared.play(self.game, action)
        except IllegalMoveError:
            self._is_running = False
            return shared.board(self.game.position, self.side), -1.0, True, False, self._info(illegal=True)
        self._let_opponent_move()
        reward = shared.reward(self.game, self.side)
        return shared.board(self.game.position, self.side), reward, self.game.is_over(), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return shared.mask(self.game.position, self.side).astype(np.bool_)

    def render(self) -> Any:
        return shared.render(self.game.position, self.render_mode)

    def _let_opponent_move(self) -> None:
        while not self.game.is_over() and self.game.position.to_move != self.side:
            self.game = self.game.after(ask(self._opponent, turn_in(self.game, self._seed)))
        self._is_running = not self.game.is_over()
        if self.render_mode == "human":
            self.render()

    def _info(self, illegal: bool = False) -> dict[str, Any]:
        return {"action_mask": shared.mask(self.game.position, self.side), "illegal": illegal}


gymnasium.register("Reversi-v0", f"{__name__}:ReversiEnv")
