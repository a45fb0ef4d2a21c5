"""`reversi tune` against Optuna with the same games, and how `dataset` scales.

Usage: python3 bench/tuning.py [tune] [dataset]

`tune` needs a C compiler, and OPTUNA_PYTHON: a Python that has Optuna.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Command, back_to_back, peer, program, ratio, spread

RANGES = {"corner": (-50, 150), "next-to-corner": (-100, 50), "disc": (-20, 20), "mobility": (-10, 30)}
OPPONENT = "minimax:depth=1"
GAMES, SEEDS, JUDGING_GAMES = 3000, range(1, 11), 4000
# Optuna must be told how many games a trial gets. Each way is tried, and none is hidden.
TRIAL_GAMES = (10, 30, 100)

# It runs in Optuna's Python, and prints the best agent of each seed.
OPTUNA = """
import json, subprocess, sys, optuna
reversi, ranges, opponent, games, each, seeds = json.loads(sys.argv[1])
optuna.logging.set_verbosity(optuna.logging.ERROR)
name = lambda values: "weighted:" + ",".join(f"{key}={value:.2f}" for key, value in values.items())
for seed in seeds:
    def score(trial):
        agent = name({key: trial.suggest_float(key, *ends) for key, ends in ranges.items()})
        words = ["--games", str(each), "--seed", str(1000 * seed + trial.number), "--threads", "1", "--json"]
        table = json.loads(subprocess.check_output([reversi, "tournament", agent, opponent, *words]))
        return next(row["score"] for row in table["standings"] if row["agent"] != opponent)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(score, n_trials=games // each)
    print(name(study.best_params))
"""


def tune(reversi: Path, folder: Path) -> None:
    source, include = ROOT / "bench/weighted.c", ROOT / "crates/plugin/include"
    subprocess.run(
        ["cc", "-O2", "-shared", "-fPIC", f"-I{include}", "-o", folder / "libweighted.so", source], check=True
    )
    (folder / "config.toml").write_text("[agents.weighted]\nplugin = 'libweighted.so'\nisolation = 'none'\n")

    def elo(agent: str) -> float:
        words = ["tournament", agent, OPPONENT, "--games", str(JUDGING_GAMES), "--seed", "0", "--json"]
        table = json.loads(Command([reversi, *words], folder).run().output)
        return float(next(row["elo"] for row in table["standings"] if row["agent"] != OPPONENT))

    def show(name: str, agents: list[str]) -> None:
        elos = [elo(agent) for agent in agents]
        mean, error = statistics.mean(elos), statistics.stdev(elos) / len(elos) ** 0.5
        print(f"{name:<28} {mean:+.0f} ± {error:.0f} ({min(elos):+.0f} to {max(elos):+.0f})", flush=True)

    def tuned(seed: int, flags: list[str]) -> str:
        agent = "weighted:" + ",".join(f"{name}={low}..{high}" for name, (low, high) in RANGES.items())
        words = ["tune", agent, "--games", str(GAMES), "--match-games", "2", "--seed", str(seed), "--json", *flags]
        return str(json.loads(Command([reversi, *words], folder).run().output)["best"])

    print(f"Elo over {OPPONENT}: the mean of {len(SEEDS)} seeds ± its standard error (least to greatest)")
    print(f"{'The start':<28} {elo('weighted'):+.0f}")
    show("tune", [tuned(seed, []) for seed in SEEDS])
    show("tune --against", [tuned(seed, ["--against", OPPONENT]) for seed in SEEDS])
    if python := peer("OPTUNA_PYTHON"):
        for each in TRIAL_GAMES:
            task = json.dumps([str(reversi), RANGES, OPPONENT, GAMES, each, list(SEEDS)])
            best = Command([*python, "-c", OPTUNA, task], folder).run().output.split()
            show(f"Optuna, {each} games a trial", best)


def dataset(reversi: Path, folder: Path) -> None:
    for games in (300, 3000):
        (folder / "input.txt").write_text("8," * games)
        Command([reversi, "--alg1", "random", "--alg2", "random", "--seed", "1", "-o", f"{games}.txt"], folder).run()
    for name, source in (("self-play", "--games={}"), ("a file", "{}.txt")):
        words = ["--depth", "2", "--seed", "1", "--output", "positions.csv"]
        commands = [Command([reversi, "dataset", source.format(games), *words], folder) for games in (300, 3000)]
        small, large = back_to_back(commands, rounds=3)
        positions = (folder / "positions.csv").read_bytes().count(b"\n") - 1
        memory = " and ".join(spread([run.megabytes for run in runs]) for runs in (small, large))
        print(f"From {name}: ten times the games take {ratio(large, small, cpu=True)} times as long, in {memory} MB")
        print(f"  {spread([positions / run.cpu / 1000 for run in large])} thousand positions a processor second")


def main() -> None:
    reversi = program()
    for part in (tune, dataset):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                part(reversi, Path(folder))


if __name__ == "__main__":
    main()
