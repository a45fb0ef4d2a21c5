"""Disturbs a tournament of plugins a thousand times, and compares its table with an undisturbed one. It needs Linux."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from harness import Command, program

INTERRUPTIONS = 1000
AGENTS = ["a", "b", "c", "d"]
FLAGS = ["--sizes", "4", "--games", "200", "--seed", "1", "--move-time", "500ms", "--threads", "2", "--json"]
#: Longer than a move may take.
PAUSE = 0.7
NOBODY = 65534


def table(output: str) -> object:
    """The standings without the thinking times, which no seed fixes."""
    return json.loads(output, object_hook=lambda fields: {**fields, "seconds": None})


def descendants(process: int) -> list[int]:
    """The processes that one has started."""
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{process}/task").iterdir():
            found += map(int, (thread / "children").read_text().split())
    return found


def own_threads() -> int:
    """How many threads this user has, which is what the limit on processes counts."""
    count = 0
    for threads in Path("/proc").glob("[0-9]*/task"):
        with suppress(OSError):
            count += len(list(threads.iterdir())) if threads.stat().st_uid == os.getuid() else 0
    return count


def send(processes: list[int], number: int) -> None:
    """Signals each in turn."""
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)


class Cup:
    """One stored tournament, and the ways to disturb its run."""

    def __init__(self, reversi: Path, folder: Path) -> None:
        self.folder, self.rng = folder, random.Random(1)
        self.words = [
            str(reversi),
            "tournament",
            *(f"./{agent}:depth=1" for agent in AGENTS),
            *FLAGS,
            "--out",
            "cup",
            "--extend",
        ]

    def size(self) -> int:
        games = self.folder / "cup/games.jsonl"
        return games.stat().st_size if games.exists() else 0

    def start(self, limit: tuple[int, int] | None = None) -> subprocess.Popen[bytes]:
        """Returns once games are being played or, one time in four, while the folder is still being opened."""
        before = self.size()
        quiet = subprocess.DEVNULL
        confine = (lambda: resource.setrlimit(limit[0], (limit[1], limit[1]))) if limit else None
        run = subprocess.Popen(self.words, cwd=self.folder, stdout=quiet, stderr=quiet, preexec_fn=confine)
        is_early = not limit and self.rng.random() < 0.25
        while not is_early and self.size() == before and run.poll() is None:
            time.sleep(0.002)
        time.sleep(self.rng.uniform(0, 0.03))
        return run

    def job(self, run: subprocess.Popen[bytes]) -> list[int]:
        """Every process of a run, in any order."""
        processes = [run.pid, *descendants(run.pid)]
        self.rng.shuffle(processes)
        return processes

    def suspend(self, processes: list[int]) -> None:
        send(processes, signal.SIGSTOP)
        time.sleep(PAUSE)
        send(processes, signal.SIGCONT)

    def edit(self, _: subprocess.Popen[bytes]) -> None:
        """Changes an agent in a way that does not change its play."""
        (self.folder / self.rng.choice(AGENTS) / "model.bin").write_bytes(self.rng.randbytes(8))

    def disturb(self) -> str | None:
        """Disturbs one run, and says how, unless the tournament was over first."""
        limits = {
            "few open files": (resource.RLIMIT_NOFILE, self.rng.randrange(14, 40)),
            "few processes": (resource.RLIMIT_NPROC, own_threads() + self.rng.randrange(5, 24)),
            "little memory": (resource.RLIMIT_AS, self.rng.randrange(40, 400) << 20),
            "a full disk": (resource.RLIMIT_FSIZE, self.size() + self.rng.randrange(5000, 20_000)),
        }
        blows: dict[str, Callable[[subprocess.Popen[bytes]], None]] = {
            "Ctrl-C": lambda run: run.send_signal(signal.SIGINT),
            "SIGTERM to all": lambda run: send(self.job(run), signal.SIGTERM),
            "SIGKILL to all": lambda run: send(self.job(run), signal.SIGKILL),
            "SIGKILL to the workers": lambda run: send(descendants(run.pid), signal.SIGKILL),
            "Ctrl-Z": lambda run: self.suspend([run.pid]),
            "all suspended": lambda run: self.suspend(self.job(run)),
            "an edited agent": self.edit,
        }
        kind = self.rng.choice([*limits, *blows])
        run = self.start(limits.get(kind))
        if run.poll() == 0:
            return None
        if kind in blows and run.returncode is None:
            blows[kind](run)
        # A run that has come through gets the time to store what it made of it.
        with suppress(subprocess.TimeoutExpired):
            run.wait(0.05)
        run.terminate()
        run.wait()
        return kind

    def finish(self) -> object:
        """Plays the rest, and clears the folder for the next tournament."""
        standings = table(Command(self.words, self.folder).run().output)
        shutil.rmtree(self.folder / "cup")
        return standings


def main() -> None:
    """Prints how many tables differed."""
    reversi = program()
    if os.getuid() == 0:
        # Root has no limit on processes.
        os.setuid(NOBODY)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Command([reversi, "plugin", "new", "a", "--lang", "c"], folder).run()
        Command([reversi, "plugin", "build", "./a"], folder).run()
        for agent in AGENTS[1:]:
            shutil.copytree(folder / "a", folder / agent)
        cup, kinds, tables = Cup(reversi, folder), Counter[str](), []
        undisturbed = cup.finish()
        while kinds.total() < INTERRUPTIONS:
            for _ in range(min(50, INTERRUPTIONS - kinds.total())):
                if not (kind := cup.disturb()):
                    break
                kinds[kind] += 1
                # Playing a changed agent's games again would wipe out a wrong forfeit before the table shows it.
                if cup.size() and b'"forfeit":"' in (folder / "cup/games.jsonl").read_bytes():
                    sys.exit(f"a forfeit was stored after {kind}")
            tables.append(cup.finish())
    print(dict(kinds))
    print(f"{kinds.total()} interruptions: {tables.count(undisturbed)} of {len(tables)} tables are the undisturbed one")


if __name__ == "__main__":
    main()
