import pickle

import numpy as np
import pytest
import reversi_lab as rl

F = np.float32


def network(observation, legal):
    """Whole numbers that follow from the board, so that one row gives the same in any batch."""
    cells = observation.reshape(len(legal), -1).astype(np.int64)
    mixed = cells @ (np.arange(cells.shape[1]) ** 2 * 7919 % 1009)
    return (mixed[:, None] + np.arange(legal.shape[1]) * 37) % 11, (mixed % 17 - 8) / 8


class Node:
    """A plain PUCT, in the search's 32-bit arithmetic. `total` is for the side to move in `position`."""

    def __init__(self, position, prior=None):
        self.position, self.prior, self.visits, self.total, self.children = position, prior, 0, F(0), {}

    def simulate(self):
        position = self.position
        if position.is_over():
            value = F(np.sign(position.margin(position.to_move)))
        else:
            must_pass = not position.legal_moves()
            value = self.deepen(position.passed() if must_pass else position) * (-1 if must_pass else 1)
        self.visits, self.total = self.visits + 1, self.total + value
        return value

    def deepen(self, position):
        if self.children:
            weight = F(1.25) * np.sqrt(F(self.visits))
            scores = {
                child: child.mean() + weight * child.prior / F(1 + child.visits) for child in self.children.values()
            }
            return -max(scores, key=scores.get).simulate()
        priors, values = network(rl.observe([position]), rl.legal([position]))
        actions = np.flatnonzero(rl.legal(position))
        weights = priors[0, actions].astype(F)
        weights = weights if weights.any() else weights + 1
        for action, weight in zip(actions, weights):
            self.children[action] = Node(position.after(divmod(action, position.size)), weight / weights.sum())
        return F(values[0])

    def mean(self):
        return -self.total / F(max(self.visits, 1))


def late_positions(size):
    """The last positions of random games, before their passes and after their ends too."""
    games = rl.tournament(["random", "random"], games=30 if size < 10 else 4, sizes=[size], seed=1).games
    late = [(position, move.square) for game in games for position, move in list(zip(game.positions, game.moves))[-7:]]
    return [rl.Position.start(size), *(position.after(square) for position, square in late)]


@pytest.mark.parametrize("size", [4, 6, 8, 10, 16])
def test_it_agrees_with_a_plain_search_visit_for_visit(size):
    positions = late_positions(size)
    assert any(position.is_over() for position in positions)
    assert size > 8 or any(not position.legal_moves() and not position.is_over() for position in positions)
    found = rl.search(positions, network, 30)
    for row, position in enumerate(positions):
        root = Node(position)
        for _ in range(31):
            root.simulate()
        children = root.children if position.legal_moves() else {}
        visited = {action: child for action, child in children.items() if child.visits}
        assert {action: found.visits[row, action] for action in np.flatnonzero(found.visits[row])} == {
            action: child.visits for action, child in visited.items()
        }
        assert found.action_values[row, list(visited)].tolist() == [child.mean() for child in visited.values()]
        assert np.isnan(found.action_values[row]).sum() == size**2 - len(visited)
        assert found.value[row] == -root.mean()
        assert found.action[row] == max(visited, key=lambda action: visited[action].visits, default=-1)


def test_every_row_that_the_network_sees_has_a_move():
    positions, shapes = late_positions(4), set()

    def watched(observation, legal):
        shapes.add((observation.shape, legal.shape, bool(legal.any(axis=1).all())))
        return network(observation, legal)

    rl.search(positions, watched, 20)
    assert shapes == {((len(positions), 2, 4, 4), (len(positions), 16), True)}


def test_noise_and_temperature_vary_the_search_and_repeat_with_a_seed():
    batch = rl.Batch(4000)
    plain, noisy, again, other = (
        rl.search(batch, network, 12, noise=noise, seed=seed).visits
        for noise, seed in ((0, 1), (0.5, 1), (0.5, 1), (0.5, 2))
    )
    assert (plain == plain[0]).all() and len(np.unique(noisy, axis=0)) > 20
    assert (noisy == again).all() and (noisy != other).any() and not noisy[~batch.legal].any()
    for temperature in (0.5, 1, 3):
        drawn = rl.search(batch, network, 12, temperature=temperature, seed=1).action
        chances = plain[0] ** (1 / temperature)
        assert np.bincount(drawn, minlength=64) / 4000 == pytest.approx(chances / chances.sum(), abs=0.03)
    mixed = rl.search(batch, network, 12, temperature=np.arange(4000) % 2, seed=1).action
    assert len(set(mixed[::2])) == 1 and len(set(mixed[1::2])) > 1


