"""The totals, speed and memory of the Mastermind solvers.

MIKEMAG is the command of mikemag/Mastermind, built to play Knuth's rule on every secret of 5x8.
"""

import json
import sys
import tempfile
from pathlib import Path

from harness import Command, back_to_back, peer, program, ratio, spread

KNUTH = {
    "--pegs 5 --colors 8": [1, 5, 79, 1376, 11371, 18193, 1743],
    "--pegs 5 --colors 8 --first 11223": [1, 9, 98, 1258, 11373, 18638, 1391],
    "--digits 6": [1, 7, 107, 2028, 16699, 52504, 55146, 9549, 39],
}


def solve(mastermind: Path, folder: Path, flags: str) -> Command:
    """`mastermind solve` on one thread."""
    return Command([mastermind, "solve", "--threads", "1", "--json", *flags.split()], folder)


def knuth(mastermind: Path, folder: Path) -> None:
    """The large rows of the reference table, and the race."""
    for flags, distribution in KNUTH.items():
        run = solve(mastermind, folder, f"--all {flags}").run()
        result = json.loads(run.output)
        if result["distribution"] != distribution or not result["exact"]:
            sys.exit(f"{flags}: expected {distribution}, found {result}")
        print(f"{flags}: total {result['total']}, first {result['first']}, {run.cpu:.2f} s")
    if mikemag := peer("MIKEMAG"):
        race = solve(mastermind, folder, "--all --pegs 5 --colors 8 --first 11223")
        ours, theirs = back_to_back([race, Command(mikemag, folder)])
        print(f"5x8: {spread([run.cpu for run in ours])} s; mikemag {spread([run.cpu for run in theirs])} s")
        print(f"  ours over mikemag's: {ratio(ours, theirs, cpu=True)}")


def large_games(mastermind: Path, folder: Path) -> None:
    """Single games of 9 digits, and the means of many games."""
    for solver in ("knuth", "entropy"):
        runs = [solve(mastermind, folder, f"--digits 9 --solver {solver} --seed {seed}").run() for seed in range(20)]
        peak = max(run.megabytes for run in runs)
        print(f"one 9-digit game, {solver}: {spread([run.cpu for run in runs])} s, {peak:.0f} MB")
    for digits in range(6, 10):
        run = solve(mastermind, folder, f"--digits {digits} --solver entropy --games 2000 --seed 1").run()
        result = json.loads(run.output)
        squares = sum(games * (turns - result["mean"]) ** 2 for turns, games in enumerate(result["distribution"], 1))
        margin = 1.96 * squares**0.5 / 2000
        print(f"entropy, {digits} digits: mean {result['mean']:.3f} +- {margin:.3f}, {run.cpu:.0f} s")


def main() -> None:
    """Prints every figure."""
    mastermind = program("mastermind")
    with tempfile.TemporaryDirectory() as folder:
        knuth(mastermind, Path(folder))
        large_games(mastermind, Path(folder))


if __name__ == "__main__":
    main()
