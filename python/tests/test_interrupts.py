"""Each call here would take hours."""

import _thread
import os
import signal
import subprocess
import threading
from pathlib import Path

import pytest
import reversi_lab as rl

DEEP = "minimax:depth=40"


@pytest.fixture(autouse=True)
def listen_for_ctrl_c():
    """A shell's background job starts with the signal ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def forever(turn):
    while True:
        pass


def interrupt(call):
    timer = threading.Timer(0.2, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    timer.join()


@pytest.mark.parametrize(
    "call",
    [
        lambda: rl.solve(rl.Position.start()),
        lambda: rl.analyze("f5d6", depth=50),
        lambda: rl.dataset(games=10**6),
        lambda: rl.Batch(100).values(50),
        lambda: rl.Batch(100).actions(DEEP),
        lambda: rl.agent("./sleepy.py"),
        lambda: rl.tournament([DEEP, "random"]),
        lambda: rl.tournament([forever, "random"]),
        lambda: rl.tournament([lambda turn: turn.legal_moves[0], "random"], games=10**6),
    ],
)
def test_ctrl_c_ends_a_long_call(call):
    Path("sleepy.py").write_text("import time; time.sleep(10**5)")
    interrupt(call)


def test_an_agent_answers_again_after_ctrl_c():
    agent = rl.agent(DEEP)
    interrupt(lambda: agent(rl.Position.start()))
    assert agent(rl.Position.parse("XO-- ---- ---- ---- X")) == (0, 2)


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
@pytest.mark.parametrize("call", [rl.read_games, rl.report])
def test_ctrl_c_ends_the_reading_of_an_endless_file(call):
    os.mkfifo("games.txt")
    with subprocess.Popen(["sh", "-c", "exec yes f5d6c3 > games.txt"]) as writer:
        interrupt(lambda: call("games.txt"))
        # It ends only when nobody reads any more.
        assert writer.wait(60) != 0
    assert not Path("report/index.html").exists()


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_ctrl_c_ends_a_command_that_has_no_handler(scripts):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([scripts / "mastermind", "-u", "1234"], preexec_fn=as_in_a_terminal, **pipes) as game:
        print("1243", file=game.stdin, flush=True)
        assert game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == -signal.SIGINT
