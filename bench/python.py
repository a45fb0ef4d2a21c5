"""The Python package against pgx, mctx, rust-reversi and OpenSpiel, and against the pure module.

    pip install ./python pgx mctx rust-reversi open-spiel
    python bench/python.py [batch] [search] [loop] [scaffold] [memory] [rules] [example]

It measures the installed package, on one core, in processor time. A peer that is not installed is skipped.
"""

import importlib
import os
import random
import resource
import sys
import tempfile
import time
import types
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from harness import ROOT, Command, spread

ROUNDS = int(os.environ.get("ROUNDS", 5))
GAMES, STEPS = 4096, 120


def module(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        print(f"skipped: install {name} to compare with it")
        return None


def load(name: str, path: str, lab: types.ModuleType) -> Any:
    """Runs a file of the repository as a module, in which `reversi_lab` means `lab`."""
    installed, sys.modules["reversi_lab"] = sys.modules["reversi_lab"], lab
    loaded = sys.modules[name] = types.ModuleType(name)
    exec((ROOT / path).read_text(), vars(loaded))
    sys.modules["reversi_lab"] = installed
    return loaded


def compare(unit: str, works: dict[str, Callable[[], int]]) -> None:
    """Each work returns how many units it did. The first round warms up, and compiles what is jitted."""
    rates: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS + 1):
        for name, work in works.items():
            start = time.process_time()
            rates[name].append(work() / (time.process_time() - start))
    ours = next(iter(rates.values()))[1:]
    for name, (_, *values) in rates.items():
        ratios = [a / b for a, b in zip(ours, values, strict=True)]
        print(f"{name}: {spread(values)} {unit} a second; ours over it {spread(ratios)}")


def batch(rl: Any) -> None:
    """Each side replays random actions that were drawn beforehand, with restarts."""
    np, recorder, script = module("numpy"), rl.Batch(GAMES), []
    for _ in range(STEPS):
        script.append(recorder.random_actions())
        recorder.step(script[-1])

    def ours() -> int:
        games = rl.Batch(GAMES)
        for actions in script:
            games.step(actions)
            _ = games.observation, games.legal
        return GAMES * STEPS

    def only_arrays() -> int:
        for _ in script:
            _ = np.ones((GAMES, 2, 8, 8), np.uint8), np.ones((GAMES, 64), bool)
        return GAMES * STEPS

    works = {"Batch.step": ours, "only filling new arrays": only_arrays}
    if pgx := module("pgx"):
        works["pgx"] = pgx_steps(pgx.make("othello"), module("jax"))
    compare("steps", works)


def pgx_steps(env: Any, jax: Any) -> Callable[[], int]:
    """One game's length of steps, so that pgx is not charged for starting games again."""
    step, key = jax.jit(jax.vmap(env.step)), jax.random.key(0)
    start = state = jax.jit(jax.vmap(env.init))(jax.random.split(key, GAMES))
    script = []
    for drawn in jax.random.split(key, 60):
        script.append(jax.random.categorical(drawn, jax.numpy.log(state.legal_action_mask)))
        state = step(state, script[-1])

    def work() -> int:
        state = start
        for actions in script:
            state = step(state, actions)
        jax.block_until_ready(state)
        return GAMES * len(script)

    return work


def search(rl: Any, games: int = 256, simulations: int = 64) -> None:
    """PUCT from 20 random moves into each game, with even priors and values of 0."""
    np, roots = module("numpy"), rl.Batch(games)
    for _ in range(20):
        roots.step(roots.random_actions())
    answer = np.ones((games, 64), np.float32), np.zeros(games, np.float32)

    def ours(searches: int = 50) -> int:
        for _ in range(searches):
            rl.search(roots, lambda _observation, _legal: answer, simulations)
        return searches * games * simulations

    works: dict[str, Callable[[], int]] = {"search": ours}
    if (pgx := module("pgx")) and (mctx := module("mctx")):
        works["pgx with mctx"] = mctx_search(pgx.make("othello"), mctx, module("jax"), games, simulations)
    compare("simulations", works)


