"""What a Reversi Lab agent in Python works with. It needs Python 3.9 and nothing else.

An agent is a file with one function:

    from reversi_lab import Square, Turn

    def choose(turn: Turn) -> Square:
        return turn.best_by(lambda move: len(turn.position.flips(move)))

Further parameters of `choose` are the agent's options. The file may also define `SIZES = (6, 8)` and
`new_game(game: Game)`. `reversi` brings its own copy of this module; the one beside an agent is for editors and tests.
Where the package reversi-lab is installed, an agent gets that instead: the same names, with a native `Position`.
"""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

__all__ = ["Game", "Move", "Option", "Position", "Side", "Square", "Turn"]

# A set of squares is an integer in which a square is bit 16 * row + column.
_BOARDS = {size: sum(((1 << size) - 1) << 16 * row for row in range(size)) for size in range(4, 17, 2)}
# A run of discs cannot pass through the first or last column sideways, so leaving them out stops it wrapping.
_INNER = sum(0x7FFE << 16 * row for row in range(16))
_LINES = ((1, _INNER), (15, _INNER), (16, -1), (17, _INNER))
_MASK = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15


class Side(IntEnum):
    """Black moves first, and is alg1 in results.txt."""

    BLACK = 0
    WHITE = 1

    @property
    def opponent(self) -> Side:
        return Side.BLACK if self else Side.WHITE


class Square(NamedTuple):
    """A square, by row and column from 0 at the top left."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"


class Move(NamedTuple):
    """A disc that was placed. A pass is not a move."""

    side: Side
    square: Square


class Game(NamedTuple):
    """What `new_game` is told."""

    size: int
    side: Side
    seed: int


@dataclass(frozen=True)
class Option:
    """Describes a parameter of `choose`: `depth: Annotated[int, Option("Moves to look ahead", 1, 6)] = 2`."""

    help: str = ""
    low: float = -1_000_000_000
    high: float = 1_000_000_000


def _squares(bits: int) -> Iterator[Square]:
    while bits:
        lowest = bits & -bits
        yield Square(*divmod(lowest.bit_length() - 1, 16))
        bits ^= lowest


@dataclass(frozen=True, repr=False)
class Position:
    """The discs and the side to move. It never changes, and can be a key of a dict."""

    size: int
    to_move: Side
    _own: int
    _other: int

    @staticmethod
    def start(size: int = 8) -> Position:
        """The standard start."""
        if size not in _BOARDS:
            raise ValueError(f"a board size is 4, 6, 8, 10, 12, 14 or 16, not {size}")
        corner = 17 * (size // 2 - 1)
        return Position(size, Side.BLACK, 0x10002 << corner, 0x20001 << corner)

    @staticmethod
    def parse(board: str) -> Position:
        """Reads a board string: X, O or - for each cell, row by row, and then X or O for the side to move."""
        text = "".join(board.upper().split()).translate(str.maketrans("B*W._", "XXO--"))
        size = round(len(text) ** 0.5)
        if size not in _BOARDS or len(text) != size * size + 1 or set(text) - set("XO-") or text[-1] == "-":
            raise ValueError(f"{board!r} is not a board string")
        cells = [(1 << 16 * (index // size) + index % size, cell) for index, cell in enumerate(text[:-1])]
        own = sum(bit for bit, cell in cells if cell == text[-1])
        other = sum(bit for bit, cell in cells if cell not in (text[-1], "-"))
        return Position(size, Side("XO".index(text[-1])), own, other)

    def __str__(self) -> str:
        sides = (self.at(square) for square in _squares(_BOARDS[self.size]))
        return "".join("-" if side is None else "XO"[side] for side in sides) + " " + "XO"[self.to_move]

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    def _bit(self, square: tuple[int, int]) -> int:
        row, column = square
        return 1 << 16 * int(row) + int(column) if 0 <= row < self.size and 0 <= column < self.size else 0

    def at(self, square: tuple[int, int]) -> Side | None:
        """Whose disc is on a square: None if it is empty or off the board."""
        bit = self._bit(square)
        return self.to_move if bit & self._own else self.to_move.opponent if bit & self._other else None

    def discs(self, side: Side) -> list[Square]:
        """Where a side's discs are, in row-major order."""
        return list(_squares(self._own if side == self.to_move else self._other))

    def count(self, side: Side) -> int:
        """The number of discs that a side has."""
        return bin(self._own if side == self.to_move else self._other).count("1")

    def margin(self, side: Side) -> int:
        """A side's discs less its opponent's."""
        return self.count(side) - self.count(side.opponent)

    def empties(self) -> int:
        """The number of empty squares."""
        return self.size * self.size - bin(self._own | self._other).count("1")

    def legal_moves(self) -> list[Square]:
        """Where the side to move may play, in row-major order: nowhere if it must pass or the game is over."""
        return list(_squares(self._moves()))

    def mobility(self) -> int:
        """The number of legal moves."""
        return bin(self._moves()).count("1")

    def _moves(self) -> int:
        ends = 0
        for step, inner in _LINES:
            other = self._other & inner
            forward, backward = self._own << step & other, self._own >> step & other
            while forward or backward:
                forward, backward = forward << step, backward >> step
                ends |= forward | backward
                forward, backward = forward & other, backward & other
        return ends & _BOARDS[self.size] & ~(self._own | self._other)

    def _flips(self, bit: int) -> int:
        flips = 0
        for step, inner in _LINES if bit & ~(self._own | self._other) else ():
            other = self._other & inner
            for shift in (int.__lshift__, int.__rshift__):
                run, cell = 0, shift(bit, step)
                while cell & other:
                    run, cell = run | cell, shift(cell, step)
                if cell & self._own:
                    flips |= run
        return flips

    def flips(self, move: tuple[int, int]) -> list[Square]:
        """The discs that a move would flip, in row-major order: none if it is not legal."""
        return list(_squares(self._flips(self._bit(move))))

    def after(self, move: tuple[int, int]) -> Position:
        """The position after a legal move, with the opponent to move even if it must pass."""
        bit = self._bit(move)
        flips = self._flips(bit)
        if not flips:
            raise ValueError(f"{Square(*move)} is not a legal move in {self}")
        return Position(self.size, self.to_move.opponent, self._other ^ flips, self._own | flips | bit)

    def passed(self) -> Position:
        """The same discs with the other side to move."""
        return Position(self.size, self.to_move.opponent, self._other, self._own)

    def is_over(self) -> bool:
        """Whether neither side can move."""
        return not self._moves() and not self.passed()._moves()


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31


