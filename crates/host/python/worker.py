"""Runs one Python agent for the host. `src/worker/` defines the frames.

The arguments are a file, a name, a game, and the folder to work in unless the worker is there already.
"""

from __future__ import annotations

import bisect
import contextlib
import faulthandler
import inspect
import operator
import os
import random
import struct
import sys
import threading
import traceback
import typing
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, overload

if typing.TYPE_CHECKING:
    from loader import AgentLoader, watch_files
else:
    exec(compile(os.environ["REVERSI_LOADER"], "<reversi loader>", "exec"))
LOADER = AgentLoader(sys.argv[1])

# The loader decides where these come from.
import mastermind_lab  # noqa: E402
from mastermind_lab import Clue, Code, Hint, Rules  # noqa: E402
from reversi_lab import Game, Move, Option, Position, Side, Square, Turn  # noqa: E402

ERROR, CRASH, ILLEGAL_MOVE = range(3)
INTEGER, NUMBER, BOOLEAN, CHOICE, PATH, TEXT = 0, 1, 2, 3, 5, 6
# The function that makes a file an agent of each game.
FUNCTIONS = {"reversi": "choose", "mastermind": "guess"}
PAGE_LENGTH = 1024


class Refusal(Exception):
    """A mistake in an agent that no traceback would explain: the kind of fault, and the message."""


def text(value: str) -> bytes:
    data = value.encode(errors="replace")
    return struct.pack("<I", len(data)) + data


class Fields:
    """What is still unread of a frame."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self.data)
        self.data = self.data[struct.calcsize(layout) :]
        return values

    def blob(self) -> bytes:
        return bytes(self.take(f"{self.take('<I')[0]}s")[0])

    def position(self) -> Position:
        size, side, *discs = self.take("BB32s32s")
        own, other = (int.from_bytes(discs[index], "little") for index in (side, 1 - side))
        return Position(size, Side(side), own, other)


def declare(
    parameter: inspect.Parameter, function: str, names: dict[str, Any]
) -> tuple[bytes, Callable[[str], object]]:
    """An option's declaration, and what makes its value from the text that the host has checked."""
    default, hint, option = parameter.default, parameter.annotation, Option()
    if default is parameter.empty:
        raise Refusal(ERROR, f"the parameter {parameter.name} of {function} is an option, so it needs a default")
    hint = eval(hint, names) if isinstance(hint, str) else type(default) if hint is parameter.empty else hint
    if typing.get_origin(hint) is typing.Annotated:
        hint, *notes = typing.get_args(hint)
        option = next((note for note in notes if isinstance(note, Option)), option)
    if type(None) in typing.get_args(hint):
        hint = typing.get_args(hint)[0]
    kinds: dict[object, tuple[int, str, Callable[[str], object]]] = {
        int: (INTEGER, f"{option.low}..{option.high}", int),
        float: (NUMBER, f"{option.low}..{option.high}", float),
        bool: (BOOLEAN, "", "true".__eq__),
        Path: (PATH, "", Path),
        str: (TEXT, "", str),
    }
    if typing.get_origin(hint) is typing.Literal:
        choices = {str(choice): choice for choice in typing.get_args(hint)}
        kinds[hint] = (CHOICE, "|".join(choices), choices.get)
    if hint not in kinds:
        raise Refusal(ERROR, f"the option {parameter.name} must be an int, float, bool, str, Path or Literal")
    kind, allowed, convert = kinds[hint]
    words = (parameter.name.replace("_", "-"), option.help, allowed, str(default))
    return struct.pack("<I", kind) + b"".join(map(text, words)) + bytes([default is not None]), convert


class Channel:
    """The frames from and to the host."""

    def __init__(self) -> None:
        # The protocol moves out of the way of print() and input().
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # A solver may read its lists on several threads.
        self.lock = threading.Lock()

    def send(self, reply: bytes) -> None:
        self.replies.write(struct.pack("<I", len(reply)) + reply)
        self.replies.flush()

    def tell_of_file(self, path: str, is_output: bool) -> None:
        # The agent may open files as it exits, when the host no longer listens.
        with contextlib.suppress(OSError, ValueError, RuntimeError):
            self.send(b"O" + bytes([is_output]) + text(path))

    def receive(self) -> bytes:
        """The next frame, or nothing when the host is done."""
        return self.requests.read(int.from_bytes(self.requests.read(4), "little"))


