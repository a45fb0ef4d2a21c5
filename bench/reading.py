"""How long `reversi convert` takes to read each format, and how that grows with ten times the input."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import Command, back_to_back, program, ratio, spread

GAMES = 100_000
WRITTEN = ["results", "transcript", "ggf", "pgn"]


def sgf(moves: str) -> str:
    """The first eight moves, in which nobody passes."""
    nodes = (f";{'BW'[ply % 2]}[{moves[2 * ply : 2 * ply + 2]}]" for ply in range(8))
    return f"(;GM[2]{''.join(nodes)})"


# Each layout makes a file's text of the games' transcripts.
LAYOUTS: dict[str, Callable[[list[str]], str]] = {
    "A table": lambda games: "id,moves\n" + "".join(f"{n},{game}\n" for n, game in enumerate(games)),
    "Wrapped lines": lambda games: "".join(f"{game[:50]}\n{game[50:]}\n\n" for game in games),
    "SGF on one line": lambda games: "".join(map(sgf, games)),
    "JSON on one line": lambda games: json.dumps([{"moves": game} for game in games]),
    "PGN on one line": lambda games: "".join(f'[Event "?"] 1. {game} * ' for game in games),
    "GGF on one line": lambda games: "".join(
        f"(;BO[8 {'-' * 27}O*------*O{'-' * 27} *]B[{game[:2]}]W[{game[2:4]}];)" for game in games
    ),
}


def main() -> None:
    reversi = program()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def convert(source: str, to: str = "transcript") -> Command:
            return Command([reversi, "convert", source, "--to", to], folder)

        (folder / "input.txt").write_text("8," * GAMES)
        Command([reversi, "--alg1", "random", "--alg2", "random", "--seed", "1"], folder).run()
        print("| 100,000 games | Processor seconds |\n|---|---|")
        for to in WRITTEN:
            (folder / to).write_text(convert("results.txt", to).run().output)
            (runs,) = back_to_back([convert(to)], rounds=3)
            print(f"| {to} | {spread([run.cpu for run in runs])} |", flush=True)

        games = (folder / "transcript").read_text().split()
        print("\n| Layout | 100,000 games against 10,000 |\n|---|---|")
        for title, layout in LAYOUTS.items():
            (folder / "large").write_text(layout(games))
            (folder / "small").write_text(layout(games[: GAMES // 10]))
            large, small = back_to_back([convert("large"), convert("small")], rounds=3)
            print(f"| {title} | {ratio(large, small, cpu=True)} |", flush=True)


if __name__ == "__main__":
    main()
