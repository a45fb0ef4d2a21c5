"""The totals, speed and memory of the Mastermind solvers.

MIKEMAG is the command of mikemag/Mastermind, built to play Knuth's rule on every secret of 5x8.
MMSTRAT is the program mmstrat of widmaN/mastermind-strategy.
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
OPTIMAL = {
    "--pegs 4 --colors 6": 5625,
    "--pegs 4 --colors 7": 11228,
    "--digits 4 --leading-zero": 26274,
    "--digits 4": 23283,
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


def optimal(mastermind: Path, folder: Path) -> None:
    """The proven totals, and the race."""
    for flags, total in OPTIMAL.items():
        run = solve(mastermind, folder, f"--all --solver optimal {flags}").run()
        if json.loads(run.output)["total"] != total:
            sys.exit(f"{flags}: expected {total}, found {run.output}")
        print(f"optimal, {flags}: total {total}, {run.cpu:.2f} s, {run.megabytes:.0f} MB")
    if mmstrat := peer("MMSTRAT"):
        race = solve(mastermind, folder, "--all --solver optimal --pegs 4 --colors 7")
        other = Command([*mmstrat, "-r", "p4c7r", "-s", "optimal", "-S"], folder)
        ours, theirs = back_to_back([race, other], rounds=2)
        print(f"4x7: {spread([run.cpu for run in ours])} s; mmstrat {spread([run.cpu for run in theirs])} s")
        print(f"  ours over mmstrat's: {ratio(ours, theirs, cpu=True)}")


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
    """Prints the figures of the parts that the arguments name, or else of all."""
    parts = {part.__name__: part for part in (knuth, optimal, large_games)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part {unknown.pop()}; choose from {', '.join(parts)}")
    mastermind = program("mastermind")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](mastermind, Path(folder))


if __name__ == "__main__":
    main()