def mctx_search(env: Any, mctx: Any, jax: Any, games: int, simulations: int) -> Callable[[], int]:
    """MuZero's search with the rules for a model, which is AlphaZero's."""
    where, zeros, key = jax.numpy.where, jax.numpy.zeros(games), jax.random.key(0)
    step, roots = jax.jit(jax.vmap(env.step)), jax.vmap(env.init)(jax.random.split(key, games))
    for drawn in jax.random.split(key, 20):
        roots = step(roots, jax.random.categorical(drawn, jax.numpy.log(roots.legal_action_mask)))

    def expand(_weights: None, _key: Any, action: Any, state: Any) -> Any:
        after = step(state, action)
        reward = after.rewards[jax.numpy.arange(games), state.current_player]
        discount, logits = where(after.terminated, 0.0, -1.0), where(after.legal_action_mask, 0.0, -1e9)
        return mctx.RecurrentFnOutput(reward=reward, discount=discount, prior_logits=logits, value=zeros), after

    def visits(state: Any) -> Any:
        root = mctx.RootFnOutput(prior_logits=where(state.legal_action_mask, 0.0, -1e9), value=zeros, embedding=state)
        return mctx.muzero_policy(None, key, root, expand, simulations, ~state.legal_action_mask).action_weights

    compiled = jax.jit(visits)
    return lambda: len(jax.block_until_ready(compiled(roots))) * simulations


def loop(rl: Any) -> None:
    def ours(games: int = 5000) -> int:
        for _ in range(games):
            position, passes = rl.Position.start(), 0
            while passes < 2:
                if moves := position.legal_moves():
                    position, passes = position.after(random.choice(moves)), 0
                else:
                    position, passes = position.passed(), passes + 1
        return games

    def theirs(games: int = 5000) -> int:
        for _ in range(games):
            board = peer.Board()
            while True:
                if moves := board.get_legal_moves_vec():
                    board.do_move(random.choice(moves))
                elif board.is_game_over():
                    break
                else:
                    board.do_pass()
        return games

    peer = module("rust_reversi")
    compare("games", {"Position": ours} | ({"rust-reversi": theirs} if peer else {}))


def scaffold(rl: Any) -> None:
    """A new Python plugin's `choose` at depth 3, on the positions of one game."""
    boards = [str(each) for each in rl.tournament(["random", "greedy-flip"], games=2, seed=1).games[0].positions]

    def search(lab: Any) -> Callable[[], int]:
        choose = load("scaffold", "crates/host/templates/python/agent.py", lab).choose
        return lambda: len([choose(lab.Turn(lab.Position.parse(board)), 3) for board in boards])

    pure = load("pure", "crates/host/python/reversi_lab.py", rl)
    compare("moves", {"with the package": search(rl), "without": search(pure)})


def memory(rl: Any) -> None:
    """Ten million calls of `step` on a small batch, and then a hundred million moves in a large one."""
    for games, steps in ((1, 10**7), (GAMES, 10**8 // GAMES)):
        many, peaks = rl.Batch(games), []
        for _ in range(10):
            for _ in range(steps // 10):
                _ = many.observation, many.legal, many.step(many.random_actions())
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        print(f"{games} games, {steps} steps: peak {peaks[0]:.1f} MB after a tenth, {peaks[-1]:.1f} MB at the end")


def rules(rl: Any) -> None:
    """Plays the same moves in a batch and in OpenSpiel, which has an action 64 to pass."""
    if not (pyspiel := module("pyspiel")):
        return
    np, othello, ours, ended = module("numpy"), pyspiel.load_game("othello"), rl.Batch(500), 0
    states = [othello.new_initial_state() for _ in range(len(ours))]
    for _ in range(STEPS):
        observation, legal, movers, actions = ours.observation, ours.legal, ours.to_move, ours.random_actions()
        reward, done = ours.step(actions)
        for game, state in enumerate(states):
            assert state.current_player() == movers[game]
            assert state.legal_actions() == np.flatnonzero(legal[game]).tolist()
            assert state.observation_tensor()[64:] == observation[game].ravel().tolist()
            state.apply_action(actions[game])
            assert (state.is_terminal(), state.returns()[movers[game]]) == (done[game], reward[game])
            if state.is_terminal():
                states[game], ended = othello.new_initial_state(), ended + 1
            elif state.legal_actions() == [64]:
                state.apply_action(64)
    print(f"OpenSpiel agrees on {len(ours) * STEPS} moves, and on the ends of {ended} games")


def example(rl: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run = Command([sys.executable, ROOT / "python/examples/alphazero.py"], Path(folder)).run()
    print(f"{run.output}{run.cpu:.0f} s of processor time")


def main(wanted: Sequence[str]) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    parts = {part.__name__: part for part in (batch, search, loop, scaffold, memory, rules, example)}
    for name in wanted or parts:
        print(f"== {name}", flush=True)
        parts[name](importlib.import_module("reversi_lab"))


if __name__ == "__main__":
    main(sys.argv[1:])
