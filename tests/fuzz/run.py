"""Builds the fuzzer, runs targets side by side, and prints what each did. It needs Unix and a C++ compiler."""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SEEDS = [HERE / "seeds", ROOT / "crates/formats/tests/formats/cases"]
OWN_SEEDS = {
    "config": [ROOT / "config/config.toml"],
    "weights": [ROOT / "agents/expert/weights/4.bin"],
    "tournament": sorted((ROOT / "crates/arena/tests/arena/version-1").iterdir()),
}
FORMATS = ["results", "transcript", "pgn", "ggf", "sgf", "json", "wthor", "board"]
TARGETS = [*OWN_SEEDS, "input", *FORMATS, "worker", "gtp", "nboard"]
COVERAGE = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"]


def build() -> Path:
    """The fuzzer, with counters on every branch. Naming the platform keeps them out of build scripts."""
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    flags = ["-Cpasses=sancov-module", *(f"-Cllvm-args=-sanitizer-coverage-{flag}" for flag in COVERAGE)]
    environment = {**os.environ, "RUSTFLAGS": " ".join(flags), "CARGO_TARGET_DIR": str(HERE / "target")}
    subprocess.run(["cargo", "build", "--example", "fuzz", "--target", host], cwd=HERE, env=environment, check=True)
    return HERE / "target" / host / "debug/examples/fuzz"


def start(fuzzer: Path, target: str, seconds: int) -> subprocess.Popen[bytes]:
    """Starts one target on its own corpus, which grows from run to run."""
    corpus, findings = HERE / "corpus" / target, HERE / "findings"
    corpus.mkdir(parents=True, exist_ok=True)
    findings.mkdir(exist_ok=True)
    for seed in OWN_SEEDS.get(target, []):
        (corpus / seed.name).write_bytes(seed.read_bytes())
    flags = [f"-max_total_time={seconds}", "-max_len=4096", "-timeout=120", "-print_final_stats=1"]
    words = [fuzzer, f"--target={target}", *flags, f"-artifact_prefix={findings}/{target}-", corpus, *SEEDS]
    with (findings / f"{target}.log").open("wb") as log:
        return subprocess.Popen([str(word) for word in words], stderr=log)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; default all")
    parser.add_argument("--seconds", type=int, default=600, help="how long each runs; default 600")
    arguments = parser.parse_args()
    fuzzer = build()
    began = time.monotonic()
    children = {target: start(fuzzer, target, arguments.seconds) for target in arguments.targets or TARGETS}
    running = {child.pid: target for target, child in children.items()}
    failures = 0
    print("| Target | Seconds | Processor seconds | Executions | Result |\n|---|---|---|---|---|", flush=True)
    while running:
        pid, status, usage = os.wait4(-1, 0)
        target = running.pop(pid)
        log = (HERE / "findings" / f"{target}.log").read_text(errors="replace")
        runs = re.search(r"number_of_executed_units: (\d+)", log)
        result = f"see findings/{target}.log" if status else "nothing found"
        failures += status != 0
        times = f"{time.monotonic() - began:.0f} | {usage.ru_utime + usage.ru_stime:.0f}"
        print(f"| {target} | {times} | {runs[1] if runs else '?'} | {result} |", flush=True)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
