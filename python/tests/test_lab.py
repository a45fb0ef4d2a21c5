import json
import os
import pickle
import random
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import reversi_lab as rl


def greedy(turn):
    return turn.best_by(lambda move: len(turn.position.flips(move)))


def transcripts(results):
    return [game.transcript for game in results.games]


def negamax(position):
    if position.is_over():
        margin = position.margin(position.to_move)
        return margin + int(np.sign(margin)) * position.empties()
    return max(-negamax(child) for child in [*map(position.after, position.legal_moves())] or [position.passed()])


def test_solve_agrees_with_a_plain_search():
    for game in rl.tournament(["random", "greedy-flip"], games=4, seed=1, sizes=6).games:
        position = game.positions[-6]
        solution = rl.solve(position)
        assert solution.score == negamax(position) == -negamax(position.after(solution.move))
    assert rl.solve("OX-- ---- ---- ---- X")[:2] == (-16, None)
    assert rl.solve("OOO- ---- ---- ---- O")[:2] == (16, None)


def test_an_agent_answers_a_position_a_turn_or_a_game(command):
    agent, game = rl.agent("MiniMax:depth=2"), rl.GameRecord("f5d6c3")
    move = agent(game.position, seed=5)
    assert agent.name == "minimax:depth=2"
    assert move == agent(game, 5) == pickle.loads(pickle.dumps(agent))(rl.Turn(game.position, 5))
    board = str(game.position).replace(" ", "")
    assert f"({move})" in command(f"reversi move minimax:depth=2 --position={board} --seed 5")
    with pytest.raises(rl.InputError, match=r"position\.passed\(\)"):
        agent(rl.Position.parse("OX-- ---- ---- ---- X"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_agent_works_in_a_forked_process():
    agent, start = rl.agent("greedy-flip"), rl.Position.start()
    move = agent(start)
    if not (child := os.fork()):
        try:
            os._exit(agent(start) != move)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_standings_are_what_the_command_prints(command):
    results = rl.tournament([greedy, "minimax:depth=1..2"], games=6, seed=1, sizes=[4, 6])
    printed = json.loads(
        command("reversi tournament greedy-flip minimax:depth=1..2 --games 6 --seed 1 --sizes 4,6 --json")
    )
    for row in printed["standings"]:
        row["agent"] = row["agent"].replace("greedy-flip", "greedy")
    keys = ("agent", "wins", "draws", "losses", "score", "elo", "elo_low", "margin")
    assert [[row[key] for key in keys] for row in results.standings] == [
        [row[key] for key in keys] for row in printed["standings"]
    ]
    assert isinstance(results.standings, list) and list(results.standings[0]) == list(printed["standings"][0])
    assert results.verdict in repr(results) and len(results.games) == 36
    assert transcripts(pickle.loads(pickle.dumps(results))) == transcripts(results)


def test_a_function_plays_as_the_same_plugin_does_and_leaves_random_alone():
    source = "import random\ndef choose(turn):\n    return random.choice(turn.legal_moves)\n"
    Path("mine.py").write_text(source)
    choose, state = runpy.run_path("mine.py")["choose"], random.getstate()
    games = [transcripts(rl.tournament([mine, "random"], 4, 1, threads=2)) for mine in (choose, Path("mine.py"))]
    assert games[0] == games[1]
    assert random.getstate() == state


def test_agents_get_names():
    field = {"<b>mine</b>": greedy, "other": rl.agent("random")}
    results = rl.tournament(field, games=2, sizes=4)
    assert {row["agent"] for row in results.standings} == {results.games[0].black, results.games[0].white} == set(field)
    for drawing in (results._repr_html_(), results.standings._repr_html_(), results.games[0]._repr_html_()):
        assert "<b>" not in drawing and "<b>mine</b>" in "".join(ElementTree.XML(f"<p>{drawing}</p>").itertext())
    twins = rl.tournament([lambda turn: turn.legal_moves[0], lambda turn: turn.legal_moves[-1]], games=2, sizes=4)
    assert len({row["agent"] for row in twins.standings}) == 2


def test_a_position_draws_its_discs():
    svg = rl.Position.start().after((2, 3))._repr_svg_()
    assert len(ElementTree.XML(svg).findall(".//{*}circle")) == 5 and "White to move" in svg


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda turn: 1 / 0, r"ZeroDivisionError.*\nTraceback.*\n.*test_lab\.py"),
        (lambda turn: None, "it returned None"),
        (lambda turn: (0, 0), "illegal move"),
    ],
)
def test_a_functions_fault_forfeits_with_a_warning(choose, message):
    with pytest.warns(UserWarning, match=message):
        results = rl.tournament([choose, "random"], games=2, seed=1)
    assert [row["forfeits"] for row in results.standings] == [0, 2]
    assert {game.winner for game in pickle.loads(pickle.dumps(results.games))} == set(rl.Side)


