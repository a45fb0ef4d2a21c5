"""Guesses the candidate that can get the most different hints.

To make this solver yours, change `guess`.
"""

import math
from typing import Annotated

from mastermind_lab import Code, Option, Turn, score


def guess(turn: Turn, sample: Annotated[int, Option("Candidates to look at", 1, 2000)] = 100) -> Code:
    # There may be millions of candidates, so look at a few that are evenly spread.
    few = turn.candidates[:: math.ceil(len(turn.candidates) / sample)]
    return max(few, key=lambda code: len({score(secret, code) for secret in few}))
