import copy
import random
import sys
import threading
import tracemalloc

import numpy as np
import pytest
import reversi_lab as rl


def planes(position):
    boards = np.zeros((2, position.size, position.size), np.uint8)
    for plane, side in enumerate((position.to_move, position.to_move.opponent)):
        for square in position.discs(side):
            boards[plane][square] = 1
    return boards


def actions_of(position):
    return [row * position.size + column for row, column in position.legal_moves()]


def advanced(n, steps, size=8, seed=0):
    batch = rl.Batch(n, size, seed)
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def test_the_arrays_have_their_shapes_and_types():
    batch = rl.Batch(3, size=6)
    reward, done = batch.step([8, 13, 22])
    arrays = [batch.observation, batch.legal, batch.to_move, reward, done]
    assert [array.shape for array in arrays] == [(3, 2, 6, 6), (3, 36), (3,), (3,), (3,)]
    assert [array.dtype.name for array in arrays] == ["uint8", "bool", "int8", "float32", "bool"]
    assert (len(batch), batch.size, batch.game(-1).transcript) == (3, 6, "e4")


@pytest.mark.parametrize("size", range(4, 17, 2))
def test_it_agrees_with_the_pure_module(pure, size):
    n, start = 9, pure.Position.start(size)
    batch, positions, ended = rl.Batch(n, size, seed=size), [start] * n, 0
    for _ in range(size * size + 20):
        assert (batch.observation == [planes(position) for position in positions]).all()
        assert [np.flatnonzero(row).tolist() for row in batch.legal] == [actions_of(each) for each in positions]
        assert batch.to_move.tolist() == [position.to_move for position in positions]
        actions = batch.random_actions()
        reward, done = batch.step(actions)
        for game, before in enumerate(positions):
            after = before.after(divmod(actions[game], size))
            assert done[game] == after.is_over()
            assert reward[game] == done[game] * np.sign(after.margin(before.to_move))
            positions[game] = start if done[game] else after if after.mobility() else after.passed()
        ended += done.sum()
    assert ended >= n


@pytest.mark.parametrize("wrong", [0, 27, 64, -1, 256 + 19, 2**40])
def test_an_illegal_action_names_its_game_and_changes_nothing(wrong):
    batch = rl.Batch(4)
    with pytest.raises(rl.IllegalMoveError, match=f"action {wrong} is not legal in game 2") as caught:
        batch.step([19, 19, wrong, wrong])
    assert caught.value.game == 2
    assert batch.positions() == [rl.Position.start()] * 4


@pytest.mark.parametrize("actions", [[19], [19.0, 19.0], [[19, 19]], [True, True], 19, None, ["d3", "d3"]])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    with pytest.raises(rl.InputError, match=r"give one integer for each game, in shape \(2,\)"):
        rl.Batch(2).step(actions)


def test_actions_can_be_any_integer_array():
    for actions in (np.array([19, 0, 26], np.uint8)[::2], np.array([19, 26], ">i2"), (19, 26)):
        batch = rl.Batch(2)
        batch.step(actions)
        assert [batch.game(index).transcript for index in (0, 1)] == ["d3", "c4"]


@pytest.mark.parametrize("arguments", [(0,), (-1,), (10**12,), (2.5,), (1, 7), (1, "8"), (1, 8, -1), (1, 8, None)])
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(rl.InputError):
        rl.Batch(*arguments)


def test_a_kept_array_never_changes_and_a_changed_one_does_no_harm():
    batch = advanced(50, 59)
    kept = [*batch.step(batch.random_actions()), batch.observation, batch.legal, batch.to_move]
    copies = [array.copy() for array in kept]
    for _ in range(5):
        batch.observation[:] = batch.legal[:] = 0
        assert batch.observation.any() and batch.legal.any()
        batch.step(batch.random_actions())
    del batch
    assert all((array == same).all() for array, same in zip(kept, copies))


def test_random_actions_follow_from_the_seed_and_are_uniform():
    assert advanced(20, 30).positions() == advanced(20, 30).positions() != advanced(20, 30, seed=1).positions()
    counts = np.bincount(rl.Batch(4000).random_actions())
    assert np.flatnonzero(counts).tolist() == [19, 26, 37, 44]
    assert abs(counts[counts > 0] - 1000).max() < 120


