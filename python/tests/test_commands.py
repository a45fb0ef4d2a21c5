"""The wheel's commands, in a folder outside the checkout."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import reversi_lab as rl


def test_the_main_job(command):
    command("reversi init")
    assert command("reversi") == ""
    command("reversi verify")
    assert command("reversi --version") == f"reversi {rl.__version__}\n"
    assert subprocess.check_output([sys.executable, "-m", "reversi_lab", "--version"]).startswith(b"reversi")
    assert "minimax" in command("reversi --alg1 minmax", status=2)


def test_mastermind(command):
    assert command("mastermind -u 1234", stdin="1243\n1234\n") == "2 2\nFOUND 2\n"


def test_a_python_plugin_plays_the_same_games_with_and_without_the_package(command, bare_python):
    command("reversi plugin new mine --lang python")
    Path("which.py").write_text("import reversi_lab as rl\nraise SystemExit(f'package: {hasattr(rl, \"solve\")}')")
    games = []
    for interpreter in ("", bare_python):
        said = command("reversi move which.py", status=1, REVERSI_PYTHON=interpreter)
        assert f"package: {not interpreter}" in said
        command("reversi --alg1 ./mine --alg2 random --sizes 4,6,8,10 --seed 1", REVERSI_PYTHON=interpreter)
        games.append(Path("results.txt").read_text())
    assert games[0] == games[1]


def test_a_plugin_gets_no_more_than_it_asks_for(command):
    source = "import sys\nsolve = (2, 3)\nfrom reversi_lab import *\n"
    Path("lean.py").write_text(source + "def choose(turn):\n    return 'numpy' in sys.modules or solve")
    assert command("reversi move lean.py").startswith("d3")


def test_a_compiled_plugin_has_a_worker(command, root):
    command("reversi plugin new mine --lang c")
    command("reversi plugin build mine")
    # A Python agent's folder has this file, which must not hide the package from the worker.
    shutil.copy(root / "crates/host/python/reversi_lab.py", ".")
    move = rl.agent("./mine")(rl.Position.start(), seed=1)
    assert f"({move})" in command("reversi move ./mine --seed 1")


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_a_slurm_job_runs_the_wheels_command(command):
    Path("sbatch").write_text('#!/bin/sh\nfor script; do :; done\nSLURM_ARRAY_TASK_ID=1 exec sh "$script"\n')
    Path("sbatch").chmod(0o755)
    path = f"{Path.cwd()}:{os.environ['PATH']}"
    command("reversi tournament random greedy-flip --games 4 --out cup --slurm 1", PATH=path)
    assert len(rl.read_games("cup")) == 4


def test_the_example_learns_and_plays_as_a_plugin(root):
    source = root / "python/examples/alphazero.py"
    assert len(source.read_text().splitlines()) < 100
    example = runpy.run_path(str(source))
    Path("learner").mkdir()
    np.savez("learner/weights.npz", *example["train"](150))
    Path("learner/agent.py").write_text(source.read_text())
    results = rl.tournament({"it": "./learner:simulations=8", "chance": "random"}, games=40, sizes=[6], seed=1)
    assert (results.standings[0]["agent"], results.standings[0]["forfeits"]) == ("it", 0)
    assert results.standings[0]["score"] > 0.7
