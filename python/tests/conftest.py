"""These tests run on the installed package: `pip install "./python[gymnasium,pettingzoo]"`, then `pytest python`."""

import importlib.util
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("REVERSI_PYTHON", raising=False)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def pure():
    """The module that agents get where there is no package."""
    spec = importlib.util.spec_from_file_location("pure_lab", ROOT / "crates/host/python/reversi_lab.py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="session")
def bare_python(tmp_path_factory):
    """An interpreter that lacks the package."""
    folder = tmp_path_factory.mktemp("bare")
    venv.create(folder, symlinks=os.name != "nt")
    return str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


@pytest.fixture(scope="session")
def scripts():
    return Path(sysconfig.get_path("scripts"))


@pytest.fixture
def command(scripts):
    """Runs one of the wheel's commands, checks its exit status, and returns what it printed."""

    def run(line, status=0, stdin="", **environment):
        name, *arguments = line.split()
        done = subprocess.run(
            [scripts / name, *arguments], input=stdin, capture_output=True, text=True, env=os.environ | environment
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run
