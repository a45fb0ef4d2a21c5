"""What the benchmarks share: finding programs, timing them back to back, and printing ratios."""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Run:
    """One run of a program: seconds on the clock and on the processors, peak memory, and stdout."""

    wall: float
    cpu: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Command:
    """A program with its arguments, its folder and its standard input."""

    words: Sequence[str | Path]
    folder: Path | None = None
    stdin: str = ""

    def run(self) -> Run:
        """Runs it to its end. A failure ends the benchmark."""
        with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
            given.write(self.stdin)
            given.seek(0)
            start = time.perf_counter()
            child = subprocess.Popen(self.words, cwd=self.folder, stdin=given, stdout=printed)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode != 0:
                sys.exit(f"{shlex.join(map(str, self.words))} ended with status {child.returncode}")
            printed.seek(0)
            return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed.read())


def program(name: str = "reversi") -> Path:
    """One of our programs, freshly built for release."""
    subprocess.run(["cargo", "build", "--release", "--quiet", "--bin", name], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / name


def peer(variable: str) -> list[str] | None:
    """The command in an environment variable. Says so if there is none."""
    words = shlex.split(os.environ.get(variable, ""))
    if not words:
        print(f"skipped: set {variable} to compare with that program")
    return words or None


def back_to_back(commands: Sequence[Command], rounds: int = 5) -> list[list[Run]]:
    """Runs the commands in turn, so that noise falls on all alike. Returns the runs of each."""
    table = [[command.run() for command in commands] for _ in range(rounds)]
    return [list(runs) for runs in zip(*table, strict=True)]


def spread(values: Sequence[float]) -> str:
    """The median, with the least and the greatest."""
    return f"{statistics.median(values):.3g} ({min(values):.3g} to {max(values):.3g})"


def ratio(top: Sequence[Run], bottom: Sequence[Run], scale: float = 1, cpu: bool = False) -> str:
    """The spread of the ratios of the times, round by round."""
    pairs = zip(top, bottom, strict=True)
    return spread([scale * (a.cpu / b.cpu if cpu else a.wall / b.wall) for a, b in pairs])