def test_a_copy_goes_its_own_way():
    batch = advanced(5, 10)
    before, other = batch.positions(), copy.deepcopy(batch)
    other.step(other.random_actions())
    assert batch.positions() == before != other.positions()


@pytest.mark.parametrize("size", [4, 8, 10])
def test_children(size):
    batch = advanced(20, 10, size)
    children, positions = batch.children(), batch.positions()
    pairs = [(game, action) for game, position in enumerate(positions) for action in actions_of(position)]
    assert list(zip(children.game, children.action)) == pairs
    after = [positions[game].after(divmod(action, size)) for game, action in pairs]
    assert (children.observation == [planes(position) for position in after]).all()
    assert (children.observation == rl.observe(after)).all()


def test_observe():
    assert (rl.observe(rl.Position.start(6)) == rl.Batch(1, 6).observation[0]).all()
    assert rl.observe([]).shape == (0, 2, 8, 8)
    with pytest.raises(rl.InputError, match="sizes 4 and 6"):
        rl.observe(map(rl.Position.start, (4, 6)))


def test_an_agent_by_name_and_the_same_function_choose_alike():
    def greedy(turn):
        assert rl.GameRecord([square for _, square in turn.history], turn.start).position == turn.position
        return turn.best_by(lambda move: len(turn.position.flips(move)))

    batch = advanced(40, 45, size=6)
    actions = batch.actions("greedy-flip")
    assert (actions == batch.actions(greedy)).all() and (actions == batch.actions(rl.agent("greedy-flip"))).all()
    assert len(set(rl.Batch(40).actions("random"))) == 4
    assert len(set(rl.Batch(40).actions(lambda turn: random.choice(turn.legal_moves)))) == 4


def test_values_are_the_solvers_near_the_end():
    batch = advanced(6, 24, size=6)
    values = batch.values(depth=1, exact=8)
    assert (np.isnan(values) == ~batch.legal).all()
    for position, row in zip(batch.positions(), values):
        scores = [-rl.solve(position.after(move)).score for move in position.legal_moves()]
        assert row[actions_of(position)].tolist() == scores
    assert np.array_equal(batch.values(2, threads=1), batch.values(2, threads=3), equal_nan=True)


@pytest.mark.parametrize("size", [4, 8])
def test_symmetries_turn_boards_masks_and_actions_together(size):
    batch = advanced(1, 7, size, seed=2)
    observation, legal, images = batch.observation, batch.legal, set()
    for symmetry in rl.symmetries(size):
        own, other = symmetry.boards(observation)[0]
        position = rl.Position.parse("".join("-XO"[cell] for cell in (own + 2 * other).ravel()) + "X")
        images.add(position)
        assert np.flatnonzero(symmetry.squares(legal)).tolist() == actions_of(position)
        assert sorted(symmetry.actions(np.flatnonzero(legal))) == actions_of(position)
        assert (symmetry.inverse().boards(symmetry.boards(observation)) == observation).all()
    assert len(images) == 8
    assert (rl.symmetries(size)[1].boards(observation) == np.rot90(observation, axes=(2, 3))).all()
    for wrong in (lambda: symmetry.boards(legal), lambda: symmetry.squares(observation), lambda: symmetry.actions(-1)):
        with pytest.raises(rl.InputError):
            wrong()


def test_steps_keep_no_memory():
    batch = rl.Batch(64)
    tracemalloc.start()
    for _ in range(500):
        batch.observation, batch.legal, batch.children(), batch.step(batch.random_actions())
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000


def test_a_step_releases_the_gil():
    """With switching turned off, the other thread can run only while this one is inside the step."""
    batch, go, ran = rl.Batch(20_000), threading.Event(), []
    actions = batch.random_actions()
    thread = threading.Thread(target=lambda: go.wait() and ran.append(True))
    thread.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        copies = (copy.copy(batch) for _ in range(1000))
        go.set()
        assert any(each.step(actions) and ran for each in copies)
    finally:
        sys.setswitchinterval(interval)
        thread.join()