class Turn:
    """What an agent knows when it must move. Make your own to test one: `choose(Turn(Position.start()))`."""

    def __init__(
        self,
        position: Position,
        seed: int = 0,
        *,
        start: Position | None = None,
        history: Sequence[Move] = (),
        budget: float | None = None,
    ) -> None:
        self.position = position
        self.legal_moves = position.legal_moves()
        """In a game there is always at least one: the referee passes for a side that has none."""
        self.seed = seed
        self.start = start or position
        self.history = history
        """The moves that led from `start` to the position."""
        self.budget = budget
        """The seconds to spend on this move, or None if time is not limited."""
        self._began = time.monotonic()
        self._state = _mix(_mix(seed & _MASK) + (position.empties() + 1) * _GAMMA & _MASK)
        self.rng = random.Random(self._state)
        """This move's random numbers. They follow from the game's seed and the number of empty squares."""
        self._report: tuple[float | None, int | None, int | None, bool, Sequence[Square]] | None = None
        self._observer: Callable[[], None] = lambda: None

    def best_by(self, key: Callable[[Square], Any]) -> Square:
        """The legal move with the greatest key. A tie is broken at random, as a built-in agent would break it."""
        keys = [key(move) for move in self.legal_moves]
        greatest = max(keys)
        best = [move for index, move in enumerate(self.legal_moves) if keys[index] == greatest]
        self._state = self._state + _GAMMA & _MASK
        return best[_mix(self._state) * len(best) >> 64]

    def should_stop(self) -> bool:
        """Whether the budget is spent."""
        return self.budget is not None and time.monotonic() - self._began >= self.budget

    def report(
        self,
        *,
        score: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        exact: bool = False,
        line: Sequence[Square] = (),
    ) -> None:
        """Tells onlookers what the search has found, as after each depth. The last report is kept with the move.

        The score is for the mover, in discs if possible, and `line` is the moves that it expects, its own first.
        """
        self._report = (score, depth, nodes, exact, tuple(line))
        self._observer()
