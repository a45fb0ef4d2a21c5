"""The `reversi` and `mastermind` commands."""

import os
import signal
import sys

from ._native import run_command


def _run(name: str) -> None:
    # Python's handler would wait for the command to return. A command that tidies up installs its own.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["REVERSI_LAB_INTERPRETER"] = sys.executable
    sys.exit(run_command([name, *sys.argv[1:]]))


def reversi() -> None:
    _run("reversi")


def mastermind() -> None:
    _run("mastermind")
