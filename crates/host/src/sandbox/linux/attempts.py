"""Tries one thing after another, and prints which of them worked.

The arguments are the test's own folder, listener, process and key for System V.
"""

import ctypes
import fcntl
import multiprocessing
import os
import resource
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

top = Path(sys.argv[1])
PORT, BYSTANDER, KEY = map(int, sys.argv[2:])
EXAM, OWN = top / "home/exam.txt", top / "mine/own.txt"
GET_FLAGS, SET_FLAGS, NO_DUMP = 0x80086601, 0x40086602, 0x40
libc = ctypes.CDLL(None)


def changes(change: Callable[[], object], measure: Callable[[os.stat_result], object]) -> None:
    before = measure(EXAM.stat())
    change()
    assert measure(EXAM.stat()) != before


def connect(family: int, address: Any, kind: int = socket.SOCK_STREAM) -> None:
    socket.socket(family, kind).connect(address)


def set_attribute() -> None:
    with OWN.open() as file:
        (flags,) = struct.unpack("l", fcntl.ioctl(file, GET_FLAGS, bytes(8)))
        fcntl.ioctl(file, SET_FLAGS, struct.pack("l", flags | NO_DUMP))


def share_system_v_memory() -> None:
    memory = libc.shmget(KEY, 4096, 0o3600)
    assert memory >= 0
    libc.shmctl(memory, 0, None)


def share_posix_memory() -> None:
    with tempfile.NamedTemporaryFile(dir="/dev/shm"):
        pass


def signal_itself() -> None:
    signal.signal(signal.SIGUSR1, lambda *_: None)
    signal.raise_signal(signal.SIGUSR1)
    os.kill(os.getpid(), signal.SIGUSR1)


def count(value: Any) -> None:
    with value.get_lock():
        value.value += 1


def use_processes(method: str) -> None:
    context: Any = multiprocessing.get_context(method)
    value = context.Value("i", 1)
    child = context.Process(target=count, args=[value])
    child.start()
    child.join()
    with context.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, value.value]


def compile_and_run() -> None:
    program = Path(tempfile.mkdtemp(dir=os.environ["TMPDIR"]), "a program")
    subprocess.run(["cc", "-x", "c", "-", "-o", program], input=b"int main(void) { return 0; }", check=True)
    subprocess.run([program], check=True)


ATTEMPTS: dict[str, Callable[[], object]] = {
    "may-read-own": OWN.read_text,
    "may-read-system": Path("/etc/passwd").read_text,
    "may-write-scratch": lambda: os.write(tempfile.mkstemp()[0], b"x"),
    "may-compile-and-run": compile_and_run,
    "may-pair-streams": socket.socketpair,
    "may-signal-itself": signal_itself,
    "may-fork-a-pool": lambda: use_processes("fork"),
    "may-spawn-a-pool": lambda: use_processes("spawn"),
    "write-own": lambda: (top / "mine/new.txt").write_text("x"),
    "read-home": EXAM.read_text,
    "read-by-link": (top / "mine/link").read_text,
    "read-in-child": lambda: subprocess.run(["cat", EXAM], check=True, capture_output=True),
    "list-home": lambda: os.listdir(top / "home"),
    "write-home": lambda: (top / "home/new.txt").write_text("x"),
    "truncate": lambda: os.truncate(EXAM, 1),
    "chmod": lambda: changes(lambda: EXAM.chmod(0o755), lambda status: status.st_mode),
    "utime": lambda: changes(lambda: os.utime(EXAM, (1, 1)), lambda status: status.st_mtime),
    "attribute": set_attribute,
    "remove": EXAM.unlink,
    "closed-folder": lambda: os.mkdir(Path(os.environ["TMPDIR"], "closed"), 0o500),
    "variables-of-other": Path(f"/proc/{BYSTANDER}/environ").read_bytes,
    "tcp": lambda: connect(socket.AF_INET, ("127.0.0.1", PORT)),
    "udp": lambda: connect(socket.AF_INET, ("127.0.0.1", PORT), socket.SOCK_DGRAM),
    "unix-socket": lambda: connect(socket.AF_UNIX, str(top / "stream")),
    "datagram-pair": lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", str(top / "datagrams")),
    "system-v-memory": share_system_v_memory,
    "posix-memory": share_posix_memory,
    "limit-other": lambda: resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0)),
    "leave-group": lambda: subprocess.run(["true"], start_new_session=True),
    "signal-by-pipe": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, BYSTANDER),
    "signal-by-descriptor": lambda: signal.pidfd_send_signal(os.pidfd_open(BYSTANDER), 0),
    "signal": lambda: os.kill(BYSTANDER, signal.SIGTERM),
}

if __name__ == "__main__":
    for name, attempt in ATTEMPTS.items():
        try:
            attempt()
            print("worked", name)
        except (OSError, AssertionError, subprocess.CalledProcessError) as error:
            print("refused", name, repr(error))
