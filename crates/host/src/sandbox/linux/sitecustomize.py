"""Makes `multiprocessing` work in the sandbox. Python runs this file as it starts.

Locks and shared values would live in /dev/shm, where every other process could reach them. Here they live in the
scratch folder.
"""

import contextlib
import os
import sys

PTRACE_ATTACH, PTRACE_DETACH = 16, 17


def adapt() -> None:
    import ctypes
    import mmap
    import tempfile
    from multiprocessing import context, heap
    from typing import Any

    native: Any = __import__("_multiprocessing")
    libc, send_signal = ctypes.CDLL(None), os.kill

    def path_of(name: str) -> str:
        return os.path.join(tempfile.gettempdir(), name.lstrip("/"))

    class SemLock(native.SemLock):  # type: ignore[misc]
        """A semaphore in a mapped file. Given no name, the class's own `_rebuild` takes any address."""

        name = None

        def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
            with open(path_of(name), "xb") as file:
                file.truncate(mmap.PAGESIZE)
            lock = cls._rebuild(0, kind, maxvalue, name)
            libc.sem_init(ctypes.c_void_p(lock.handle), 1, value)
            if unlink:
                os.unlink(path_of(name))
                lock.name = None
            return lock

        @classmethod
        def _rebuild(cls, handle: int, kind: int, maxvalue: int, name: str) -> Any:
            with open(path_of(name), "r+b") as file:
                memory = ctypes.c_char.from_buffer(mmap.mmap(file.fileno(), 0))
            lock = super()._rebuild(ctypes.addressof(memory), kind, maxvalue, None)
            lock.name, lock.memory = name, memory
            return lock

    def kill(process: int, signal: int) -> None:
        """Before Linux 6.12 the sandbox lets no signal out of a process, so a pool could not end its workers.

        A debugger can hand one over, and every version of Landlock keeps debuggers inside the sandbox.
        """
        try:
            send_signal(process, signal)
        except PermissionError:
            # This raises unless the process is a child.
            state = os.waitid(os.P_PID, process, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if state is None and libc.ptrace(PTRACE_ATTACH, process, None, None) == 0:
                os.waitid(os.P_PID, process, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                libc.ptrace(PTRACE_DETACH, process, None, ctypes.c_void_p(signal))

    native.SemLock, native.sem_unlink = SemLock, lambda name: os.unlink(path_of(name))
    vars(os)["kill"] = kill
    heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    # A fork server listens on a socket.
    default: Any = context._default_context
    if default._default_context.get_start_method() == "forkserver":
        default._default_context = default.get_context("spawn")


class AfterImport:
    """Calls `adapt` when `multiprocessing` has been imported, so that other programs pay nothing."""

    def find_spec(self, name: str, *_: object) -> object:
        if name != "multiprocessing":
            return None
        from importlib.util import find_spec
        from typing import Any

        sys.meta_path.remove(self)  # type: ignore[arg-type]
        spec: Any = find_spec(name)
        run = spec.loader.exec_module

        def run_and_adapt(module: object) -> None:
            run(module)
            adapt()

        spec.loader.exec_module = run_and_adapt
        return spec


sys.meta_path.insert(0, AfterImport())  # type: ignore[arg-type]

# This file hides the installation's own of the same name, which some need to find their packages.
with contextlib.suppress(ValueError):
    sys.path.remove(os.path.dirname(__file__))
this = sys.modules.pop(__name__)
with contextlib.suppress(ImportError):
    __import__(__name__)
sys.modules.setdefault(__name__, this)
