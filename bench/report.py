"""The time, memory and page size of `reversi report` on 100,000 games, beside the time to only read them."""

import tempfile
from pathlib import Path

from harness import Command, back_to_back, program, ratio, spread

GAMES = 100_000
EVERY_SIZE = [4, 6, 8, 10, 12, 14, 16]


def measure(title: str, reversi: Path, folder: Path, source: str, reader: str) -> None:
    """Prints one row: the report on `source`, against the command that only reads it."""
    commands = [Command([reversi, name, source], folder) for name in ("report", reader)]
    reports, reads = back_to_back(commands, rounds=3)
    page = (folder / "report" / "index.html").stat().st_size / 1e6
    print(
        f"| {title} | {spread([run.cpu for run in reports])} | {ratio(reports, reads, cpu=True)} "
        f"| {spread([run.wall for run in reports])} | {max(run.megabytes for run in reports):.0f} "
        f"| {page:.2f} |",
        flush=True,
    )


def main() -> None:
    reversi = program()
    print("| Input | Processor seconds | Against reading only | Seconds on the clock | Peak MB | Page MB |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, sizes in [("8x8", [8]), ("every size", EVERY_SIZE), ("16x16", [16])]:
            (folder / "input.txt").write_text(",".join(str(sizes[n % len(sizes)]) for n in range(GAMES)))
            Command([reversi, "--alg1", "random", "--alg2", "greedy-flip", "--seed", "1"], folder).run()
            measure(f"results.txt, {title}", reversi, folder, "results.txt", "verify")

        agents = [f"agent-{number}" for number in range(1, 13)]
        kinds = ["random", "greedy-flip", "corner-weighted"] * 4
        tables = [f'[agents.{agent}]\nkind = "{kind}"\n' for agent, kind in zip(agents, kinds, strict=True)]
        (folder / "config.toml").write_text("".join(tables))
        # 66 pairings on 7 sizes, 218 games each: 100,716 games.
        settings = ["--sizes", ",".join(map(str, EVERY_SIZE)), "--games", "218", "--seed", "1"]
        Command([reversi, "tournament", *agents, *settings, "--out", "league"], folder).run()
        measure("Tournament, 12 agents, every size", reversi, folder, "league", "standings")


if __name__ == "__main__":
    main()
