"""Trains an agent with NumPy alone, and enters it in a tournament against minimax.

    python train.py [STEPS]

The model is an n-tuple network: a weight for each way to fill each of a few groups of squares. It plays against itself,
and by gradient descent its value of every legal move is pulled toward the expert's.
"""

import sys

import numpy as np
import reversi_lab as rl
from numpy.typing import NDArray

GAMES, RATE, EXPLORATION, PHASES = 256, 0.008, 0.15, 4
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
PHASE = 3**9 * len(GROUPS)
weights = np.zeros(PHASE * PHASES, np.float32)


def features(observation: NDArray[np.uint8]) -> NDArray[np.intp]:
    """The weights that apply to each board. Each phase of the game has its own."""
    squares = (observation[:, 0] + 2 * observation[:, 1]).reshape(-1, 64).astype(np.float32)
    phase = np.count_nonzero(squares, axis=1, keepdims=True) * PHASES // 65
    return np.asarray((squares @ PLACES).astype(np.intp) + FIRSTS + PHASE * phase)


def value(active: NDArray[np.intp]) -> NDArray[np.float32]:
    """The final lead in discs of the side that has just moved."""
    return np.asarray(weights.take(active).sum(axis=1))


def train(steps: int) -> None:
    batch, rng = rl.Batch(GAMES, seed=1), np.random.default_rng(1)
    for step in range(steps):
        children = batch.children()
        active = features(children.observation)
        guesses = value(active)
        errors = batch.values(depth=1)[children.game, children.action] - guesses
        # A weight that many boards share gets only one of their changes. Their sum would overshoot.
        weights[active] += RATE * (1 - step / steps) * errors[:, None]

        values = np.full((GAMES, 64), -np.inf)
        values[children.game, children.action] = guesses
        batch.step(np.where(rng.random(GAMES) < EXPLORATION, batch.random_actions(), values.argmax(axis=1)))


def search(position: rl.Position, depth: int, alpha: float = -np.inf, beta: float = np.inf) -> float:
    """Negamax with alpha-beta pruning. The boards after the last move go through the network together."""
    if position.is_over():
        return 100.0 * position.margin(position.to_move)
    children = [position.after(move) for move in position.legal_moves()] or [position.passed()]
    if depth <= 1 and position.empties() > 4:
        return float(value(features(rl.observe(children))).max())
    for child in children:
        alpha = max(alpha, -search(child, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def learner(turn: rl.Turn) -> rl.Square:
    """Looks three moves ahead, where minimax looks four."""
    best, alpha = turn.legal_moves[0], -np.inf
    for move in turn.legal_moves:
        if (score := -search(turn.position.after(move), 2, beta=-alpha)) > alpha:
            best, alpha = move, score
    return best


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
    print(rl.tournament([learner, "minimax"], games=100, seed=1))
