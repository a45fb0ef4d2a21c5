import gymnasium
import numpy as np
import pytest
import reversi_lab as rl
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from reversi_lab import pettingzoo
from reversi_lab.gymnasium import ReversiEnv


@pytest.mark.parametrize("size", [4, 8])
def test_gymnasiums_own_check(size):
    check_env(gymnasium.make("reversi_lab.gymnasium:Reversi-v0", opponent="minimax:depth=1", size=size).unwrapped)


# PettingZoo excuses only its own games from these two, though it recommends the dict with a mask.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)
@pytest.mark.parametrize("size", [4, 8])
def test_pettingzoos_own_checks(size):
    api_test(pettingzoo.env(size), num_cycles=200)
    seed_test(lambda: pettingzoo.env(size, openings="seeded"), num_cycles=20)
    render_test(lambda render_mode: pettingzoo.env(size, render_mode))


def play(env, seed):
    (observation, info), done = env.reset(seed=seed), False
    while not done:
        assert (observation == rl.observe(env.game.position)).all() and env.game.position.to_move == env.side
        observation, reward, done, _, info = env.step(info["action_mask"].argmax())
    assert reward == np.sign(int(observation[0].sum()) - int(observation[1].sum()))
    return env.side, reward, env.game.transcript


def test_episodes_repeat_with_their_seed_and_reward_the_learner():
    episodes = [play(ReversiEnv(size=4), seed) for seed in range(40)]
    assert episodes == [play(ReversiEnv(size=4), seed) for seed in range(40)]
    assert {(side, reward) for side, reward, _ in episodes} >= {(0, 1), (0, -1), (1, 1), (1, -1)}
    # 4x4 is a win for White.
    assert play(ReversiEnv("expert", 4, rl.Side.BLACK, openings="none"), 0)[1] == -1


def test_an_illegal_action_loses_in_gymnasium_and_raises_in_pettingzoo():
    env = ReversiEnv(lambda turn: turn.legal_moves[0], side=rl.Side.WHITE, openings="none")
    env.reset()
    _, reward, done, _, info = env.step(0)
    assert (reward, done, info["illegal"], env.game.transcript) == (-1, True, True, "d3")
    with pytest.raises(rl.IllegalMoveError):
        pettingzoo.env().step(0)


def test_pettingzoo_passes_and_rewards_as_a_batch_does():
    batch, env, passes = rl.Batch(1, 4), pettingzoo.env(4, "ansi"), 0
    assert env.render() == "- - - -\n- O X -\n- X O -\n- - - -"
    for _ in range(200):
        mover, seen, actions = env.agent_selection, env.last()[0], batch.random_actions()
        assert mover == f"player_{batch.to_move[0]}"
        assert (seen["observation"] == batch.observation).all() and (seen["action_mask"] == batch.legal).all()
        env.step(actions[0])
        reward, done = batch.step(actions)
        assert (env.rewards[mover], env.terminations[mover], sum(env.rewards.values())) == (reward[0], done[0], 0)
        passes += env.agent_selection == mover
        if done[0]:
            env.reset()
    assert passes


def test_players_without_chance_play_many_games_unless_told_otherwise():
    def distinct(**options):
        return len({play(ReversiEnv("expert:depth=1", **options), seed)[2] for seed in range(20)})

    assert (distinct(), distinct(openings="none")) == (20, 2)


def test_a_step_after_the_end_is_an_error():
    env = ReversiEnv(size=4)
    for finish in (lambda: play(env, 1), lambda: (env.reset(), env.step(5))):
        finish()
        with pytest.raises(rl.InputError, match="call reset"):
            env.step(env.action_masks().argmax())
    both = pettingzoo.env(4)
    for _ in both.agent_iter():
        seen, _, done, _, _ = both.last()
        both.step(None if done else seen["action_mask"].argmax())
    for action in (None, 0):
        with pytest.raises(rl.InputError, match="call reset"):
            both.step(action)


def test_it_is_made_and_drawn_as_stable_baselines_does(capsys):
    env = gymnasium.make("reversi_lab.gymnasium:Reversi-v0", render_mode="rgb_array", size=6)
    env.reset(seed=1)
    frame, position = env.render(), env.unwrapped.game.position
    assert (frame.shape, frame.dtype) == ((288, 288, 3), np.uint8)
    middles = frame[24::48, 24::48].sum(axis=2)
    for side, found in ((rl.Side.BLACK, middles < 100), (rl.Side.WHITE, middles > 700)):
        assert list(map(tuple, np.argwhere(found))) == position.discs(side)
    ReversiEnv(size=4, side=rl.Side.BLACK, render_mode="human", openings="none").reset()
    assert capsys.readouterr().out == "- - - -\n- O X -\n- X O -\n- - - -\n\n"
