"""Learns Reversi from games against itself, with NumPy alone, and then meets minimax in a tournament.

    python train.py [STEPS]

The model is an n-tuple network: a weight for each way to fill each of a few groups of squares. It learns by temporal
differences: the value of a move is pulled toward the value of the best move that follows it.
"""

import sys

import numpy as np
import reversi_lab as rl
from numpy.typing import NDArray

GAMES, RATE, EXPLORATION = 256, 0.01, 0.1
ROWS = [list(range(8 * row, 8 * row + 8)) for row in range(4)]
DIAGONALS = [list(range(first, 64 - 8 * first, 9)) for first in range(4)]
GROUPS = [*ROWS, *DIAGONALS, [0, 1, 2, 8, 9, 10, 16, 17, 18], [0, 1, 2, 3, 8, 9, 10, 11]]

# A square is a digit in base 3, so one product of matrices numbers the fillings of every group. The eight turned and
# mirrored copies of a group share their weights.
DIGITS = np.zeros((len(GROUPS), 64), np.float32)
for number, group in enumerate(GROUPS):
    DIGITS[number, group] = 3 ** np.arange(len(group))
PLACES = np.concatenate([symmetry.squares(DIGITS) for symmetry in rl.symmetries()]).T
FIRSTS = np.tile(3**9 * np.arange(len(GROUPS)), 8)
weights = np.zeros(3**9 * len(GROUPS), np.float32)


def features(observation: NDArray[np.uint8]) -> NDArray[np.intp]:
    """The weights that apply to each board."""
    squares = (observation[:, 0] + 2 * observation[:, 1]).reshape(-1, 64).astype(np.float32)
    return np.asarray(squares @ PLACES, np.intp) + FIRSTS


def value(active: NDArray[np.intp]) -> NDArray[np.float32]:
    """From -1 to 1, for the side that has just moved."""
    return np.asarray(np.tanh(weights.take(active).sum(axis=1)))


def train(steps: int) -> None:
    batch, rng, games = rl.Batch(GAMES, seed=1), np.random.default_rng(1), np.arange(GAMES)
    last = None
    for step in range(steps):
        children = batch.children()
        active = features(children.observation)
        values, rows = np.full((GAMES, 64), -2.0), np.zeros((GAMES, 64), int)
        values[children.game, children.action] = value(active)
        rows[children.game, children.action] = np.arange(len(active))
        mover = batch.to_move
        if last is not None:
            played, last_mover, reward, done = last
            # After a pass the same side moves again, and its gain is not the other's loss.
            target = np.where(done, reward, values.max(axis=1) * np.where(mover == last_mover, 1, -1))
            change = RATE * (1 - step / steps) * (target - value(played))
            # A weight that many games share gets only one of their changes. Their sum would overshoot.
            weights[played] += change[:, None]
        actions = np.where(rng.random(GAMES) < EXPLORATION, batch.random_actions(), values.argmax(axis=1))
        last = (active[rows[games, actions]], mover, *batch.step(actions))


def worth(position: rl.Position) -> float:
    """For the side that has just moved, if the opponent makes its best reply."""
    if position.is_over():
        return 2.0 * position.margin(position.to_move.opponent)
    replies = [position.after(reply) for reply in position.legal_moves()] or [position.passed()]
    return -float(value(features(rl.observe(replies))).max())


def learner(turn: rl.Turn) -> rl.Square:
    return turn.best_by(lambda move: worth(turn.position.after(move)))


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
    print(rl.tournament([learner, "minimax"], games=100, seed=1))
