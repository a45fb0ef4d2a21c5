"""The speed and memory of `reversi tournament`, and the built-in agents on each size."""

import json
import shutil
import tempfile
from pathlib import Path

from engine import games
from harness import Command, Run, back_to_back, program, ratio

SIZES = [4, 6, 8, 10, 12, 14, 16]
AGENTS = ["random", "greedy-flip", "corner-weighted", "minimax"]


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
    for name, step in steps.items():
        print(f"a million games, {name}: {step.wall:.1f} s, {step.megabytes:.0f} MB")


def strengths(reversi: Path, folder: Path) -> None:
    """Prints the table of docs/tournaments.md."""
    flags = ["--sizes", ",".join(map(str, SIZES)), "--games", "200", "--seed", "1", "--json"]
    for table in json.loads(Command([reversi, "tournament", *AGENTS, *flags], folder).run().output)["sizes"]:
        rows = {row["agent"]: row for row in table["standings"]}
        cells = ["{score:.1%} ({score_low:.0%} to {score_high:.0%})".format(**rows[agent]) for agent in AGENTS]
        print(f"| {table['size']} | {' | '.join(cells)} |")


def main() -> None:
    """Prints every figure."""
    reversi = program()
    with tempfile.TemporaryDirectory() as folder:
        for part in (speed, memory, strengths):
            part(reversi, Path(folder))


if __name__ == "__main__":
    main()