@pytest.mark.parametrize("noise", [0, 0.9])
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda legal: (legal - 2.0, np.zeros(2)), "row 0 a prior of -1; give probabilities"),
        (lambda legal: (legal * np.nan, np.zeros(2)), "a prior of NaN"),
        (lambda legal: (legal, [0, np.inf]), "row 1 a value of inf"),
        (
            lambda legal: (np.ones((2, 65)), np.zeros(2)),
            r"shapes \(2, 65\) and \(2,\); return priors of shape \(2, 64\)",
        ),
        (lambda legal: None, "returned None"),
    ],
)
def test_a_wrong_answer_is_named(answer, words, noise):
    with pytest.raises(rl.InputError, match=words):
        rl.search(rl.Batch(2), lambda _, legal: answer(legal), noise=noise)


def test_a_batch_is_made_from_positions_and_pickled():
    positions = [position for position in late_positions(6) if not position.is_over()]
    batch = rl.Batch.from_positions(positions, seed=5)
    assert batch.positions() == [each if each.legal_moves() else each.passed() for each in positions]
    assert (batch.legal == rl.legal(batch.positions())).all()
    for _ in range(45):
        copy = pickle.loads(pickle.dumps(batch))
        assert [copy.game(index) for index in range(len(copy))] == [batch.game(index) for index in range(len(batch))]
        assert [batch.game(index).position for index in range(len(batch))] == batch.positions()
        assert (copy.actions("random") == batch.actions("random")).all()
        assert np.array_equal(copy.step(copy.random_actions()), batch.step(batch.random_actions()))
        assert copy.positions() == batch.positions()
    with pytest.raises(rl.InputError, match="game 1 is over"):
        rl.Batch.from_positions([rl.Position.start(4), rl.Position.parse("X" * 16 + "O")])


def test_the_first_pickle_of_a_batch_opens():
    batch = pickle.loads(FIRST_PICKLE)
    assert (len(batch), batch.size, batch.game(0).transcript) == (1, 4, "b1")


def test_children_tell_passes_and_finished_games():
    batch = rl.Batch.from_positions(position for position in late_positions(4) if not position.is_over())
    children, positions = batch.children(), batch.positions()
    after = [positions[game].after(divmod(action, 4)) for game, action in zip(children.game, children.action)]
    assert children.done.tolist() == [each.is_over() for each in after]
    assert children.passes.tolist() == [not each.legal_moves() and not each.is_over() for each in after]
    assert children.reward.tolist() == [each.is_over() * -np.sign(each.margin(each.to_move)) for each in after]
    assert children.passes.any() and set(children.reward) == {-1, 0, 1}


def test_a_function_may_return_an_actions_number():
    def by_number(turn):
        return rl.legal(turn.position).argmax()

    def by_square(turn):
        return turn.legal_moves[0]

    played = [rl.tournament({"mine": each, "random": "random"}, 4, 1).games for each in (by_number, by_square)]
    assert played[0] == played[1] and len(set(played[0] + played[1])) == 4
    assert rl.Batch(2).actions(by_number).tolist() == [19, 19]


FIRST_PICKLE = bytes.fromhex(
    "800495ef000000000000008c12726576657273695f6c61622e5f6261746368948c0542617463689493942981947d94288c0776657273696f"
    "6e944b018c0567616d6573945d948c0b726576657273695f6c6162948c0a47616d655265636f7264949394288c026231948c0b7265766572"
    "73695f6c6162948c08506f736974696f6e9493942981947d94288c0473697a65944b048c07746f5f6d6f7665948c0b726576657273695f6c"
    "6162948c04536964659493944b00859452948c045f6f776e948a0500000400028c065f6f74686572948a05000002000475624e4e4b014e74"
    "945294618c0473656564944b008c057374657073944b0175622e"
)