def test_a_stored_tournament_is_read_resumed_and_reported():
    results = rl.tournament([greedy, "random"], games=4, seed=1, sizes=4, out=Path("cup"))
    assert [repr(game) for game in rl.read_games("cup")] == [repr(game) for game in results.games]
    with pytest.warns(UserWarning, match="4 games were in the folder already"):
        rl.tournament([greedy, "random"], games=4, seed=1, sizes=4, out="cup")
    report = rl.report("cup", "pages")
    assert report.verdict == results.verdict and "greedy" in report.page.read_text(encoding="utf-8")
    with pytest.warns(UserWarning, match="4 games were in the folder already"):
        assert len(rl.tournament([greedy, "random"], games=6, sizes=4, out="cup", extend=True).games) == 6


def test_a_list_of_files_to_ignore_stays_a_list():
    rl.tournament([greedy, "random"], games=2, sizes=[4, 6], ignore=["a,b", "*.csv"], out="cup")
    manifest = json.loads(Path("cup/manifest.json").read_text(encoding="utf-8"))
    assert (manifest["ignore"], manifest["sizes"]) == (["*.csv", "a,b"], [4, 6])


def test_games_are_read_and_graded_as_the_commands_do(command):
    command("reversi --sizes 6,4 --seed 3")
    first, second = rl.read_games("results.txt")
    assert (first.start, second.number, second.is_over()) == (rl.Position.start(6), 2, True)
    assert first.winner == {1: rl.Side.BLACK, -1: rl.Side.WHITE}.get(np.sign(first.position.margin(rl.Side.BLACK)))
    printed = json.loads(command("reversi analyze --game 1 --depth 2 --json"))["games"][0]
    analysis = rl.analyze(first, depth=2)
    assert [grade.loss for grade in analysis.moves] == [move["loss"] for move in printed["moves"]]
    assert [(grade.side, grade.move) for grade in analysis.moves] == first.moves
    assert analysis.deciding_move == printed["deciding_move"]


def test_a_file_gives_the_games_and_the_warnings_of_the_commands():
    Path("games.txt").write_text("f5d6 1-0\nf5f5\nb1a1\n")
    with pytest.warns(UserWarning) as caught:
        games = rl.read_games("games.txt", size=8)
    assert [(game.number, game.transcript) for game in games] == [(1, "f5d6")]
    parts = ["short of the recorded result", "games.txt:2: move 2", "left out 1 game on other boards"]
    assert all(part in str(warning.message) for part, warning in zip(parts, caught, strict=True))
    for call, source in [(rl.read_games, "games.txt"), (rl.dataset, "games.txt"), (rl.dataset, games)]:
        with pytest.raises(rl.InputError, match=r"no game on 6x6, only on .*8x8"):
            call(source, size=6)


