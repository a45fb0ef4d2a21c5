"""Disturbs jobs a thousand times, and compares each answer with an undisturbed one. It needs Linux.

Arguments choose the jobs: tournament, ponder (a tournament with an agent that thinks out of turn), tune, class.
"""

import csv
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

from harness import ROOT, Command, program

AGENTS = ["a", "b", "c", "d"]
FLAGS = "--sizes 4 --seed 1 --move-time 500ms --threads 2 --out cup"
#: Each job's words, and how often it is disturbed.
JOBS = {
    "tournament": ("tournament ./agents/a ./agents/b ./agents/c ./agents/d --games 200 --extend --json", 500),
    "ponder": ("tournament ./agents/a ./agents/b ./ponder --games 20 --extend --json", 100),
    "tune": ("tune ./agents/a:depth=1..3 --games 1200 --match-games 200 --json", 200),
    "class": ("class agents --games 200", 200),
}
#: Longer than a move may take.
PAUSE = 0.7
NOBODY = 65534


def table(output: str) -> object:
    """The standings without the thinking times, which no seed fixes."""
    return json.loads(output, object_hook=lambda fields: {**fields, "seconds": None})


def marks(file: Path) -> object:
    """The rows without the aliases, which each folder draws anew."""
    return [{**row, "alias": None} for row in csv.DictReader(file.read_text("utf-8").splitlines())]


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


class Job:
    """One job that keeps a folder, and the ways to disturb its run."""

    def __init__(self, reversi: Path, folder: Path, name: str) -> None:
        self.folder, self.name, self.rng = folder, name, random.Random(1)
        self.words = [str(reversi), *JOBS[name][0].split(), *FLAGS.split()]

    def stored(self) -> bytes:
        """What its journals hold."""
        with suppress(OSError):
            journals = [*self.folder.glob("cup/steps.csv"), *self.folder.glob("cup/**/*.jsonl")]
            return b"".join(journal.read_bytes() for journal in journals)
        return b""

    def size(self) -> int:
        return len(self.stored())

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
        (self.folder / "agents" / self.rng.choice(AGENTS) / "model.bin").write_bytes(self.rng.randbytes(8))

    def disturb(self) -> str | None:
        """Disturbs one run, and says how, unless the job was over first."""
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
        if self.name == "tune":
            # It refuses to go on with another agent.
            del blows["an edited agent"]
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
        """Plays the rest, and clears the folder for the next job."""
        output = Command(self.words, self.folder).run().output
        answer = marks(self.folder / "cup/marks.csv") if self.name == "class" else table(output)
        shutil.rmtree(self.folder / "cup")
        return answer

    def measure(self) -> None:
        """Prints how many answers are the undisturbed one."""
        undisturbed, kinds, answers, times = self.finish(), Counter[str](), [], JOBS[self.name][1]
        while kinds.total() < times:
            for _ in range(min(50, times - kinds.total())):
                if not (kind := self.disturb()):
                    break
                kinds[kind] += 1
                # Playing a changed agent's games again would wipe out a wrong forfeit before the answer shows it.
                if b'"forfeit":"' in self.stored():
                    sys.exit(f"{self.name} stored a forfeit after {kind}")
            answers.append(self.finish())
        print(f"{self.name}: {answers.count(undisturbed)} of {len(answers)} answers, after {dict(kinds)}", flush=True)


def main() -> None:
    """Disturbs the chosen jobs."""
    reversi, ponder = program(), (ROOT / "tests/cli/plugins/fixtures/ponder.c").read_text()
    if os.getuid() == 0:
        # Root has no limit on processes.
        os.setuid(NOBODY)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for agent in [*(f"agents/{agent}" for agent in AGENTS), "ponder"]:
            Command([reversi, "plugin", "new", agent, "--lang", "c"], folder).run()
        (folder / "ponder/agent.c").write_text(ponder)
        for job in sys.argv[1:] or JOBS:
            Job(reversi, folder, job).measure()


if __name__ == "__main__":
    main()
