"""AlphaZero's tree search of many positions at once, with any function for its network."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._batch import Batch, planes, position_list
from ._errors import InputError, number, optional, whole
from ._native import Position

Network = Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[Any, Any]]

# Each simulation adds about 200 bytes to a tree on 8x8.
MOST_SIMULATIONS = 50_000_000


@dataclass(frozen=True, eq=False)
class Search:
    """A row for each position. Values are for its side to move, from -1 to 1. A side with no move has no visits."""

    visits: NDArray[np.int32]
    """Shape (n, size * size): how many simulations began with each action."""
    policy: NDArray[np.float32]
    """The visits as shares of all, which is what a network's priors should learn."""
    action_values: NDArray[np.float32]
    """The mean value of each action, or NaN if it has no visit."""
    value: NDArray[np.float32]
    """Shape (n,): the mean value of the position. That of a finished game is its result."""
    action: NDArray[np.int64]
    """Shape (n,): an action drawn at the temperature, or -1 if there is no move."""


def search(
    positions: Batch | Position | Iterable[Position],
    network: Network,
    simulations: int = 64,
    *,
    exploration: float = 1.25,
    noise: float = 0.0,
    alpha: float = 0.5,
    temperature: ArrayLike = 0.0,
    seed: int | None = None,
) -> Search:
    """Grows a tree for each position by PUCT, and calls `network(observation, legal)` once for each simulation.

    The arrays are those of a `Batch`, with one leaf of each tree. The network returns priors of shape (n, size * size)
    and values of shape (n,), for the side to move. `noise` is the share of the root's priors that is drawn from a
    Dirichlet distribution of concentration `alpha`. An action's chance goes by its visits to the power of
    1 / `temperature`, which may differ by position; at 0 the most visited is taken.
    """
    roots = positions.positions() if isinstance(positions, Batch) else position_list(positions)
    trees = _native.Search(roots, number("exploration", exploration))
    n, size = len(roots), roots[0].size
    if n * whole("simulations", simulations) > MOST_SIMULATIONS:
        raise InputError(f"{n} trees of {simulations} simulations are too large; keep to {MOST_SIMULATIONS} in all")
    if not callable(network):
        raise InputError(f"the network cannot be {network!r}; give a function of observation and legal")
    noise, alpha, heat = number("noise", noise), number("alpha", alpha), _temperatures(temperature, n)
    rng = np.random.default_rng(optional("seed", seed))

    for simulation in range(simulations + 1):
        if leaves := trees.select():
            legal = np.frombuffer(leaves[1], np.bool_).reshape(n, -1)
            # The network may change its arrays.
            root_legal = legal.copy() if simulation == 0 and noise else None
            priors, values = _checked(network(planes(leaves[0], size), legal), n, size)
            if root_legal is not None:
                priors = _with_noise(priors, root_legal, noise, rng.gamma(alpha, size=priors.shape))
            trees.expand(priors.tobytes(), values.tobytes())

    counts, action_values, value = trees.findings()
    visits = np.frombuffer(counts, np.int32).reshape(n, -1)
    return Search(
        visits,
        _shares(visits),
        np.frombuffer(action_values, np.float32).reshape(n, -1),
        np.frombuffer(value, np.float32),
        _draw(visits, heat, rng),
    )


def _temperatures(given: ArrayLike, n: int) -> NDArray[Any]:
    heat = np.asarray(given)
    if heat.dtype.kind not in "biuf" or heat.shape not in ((), (n,)) or not ((heat >= 0) & (heat < np.inf)).all():
        raise InputError(f"temperature cannot be {given!r}; give a number of at least 0, or one for each position")
    return heat.reshape(-1, 1)


def _checked(answer: Any, n: int, size: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    way_out = f"return priors of shape ({n}, {size * size}) and values of shape ({n},)"
    try:
        priors, values = (np.asarray(part, np.float32) for part in answer)
    except (TypeError, ValueError) as error:
        raise InputError(f"the network returned {answer!r:.100}; {way_out}") from error
    if priors.shape not in ((n, size * size), (n, size, size)) or values.shape not in ((n,), (n, 1)):
        raise InputError(f"the network returned the shapes {priors.shape} and {values.shape}; {way_out}")
    return priors.reshape(n, -1), values


def _shares(weights: NDArray[Any]) -> NDArray[np.float32]:
    """Each row over its sum. A row of zeros stays so."""
    sums = weights.sum(axis=1, keepdims=True)
    return np.asarray(weights / np.where(sums > 0, sums, 1), np.float32)


def _with_noise(
    priors: NDArray[np.float32], legal: NDArray[np.bool_], noise: float, gammas: NDArray[np.float64]
) -> NDArray[np.float32]:
    """Gamma variables over their sum have a Dirichlet distribution."""
    priors = np.where(legal, priors, 0)
    if not (priors >= 0).all():
        # The search names such a prior, which noise could hide.
        return priors
    return np.asarray((1 - noise) * _shares(priors) + noise * _shares(gammas * legal), np.float32)


def _draw(visits: NDArray[np.int32], heat: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int64]:
    """The Gumbel-max trick: the greatest logarithm with this noise added is a draw by visits ** (1 / heat)."""
    with np.errstate(divide="ignore"):
        scores = np.log(visits)
    if heat.any():
        scores += heat * rng.gumbel(size=visits.shape)
    return np.where(visits.any(axis=1), scores.argmax(axis=1), -1).astype(np.int64)
