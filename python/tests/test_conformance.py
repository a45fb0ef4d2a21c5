"""One suite for what agents import, run on the pure module and on the package."""

import copy
import inspect
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
import reversi_lab

SIZES = range(4, 17, 2)
MUST_PASS = "OX-- ---- ---- ---- X"


@pytest.fixture(params=["pure", "package"])
def lab(request, pure):
    return pure if request.param == "pure" else reversi_lab


def test_the_start(lab):
    start = lab.Position.start()
    assert (start.size, start.to_move, start.empties(), start.mobility()) == (8, lab.Side.BLACK, 60, 4)
    assert start.to_move is lab.Side.BLACK
    assert start.legal_moves() == [(2, 3), (3, 2), (4, 5), (5, 4)]
    assert {type(move) for move in start.legal_moves()} == {lab.Square}
    assert repr(lab.Position.start(size=4)) == "Position.parse('-----OX--XO----- X')"


def test_perft_has_the_published_counts(lab):
    level = [lab.Position.start()]
    for count in (4, 12, 56, 244, 1396):
        level = [position.after(move) for position in level for move in position.legal_moves()]
        assert len(level) == count


def test_a_move_is_any_pair_of_numbers(lab):
    start = lab.Position.start()
    for move in (lab.Square(2, 3), (2, 3), [2, 3], np.array([2, 3]), (np.int8(2), np.uint64(3)), (2.0, 3.0)):
        assert start.flips(move=move) == [(3, 3)]
        assert start.after(move=move).at(square=move) is lab.Side.BLACK


@pytest.mark.parametrize("square", [(0, 0), (3, 3), (-1, 3), (2, 8), (2, 19), (258, 3), (2**70, 0)])
def test_an_illegal_move_flips_nothing_and_is_refused(lab, square):
    start = lab.Position.start()
    assert start.flips(square) == []
    assert start.at(square) is (lab.Side.WHITE if square == (3, 3) else None)
    with pytest.raises(ValueError, match=f"^r{square[0]}c{square[1]} is not a legal move in {start}$"):
        start.after(square)


@pytest.mark.parametrize(
    ("move", "error"), [(19, TypeError), (None, TypeError), ("d3", TypeError), ((1, 2, 3), ValueError)]
)
def test_what_is_no_square_is_refused(lab, move, error):
    with pytest.raises(error):
        lab.Position.start().after(move)


@pytest.mark.parametrize("size", [0, 7, 18, -4, 2**70])
def test_a_wrong_size_is_refused(lab, size):
    with pytest.raises(ValueError, match=f"a board size is 4, 6, 8, 10, 12, 14 or 16, not {size}"):
        lab.Position.start(size)


def test_board_strings(lab):
    for text in ("----\n-ox-\n-xo-\n---- x", "....  .WB. _*O_ ....B"):
        assert lab.Position.parse(text) == lab.Position.start(4)
    for text in ("", "-" * 16, "-" * 17, "-" * 25 + "X", "0" * 16 + "X"):
        with pytest.raises(ValueError, match="is not a board string"):
            lab.Position.parse(text)


def test_passes_and_the_end(lab):
    position = lab.Position.parse(MUST_PASS)
    assert (position.legal_moves(), position.is_over()) == ([], False)
    end = position.passed().after((0, 2))
    assert (end.is_over(), end.margin(lab.Side.WHITE), end.count(side=0)) == (True, 3, 0)


def test_a_position_is_a_value(lab):
    start, same = lab.Position.start(), lab.Position.start().passed().passed()
    assert {start: 1}[same] == 1
    assert start not in (start.passed(), lab.Position.start(6), str(start), None)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps({start.passed(): start}, protocol)) == {start.passed(): start}
    assert copy.copy(start) == copy.deepcopy(start) == start
    with pytest.raises(AttributeError):
        start.size = 6


def test_a_turn_repeats_with_its_seed(lab):
    turns = [lab.Turn(lab.Position.start(), seed) for seed in (1, 1, *range(2, 20))]
    choices = [turn.best_by(lambda move: 0) for turn in turns]
    assert choices[0] == choices[1]
    assert set(choices) == set(turns[0].legal_moves)


def everything(position):
    sides = [(position.discs(side), position.count(side)) for side in (0, 1)]
    flips = [position.flips(move) for move in position.legal_moves()]
    numbers = (position.margin(position.to_move), position.empties(), position.mobility())
    return str(position), position.legal_moves(), position.is_over(), sides, flips, numbers


@pytest.mark.parametrize("size", SIZES)
def test_both_agree_through_a_game(pure, size):
    rng, slow, fast = random.Random(size), pure.Position.start(size), reversi_lab.Position.start(size)
    while not slow.is_over():
        move = rng.choice(slow.legal_moves() or [None])
        slow, fast = (position.after(move) if move else position.passed() for position in (slow, fast))
        assert everything(slow) == everything(fast)


def test_the_package_has_every_name_and_method(pure):
    assert set(pure.__all__) <= set(reversi_lab.__all__)
    assert all(getattr(reversi_lab, name) for name in reversi_lab.__all__)
    assert inspect.ismethoddescriptor(reversi_lab.Position.after), "it is not the native class"
    for name, method in inspect.getmembers(pure.Position, inspect.isfunction):
        if not name.startswith("_"):
            native = getattr(reversi_lab.Position, name)
            assert list(inspect.signature(native).parameters) == list(inspect.signature(method).parameters)


def test_a_pickle_opens_with_and_without_the_package(root):
    start = reversi_lab.Position.start(16).after((6, 7))
    book = {start: reversi_lab.Move(start.to_move, start.legal_moves()[0])}
    code = "import pickle, sys; book = pickle.load(sys.stdin.buffer); assert next(iter(book))._moves()\n"
    code += "pickle.dump(book, sys.stdout.buffer)"
    folder = root / "crates/host/python"
    stored = subprocess.check_output([sys.executable, "-Bc", code], input=pickle.dumps(book), cwd=folder)
    assert pickle.loads(stored) == book