def test_a_dataset_has_a_row_for_each_move(command):
    command("reversi --sizes 4,6,4 --seed 3")
    games = rl.read_games("results.txt")[::2]
    with pytest.warns(UserWarning, match="left out 1 game on other boards"):
        data = rl.dataset("results.txt", size=4, exact=12)
    positions = [position for game in games for position in game.positions]
    assert (data.observation == rl.observe(positions)).all() and data.exact.all()
    assert data.score.tolist() == [rl.solve(position).score for position in positions]
    assert [divmod(action, 4) for action in data.played] == [square for game in games for _, square in game.moves]
    assert data.legal.sum(axis=1).tolist() == [position.mobility() for position in positions]
    assert data.legal[np.arange(len(data)), data.move].all() and set(data.game) == {1, 3}
    listed = rl.dataset(games, exact=12)
    assert (listed.final_margin == data.final_margin).all() and (listed.game == data.game).all()
    assert np.isnan(rl.dataset([rl.GameRecord("f5")], depth=1).final_margin).all()
    played = [rl.dataset(games=3, size=6, depth=1, seed=1, distinct=distinct) for distinct in (False, False, True)]
    assert (played[0].observation == played[1].observation).all() and len(played[2]) < len(played[0])
    with pytest.raises(rl.InputError, match="sizes 4 and 6"):
        rl.dataset("results.txt", depth=1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: rl.agent("minmax"), rl.InputError, "minimax"),
        (lambda: rl.agent("minimax:depth=0"), rl.InputError, "depth"),
        (lambda: rl.agent(3), rl.InputError, "3 is no agent"),
        (lambda: rl.agent("./missing.py"), rl.AgentError, "missing.py"),
        (lambda: rl.agent("./broken.py")(rl.Position.start()), rl.AgentError, "ZeroDivisionError"),
        (lambda: rl.Batch(2).actions("./broken.py"), rl.AgentError, "in game 0"),
        (lambda: rl.Batch(2).values(depth=0), rl.InputError, "depth cannot be 0"),
        (lambda: rl.read_games("missing.txt"), FileNotFoundError, "missing.txt"),
        (lambda: rl.read_games("broken.py"), rl.FileError, "broken.py"),
        (lambda: rl.report([rl.GameRecord()]), rl.InputError, "made from files"),
        (lambda: rl.solve("XO"), rl.InputError, "is not a board string"),
        (lambda: rl.analyze("f5f5"), rl.IllegalMoveError, "move 2"),
        (lambda: rl.dataset(), rl.InputError, "either"),
        (lambda: rl.tournament("minimax"), rl.InputError, "give a list"),
        (lambda: rl.tournament([greedy]), rl.InputError, "agents"),
        (lambda: rl.tournament([greedy, "random"], games=3), rl.InputError, "even"),
        (lambda: rl.tournament([greedy, "random"], size=6), rl.InputError, "sizes"),
    ],
)
def test_errors_are_typed(call, error, message):
    Path("broken.py").write_text("def choose(turn): return 1 / 0")
    with pytest.raises(error, match=message) as caught:
        call()
    assert isinstance(caught.value, rl.Error)


def test_no_wrong_argument_is_refused_in_words_of_rust():
    start, batch = rl.Position.start(4), rl.Batch(1, 4)
    calls = {
        rl.solve: {"position": start, "threads": 1},
        rl.read_games: {"path": "missing.txt", "size": 4},
        rl.analyze: {"game": "f5", "depth": 1, "exact": 0},
        rl.report: {"inputs": "missing.txt", "out": "out", "names": None, "analyze": False},
        rl.dataset: {"source": [rl.GameRecord("f5")], "size": 8, "depth": 1, "seed": 1, "distinct": False},
        rl.tournament: {"agents": ["random", "greedy-flip"], "games": 2, "seed": 1, "extend": False, "sizes": 4},
        rl.agent: {"name": "random"},
        rl.agent("random"): {"turn": start, "seed": 1},
        rl.Batch: {"n": 1, "size": 4, "seed": 1},
        rl.Batch.from_positions: {"positions": [start], "seed": 1},
        rl.GameRecord: {"moves": "", "start": start, "black": "a", "number": 1, "winner": None},
        rl.Position.parse: {"board": str(start)},
        rl.observe: {"positions": start},
        rl.search: {"positions": start, "network": lambda _, legal: (legal, [0]), "simulations": 1, "seed": 1},
        batch.step: {"actions": [0]},
        batch.actions: {"agent": "random"},
        start.after: {"move": (0, 1)},
    }
    messages = []
    for call, arguments in calls.items():
        for name in arguments:
            for wrong in (-1, 1.5, "?", [1], [None, None], {3: "random"}, object(), 2**70):
                try:
                    call(**arguments | {name: wrong})
                except Exception as error:
                    messages.append(f"{error} {getattr(error, '__notes__', '')}")
    assert len(messages) > 200
    assert [text for text in messages if re.search(r"extract|enum|\bVec\b|\bPy[A-Z]|\b[uif](32|64|size)\b", text)] == []


def test_equal_records_compare_equal():
    game = rl.GameRecord("f5d6", black="ada")
    assert {game, rl.GameRecord([(4, 5), (5, 3)], black="ada"), pickle.loads(pickle.dumps(game))} == {game}
    assert game not in (rl.GameRecord("f5f6", black="ada"), rl.GameRecord("f5d6"), "f5d6")


def test_a_dataset_keeps_the_numbers_of_its_games():
    games = [rl.GameRecord("f5", number=7), rl.GameRecord("f5d6", number=3)]
    assert rl.dataset(games, depth=1).game.tolist() == [7, 3, 3]


def test_the_manuals_examples_run(root):
    names = {}
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    for block in blocks:
        exec(block, names)
    assert len(names["results"].games) == 100
