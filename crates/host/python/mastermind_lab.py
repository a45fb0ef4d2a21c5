"""What a Mastermind solver in Python works with. It needs Python 3.9 and nothing else.

A solver is a file with one function:

    from mastermind_lab import Code, Turn

    def guess(turn: Turn) -> Code:
        return turn.rng.choice(turn.candidates)

Further parameters of `guess` are the solver's options. It is asked once for all the games that have had the same
hints, and in no fixed order, so a guess should follow from the turn alone. `mastermind` brings its own copy of this
module; the one beside a solver is for editors and tests.
"""

from __future__ import annotations

import operator
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from reversi_lab import Option

__all__ = ["Clue", "Code", "Hint", "Option", "Rules", "Turn", "score"]

Code = tuple[int, ...]
"""A secret or a guess: its digits (0 to 9) or colours (1 to 10), from left to right."""


class Hint(NamedTuple):
    """The answer to a guess: symbols in the right place, and symbols of the secret in a wrong place."""

    exact: int
    misplaced: int


class Clue(NamedTuple):
    """A guess with the hint that it got."""

    guess: Code
    hint: Hint


class Rules(NamedTuple):
    """Which codes are valid."""

    length: int
    symbols: range
    allows_repeats: bool
    forbids_leading_zero: bool


@dataclass(frozen=True)
class Turn:
    """What a solver knows when it must guess. Its two lists of codes are fetched as far as they are read."""

    rules: Rules
    clues: Sequence[Clue]
    """The guesses so far with their hints, oldest first."""
    candidates: Sequence[Code]
    """The codes that fit every clue, lowest first. There is at least one."""
    codes: Sequence[Code]
    """Every valid code, lowest first. A guess need not be a candidate."""
    rng: random.Random = field(default_factory=random.Random)
    """This turn's random numbers. They follow from the run's seed and the clues."""


_HINTS = [[Hint(exact, common - exact) for common in range(10)] for exact in range(10)]


@lru_cache(maxsize=1 << 16)
def _pegs(code: Code) -> int:
    """Nine bits for each symbol, with one set for each copy, so that `&` leaves what two codes have in common."""
    return sum(((1 << code.count(symbol)) - 1) << 9 * symbol for symbol in set(code))


def score(secret: Code, guess: Code) -> Hint:
    """The hint that `secret` gives for `guess`. Swapping the two never changes it."""
    common = bin(_pegs(tuple(secret)) & _pegs(tuple(guess))).count("1")
    exact: int = sum(map(operator.eq, secret, guess))
    return _HINTS[exact][common]
