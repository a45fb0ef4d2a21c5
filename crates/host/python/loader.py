"""Loads our modules and the agent's, in a worker and in each process that the agent starts with `multiprocessing`."""

from __future__ import annotations

import gc
import importlib
import importlib.machinery
import os
import sys
import types
from collections.abc import Callable
from typing import Any

AGENT = "__agent__"
# Installed code and the system's files are no part of an agent.
SYSTEM = (os.path.dirname(os.__file__) + os.sep, "/dev/", "/etc/", "/proc/", "/sys/", "/usr/lib/", "/usr/share/")


def is_installed(path: str) -> bool:
    return path.startswith(SYSTEM) or "site-packages" in path or "dist-packages" in path


class ChildSetup(str):
    """The agent's file, as `sys.argv[0]`. Where `multiprocessing` spawns a process it pickles `sys.argv` for it before
    anything else, and this unpickles by installing there what the agent needs."""

    def __reduce__(self) -> tuple[Any, ...]:
        code = "exec(__import__('os').environ['REVERSI_LOADER'], globals()) or AgentLoader(file).argument"
        return eval, (code, {"file": str(self), "__name__": __name__})


class AgentLoader:
    """Makes `reversi_lab`, `mastermind_lab` and the agent importable."""

    def __init__(self, file: str) -> None:
        sys.path[:] = filter(None, sys.path)
        # The package takes all but its native Position from our module, so the two need not be of one version.
        package = importlib.machinery.PathFinder.find_spec("reversi_lab")
        has_package = package and package.has_location and package.submodule_search_locations
        names = {"REVERSI": "reversi_lab._agents" if has_package else "reversi_lab", "MASTERMIND": "mastermind_lab"}
        for game, name in names.items():
            module = sys.modules[name] = types.ModuleType(name)
            exec(compile(os.environ[f"{game}_MODULE"], f"<{name}>", "exec"), vars(module))
        vars(importlib.import_module("reversi_lab"))["__all__"] = sys.modules[names["REVERSI"]].__all__
        self.file, self.argument = file, ChildSetup(file)
        self.code: types.CodeType | None = None
        self.others = set(sys.modules)
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader) if name == AGENT else None

    def create_module(self, _: object) -> None:
        """Python makes the usual kind."""

    def exec_module(self, module: types.ModuleType) -> None:
        if self.code is None:
            with open(self.file, "rb") as source:
                self.code = compile(source.read(), self.file, "exec", dont_inherit=True)
        module.__file__ = self.file
        exec(self.code, vars(module))

    def load(self) -> dict[str, Any]:
        """Runs the agent's file from its top, and returns its names. Its own modules forget all that they knew."""
        if AGENT in sys.modules:
            self.forget()
        else:
            # What is loaded by now stays for good, and need not be searched for garbage.
            gc.freeze()
        module = sys.modules[AGENT] = types.ModuleType(AGENT)
        self.exec_module(module)
        return vars(module)

    def forget(self) -> None:
        packages: dict[str, dict[str, str | None]] = {}
        for name in set(sys.modules) - self.others:
            packages.setdefault(name.partition(".")[0], {})[name] = getattr(sys.modules[name], "__file__", None)
        for name, modules in packages.items():
            files = [file for file in modules.values() if isinstance(file, str)]
            # A compiled module cannot be loaded twice.
            if name == AGENT or (files and all(file.endswith(".py") and not is_installed(file) for file in files)):
                for module in modules:
                    del sys.modules[module]
            else:
                self.others.update(modules)
        # Functions and their module hold each other, so a large model would stay in memory until a collection.
        gc.collect()


def watch_files(tell: Callable[[str, bool], None]) -> None:
    """Calls `tell` once for each file that is opened, with whether it is written before it is read."""
    is_output: dict[str, bool] = {}
    absent: set[str] = set()

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, writes = arguments[0], bool(arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL))
        elif event == "os.rename":
            name, writes = arguments[1], True
        elif event in ("sqlite3.connect", "ctypes.dlopen"):
            name, writes = arguments[0], False
        else:
            return
        if not isinstance(name, (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(name))
        folder, file = os.path.split(path)
        if os.path.basename(folder) == "__pycache__":
            # Python reads a module's cache in place of its source.
            path, writes = os.path.join(os.path.dirname(folder), file.partition(".")[0] + ".py"), False
        # A file that it has looked for in vain and then makes, such as a cache, is its output too.
        if (path in is_output and not (writes and path in absent)) or is_installed(path):
            return
        is_output[path] = writes
        (absent.discard if writes or os.path.exists(path) else absent.add)(path)
        tell(path, writes)

    sys.addaudithook(hear)
