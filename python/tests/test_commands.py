"""The wheel's commands, in a folder outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import reversi_lab as rl


def test_the_main_job(command):
    command("reversi init")
    assert command("reversi") == ""
    command("reversi verify")
    assert command("reversi --version") == f"reversi {rl.__version__}\n"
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


def test_a_plugin_does_not_wait_for_numpy(command):
    Path("lean.py").write_text("import sys\ndef choose(turn):\n    return 'numpy' in sys.modules or (2, 3)")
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


def test_the_example_learns(root):
    example = shutil.copy(root / "python/examples/train.py", ".")
    assert len(Path(example).read_text().splitlines()) < 100
    code = "import train; train.train(600); "
    code += "print(train.rl.tournament([train.learner, 'corner-weighted'], games=20, seed=1).json['strongest'])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "learner\n"
