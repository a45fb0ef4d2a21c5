"""The time and memory of `reversi class` with its defaults: for a new class, with no change, and with a late student.

The arguments are classes such as 30:rust,c,cpp,python, whose students take those languages in turn. `100:programs`
is a class of whole C++ programs, which is timed against compiling them, on as many cores.
"""

import csv
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, Command, program

CLASSES = ["30:rust,c,cpp,python", "200:c", "100:programs"]
HEADERS = ["algorithm", "fstream", "iostream", "sstream", "string", "vector"]


def hand_in(reversi: Path, folder: Path, number: int, language: str) -> None:
    """A scaffold and a results.txt, each unlike any other student's."""
    own = folder / "submissions" / f"student-{number}"
    Command([reversi, "plugin", "new", own, "--lang", language]).run()
    (own / "notes.txt").write_text(f"By student {number}.\n")
    Command([reversi, "--alg1", "random", "--seed", str(number), "--output", own / "results.txt"], folder).run()


def measure(reversi: Path, students: int, languages: list[str]) -> None:
    """Prints a row for each of the three runs."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "input.txt").write_text("4,8,16")
        for number in range(students):
            hand_in(reversi, folder, number, languages[number % len(languages)])
        mark = Command([reversi, "class", "submissions", "--input", "input.txt", "--out", "marks"], folder)
        for title in ["first", "no change", "one late student"]:
            if title == "one late student":
                hand_in(reversi, folder, students, "c")
            run = mark.run()
            with (folder / "marks" / "marks.csv").open(encoding="utf-8-sig") as file:
                rows = list(csv.DictReader(file))
            passed = sum((row["agent"], row["results"]) == ("ok", "correct") for row in rows)
            work = run.output.partition("students, with ")[2].partition(".")[0]
            forfeits = sum(int(row["forfeits"] or 0) for row in rows)
            print(
                f"| {students}: {', '.join(languages)} | {title} | {work} | {run.cpu:.1f} | {run.wall:.1f} "
                f"| {run.megabytes:.0f} | {passed} | {forfeits} |",
                flush=True,
            )


def measure_programs(reversi: Path, students: int) -> None:
    """Prints the times of compiling and of marking programs that include the headers which students usually do."""
    first, _, rest = (ROOT / "tests/cli/check/fixtures/game.cpp").read_text().partition("\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "input.txt").write_text("4,8,16")
        builds = []
        for number in range(students):
            source = folder / "submissions" / f"student-{number}" / "main.cpp"
            source.parent.mkdir(parents=True)
            source.write_text("\n".join([first, f"// {number}", *(f"#include <{name}>" for name in HEADERS), rest]))
            builds.append(Command(["g++", source, "-o", folder / f"{number}.out"]))
        start = time.perf_counter()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            cpu = sum(run.cpu for run in pool.map(Command.run, builds))
        wall = time.perf_counter() - start
        run = Command([reversi, "class", "submissions", "--input", "input.txt", "--out", "marks"], folder).run()
        passed = (folder / "marks" / "marks.csv").read_text(encoding="utf-8").count(",correct,\n")
        print(f"| {students}: programs | g++ alone | | {cpu:.1f} | {wall:.1f} | | | |")
        print(
            f"| {students}: programs | first | {run.wall / wall:.2f} times g++ | {run.cpu:.1f} | {run.wall:.1f} "
            f"| {run.megabytes:.0f} | {passed} | |",
            flush=True,
        )


def main() -> None:
    reversi = program()
    print("| Class | Run | Work | Processor seconds | Seconds on the clock | Largest process, MB | Passed | Forfeits |")
    print("|---|---|---|---|---|---|---|---|")
    for wanted in sys.argv[1:] or CLASSES:
        students, _, languages = wanted.partition(":")
        if languages == "programs":
            measure_programs(reversi, int(students))
        else:
            measure(reversi, int(students), languages.split(","))


if __name__ == "__main__":
    main()