class Codes(Sequence[Code]):
    """One of the host's lists of codes. It may have millions, so a page is fetched only when it is read."""

    def __init__(self, channel: Channel, length: int, count: int, *, of_candidates: bool) -> None:
        self.channel: Channel | None = channel
        self.length, self.places, self.of_candidates = length, range(count), of_candidates
        self.pages: dict[int, bytes] = {}
        self.lock = channel.lock

    def page(self, number: int) -> bytes:
        with self.lock:
            if number not in self.pages:
                if self.channel is None:
                    raise RuntimeError("these candidates are of an earlier turn; keep list(turn.candidates) instead")
                self.channel.send(b"P" + struct.pack("<?I", self.of_candidates, number))
                self.pages[number] = self.channel.receive()[1:]
        return self.pages[number]

    def __len__(self) -> int:
        return len(self.places)

    @overload
    def __getitem__(self, index: int) -> Code: ...
    @overload
    def __getitem__(self, index: slice) -> list[Code]: ...
    def __getitem__(self, index: int | slice) -> Code | list[Code]:
        if isinstance(index, slice):
            return [self[place] for place in self.places[index]]
        number, place = divmod(self.places[index], PAGE_LENGTH)
        return tuple(self.page(number)[place * self.length : (place + 1) * self.length])

    def __iter__(self) -> Iterator[Code]:
        for first in self.places[::PAGE_LENGTH]:
            yield from struct.iter_unpack(f"{self.length}B", self.page(first // PAGE_LENGTH))

    def __contains__(self, code: object) -> bool:
        if not isinstance(code, tuple):
            return False
        place = bisect.bisect_left(self, code)
        return place < len(self) and self[place] == code

    def __repr__(self) -> str:
        return f"<{len(self)} codes, from {self[0]}>"


class Agent:
    def __init__(self, game: str, channel: Channel) -> None:
        self.load()
        # The host has its own words for an agent of the other game.
        defined = [name for name in (FUNCTIONS[game], *FUNCTIONS.values()) if callable(self.names.get(name))]
        if not defined:
            raise Refusal(ERROR, f"it defines no function {FUNCTIONS[game]}(turn)")
        self.function, self.channel = defined[0], channel
        self.codes: dict[Rules, Codes] = {}
        parameters = list(inspect.signature(self.names[self.function]).parameters.values())[1:]
        self.options = {
            parameter.name: declare(parameter, self.function, self.names)
            for parameter in parameters
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        }
        self.values: dict[str, object] = {}

    def describe(self, name: str) -> bytes:
        summary = (self.names.get("__doc__") or "").strip().partition("\n")[0].rstrip(".")
        sizes = self.names.get("SIZES", range(4, 17, 2))
        sizes = {sizes} if isinstance(sizes, int) else set(sizes)
        if not sizes or not sizes <= set(range(4, 17, 2)):
            raise Refusal(ERROR, f"SIZES is {self.names['SIZES']!r}; choose from 4, 6, 8, 10, 12, 14 and 16")
        counts = struct.pack("<II", sum(1 << size for size in sizes), len(self.options))
        options = b"".join(declaration for declaration, _ in self.options.values())
        return b"A" + struct.pack("<IB", 1, self.function == "guess") + text(name) + text(summary) + counts + options

    def load(self) -> None:
        self.names: dict[str, Any] = {}
        random.seed(0)
        self.names, self.is_fresh = LOADER.load(), True

    def create(self, fields: Fields) -> bytes:
        """Makes a new player, which remembers nothing of the one before."""
        if not self.is_fresh:
            self.load()
        self.values, self.is_fresh = {}, False
        fields.blob()
        for _ in range(fields.take("<I")[0]):
            name = fields.blob().decode().replace("-", "_")
            self.values[name] = self.options[name][1](fields.blob().decode())
        return b"D"

    def new_game(self, fields: Fields) -> bytes:
        size, side, seed = fields.take("<BBQ")
        if "new_game" in self.names:
            random.seed(seed)
            self.names["new_game"](Game(size, Side(side), seed))
        return b"D"

    def choose(self, fields: Fields) -> bytes:
        position, start, sides, squares = fields.position(), fields.position(), fields.blob(), fields.blob()
        history = [Move(Side(side), Square(*divmod(squares[index], 16))) for index, side in enumerate(sides)]
        seed, timed, _, _, budget, is_observed = fields.take("<QIQQQ?")
        turn = Turn(position, seed, start=start, history=history, budget=budget / 1e9 if timed else None)
        if is_observed:
            turn._observer = lambda: self.channel.send(b"R" + thought(turn, b""))
        # Many agents draw from the module's own generator, and their games should repeat too.
        random.seed(turn._state ^ 1)
        square = square_index(self.names["choose"](turn, **self.values), position.size)
        if turn._report is None:
            return b"M" + bytes([square, 0])
        return b"M" + bytes([square, 1]) + thought(turn, bytes([square]))

    def guess(self, fields: Fields) -> bytes:
        length, symbols, repeats, no_zero, _, count = fields.take("<BB??QI")
        rules = Rules(length, range(repeats, repeats + symbols), repeats, no_zero)
        clues = [Clue(tuple(fields.blob()), Hint(*fields.take("BB"))) for _ in range(count)]
        seed, candidate_count, code_count = fields.take("<QII")
        candidates = Codes(self.channel, length, candidate_count, of_candidates=True)
        codes = self.codes.setdefault(rules, Codes(self.channel, length, code_count, of_candidates=False))
        random.seed(seed ^ 1)
        turn = mastermind_lab.Turn(rules, clues, candidates, codes, random.Random(seed))
        answer = self.names["guess"](turn, **self.values)
        candidates.channel = None
        symbols = code_symbols(answer)
        return b"G" + struct.pack("<I", len(symbols)) + symbols


def thought(turn: Turn, usual_line: bytes) -> bytes:
    """The turn's last report."""
    score, depth, nodes, exact, line = turn._report or (None, None, None, False, ())
    flags = (score is not None) | (depth is not None) << 1 | (nodes is not None) << 2 | bool(exact) << 3
    squares = bytes(16 * row + column for row, column in line) or usual_line
    return struct.pack("<IdQII", flags, score or 0, nodes or 0, depth or 0, len(squares)) + squares


def code_symbols(answer: Any) -> bytes:
    try:
        symbols = bytes(map(operator.index, answer))
        if 1 <= len(symbols) <= 9 and max(symbols) <= 10:
            return symbols
    except (TypeError, ValueError):
        pass
    raise Refusal(ILLEGAL_MOVE, f"guess returned {answer!r:.100}; return a code, such as turn.candidates[0]")


def square_index(answer: Any, size: int) -> int:
    """An answer is a row and a column, or an action's number, which counts the squares row by row."""
    with contextlib.suppress(TypeError):
        if not isinstance(answer, bool) and 0 <= operator.index(answer) < size * size:
            answer = divmod(operator.index(answer), size)
    try:
        row, column = map(operator.index, answer)
        if 0 <= row < 16 and 0 <= column < 16:
            return 16 * row + column
    except (TypeError, ValueError):
        pass
    raise Refusal(ILLEGAL_MOVE, f"choose returned {answer!r:.100}; return one of turn.legal_moves")


def failure(error: Exception) -> bytes:
    """The reply for an exception, whose traceback is printed from the agent's first frame on."""
    if isinstance(error, Refusal):
        return b"F" + bytes([error.args[0]]) + text(error.args[1])
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    summary = traceback.format_exception_only(type(error), error)[-1]
    return b"F" + bytes([CRASH]) + text(f"it raised {summary:.1000}")


def serve(file: str, name: str, game: str, folder: str) -> None:
    channel = Channel()
    faulthandler.enable()
    sys.argv = [LOADER.argument]
    sys.path.insert(0, os.path.dirname(file))
    try:
        if folder:
            os.chdir(folder)
            watch_files(channel.tell_of_file)
        agent = Agent(game, channel)
        channel.send(agent.describe(name))
        handlers = {b"c": agent.create, b"n": agent.new_game, b"m": agent.choose, b"g": agent.guess}
        while frame := channel.receive():
            channel.send(handlers[frame[:1]](Fields(frame[1:])))
    except Exception as error:
        channel.send(failure(error))


if __name__ == "__main__":
    serve(*sys.argv[1:])
