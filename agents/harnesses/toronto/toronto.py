"""Plays a student's program for Toronto's CSC384, which reads boards and prints moves.

Put the course's othello_shared.py beside this file.
"""

import subprocess
import sys
from pathlib import Path

from reversi_lab import Game, Side, Square, Turn

PROGRAM = Path(__file__).with_name("agent.py")
# The depth limit; alpha-beta and not plain minimax; caching; move ordering.
SETTINGS = "3,0,1,1"
CELLS = {None: 0, Side.BLACK: 1, Side.WHITE: 2}

running: list[subprocess.Popen[str]] = []


def ask(*lines: str) -> str:
    """Sends some lines, and returns the line that comes back."""
    (student,) = running
    assert student.stdin and student.stdout
    student.stdin.writelines(line + "\n" for line in lines)
    student.stdin.flush()
    answer = student.stdout.readline()
    if not answer:
        raise EOFError(f"{PROGRAM.name} ended without an answer")
    return str(answer)


def new_game(game: Game) -> None:
    for earlier in running:
        # An agent is not told the final score. The end of the input, which follows, ends the program.
        earlier.communicate("FINAL 0 0\n")
    pipe = subprocess.PIPE
    running[:] = [subprocess.Popen([sys.executable, "-B", "-u", PROGRAM], stdin=pipe, stdout=pipe, text=True)]
    ask(f"{CELLS[game.side]},{SETTINGS}")  # Its first line is its name.


def choose(turn: Turn) -> Square:
    position, lines = turn.position, range(turn.position.size)
    rows = tuple(tuple(CELLS[position.at((row, column))] for column in lines) for row in lines)
    column, row = ask(f"SCORE {position.count(Side.BLACK)} {position.count(Side.WHITE)}", str(rows)).split()
    return Square(int(row), int(column))
