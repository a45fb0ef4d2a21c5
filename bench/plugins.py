"""What a move costs extra when the agent is a plugin: the built-in `random` against the same code, loaded.

Usage: python3 bench/plugins.py
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import ROOT, Command, back_to_back, program, spread

FIXTURE = ROOT / "tests/cli/plugins/fixtures/rust"
PYTHON_AGENT = "def choose(turn):\n    return turn.best_by(lambda move: 0)\n"

JAVA_AGENT = """import reversilab.*;
class Any implements Player { public Square choose(Turn turn) { return turn.bestBy(move -> 0); } }"""

# The agent in config.toml, the board size, the number of games, and the number of threads.
CASES = (
    ("in-process", 8, 50_000, 1),
    ("in-process", 16, 5_000, 1),
    ("worker", 8, 1_000, 1),
    ("worker", 16, 250, 1),
    ("worker", 8, 1_000, 2),
    ("python", 8, 500, 1),
    ("java", 8, 3_000, 1),
)


def library() -> Path:
    """The built-in agents as a plugin, freshly built for release."""
    target = ROOT / "target/tmp/plugins"
    subprocess.run(["cargo", "build", "--release", "--quiet", "--target-dir", target], cwd=FIXTURE, check=True)
    return target / "release" / ("libfixture.dylib" if sys.platform == "darwin" else "libfixture.so")


def configure(folder: Path) -> None:
    plugin = f"plugin = {json.dumps(str(library()))}"
    (folder / "any.py").write_text(PYTHON_AGENT)
    (folder / "Any.java").write_text(JAVA_AGENT)
    (folder / "config.toml").write_text(
        f"[agents.in-process]\n{plugin}\nisolation = 'none'\n"
        f"[agents.worker]\n{plugin}\n"
        "[agents.python]\nplugin = 'any.py'\n"
        "[agents.java]\nplugin = 'Any.java'\n"
    )


def measure(reversi: Path, folder: Path, agent: str, size: int, games: int, threads: int) -> str:
    (folder / "input.txt").write_text(f"{size}," * games)

    def command(name: str, output: str) -> Command:
        words: Sequence[str] = ("--alg1", name, "--alg2", name, "--seed", "1", "--threads", str(threads))
        return Command([reversi, *words, "--output", output], folder)

    for name in ("random", agent):
        command(name, f"{name}.txt").run()
    results = (folder / "random.txt").read_bytes()
    if results != (folder / f"{agent}.txt").read_bytes():
        sys.exit(f"{agent} did not play the same games as the built-in agent")
    scale = 1e6 / results.count(b",")

    built_in, loaded = back_to_back([command(name, "/dev/null") for name in ("random", agent)], rounds=7)
    pairs = list(zip(loaded, built_in, strict=True))
    wall = spread([(a.wall - b.wall) * scale for a, b in pairs])
    cpu = spread([(a.cpu - b.cpu) * scale for a, b in pairs])
    return f"{agent:<11} {size:>4} {threads:>7}  {wall:<26} {cpu}"


def main() -> None:
    reversi = program()
    with tempfile.TemporaryDirectory() as folder:
        configure(Path(folder))
        print("Microseconds added to a move, start-up included: the median (least to greatest)")
        print(f"{'agent':<11} size threads  {'on the clock':<26} on the processors")
        for case in CASES:
            print(measure(reversi, Path(folder), *case), flush=True)


if __name__ == "__main__":
    main()
