"""What `reversi check` and `mastermind check` add to the time of compiling a correct C++ program.

Each program is timed as it is, and with the headers that students usually include.
"""

import tempfile
from pathlib import Path

from harness import ROOT, Command, back_to_back, program, spread

FIXTURES = ROOT / "tests" / "cli" / "check" / "fixtures"
HEADERS = ["algorithm", "fstream", "iostream", "random", "sstream", "string", "vector"]


def measure(checker: Path, fixture: str, headers: list[str]) -> None:
    """Prints one row."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first, _, rest = (FIXTURES / fixture).read_text().partition("\n")
        (folder / "main.cpp").write_text("\n".join([first, *(f"#include <{header}>" for header in headers), rest]))
        commands = [Command(["g++", "main.cpp"], folder), Command([checker, "check", "main.cpp"], folder)]
        compiled, checked = back_to_back(commands)
        more = [check.wall - build.wall for build, check in zip(compiled, checked, strict=True)]
        columns = [spread([run.wall for run in runs]) for runs in (compiled, checked)]
        print(f"| {checker.name} | {len(headers)} | {' | '.join(columns)} | {spread(more)} |", flush=True)


def main() -> None:
    checkers = [(program(), "game.cpp"), (program("mastermind"), "numbers.cpp")]
    print("| Command | C++ headers | g++, seconds | check, seconds | More |")
    print("|---|---|---|---|---|")
    for checker, fixture in checkers:
        for headers in ([], HEADERS):
            measure(checker, fixture, headers)


if __name__ == "__main__":
    main()
