"""The speed and memory of `reversi tournament`."""

import itertools
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from engine import games
from harness import Command, Run, back_to_back, program, ratio


def tournament(reversi: Path, folder: Path, agent: str, count: int, threads: int = 1) -> Command:
    """An agent against itself, kept in the folder `cup`."""
    flags = ["--games", str(count), "--threads", str(threads), "--seed", "1", "--out", "cup"]
    return Command([reversi, "tournament", agent, agent, *flags], folder)


def afresh(command: Command, folder: Path) -> Run:
    """Runs a tournament with nothing to resume."""
    shutil.rmtree(folder / "cup", ignore_errors=True)
    return command.run()


def speed(reversi: Path, folder: Path) -> None:
    """Against `reversi run`, and against itself on two threads."""
    run, cup = games(reversi, folder, 8, 200_000), tournament(reversi, folder, "random", 200_000)
    runs, cups = zip(*[(run.run(), afresh(cup, folder)) for _ in range(5)], strict=True)
    print(f"random 8x8, games a second over those of run: {ratio(runs, cups, cpu=True)}")
    for agent, count in [("random", 400_000), ("minimax", 600)]:
        both = [tournament(reversi, folder, agent, count, threads) for threads in (1, 2)]
        one, two = zip(*[[afresh(command, folder) for command in both] for _ in range(5)], strict=True)
        print(f"{agent}, two threads over one: {ratio(one, two)} times as fast")


def memory(reversi: Path, folder: Path) -> None:
    """A million games: played, resumed from half way, and summarised."""
    cup = tournament(reversi, folder, "random", 1_000_000, 2)
    steps = {"play": afresh(cup, folder)}
    with (folder / "cup/games.jsonl").open("r+b") as file:
        file.truncate(file.seek(0, 2) // 2)
    steps["resume"] = cup.run()
    [[steps["standings"]]] = back_to_back([Command([reversi, "standings", "cup"], folder)], 1)
    four = [str(reversi), "tournament", *["random"] * 4, "--games", "166668", "--seed", "1"]
    steps["four agents"] = Command(four, folder).run()
    for name, step in steps.items():
        print(f"a million games, {name}: {step.wall:.1f} s, {step.megabytes:.0f} MB")


def many_plugins(reversi: Path, folder: Path) -> None:
    """About as many games among 30 Python plugins as among 4, with the cost of starting them."""
    commands, totals = [], []
    for count, each in [(30, 6), (4, 436)]:
        (field := folder / f"field-{count}").mkdir()
        for number in range(count):
            (field / f"agent{number}.py").write_text("def choose(turn):\n    return turn.best_by(lambda move: 0)\n")
        flags = ["--games", str(each), "--threads", "2", "--seed", "1"]
        commands.append(Command([reversi, "tournament", field, *flags], folder))
        totals.append(each * count * (count - 1) // 2)
    many, few = back_to_back(commands, 3)
    print(f"a game among 30 Python plugins over one among 4: {ratio(many, few, totals[1] / totals[0], cpu=True)}")


def coverage(reversi: Path, folder: Path) -> None:
    """How often the Elo intervals from 10 openings hold what 2,000 openings give, for `minimax` against a sweep."""
    sweeps = {
        "identical": "corner-weighted:ties=first,corner=90..97",
        "similar": "corner-weighted:ties=first,corner=5..12",
        "independent": "corner-weighted:corner=90..97",
    }

    def rows(words: list[str], count: int, seed: int) -> list[dict[str, Any]]:
        flags = ["--games", str(count), "--seed", str(seed), "--threads", "1", "--json"]
        printed = Command([reversi, "tournament", "minimax:depth=1,ties=first", *words, *flags], folder).run().output
        return list(json.loads(printed)["standings"])

    for (kind, sweep), form in itertools.product(sweeps.items(), [[], ["--gauntlet"]]):
        truth = {row["agent"]: row["elo"] for row in rows([sweep, *form], 4000, 0)}
        held: dict[bool, list[bool]] = {True: [], False: []}
        for row in (row for seed in range(1, 201) for row in rows([sweep, *form], 20, seed)):
            low, high, true = row["elo_low"], row["elo_high"], truth[row["agent"]]
            held[row["agent"].startswith("minimax")].append(
                (low is None or low <= true) and (high is None or true <= high)
            )
        shares = [f"{sum(answers) / len(answers):.1%}" for answers in held.values()]
        print(f"{kind} {'gauntlet' if form else 'round robin'}: {shares[0]} for minimax, {shares[1]} for the sweep")


def main() -> None:
    """Prints every figure, or those of the parts that are named."""
    reversi = program()
    with tempfile.TemporaryDirectory() as folder:
        for part in (speed, memory, many_plugins, coverage):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(reversi, Path(folder))


if __name__ == "__main__":
    main()
