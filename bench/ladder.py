"""The ratings of the rungs of `reversi rate`, and how often its interval holds a long run's value.

`measure` prints the table for crates/core/src/rating/ladder.rs and for docs/rating.md. `coverage` rates agents that
are no rungs, with 40 seeds each. With no argument it does both.
"""

import json
import math
import statistics
import sys
from pathlib import Path
from typing import Any

from harness import Command, program

SIZES = [4, 6, 8, 10, 12, 14, 16]
# Each rung, weakest first, with the boards on which it is one.
RUNGS = {
    "random": SIZES,
    "greedy-flip": SIZES,
    "corner-weighted": SIZES,
    "minimax:depth=1": SIZES,
    "minimax:depth=2": SIZES,
    "minimax:depth=3": SIZES,
    "minimax:depth=4": SIZES,
    "expert:depth=1": SIZES,
    "expert:depth=2": SIZES,
    "expert:depth=4": SIZES,
    "expert:depth=6": [4, 6, 8, 10],
    "expert:depth=8": [6, 8],
}
# Each rung meets so many of those above it.
NEIGHBOURS = 2
UNRATED = ["corner-weighted:corner=5,edge=20", "minimax:depth=2,eval=weights", "mcts:playouts=20", "expert:depth=3"]


def run(reversi: Path, *words: str | int) -> Any:
    """What a command prints with --json."""
    return json.loads(Command([reversi, *map(str, words), "--json"]).run().output)


def games_for(size: int, stronger: str) -> int:
    """Fewer where a game takes long."""
    is_slow = stronger.startswith("expert") or stronger.endswith("=4")
    return (1000 if size <= 8 else 500) // (2 if is_slow else 1) // 2 * 2


def fit(matches: list[tuple[str, str, float, int]]) -> dict[str, int]:
    """Bradley-Terry strengths in Elo over `random`, from each match's two agents, the first's points and the games."""
    strength = {agent: 1.0 for match in matches for agent in match[:2]}
    for _ in range(20_000):
        for agent in strength:
            points = expected = 0.0
            for first, second, scored, games in matches:
                if agent in (first, second):
                    # One imagined draw keeps a clean sweep finite.
                    points += 0.5 + (scored if agent == first else games - scored)
                    expected += (games + 1) / (strength[first] + strength[second])
            strength[agent] = points / expected
    return {agent: round(40 * math.log10(value / strength["random"])) * 10 for agent, value in strength.items()}


def measure(reversi: Path) -> None:
    """Plays each rung against its neighbours, on every size."""
    ratings = []
    for size in SIZES:
        rungs, matches = [rung for rung, sizes in RUNGS.items() if size in sizes], []
        for place, weaker in enumerate(rungs):
            for stronger in rungs[place + 1 : place + 1 + NEIGHBOURS]:
                games = games_for(size, stronger)
                found = run(reversi, "tournament", weaker, stronger, "--sizes", size, "--games", games, "--seed", 1)
                pairing = found["pairings"][0]
                matches.append((weaker, stronger, pairing["wins"] + pairing["draws"] / 2, games))
        ratings.append(fit(matches))
        print(size, ratings[-1], file=sys.stderr)
    for rung in RUNGS:
        print(f'    ("{rung}", [{", ".join(f"Some({on[rung]})" if rung in on else "None" for on in ratings)}]),')
    for rung in RUNGS:
        print(f"| `{rung}` | {' | '.join(str(on.get(rung, '')) for on in ratings)} |")


def coverage(reversi: Path) -> None:
    """Compares the default run with one that plays 25 times as many games."""
    for agent in UNRATED:
        truth = run(reversi, "rate", agent, "--seed", 1000, "--margin", 12)["rating"]
        runs = [Command([reversi, "rate", agent, "--seed", str(seed), "--json"]).run() for seed in range(40)]
        found = [json.loads(one.output) for one in runs]
        held = sum(one["rating_low"] <= truth <= one["rating_high"] for one in found)
        widest = max(one["rating_high"] - one["rating_low"] for one in found) / 2
        games, seconds = statistics.median(one["games"] for one in found), max(one.cpu for one in runs)
        print(f"{agent}: {truth}, held by {held} of 40; half-width at most {widest}; {games} games; {seconds:.1f} s")


def main() -> None:
    """Runs the parts that the arguments name."""
    reversi = program()
    for part in (measure, coverage):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part(reversi)


if __name__ == "__main__":
    main()
