"""Learns 6x6 from games against itself, as AlphaZero does, with NumPy alone.

    python alphazero.py [ROUNDS]

It saves itself as the plugin ./learner, and has that rated. The search plays better than the network that guides it, so
the network learns from the search: its priors from the visits, and its value from what the search expects.
"""

import functools
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import reversi_lab as rl
from numpy.typing import NDArray

Array = NDArray[Any]
SIZES = (6,)
ACTIONS, HIDDEN, GAMES, SIMULATIONS, MEMORY, RATE = 36, 192, 256, 32, 100_000, 0.05


def forward(weights: list[Array], observation: Array, legal: Array) -> tuple[list[Array], Array, Array]:
    """Each layer's input, the priors and the value. The last input is always 1, and serves as a bias."""
    layers = [np.hstack([observation.reshape(len(legal), -1), legal, np.ones((len(legal), 1))], dtype=np.float32)]
    for matrix in weights[:-1]:
        layers.append(np.maximum(layers[-1] @ matrix, 0))
    out = layers[-1] @ weights[-1]
    priors = np.exp(np.clip(out[:, :-1], -30, 30)) * legal
    return layers, priors / priors.sum(axis=1, keepdims=True), np.tanh(out[:, -1])


def gradients(weights: list[Array], observation: Array, legal: Array, policy: Array, target: Array) -> list[Array]:
    """Backpropagation, of the cross-entropies of the priors and of the value."""
    layers, priors, value = forward(weights, observation, legal)
    error, found = np.column_stack([priors - policy, 2 * (value - target)]) / len(legal), []
    for layer, matrix in zip(layers[::-1], weights[::-1]):
        found.append(layer.T @ error)
        error = (error @ matrix.T) * (layer > 0)
    return found[::-1]


def train(rounds: int) -> list[Array]:
    """Each round makes one move in every game, and then learns from some of the latest positions."""
    batch, rng, symmetries = rl.Batch(GAMES, size=6), np.random.default_rng(1), rl.symmetries(6)
    shapes = [(3 * ACTIONS + 1, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, ACTIONS + 1)]
    weights = [(rng.normal(size=shape) / shape[0] ** 0.5).astype(np.float32) for shape in shapes]
    momenta, memory = [np.zeros_like(matrix) for matrix in weights], list[Array]()
    for number in range(rounds):
        found = rl.search(batch, network(weights), SIMULATIONS, noise=0.25, temperature=1, seed=number)
        best = np.take_along_axis(found.action_values, found.visits.argmax(axis=1)[:, None], axis=1)[:, 0]
        latest: list[Array] = [batch.observation, batch.legal, found.policy, best]
        memory = memory or [np.zeros((MEMORY, *part.shape[1:]), part.dtype) for part in latest]
        for kept, part in zip(memory, latest):
            kept[np.arange(number * GAMES, (number + 1) * GAMES) % MEMORY] = part
        batch.step(found.action)

        for turn in symmetries:
            rows = rng.integers(min(MEMORY, (number + 1) * GAMES), size=256)
            observation, legal, policy, target = (kept[rows] for kept in memory)
            slopes = gradients(weights, turn.boards(observation), turn.squares(legal), turn.squares(policy), target)
            for matrix, momentum, slope in zip(weights, momenta, slopes):
                momentum += slope - 0.1 * momentum
                matrix -= RATE * (1 - number / rounds) * momentum
    return weights


def network(weights: list[Array]) -> rl.Network:
    return lambda observation, legal: forward(weights, observation, legal)[1:]


@functools.cache
def saved() -> rl.Network:
    return network(list(np.load(Path(__file__).with_name("weights.npz")).values()))


def choose(turn: rl.Turn, simulations: int = 200) -> int:
    """The plugin's move."""
    return int(rl.search(turn.position, saved(), simulations).action[0])


if __name__ == "__main__":
    Path("learner").mkdir(exist_ok=True)
    np.savez("learner/weights.npz", *train(int(sys.argv[1]) if len(sys.argv) > 1 else 2500))
    shutil.copy(__file__, "learner/agent.py")
    print(rl.tournament(["./learner", "minimax"], games=100, sizes=[6], seed=1), flush=True)
    subprocess.run([sys.executable, "-m", "reversi_lab", "rate", "./learner", "--size", "6"], check=True)
