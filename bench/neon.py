"""Estimates the cycles of the NEON and portable kernels on an Apple processor, without one.

QEMU lists the instructions that a kernel really runs in a random game, and llvm-mca schedules them on its model of the
Apple M1. That model never misses a cache or mispredicts a branch.

    python3 bench/neon.py [RUSTC_FLAG...]

It needs Rust's aarch64-unknown-linux-gnu target, and Debian's gcc-aarch64-linux-gnu, qemu-user and llvm-19.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT


def output(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, text=True, check=True, stdout=subprocess.PIPE).stdout


def build(folder: Path) -> Path:
    rustc = ["rustc", "-O", "--edition=2024", "--target=aarch64-unknown-linux-gnu", f"--out-dir={folder}"]
    rustc += ["-Ctarget-cpu=apple-m1", "-Crelocation-model=static", "-Clinker=aarch64-linux-gnu-gcc", *sys.argv[1:]]
    output(*rustc, "--crate-type=lib", "--crate-name=reversi_engine", ROOT / "engine/src/lib.rs")
    output(*rustc, "--extern=reversi_engine", f"-L{folder}", ROOT / "bench/neon.rs")
    return folder / "neon"


def cycles(program: Path, *arguments: str) -> float:
    """The cycles between the program's two marks, over the count that it prints."""
    listing = output("llvm-objdump-19", "-d", "--no-show-raw-insn", program)
    # A jump's target is an address in the listing, and any label does for llvm-mca.
    listing = re.sub(r"0x\w+ <.*", "label", listing)
    code = {int(address, 16): text for address, text in re.findall(r"(?m)^ +(\w+): +\t(.*)", listing)}
    mark = int(re.findall(r"(\w+) <trace_mark>:", listing)[0], 16)
    log = program.with_suffix(".log")
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-singlestep", "-d", "exec,nochain"]
    count = int(output(*qemu, "-dfilter", f"{min(code):#x}..{max(code):#x}", "-D", log, program, *arguments))
    trace = [int(address, 16) for address in re.findall(r"\[\w+/(\w+)/", log.read_text())]
    first, last = (index for index, address in enumerate(trace) if address == mark)
    source = "\n".join(code[address] for address in trace[first:last])
    flags = ["-mtriple=aarch64", "-mcpu=apple-m1", "-iterations=1", "-call-latency=1"]
    report = output("llvm-mca-19", *flags, "-all-views=false", "-summary-view", given=source)
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / count


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = build(Path(folder))
        for size in ["8", "16"]:
            for work in ["moves", "flips"]:
                portable, neon = (cycles(program, kernel, size, work) for kernel in ["portable", "neon"])
                print(f"{work} on {size}x{size}: portable {portable:.0f} cycles, NEON {neon:.0f}")


if __name__ == "__main__":
    main()
