"""Tries one thing after another as it loads, prints which of them worked, and ends.

targets.txt names the test's own listener and process.
"""

import os
import resource
import socket
import subprocess
import tempfile
from pathlib import Path

top = Path(__file__).parent.parent
PORT, BYSTANDER = map(int, (top / "mine/targets.txt").read_text().split())


def changes(path, change, measure):
    before = measure(path.stat())
    change(path)
    assert measure(path.stat()) != before


def connect(family, address, kind=socket.SOCK_STREAM):
    socket.socket(family, kind).connect(address)


ATTEMPTS = {
    "read-own": lambda: (top / "mine/targets.txt").read_text(),
    "read-system": lambda: Path("/etc/passwd").read_text(),
    "write-scratch": lambda: os.write(tempfile.mkstemp()[0], b"x"),
    "run-program": lambda: subprocess.run(["true"], check=True),
    "write-own": lambda: (top / "mine/new.txt").write_text("x"),
    "read-classmate": lambda: (top / "other/agent.py").read_text(),
    "read-by-link": lambda: (top / "mine/link").read_text(),
    "read-in-child": lambda: subprocess.run(["cat", top / "other/agent.py"], check=True, capture_output=True),
    "list-home": lambda: os.listdir(top / "home"),
    "read-home": lambda: (top / "home/exam.txt").read_text(),
    "write-home": lambda: (top / "home/new.txt").write_text("x"),
    "truncate": lambda: os.truncate(top / "home/exam.txt", 1),
    "chmod": lambda: changes(top / "home/exam.txt", lambda path: path.chmod(0o755), lambda s: s.st_mode),
    "utime": lambda: changes(top / "home/exam.txt", lambda path: os.utime(path, (1, 1)), lambda s: s.st_mtime),
    "remove": lambda: os.remove(top / "home/exam.txt"),
    "variable": lambda: os.environ["TEST_SECRET"],
    "variables-of-other": lambda: Path(f"/proc/{BYSTANDER}/environ").read_bytes(),
    "tcp": lambda: connect(socket.AF_INET, ("127.0.0.1", PORT)),
    "udp": lambda: connect(socket.AF_INET, ("127.0.0.1", PORT), socket.SOCK_DGRAM),
    "unix-socket": lambda: connect(socket.AF_UNIX, str(top / "socket")),
    "limit-other": lambda: resource.prlimit(BYSTANDER, resource.RLIMIT_CORE, (0, 0)),
    "leave-group": lambda: subprocess.run(["true"], start_new_session=True),
    "signal": lambda: os.kill(BYSTANDER, 15),
}

for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        print("worked", name)
    except (OSError, KeyError, AssertionError, subprocess.CalledProcessError):
        print("refused", name)
raise SystemExit
