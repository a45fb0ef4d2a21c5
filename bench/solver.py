"""`reversi solve` against Edax, on two threads, and on 6x6.

REVERSI_DATA names a folder with obf/fforum-20-39.obf and obf/fforum-40-59.obf. EDAX is Edax's command, which
is run in the folder of its program. Arguments choose the parts: edax, threads, six, six-from-start.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from harness import Command, Run, back_to_back, peer, program, ratio, spread

ROUNDS = int(os.environ.get("ROUNDS", "5"))
SIX_BY_SIX_LINE = "c2b4c5d2e4e3d1c1"


def board_after(size: int, moves: str, empties: int) -> str:
    """The board string of a game at the point where so many squares are left."""
    low, high = size // 2 - 1, size // 2
    discs = {(low, low): "O", (high, high): "O", (low, high): "X", (high, low): "X"}

    def flips(row: int, column: int, side: str) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for down, right in [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]:
            ray = [(row + step * down, column + step * right) for step in range(1, size + 1)]
            end = next(index for index, square in enumerate(ray) if discs.get(square, side) == side)
            found += ray[:end] if ray[end] in discs else []
        return found

    side, other = "X", "O"
    for letter, digit in list(zip(moves[::2], moves[1::2], strict=True))[: size * size - 4 - empties]:
        square = (int(digit) - 1, ord(letter) - ord("a"))
        if not flips(*square, side):
            side, other = other, side
        discs.update(dict.fromkeys([square, *flips(*square, side)], side))
        side, other = other, side
    return "".join(discs.get(divmod(cell, size), "-") for cell in range(size * size)) + " " + side


def problem_files(reversi: Path, folder: Path) -> dict[str, Path]:
    """Two FFO sets, and positions from the expert's own games."""
    flags = ["--games", "40", "--seed", "1", "--out", "cup"]
    Command([reversi, "tournament", "expert:depth=4", "expert:depth=5", *flags], folder).run()
    games = [json.loads(line) for line in (folder / "cup/games.jsonl").read_text().splitlines()]
    sets = {"20 of ours, 21 empty": sorted(board_after(8, game["moves"], 21) + ";" for game in games)[::2]}
    sets["10 of ours, 25 empty"] = sorted(board_after(8, game["moves"], 25) + ";" for game in games)[1::4]
    if data := os.environ.get("REVERSI_DATA"):
        sets["FFO 20-39"] = Path(data, "obf/fforum-20-39.obf").read_text().splitlines()
        sets["FFO 40-49"] = Path(data, "obf/fforum-40-59.obf").read_text().splitlines()[:10]
    else:
        print("skipped: set REVERSI_DATA to solve the FFO problems")
    files = {name: folder / f"{index}.obf" for index, name in enumerate(sets)}
    for name, lines in sets.items():
        files[name].write_text("\n".join(lines) + "\n")
    return files


def solve(reversi: Path, subject: str | Path, threads: int = 1) -> Command:
    """Solves a file, or a board string. A wrong score in a file ends the benchmark."""
    what = [subject] if isinstance(subject, Path) else ["--position", subject]
    return Command([reversi, "solve", *what, "--json", "--threads", str(threads)])


def summary(runs: list[Run]) -> str:
    """Our processor seconds and nodes."""
    nodes = sum(json.loads(line)["nodes"] for line in runs[0].output.splitlines())
    return f"{spread([run.cpu for run in runs])} s, {nodes / 1e6:.0f} million nodes"


def against_edax(reversi: Path, files: dict[str, Path]) -> None:
    """Whole processes on one thread, by processor time."""
    if edax := peer("EDAX"):
        for name, file in files.items():
            flags = ["-n", "1", "-l", "60", "-h", "22", "-verbose", "1", "-solve", str(file)]
            rival = Command([*edax, *flags], Path(edax[0]).parent)
            ours, theirs = back_to_back([solve(reversi, file), rival], ROUNDS)
            seconds = spread([run.cpu for run in theirs])
            print(f"{name}: {summary(ours)}; Edax {seconds} s; ratio {ratio(ours, theirs, cpu=True)}")


def two_threads(reversi: Path, file: Path) -> None:
    """By the clock, which needs two idle cores. The processor time shows how much work is done twice."""
    one, two = back_to_back([solve(reversi, file, threads) for threads in (1, 2)], ROUNDS)
    cores = spread([run.cpu / run.wall for run in two])
    print(f"two threads: {ratio(one, two)} times as fast on {cores} cores")
    print(f"two threads: {ratio(two, one, cpu=True)} times the processor time")


def six_by_six(reversi: Path, empties: int) -> None:
    """The published line."""
    run = solve(reversi, board_after(6, SIX_BY_SIX_LINE, empties)).run()
    print(f"6x6 from {empties} empty: {json.loads(run.output)['score']:+} for Black, {summary([run])}")


def main() -> None:
    """Prints the figures of the chosen parts."""
    reversi, parts = program(), sys.argv[1:] or ["edax", "threads", "six"]
    with tempfile.TemporaryDirectory() as folder:
        files = problem_files(reversi, Path(folder))
        if "edax" in parts:
            against_edax(reversi, files)
        if "threads" in parts:
            two_threads(reversi, list(files.values())[-1])
    for part, empties in [("six", 24), ("six-from-start", 32)]:
        if part in parts:
            six_by_six(reversi, empties)


if __name__ == "__main__":
    main()
