"""The expert's accuracy on hard positions, and its matches.

NTEST is NTest's command, with its `x`, and is run in the folder of its program. ZEBRA is a command that
speaks GTP for Zebra at depth 10, exact from 18, and RHINO is `gtp-rhino` with its level.
REVERSI_DATA names a folder with xot-large.txt and obf/hard-30.obf.

Arguments choose the parts: hard, ntest, zebra, rhino, minimax, forfeits. GAMES replaces each match's number of
games, and EXPERT the agent that plays NTest, Zebra and GRhino.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Command, peer, program


def match(
    reversi: Path, ours: str, theirs: str | list[str], games: int, flags: list[str], keys: str = 'protocol = "gtp"'
) -> None:
    """Plays a built-in agent or an engine's command with these config `keys`, and prints a line for each size."""
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(theirs, list):
            table = f'[agents.peer]\ncommand = {json.dumps(theirs)}\n{keys}\nmove-limit = "1h"\n'
            Path(folder, "config.toml").write_text(table)
        opponent = "peer" if isinstance(theirs, list) else theirs
        common = ["--games", os.environ.get("GAMES", str(games)), "--seed", "1", "--threads", "1", "--json"]
        run = Command([reversi, "tournament", ours, opponent, *common, *flags], Path(folder)).run()
    for size in json.loads(run.output)["sizes"]:
        we, they = sorted(size["standings"], key=lambda row: row["agent"] == opponent)
        score = "{wins}-{draws}-{losses}, {score:.1%} ({score_low:.1%} to {score_high:.1%})".format(**we)
        print(
            f"{ours} against {theirs} on size {size['size']}: {score}, {we['margin']:+.1f} discs; "
            f"{we['seconds']:.1f} s against {they['seconds']:.1f} s; "
            f"{we['moves']} moves, {we['forfeits']} forfeits against {they['forfeits']}",
            flush=True,
        )


def hard(reversi: Path, file: Path, depth: int) -> None:
    """Asks for a move and a score through NBoard's protocol, and compares them with the file's exact ones."""
    errors, best, nodes = [], 0, 0
    words = [str(reversi), "nboard", "expert:exact=0"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        for problem in file.read_text().splitlines():
            board, *answers = problem.strip("; ").split(";")
            scores = {move.strip(): int(score) for move, score in (answer.split(":") for answer in answers)}
            game = f"(;GM[Othello]BO[8 {board.replace('X', '*')}];)"
            print(f"set depth {depth}\nset game {game}\ngo", file=engine.stdin, flush=True)
            while not (line := engine.stdout.readline()).startswith("==="):
                nodes += int(line.split()[1]) if line.startswith("nodestats") else 0
            move, score, _ = line.split()[1].split("/")
            best += scores[move] == max(scores.values())
            errors.append(abs(float(score) - max(scores.values())))
    error = statistics.mean(errors)
    print(
        f"depth {depth}: {best / len(errors):.1%} best moves, mean error {error:.2f}, {nodes / 1e6:.0f} million nodes"
    )


def main() -> None:
    """Prints the figures of the chosen parts."""
    reversi, parts = program(), sys.argv[1:] or ["hard", "ntest", "zebra", "rhino", "minimax", "forfeits"]
    data = os.environ.get("REVERSI_DATA")
    openings = ["--openings", str(Path(data, "xot-large.txt").resolve())] if data else []
    if not data:
        print("skipped: set REVERSI_DATA for hard-30.obf, and to start from XOT openings and not from random ones")
    if "hard" in parts and data:
        for depth in (15, 24, 25):
            hard(reversi, Path(data, "obf/hard-30.obf"), depth)
    if "ntest" in parts and (command := peer("NTEST")):
        keys = f'protocol = "nboard"\ndepth = 14\ndir = {json.dumps(str(Path(command[0]).resolve().parent))}'
        match(reversi, os.environ.get("EXPERT", "expert:clock=700ms"), command, 600, openings, keys)
    for part, games in [("zebra", 400), ("rhino", 100)]:
        if part in parts and (command := peer(part.upper())):
            match(reversi, os.environ.get("EXPERT", "expert"), command, games, openings)
    if "minimax" in parts:
        match(reversi, "expert", "minimax", 100, ["--sizes", "10,12,14,16", "--move-time", "5ms"])
    if "forfeits" in parts:
        match(reversi, "expert", "random", 8, ["--sizes", "8,16", "--move-time", "20ms"])


if __name__ == "__main__":
    main()
