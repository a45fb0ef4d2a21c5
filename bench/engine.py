"""The speed of the rules and of `reversi run`.

EDAX_PERFT is a command that prints the processor seconds of Edax's perft 12. OPEN_SPIEL is one that
plays as many random 8x8 games as its last argument says, and prints the processor seconds that they took.
"""

import tempfile
from pathlib import Path

from harness import Command, back_to_back, peer, program, ratio, spread


def games(reversi: Path, folder: Path, size: int, count: int, agent: str = "random", threads: int = 1) -> Command:
    """A run that writes its results file."""
    name = f"{size}-{count}.txt"
    (folder / name).write_text(f"{size}," * count)
    agents = ["--alg1", agent, "--alg2", agent]
    return Command([reversi, "--input", name, *agents, "--seed", "1", "--threads", str(threads)], folder)


def moves_in(folder: Path) -> int:
    """The number of moves in a folder's results.txt."""
    with (folder / "results.txt").open("rb") as lines:
        return sum(line.startswith(b"r") for line in lines)


def perft(reversi: Path) -> None:
    """Perft 12 on 8x8."""
    commands = [Command([reversi, "perft", "--size", "8", "--depth", "12", "--threads", "1"])]
    if edax := peer("EDAX_PERFT"):
        commands.append(Command(edax))
    ours, *others = back_to_back(commands)
    print(f"perft 12: {ours[0].output.strip()} in {spread([run.cpu for run in ours])} s")
    for theirs in others:
        seconds = [float(run.output) for run in theirs]
        shares = [run.cpu / time for run, time in zip(ours, seconds, strict=True)]
        print(f"  Edax: {spread(seconds)} s; ours over Edax's: {spread(shares)}")


def random_games(reversi: Path, folder: Path) -> None:
    """Random games, by processor time, which counts the thread that writes."""
    small, large = games(reversi, folder, 8, 100_000), games(reversi, folder, 16, 20_000)
    moves = [(command.run(), moves_in(folder))[1] for command in (small, large)]
    spiel = peer("OPEN_SPIEL")
    ours, wide, *others = back_to_back([small, large, *([Command([*spiel, "3000"])] if spiel else [])])
    print(f"random 8x8: {spread([100 / run.cpu for run in ours])} thousand games a second")
    for theirs in others:
        rates = [3000 / float(run.output) for run in theirs]
        times = [100_000 / run.cpu / rate for run, rate in zip(ours, rates, strict=True)]
        print(f"  OpenSpiel: {spread([rate / 1000 for rate in rates])} thousand; ours over theirs: {spread(times)}")
    print(f"a move on 16x16 over a move on 8x8: {ratio(wide, ours, moves[0] / moves[1], cpu=True)}")
    few, many = back_to_back([small, games(reversi, folder, 8, 1_000_000)], 3)
    print(f"1,000,000 games over 100,000: {ratio(many, few, cpu=True)}; {max(run.megabytes for run in many):.0f} MB")


def main() -> None:
    """Prints every figure."""
    reversi = program()
    perft(reversi)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        random_games(reversi, folder)
        one, two = back_to_back([games(reversi, folder, 8, 600, "minimax", threads) for threads in (1, 2)])
        print(f"minimax games, two threads over one: {ratio(one, two)} times as fast")
        Command([reversi, "init"], folder).run()
        [runs] = back_to_back([Command([reversi, "--threads", "1"], folder)])
        print(f"every size once, default agents: {spread([run.wall for run in runs])} s")


if __name__ == "__main__":
    main()
