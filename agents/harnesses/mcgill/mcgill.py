"""Plays a student's class for McGill's COMP424, whose `step` takes a NumPy board.

Put the course's helpers.py, store.py and agents/agent.py beside this file.
"""

import importlib
from pathlib import Path

from reversi_lab import Game, Side, Square, Turn

HERE = Path(__file__).parent
SIZES = (6, 8, 10, 12)
CELLS = {None: 0, Side.BLACK: 1, Side.WHITE: 2}

numpy = importlib.import_module("numpy")
source = min(HERE.rglob("student_agent.py"), key=lambda file: len(file.parts), default=None)
if source is None:
    raise FileNotFoundError("there is no student_agent.py")
module = ".".join(source.relative_to(HERE).with_suffix("").parts)
StudentAgent = importlib.import_module(module).StudentAgent
student = StudentAgent()


def new_game(game: Game) -> None:
    global student
    student = StudentAgent()


def choose(turn: Turn) -> Square:
    position, lines = turn.position, range(turn.position.size)
    board = numpy.array([[CELLS[position.at((row, column))] for column in lines] for row in lines])
    row, column = student.step(board, CELLS[position.to_move], CELLS[position.to_move.opponent])
    return Square(int(row), int(column))
