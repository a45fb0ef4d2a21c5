"""The built-in `mcts` against OpenSpiel's MCTSBot: simulations a second, and strength at equal simulations.

OPENSPIEL_PYTHON is a Python that has open-spiel. It runs this file again, as the bot. Arguments choose the parts:
speed, strength.
"""

import importlib
import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import Command, back_to_back, peer, program, spread

# Those of OpenSpiel's own example, which also proves wins and losses inside its tree.
EXPLORATION = 2.0
MOST_MEGABYTES = 1000


def bot(simulations: int) -> tuple[Any, Any]:
    """OpenSpiel's game, and its bot with one random playout a simulation."""
    spiel: Any = importlib.import_module("pyspiel")
    game, playouts = spiel.load_game("othello"), spiel.RandomRolloutEvaluator(1, 1)
    return game, spiel.MCTSBot(game, playouts, EXPLORATION, simulations, MOST_MEGABYTES, True, 1, False)


def time_bot(simulations: int) -> None:
    """Prints the processor seconds that the bot's first move takes."""
    game, player = bot(simulations)
    start = time.process_time()
    player.step(game.new_initial_state())
    print(time.process_time() - start)


def serve_bot(simulations: int) -> None:
    """Plays the bot through the few commands of GTP that a tournament needs."""
    game, player = bot(simulations)
    state = game.new_initial_state()
    for line in sys.stdin:
        command, *words = line.lower().split()
        answer = ""
        if command == "clear_board":
            state = game.new_initial_state()
        elif command in ("play", "genmove") and words[1:] != ["pass"]:
            if state.legal_actions() == [64]:
                state.apply_action(64)
            action = player.step(state) if command == "genmove" else 8 * int(words[1][1]) + ord(words[1][0]) - 105
            state.apply_action(action)
            answer = f"{chr(97 + action % 8)}{action // 8 + 1}" if command == "genmove" else ""
        print(f"= {answer}\n", flush=True)


def main() -> None:
    """Runs the parts that the arguments name."""
    match sys.argv[1:]:
        case ["time-bot", count]:
            return time_bot(int(count))
        case ["serve-bot", count]:
            return serve_bot(int(count))
    reversi, python, parts = program(), peer("OPENSPIEL_PYTHON"), sys.argv[1:] or ["speed", "strength"]
    if python and "speed" in parts:
        commands = [[str(reversi), "move", "mcts:playouts=500000"], [*python, __file__, "time-bot", "5000"]]
        ours, theirs = back_to_back([Command(words) for words in commands])
        rates = [(500_000 / one.cpu, 5000 / float(other.output)) for one, other in zip(ours, theirs, strict=True)]
        print(f"Simulations a second: ours {spread([a for a, _ in rates])}, theirs {spread([b for _, b in rates])}")
        print(f"Ours over theirs: {spread([a / b for a, b in rates])}")
    if python and "strength" in parts:
        with tempfile.TemporaryDirectory() as folder:
            words = json.dumps([*python, __file__, "serve-bot", "100"])
            Path(folder, "config.toml").write_text(f'[agents.bot]\ncommand = {words}\nprotocol = "gtp"\n')
            match = [str(reversi), "tournament", "mcts:playouts=100", "bot", "--games", "400", "--seed", "1"]
            print(Command(match, Path(folder)).run().output)
    return None


if __name__ == "__main__":
    main()
